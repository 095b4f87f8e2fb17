"""The log. A line keeps its audience, and who could see each thing in it when it was said."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from interpreter import limits
from interpreter.program import ir
from interpreter.runtime.compiled.layout import EVERYONE, ZONE
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Frame, Text, Thing, bulk_of, things_in
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Chain, State

_LINE_LENGTH = 200  # a longer line counts as several


class Said(NamedTuple):
    text: Text
    audience: int
    secrets: tuple[tuple[Thing, int], ...]
    turn: int


class PrivateMoment(NamedTuple):
    player: Thing


class KnowledgeCutoff(NamedTuple):
    """In a resampled game: what came before is known only as these observers knew it."""

    observers: int


def secrets_in(state: State, value: object) -> tuple[tuple[Thing, int], ...]:
    zones, secret, boxed = state.columns[ZONE], state.compiled.layout.secret, state.boxed
    hidden = []
    for part in value if type(value) is tuple else (value,):
        if type(part) is Thing:
            if zones[part] in secret or part in boxed:
                hidden.append(part)
        elif type(part) is tuple or type(part) is Text:
            state.fuel -= bulk_of(part) >> 1
            hidden += [one for one in things_in(part) if zones[one] in secret or one in boxed]
    return tuple([(one, visibility.viewers_of(state, one)) for one in hidden]) if hidden else ()


def compile_say(compiled: Compiled, say: ir.Say) -> Callable[[State, Frame], None]:
    message, audience = compiled.evaluator(say.message), compiled.optional(say.audience)

    def write(state: State, frame: Frame) -> None:
        text = message(state, frame)
        state.log_room -= 1 + text.size // _LINE_LENGTH
        if state.log_room < 0:
            raise Fault("too-large", f"the log is longer than {limits.LOG_LINES:,} lines")
        observers = (
            EVERYONE if audience is None else visibility.mask_of_all(state, audience(state, frame))
        )
        state.log = Said(text, observers, secrets_in(state, text), state.turn_number), state.log
        if state.tracer is not None and state.is_traced:
            state.tracer.said(state, frame)

    return write


def mark_private_moment(state: State, player: Thing) -> None:
    if state.keeps_log and visibility.mask_of(state, player):
        state.log = PrivateMoment(player), state.log


def read_log(
    log: Chain, observers: int, until: Chain = None
) -> list[tuple[Said | PrivateMoment, int]]:
    """What these observers may read, oldest first, each with the observers to read it through."""
    found = []
    while log is not None and log is not until:
        entry, log = log
        if isinstance(entry, KnowledgeCutoff):
            observers |= entry.observers
        elif isinstance(entry, PrivateMoment) or entry.audience & observers == observers:
            found.append((entry, observers))
    return found[::-1]
