"""Bounding what a game keeps. The limit on steps bounds only what one decision can add."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from interpreter import limits
from interpreter.program.types import TEXT, ListOf, Type
from interpreter.runtime.data import NOTHING, Text, bulk_of
from interpreter.runtime.faults import Fault
from interpreter.runtime.state.game_state import State
from interpreter.syntax.source import Span

_OVERHEAD = 8  # what a list costs when it is empty, in items
_HOLDERS = (tuple, list, Text)
_MEASURES: dict[Type, Callable[[Any], int]] = {TEXT: attrgetter("size"), ListOf(TEXT): bulk_of}


def refuel(state: State) -> None:
    """For the next decision. An audit takes time, so it is done only once in a great many steps."""
    state.unaudited += limits.STEPS - state.fuel
    state.fuel = limits.STEPS
    if state.unaudited > limits.STEPS:
        _audit(state)


def _audit(state: State) -> None:
    state.unaudited = 0
    seen: set[int] = set()
    parts = [*_fields(state), *((_size(held, seen), span) for held, span in _parts(state))]
    if sum(size for size, _ in parts) > limits.KEPT_ITEMS:
        message = f"the game is keeping more than {limits.KEPT_ITEMS:,} items in its lists"
        _, span = max(parts, key=lambda part: part[0])
        raise Fault("too-large", message, span, "This holds the most of them.")


def _fields(state: State) -> Iterator[tuple[int, Span | None]]:
    """A list that many things share counts for each, as saves and views go through each."""
    layout = state.compiled.layout
    for at in layout.settable:
        field, column = layout.fields[at], state.columns[at]
        if type(state.printed[at][NOTHING]) in _HOLDERS and column is not state.printed[at]:
            yield sum(map(_MEASURES.get(field.type, len), column)), field.span


def _parts(state: State) -> Iterator[tuple[object, Span | None]]:
    for verb in state.compiled.program.verbs:
        yield state.history.get(verb.index), verb.span
    for effect in state.effects.values():
        for entry in effect.entries:
            yield entry, entry.code.span
    yield (state.stack, state.log), None


def _size(root: object, seen: set[int]) -> int:
    """What is shared counts once."""
    size, pending = 0, [root]
    while pending:
        held = pending.pop()
        if isinstance(held, Text):
            held = held.arguments
        if isinstance(held, tuple | list) and id(held) not in seen:
            seen.add(id(held))
            size += _OVERHEAD + len(held)
            if any(issubclass(sort, _HOLDERS) for sort in set(map(type, held))):
                pending += held
    return size
