"""The built-in functions, which work out all their arguments first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import compress, count, filterfalse, repeat
from operator import contains
from typing import Any, Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ability_names import ability_names
from interpreter.program.types import Kind
from interpreter.runtime import nearness
from interpreter.runtime.secrets import visibility
from interpreter.runtime.state.data import Text, Thing, literal, thing
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.layout import LINEAGE, MODEL, SEAT_BIT
from interpreter.runtime.text import board, wording
from interpreter.runtime.vm import faults
from interpreter.runtime.vm.faults import Fault
from interpreter.syntax.source import Span

Items = tuple[Any, ...]
_SHORT_LIST = 15


def measured_text(
    state: State, template: ir.Template, arguments: Items, nouns: tuple[str, ...], span: Span
) -> Text:
    """A text that holds other texts or lists, and so could grow without end."""
    total, depth = len(template.source), 0
    for argument in arguments:
        for item in argument if type(argument) is tuple else (argument,):
            total += 1
            if type(item) is Text:
                total, depth = total + item.size, max(depth, item.depth + 1)
    state.spend(total >> 6)
    if total > limits.TEXT_CHARACTERS:
        raise Fault("too-large", f"a text grew past {limits.TEXT_CHARACTERS:,} characters", span)
    if depth > limits.TEXT_DEPTH:
        message = f"a text holds other texts more than {limits.TEXT_DEPTH} deep"
        raise Fault("too-large", message, span, "Gather the pieces in a list.")
    return Text(template, arguments, nouns, total, depth)


def pay_for_joining(state: State, joined: Items, shift: int, span: Span | None = None) -> None:
    if len(joined) > limits.LIST_ITEMS:
        raise faults.too_long(span)
    state.spend(len(joined) >> shift)


def without(state: State, items: Items, unwanted: Items) -> Items:
    if len(items) + len(unwanted) > _SHORT_LIST:
        state.spend((2 * len(items) + len(unwanted)) >> 3)
        return (*filterfalse({*unwanted}.__contains__, items),)
    kept: Items = ()
    for item in items:
        if item not in unwanted:
            kept += (item,)
    return kept


def without_one(state: State, items: Items, unwanted: object) -> Items:
    """It is among them."""
    at = items.index(unwanted)
    after = items[at + 1 :]
    return without(state, items, (unwanted,)) if unwanted in after else items[:at] + after


def counted(span: Span, state: State, lowest: int, highest: int) -> Items:
    """For `choose` and for `repeat ... times`."""
    if highest - lowest >= limits.LIST_ITEMS:
        raise Fault(
            "too-large", f"this counts through more than {limits.LIST_ITEMS:,} numbers", span
        )
    state.spend(max(highest - lowest, 0) >> 3)
    return tuple(range(lowest, highest + 1))


def _sum(state: State, numbers: tuple[int, ...]) -> int:
    total = sum(numbers)
    if abs(total) > limits.NUMBER:
        raise faults.too_large()
    return total


def _starting(state: State, items: Items, item: object) -> Items:
    try:
        at = items.index(item)
    except ValueError:
        return items
    return items[at:] + items[:at]


def _all(state: State, kind: Kind | None) -> tuple[Thing, ...]:
    found = state.by_kind.get(kind)
    if found is None:
        lineages = state.columns[LINEAGE]
        state.spend(len(lineages) >> 3)
        found = tuple(map(thing, compress(count(), map(contains, lineages, repeat(kind)))))
        state.by_kind[kind] = found
    return found


def _models(state: State, things: tuple[Thing, ...]) -> Items:
    return tuple(map(state.columns[MODEL].__getitem__, things))


def _wording(state: State, text: Text | tuple[Text, ...]) -> str | tuple[str, ...]:
    if isinstance(text, tuple):
        return tuple([one.words or str(_wording(state, one)) for one in text]) if text else ()
    if not text.arguments and len(text.template.parts) == 1:
        return str(text.template.parts[0])
    words = wording.plain(state, text)
    state.spend(len(text.arguments) + (len(words) >> 2))
    return words


def _sees(state: State, player: Thing, subject: Thing) -> bool:
    """An onlooker, who is `nothing`, sees what every player does."""
    eyes = state.columns[SEAT_BIT][player] or visibility.eyes_of_all(state, state.players)
    return bool(subject) and visibility.is_seen(state, subject, eyes)


def _abilities(state: State, subject: Thing) -> tuple[Text, ...]:
    model = state.columns[MODEL][subject]
    state.spend(len(model.abilities) if model else 0)
    return tuple(map(literal, ability_names(model))) if model else ()


def _offered(state: State, player: Thing, number: int | None = None) -> tuple[Text, ...]:
    return state.tracer.offered(player, number) if state.tracer else ()


def _heard(state: State, player: Thing) -> Text:
    return literal(state.tracer.heard(state, player) if state.tracer else "")


NAMED: Final[dict[str, Callable[..., Any]]] = {
    "sum": _sum,
    "min": lambda state, numbers: min(numbers, default=0),
    "max": lambda state, numbers: max(numbers, default=0),
    "first_few": lambda state, items, most: items[: max(most, 0)],
    "nth": lambda state, items, n, nothing: items[n - 1] if 0 < n <= len(items) else nothing,
    "position": lambda state, item, items: items.index(item) + 1 if item in items else 0,
    "starting": _starting,
    "same": lambda state, one, other: Counter(one) == Counter(other),
    "overlap": lambda state, one, other: not set(one).isdisjoint(other),
    "holds_named": lambda state, things, names: not names.isdisjoint(_models(state, things)),
    "models": _models,
    "wording": _wording,
    "all": _all,
    "copy": lambda state, model, n: state.compiled.layout.copy(state.columns[MODEL][model], n),
    "sees": _sees,
    "nearness": lambda state, player: nearness.nearness(state, player),
    "abilities": _abilities,
    "offered": _offered,
    "heard": _heard,
    "board": lambda state, player: literal(board.as_text(state, player)),
}
