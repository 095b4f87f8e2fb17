"""What follows when a cost is not met. See docs/events.md."""

from __future__ import annotations

from interpreter.program.ir import CODE, POSITION
from interpreter.runtime.compiled.code import VerbCode
from interpreter.runtime.compiled.stages import (
    ABORT,
    BATCH_FIRST,
    BATCH_UNMET,
    ESSENTIAL,
    STAMP,
)
from interpreter.runtime.data import Frame
from interpreter.runtime.state import ability_index, history
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import hooks


def is_cost(state: State, event: Frame) -> bool:
    code: VerbCode = event[CODE]
    return code.is_payment or hooks.first_match(state, event, ESSENTIAL) is not None


def has_failed(unmet: int, items: int, needs_all: bool) -> bool:
    """Of a cost that is given a list."""
    return unmet == items or (needs_all and unmet > 0)


def fail(state: State) -> bool:
    """The top frame called for a cost in vain: end it, and the verbs that led to it.

    Gives True if the loop must look at the stack again.
    """
    stack, has_changed = state.stack, False
    while stack:
        frame = stack[-1]
        if frame[CODE].is_batch:
            frame[BATCH_UNMET] += 1
            break
        if (if_unmet := frame[CODE].if_unmet.get(frame[POSITION])) is None:
            break
        if state.tracer is not None and state.is_traced:
            state.tracer.cut_short(state, frame)
        ability_index.end_durings(state, len(stack) - 1)
        has_changed = True
        if frame[CODE].verb is None or if_unmet.position != ABORT:
            frame[POSITION] = if_unmet.position
            break
        if frame[STAMP]:
            history.erase(state, frame)
        stack.pop()
    return has_changed


def close_batch(state: State, batch: Frame) -> bool:
    """Its frame has just left the stack. Gives what `fail` does."""
    caller = state.stack[-1]
    if_unmet = caller[CODE].if_unmet.get(caller[POSITION])
    unmet, items = batch[BATCH_UNMET], len(batch) - BATCH_FIRST
    return if_unmet is not None and has_failed(unmet, items, if_unmet.needs_all) and fail(state)
