"""The step loop."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from interpreter import limits
from interpreter.check.ir import CODE, POSITION, THIS
from interpreter.runtime import faults, hoarding
from interpreter.runtime.code import PAUSE, Code, Step
from interpreter.runtime.data import Frame, Lazy
from interpreter.runtime.faults import Fault, Waypoint
from interpreter.runtime.state import State
from interpreter.runtime.tracer import Tracer

_LEEWAY = 20


def run(state: State) -> None:
    """Go on until there is a question, or the stack is empty."""
    stack, state.question = state.stack, None
    frame: Frame = []
    at = 0
    tracer = state.tracer if state.tracer is not None and state.tracer.stepwise else None
    try:
        while stack:
            frame = stack[-1]
            steps, at = frame[CODE].steps, frame[POSITION]
            if tracer is not None:
                steps = _announced(frame[CODE], tracer)
            while (following := steps[at](state, frame)) >= 0:
                at = following
            if following == PAUSE:
                frame[POSITION] = at
                return
    except (Fault, RecursionError) as error:
        fault = error if isinstance(error, Fault) else faults.too_deep()
        fault.trail += trail(state, frame, at)
        raise fault from None


def _announced(code: Code, tracer: Tracer) -> Lazy[int, Step]:
    """The code's steps, each of which first tells the tracer."""

    def step_at(at: int) -> Step:
        def step(state: State, frame: Frame) -> int:
            tracer.stepping(state, frame, code.spans[at])
            return code.steps[at](state, frame)

        return step

    return Lazy(step_at)


def trail(state: State, running: Frame, at: int) -> Iterator[Waypoint]:
    yield Waypoint(running[CODE].spans[at], running[CODE].title, running[THIS])
    for frame in reversed(state.stack):
        code = frame[CODE]
        if frame is not running and frame[POSITION] in code.callers:
            yield Waypoint(code.callers[frame[POSITION]], code.title, frame[THIS])


def take(state: State, option: Any) -> None:
    assert state.question is not None
    frame = state.stack[-1]
    following = state.question[0].take(state, frame, option)
    if following >= 0:
        frame[POSITION] = following
    run(state)


def answer(state: State, index: int) -> None:
    assert state.question is not None
    state.fuel = limits.STEPS
    take(state, state.question[2][index])
    state.unaudited += limits.STEPS - state.fuel
    if state.unaudited > limits.STEPS:
        state.unaudited = 0
        hoarding.audit(state)


def answer_again(state: State, index: int) -> None:
    """It was within the limits once. Less may be remembered now, which takes more steps."""
    assert state.question is not None
    state.fuel = _LEEWAY * limits.STEPS
    take(state, state.question[2][index])


def run_unattended(state: State) -> None:
    """With nobody to ask, pass where that is allowed, and otherwise take the last option."""
    run(state)
    while state.question is not None:
        state.spend(1)
        take(state, state.question[2][-1])
