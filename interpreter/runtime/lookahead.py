"""Trying rules ahead, up to their first change of state, so that only legal options are offered."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from interpreter.check import ir
from interpreter.check.ir import CODE, POSITION, THIS
from interpreter.runtime import calls, machine
from interpreter.runtime.code import Code, Verdict, leave, legal
from interpreter.runtime.data import Evaluate, Frame
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import Chain, State

if TYPE_CHECKING:
    from interpreter.runtime.expressions import Compiler

_LEGAL, _ILLEGAL, _RETURN = Verdict.LEGAL, Verdict.ILLEGAL, Verdict.RETURN


def is_legal(state: State, frame: Frame, at: int, waiting: Chain = None) -> bool:
    """`frame` is used up. `waiting` are the frames to go back to, which are left as they are."""
    probes = frame[CODE].probes
    try:
        while True:
            outcome: Any = probes[at](state, frame)
            while type(outcome) is int:
                outcome = probes[outcome](state, frame)
            if outcome is _LEGAL:
                return True
            if outcome is _ILLEGAL:
                return False
            if outcome is _RETURN:
                if waiting is None:
                    return True
                frame, waiting = waiting[0].copy(), waiting[1]
            elif type(outcome) is tuple:
                for entered in reversed(outcome):
                    frame, waiting = entered, (frame, waiting)
            else:
                compelled = state.compelled
                for alternative in outcome:
                    if is_legal(state, alternative, alternative[POSITION], waiting):
                        return True
                    state.compelled = compelled
                return False
            probes, at = frame[CODE].probes, frame[POSITION]
    except Fault as fault:
        fault.sources.add(frame[THIS])
        raise


def alone(compiler: Compiler, call: ir.Call) -> Code:
    """Code that does one phrase, for a copy of the frame that the phrase is written in."""
    code = Code("trying this ahead", call.span, ir.FIRST_LOCAL)
    code.add(call.span, *calls.compile_call(compiler, call, 1))
    code.add(call.span, leave, legal)
    return code


def can(compiler: Compiler, expr: ir.Can) -> Evaluate:
    asked = alone(compiler, expr.call)
    first = alone(compiler, expr.after) if expr.after else None

    def is_allowed(state: State, frame: Frame) -> bool:
        trial, compelled, trying = frame.copy(), state.compelled, state.trying
        trial[CODE], trial[POSITION] = asked, 0
        if trial in trying:  # a card cannot be played just by playing itself
            return False
        state.trying = (*trying, trial)
        try:
            return is_legal(state, trial.copy(), 0)
        finally:
            state.compelled, state.trying = compelled, trying

    def is_allowed_afterwards(state: State, frame: Frame) -> bool:
        imagined = state.fork()
        imagined.fuel = state.fuel - _fork_steps(state)
        imagined.muted, imagined.keeps_log = True, False
        imagined.stack, imagined.durings = [[first, 0, *frame[THIS:]]], ()
        machine.run_unattended(imagined)
        imagined.muted = state.muted
        allowed = is_allowed(imagined, frame)
        state.spend(state.fuel - imagined.fuel)
        return allowed

    return is_allowed if first is None else is_allowed_afterwards


def _fork_steps(state: State) -> int:
    """Each column that is then written to is copied."""
    return 50 + (len(state.columns[0]) >> 5)
