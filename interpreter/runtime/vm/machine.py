"""The loop that goes on with whichever frame is on top of the stack."""

from __future__ import annotations

from collections.abc import Iterator
from traceback import walk_tb
from typing import Any, Final

from interpreter import limits
from interpreter.program.ir import CODE, POSITION, THIS
from interpreter.runtime import faults
from interpreter.runtime.compiled.layout import ZONE
from interpreter.runtime.compiled.stages import OPEN
from interpreter.runtime.data import NOTHING, Frame, Thing
from interpreter.runtime.faults import Fault, TraceLine
from interpreter.runtime.state import tracking
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.vm import memory_limit
from interpreter.syntax.source import Span

_LEEWAY = 20
# Up to this depth, one frame's function calls the next itself. Python's own stack is limited.
SHALLOW: Final = 24
# Among the globals of a generated function: the statement that each of its lines carries out.
SPANS_BY_LINE: Final = "spans by line"


def run(state: State) -> None:
    """Go on until there is a question, or the stack is empty."""
    stack = state.stack
    state.question = None
    try:
        if state.is_traced:
            _run_singly(state)
        while stack and state.question is None:
            frame = stack[-1]
            frame[CODE].runs[frame[POSITION]](state, frame)
    except (Fault, RecursionError) as error:
        raise _traced(state, error) from None


def _traced(state: State, error: Exception) -> Fault:
    fault = error if isinstance(error, Fault) else faults.too_deep()
    fault.backtrace += backtrace(state, _span_reached(state, error))
    return fault


def _run_singly(state: State) -> None:
    assert state.tracer is not None
    while state.stack and state.question is None:
        take_one_step(state, state.tracer if state.tracer.stepwise else None)


def take_one_step(state: State, tracer: Tracer | None = None) -> None:
    frame = state.stack[-1]
    step = frame[CODE].single_steps[frame[POSITION]]
    if tracer is not None:
        tracer.stepping(state, frame, frame[CODE].span_at(frame[POSITION]))
    step(state, frame)


def push(state: State, frame: Frame, at: int) -> bool | None:
    """Start an event."""
    _check_depth(state.stack, limits.EVENT_DEPTH - 1)
    state.stack.append(frame)
    return go_on(state, frame, at)


def _check_depth(stack: list[Frame], most: int) -> None:
    if len(stack) > most and sum(one[CODE].verb is not None for one in stack) > most:
        raise faults.too_deep()


def go_on(state: State, frame: Frame, at: int) -> bool | None:
    """Run the top frame from a position, or leave that to the loop."""
    frame[POSITION] = at
    if state.is_traced or len(state.stack) > SHALLOW:
        _check_depth(state.stack, limits.EVENT_DEPTH)
        return True
    return frame[CODE].runs[at](state, frame)  # type: ignore[no-any-return]


def _span_reached(state: State, error: Exception) -> Span | None:
    """The statement that the top frame was at, since its position is noted only when it waits."""
    found = None
    for python_frame, line in walk_tb(error.__traceback__):
        spans = python_frame.f_globals.get(SPANS_BY_LINE)
        if spans and state.stack and python_frame.f_locals.get("frame") is state.stack[-1]:
            found = spans[line] or found
    return found


def backtrace(state: State, reached: Span | None = None) -> Iterator[TraceLine]:
    for frame in reversed(state.stack):
        code = frame[CODE]
        if frame is state.stack[-1]:
            yield TraceLine(reached or code.span_at(frame[POSITION]), code.title, frame[THIS])
        elif frame[POSITION] in code.callers:
            yield TraceLine(code.callers[frame[POSITION]], code.title, frame[THIS])


def caller_of(state: State, event: Frame) -> tuple[Frame, Span] | None:
    """The frame that waits on the event on top of the stack, and the phrase that it is doing."""
    caller = next((one for one in state.stack[-2::-1] if not one[CODE].is_batch), None)
    span = caller[CODE].callers.get(caller[POSITION]) if caller and event[CODE].verb else None
    return (caller, span) if caller and span else None


def take(state: State, option: Any) -> None:
    assert state.question is not None
    frame, state.is_foreseen = state.stack[-1], None
    item = option[-1] if type(option) is tuple else option
    if type(item) is Thing and state.columns[ZONE][item] in state.compiled.layout.secret:
        tracking.note_pick(state, state.question, item)
    following = state.question.asker.take(state, frame, option)
    if following >= 0:
        frame[POSITION] = following
    run(state)


def answer(state: State, index: int) -> None:
    assert state.question is not None
    state.fuel = limits.STEPS
    take(state, state.question.options[index])
    memory_limit.refuel(state)


def answer_again(state: State, index: int) -> None:
    """It was within the limits once. The memo may hold less now, which takes more steps."""
    assert state.question is not None
    state.fuel = _LEEWAY * limits.STEPS
    take(state, state.question.options[index])


def run_unattended(state: State) -> None:
    """With nobody to ask, pass where that is allowed, and otherwise take the last option."""
    run(state)
    while state.question is not None:
        state.spend(1)
        take(state, state.question.options[-1])


def begin(state: State) -> None:
    """Set up, and play to the first decision."""
    state.stack += [event_of(state, verb) for verb in ("take_turns", "set_up")]
    run(state)


def event_of(state: State, verb: str, actor: Thing = NOTHING) -> Frame:
    """One of the verbs that the game runs itself."""
    code = state.compiled.builtin(verb)
    omitted = tuple(range(len(code.declared.parameters)))
    event: Frame = code.makers[omitted](state, None, actor, NOTHING)
    event[POSITION] = OPEN
    return event
