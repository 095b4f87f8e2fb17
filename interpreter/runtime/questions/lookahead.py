"""Trying rules ahead, up to their first change of state, so that only legal options are offered."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interpreter.program.ir import CODE, POSITION, THIS
from interpreter.runtime.modes import Mode
from interpreter.runtime.picking import UNATTENDED
from interpreter.runtime.state.data import Frame
from interpreter.runtime.state.game_state import Chain, State
from interpreter.runtime.vm import machine
from interpreter.runtime.vm.faults import Fault

if TYPE_CHECKING:
    from interpreter.runtime.vm.code import Code

# What a probe finds: legal or not; None if its frame ended first; or the frames to go on with.
Verdict = bool | Chain
# What a glance finds when an option changes nothing in its own frame, so that what follows matters.
UNSURE: Final = object()


def probe(state: State, frame: Frame, at: int, waiting: Chain) -> Verdict:
    """`frame` is used up. `waiting` are the frames to go back to, which are left as they are."""
    code: Code = frame[CODE]
    try:
        verdict: Verdict = code.function(Mode.PROBE, at)(state, frame, waiting)
    except Fault as fault:
        fault.sources.add(frame[THIS])
        raise
    return verdict


def concluded(state: State, verdict: Verdict, waiting: Chain) -> bool:
    """Follow a probe through the frames that wait on it. To reach the end of them is legal."""
    while verdict is not True and verdict is not False:
        if verdict is not None:
            frame, waiting = verdict
        elif waiting is None:
            return True
        else:
            frame, waiting = waiting
        verdict = probe(state, frame.copy(), frame[POSITION], waiting)
    return verdict


def is_legal(state: State, frame: Frame, at: int) -> bool:
    """`frame` is left as it is."""
    if not state.is_scrutinised:
        try:
            verdict = frame[CODE].glances[at](state, frame)
        except Fault as fault:
            fault.sources.add(frame[THIS])
            raise
        if verdict is not UNSURE:
            return verdict is not False
    return is_legal_in_full(state, frame.copy(), at)


def is_legal_in_full(state: State, frame: Frame, at: int, waiting: Chain = None) -> bool:
    verdict = probe(state, frame, at, waiting)
    return verdict is True or (verdict is not False and concluded(state, verdict, waiting))


def is_allowed(state: State, phrase: Frame) -> bool:
    """`can`, given a frame that does just its phrase."""
    compelled, trying = state.compelled, state.trying
    if phrase in trying:  # a card cannot be played just by playing itself
        return False
    state.trying = (*trying, phrase)
    try:
        return is_legal_in_full(state, phrase.copy(), 0)
    finally:
        state.compelled, state.trying = compelled, trying


def is_allowed_afterwards(state: State, phrase: Frame, first: Frame) -> bool:
    imagined = state.fork()
    imagined.fuel = state.fuel - _fork_steps(state)
    imagined.muted, imagined.keeps_log, imagined.picker = True, False, UNATTENDED
    imagined.stack, imagined.durings = [first], ()
    machine.run_unattended(imagined)
    imagined.muted = state.muted
    allowed = is_allowed(imagined, phrase)
    state.spend(state.fuel - imagined.fuel)
    return allowed


def _fork_steps(state: State) -> int:
    """Each column that is then written to is copied."""
    return 50 + (len(state.columns[0]) >> 5)
