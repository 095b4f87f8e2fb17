"""The stages that every event goes through, alone or in a batch. See docs/events.md."""

from __future__ import annotations

from typing import Any, Final

from interpreter.program.ir import CODE, FIRST_LOCAL, LABELS, POSITION
from interpreter.program.model import Verb
from interpreter.runtime.compiled.code import VerbCode
from interpreter.runtime.compiled.stages import (
    ABORT,
    AFTER,
    BATCH_AT,
    BATCH_FIRST,
    BATCH_UNMET,
    BEFORE,
    BODY,
    CLOSE,
    DEPARTED,
    FORBID,
    IN_BATCH,
    INSTEAD,
    MUST,
    OPEN,
    QUEUE,
    REPLACED,
    RUN_AFTER,
    RUN_BEFORE,
    RUN_INSTEAD,
    STAMP,
    UNTIL,
)
from interpreter.runtime.data import Frame, Function
from interpreter.runtime.state import ability_index, history
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import costs, hooks, machine

# True if the loop must look at the stack again, and False if the event has ended. From the stages
# before the body, None means that the body is to run.
Unfinished = bool | None


def skip_for_lack(state: State, caller: Frame, code: VerbCode, needed: tuple[Any, ...]) -> None:
    """A phrase is missing a thing that it needs, and so does not happen."""
    state.result = None
    if state.tracer is not None and state.is_traced:
        slot = next(slot for slot, given in zip(code.needed, needed, strict=True) if not given)
        name = code.declared.parameters[slot - FIRST_LOCAL].name
        state.tracer.lacked(state, caller, caller[CODE].callers[caller[POSITION]], name)


def open_(state: State, event: Frame) -> Unfinished:
    code: VerbCode = event[CODE]
    if state.live[code.key + UNTIL]:
        hooks.end_waiting_effects(state, event)
    if (state.live[code.key + BEFORE] or code.unindexed[BEFORE]) and hooks.queue_hooks(
        state, event, BEFORE
    ):
        return run_before(state, event)
    return _after_before(state, event)


def try_opening(state: State, event: Frame) -> bool:
    """For looking ahead: whether the event is not forbidden. It notes if the event is a `must`."""
    if hooks.first_match(state, event, FORBID):
        return False
    if hooks.first_match(state, event, MUST):
        state.compelled = True
    return True


def run_before(state: State, event: Frame) -> Unfinished:
    if hooks.run_queued(state, event, RUN_BEFORE):
        return True
    for slot in event[CODE].needed:
        if not event[slot]:
            return cancel(state, event)
    return _after_before(state, event)


def _after_before(state: State, event: Frame) -> Unfinished:
    code: VerbCode = event[CODE]
    if hooks.first_match(state, event, FORBID):
        return cancel(state, event)
    if (state.live[code.key + INSTEAD] or code.unindexed[INSTEAD]) and hooks.queue_hooks(
        state, event, INSTEAD
    ):
        return run_instead(state, event)
    return _begin_body(state, event)


def run_instead(state: State, event: Frame) -> Unfinished:
    """A hook that is not declined moves the event on to REPLACED."""
    if hooks.run_queued(state, event, RUN_INSTEAD):
        return True
    if event[POSITION] == REPLACED:
        return replaced(state, event)
    return _begin_body(state, event)


def _begin_body(state: State, event: Frame) -> Unfinished:
    if event[CODE].is_recalled:
        history.record(state, event)
    if state.tracer is not None and state.is_traced:
        state.tracer.began(state, event)
    return None


def replaced(state: State, event: Frame) -> Unfinished:
    code: VerbCode = event[CODE]
    state.stack.pop()
    state.result = event[code.result_slot] if code.declared.result else None
    state.result_labels = event[LABELS]
    return False


def cancel(state: State, event: Frame) -> Unfinished:
    state.stack.pop()
    is_unmet = event[CODE].can_be_cost and costs.is_cost(state, event)
    state.result = None
    return is_unmet and costs.fail(state)


def cancel_for_lack(state: State, event: Frame) -> Unfinished:
    """Of a verb that can be a cost, whose event is made even so, for `essential` to match."""
    code: VerbCode = event[CODE]
    caller = next(one for one in state.stack[-2::-1] if not one[CODE].is_batch)
    skip_for_lack(state, caller, code, tuple(event[slot] for slot in code.needed))
    return cancel(state, event)


def abort(state: State, event: Frame) -> Unfinished:
    if event[STAMP]:
        history.erase(state, event)
    return cancel(state, event)


def close(state: State, event: Frame) -> Unfinished:
    """An event in a batch leaves its `after` hooks until every body has run."""
    code: VerbCode = event[CODE]
    event[POSITION] = CLOSE
    if event[IN_BATCH]:
        event[IN_BATCH] = 0
        batch = state.stack[-2]
        batch[batch[BATCH_AT] - 1] = tuple(event)
    elif (
        state.live[code.key + AFTER] or code.unindexed[AFTER] or event[DEPARTED]
    ) and hooks.queue_hooks(state, event, AFTER):
        event[POSITION] = RUN_AFTER
        if state.is_traced:
            return True
        # The verb's own step, since it may be `ordered by` a player.
        return code.runs[RUN_AFTER](state, event)  # type: ignore[no-any-return]
    return finish(state, event)


def run_after(state: State, event: Frame) -> Unfinished:
    return hooks.run_queued(state, event, RUN_AFTER) or finish(state, event)


def finish(state: State, event: Frame) -> Unfinished:
    state.stack.pop()
    state.result, state.result_labels = event[event[CODE].result_slot], event[LABELS]
    return False


def run_batch(state: State, make: Function, given: list[Any], listed_at: int) -> Unfinished:
    """An event for each item of one argument. All are made before any is run."""
    items, made = given[listed_at], []
    for item in items:
        given[listed_at] = item
        if event := make(state, *given):
            made.append(tuple(event))
    if not made:
        return False
    batch = made[0][CODE].batch.blank + made
    batch[BATCH_AT], batch[BATCH_UNMET] = BATCH_FIRST, 0
    state.stack.append(batch)
    return machine.go_on(state, batch, 0)


def _run_bodies(state: State, batch: Frame) -> Unfinished:
    """An event leaves its slot to run, and goes back only if it reaches its `after` stage."""
    for at in range(batch[BATCH_AT], len(batch)):
        event = list(batch[at])
        event[IN_BATCH], batch[at], batch[BATCH_AT] = 1, (), at + 1
        if machine.push(state, event, OPEN):
            return True
    batch[BATCH_AT], batch[POSITION] = BATCH_FIRST, 1
    return _run_afters(state, batch)


def _run_afters(state: State, batch: Frame) -> Unfinished:
    for at in range(batch[BATCH_AT], len(batch)):
        event = list(batch[at])
        batch[at], batch[BATCH_AT] = (), at + 1
        if (
            event
            and hooks.queue_hooks(state, event, AFTER)
            and machine.push(state, event, RUN_AFTER)
        ):
            return True
    state.stack.pop()
    return batch[BATCH_UNMET] > 0 and costs.close_batch(state, batch)


BATCH_STEPS: Final = (_run_bodies, _run_afters)


def unwind(state: State, verb: Verb) -> bool:
    """End the nearest event of a verb, if there is one."""
    stack = state.stack
    depth = next((at for at in reversed(range(len(stack))) if stack[at][CODE].verb is verb), None)
    if depth is None:
        return False
    event, is_running = stack[depth], depth == len(stack) - 1
    del stack[depth + 1 :]
    ability_index.end_durings(state, depth + 1)
    if is_running or event[POSITION] >= BODY:
        event[POSITION] = CLOSE
    elif event[POSITION] == RUN_AFTER:
        event[QUEUE] = ()
    elif event[POSITION] not in (REPLACED, CLOSE):
        event[POSITION] = ABORT
    return True
