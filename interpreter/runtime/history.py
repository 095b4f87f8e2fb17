"""What has happened. Only the verbs that some `happened` asks about are recorded."""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import TYPE_CHECKING

from interpreter.check import ir
from interpreter.check.ir import CODE
from interpreter.runtime import faults, log
from interpreter.runtime.data import Evaluate, Frame, Thing
from interpreter.runtime.reads import HISTORY
from interpreter.runtime.stages import STAMP
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.expressions import Compiler


def record(state: State, event: Frame) -> None:
    code = event[CODE]
    event[STAMP] = stamp = state.tick()
    index = code.verb.index
    past = tuple(event[code.event])
    state.history[index] = ((stamp, past, log.secrets_in(state, past)), state.history.get(index))
    state.writable.forget(HISTORY)


def forget_unseen(state: State, eyes: int, hidden: Set[Thing]) -> None:
    """Drop the events about a thing that these eyes did not see then, and do not see now."""
    for index, chain in state.history.items():
        kept, has_dropped = [], False
        while chain is not None:
            past, chain = chain
            if past[2] and any(one in hidden and seen & eyes != eyes for one, seen in past[2]):
                has_dropped = True
            else:
                kept.append(past)
        if has_dropped:
            for past in reversed(kept):
                chain = (past, chain)
            state.history[index] = chain
            state.writable.forget(HISTORY)


def strike_out(state: State, event: Frame) -> None:
    index = event[CODE].verb.index
    chain, later = state.history.get(index), []
    while chain is not None and chain[0][0] >= event[STAMP]:
        past, chain = chain
        if past[0] != event[STAMP]:
            later.append(past)
    for past in reversed(later):
        chain = (past, chain)
    state.history[index] = chain
    state.writable.forget(HISTORY)


def _latest(compiler: Compiler, pattern: ir.Pattern) -> Callable[[State, Frame, int], int]:
    """When the pattern last matched, if that was after a given time; else 0."""
    index, before = pattern.verb.index, compiler.nodes
    place = slice(pattern.base, pattern.base + pattern.verb.event_width)
    test = compiler.test(pattern.test) if pattern.test else None
    weight = compiler.weight_since(before)

    def latest(state: State, frame: Frame, since: int) -> int:
        chain = state.history.get(index)
        while chain is not None:
            (stamp, event, _), chain = chain
            if stamp <= since:
                break
            frame[place] = event
            state.fuel -= weight
            if state.fuel < 0:
                raise faults.out_of_steps()
            if test is None or test(state, frame):
                return int(stamp)
        return 0

    return latest


def happened(compiler: Compiler, expr: ir.Happened) -> Evaluate:
    latest = _latest(compiler, expr.pattern)
    if expr.since is None:
        return lambda state, frame: latest(state, frame, 0) > 0
    start = _latest(compiler, expr.since)
    return lambda state, frame: latest(state, frame, start(state, frame, 0)) > 0
