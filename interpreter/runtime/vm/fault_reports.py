"""Turning a fault into a message: all of it for the host, and for each seat what it may know."""

from __future__ import annotations

from typing import Final

from interpreter import limits
from interpreter.errors import PlayError
from interpreter.runtime import faults
from interpreter.runtime.compiled.layout import ZONE
from interpreter.runtime.data import Thing
from interpreter.runtime.faults import Fault, TraceLine
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State
from interpreter.syntax.diagnostic import Diagnostic

_MOST_LINES: Final = 8


def _lines(state: State, fault: Fault) -> list[TraceLine]:
    """Each line of a cycle once, and none of the prelude's."""
    prelude = state.compiled.program.builtin_kind("thing").span.source
    backtrace = [line for line in fault.backtrace if line.span.source is not prelude]
    if fault.span is not None:
        backtrace.insert(
            0, backtrace[0]._replace(span=fault.span) if backtrace else TraceLine(fault.span, "")
        )
    by_line: dict[str, TraceLine] = {}
    for line in backtrace:
        by_line.setdefault(line.span.place, line)
    return list(by_line.values())


def _diagnostic(state: State, fault: Fault, lines: list[TraceLine]) -> Diagnostic:
    game = state.compiled.program.game
    assert game is not None
    first, *rest = lines[:_MOST_LINES] or [TraceLine(game.span, "")]
    related = tuple((line.span, line.label) for line in rest)
    return Diagnostic(fault.code, fault.message, first.span, first.label, fault.hint, None, related)


def diagnose(state: State, fault: Fault) -> Diagnostic:
    return _diagnostic(state, fault, _lines(state, fault))


def _sees_all(state: State, fault: Fault, observers: int) -> bool:
    sources = fault.sources | {line.source for line in fault.backtrace}
    try:
        state.fuel = limits.STEPS // 10
        return all(visibility.is_seen(state, source, observers) for source in sources)
    except (Fault, RecursionError):  # the rule that failed may be the one that says who sees what
        secret = state.compiled.layout.secret
        return not any(state.columns[ZONE][source] in secret for source in sources)


def play_error(state: State, fault: Fault) -> PlayError:
    whole = diagnose(state, fault)
    veiled = f"error[{fault.code}]: {fault.message}\n  The lines involved belong to a hidden card."

    def told(*readers: Thing) -> str:
        return (
            str(whole)
            if _sees_all(state, fault, visibility.mask_of_all(state, readers))
            else veiled
        )

    return PlayError(whole, map(told, state.players), told(*state.players))


class Reading:
    """For working out labels, boards and scores, which run rules but are no part of play."""

    __slots__ = ("_state",)

    def __init__(self, state: State) -> None:
        self._state = state

    def __enter__(self) -> None:
        self._state.fuel = limits.STEPS

    def __exit__(self, sort: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Fault):
            raise play_error(self._state, error) from None
        if isinstance(error, RecursionError):
            raise play_error(self._state, faults.circular()) from None
