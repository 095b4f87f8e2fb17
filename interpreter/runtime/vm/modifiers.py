"""Applying modifiers that may read the value which they change. See docs/events.md.

Whether one does is found by trying it, as the read may be indirect or of another thing. Nothing is
kept in the memo meanwhile, since a value so far is not the true one.
"""

from __future__ import annotations

from typing import Any

from attrs import define

from interpreter.program import ir
from interpreter.program.model import Modifier
from interpreter.program.operators import Function
from interpreter.runtime.compiled.code import Entry, ValueCode
from interpreter.runtime.data import NOTHING
from interpreter.runtime.state.game_state import State


@define(eq=False)
class _Reading:
    """A value being worked out. `given` is its thing and arguments, and `entry` is being applied.

    `late` has the modifiers that were found to read their target. Nested readings share it.
    """

    code: ValueCode
    given: tuple[Any, ...]
    so_far: Any
    late: set[Entry]
    entry: Entry | None = None
    is_late_pass: bool = False

    def is_meant_by(self, code: ValueCode, given: tuple[Any, ...]) -> bool:
        """An argument that is left out, and so `nothing`, stands for this reading's own."""
        return (
            code is self.code
            and given[0] is self.given[0]
            and all(
                one is NOTHING or one == own for one, own in zip(given, self.given, strict=True)
            )
        )


class _ReadTooSoon(Exception):
    def __init__(self, reading: _Reading) -> None:
        self.reading = reading


def apply(state: State, code: ValueCode, value: Any, *given: Any) -> Any:
    """What a value comes to with all its modifiers, or so far if it is being worked out already."""
    outer = state.readings
    state.spend(len(outer))
    for reading in outer:
        if reading.is_meant_by(code, given):
            if not reading.is_late_pass:
                raise _ReadTooSoon(reading)
            return reading.so_far
    entries = state.live[code.key]
    if not any(entry.code.may_read_target for entry in entries):
        for entry in entries:
            value = entry.code.modify(state, entry, value, *given)
        return value
    reading = _Reading(code, given, value, outer[0].late if outer else set())
    state.readings = (*outer, reading)
    try:
        with state.without_memo():
            return _in_two_passes(state, reading, entries, [one.entry for one in outer])
    finally:
        state.readings = outer


def _in_two_passes(
    state: State, reading: _Reading, entries: tuple[Entry, ...], around: list[Entry | None]
) -> Any:
    deferred = []
    for entry in entries:
        if entry in reading.late and entry in around:
            continue  # it does not see its own work on other things either
        try:
            _apply_one(state, reading, entry)
        except _ReadTooSoon as early:
            if early.reading is not reading:
                raise
            reading.late.add(entry)
            if entry not in around:
                deferred.append(entry)
    reading.is_late_pass = True
    for entry in sorted(deferred, key=_late_rank):
        _apply_one(state, reading, entry)
    return reading.so_far


def _apply_one(state: State, reading: _Reading, entry: Entry) -> None:
    reading.entry = entry
    reading.so_far = entry.code.modify(state, entry, reading.so_far, *reading.given)


def _late_rank(entry: Entry) -> int:
    """Caps and floors come last, so that they hold."""
    modifier = entry.code.ability
    assert isinstance(modifier, Modifier)
    if modifier.combine:
        return 0
    match modifier.amount:
        case ir.Const() | ir.Op(name=Function.MIN | Function.MAX):
            return 2
    return 1
