"""The steps that every event goes through, alone or in a batch. See docs/events.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter import limits
from interpreter.check.ir import CODE, FIRST_LOCAL, ORIGIN, POSITION
from interpreter.check.model import Definition, Hook, Part, Verb
from interpreter.check.types import Kind, ZoneOf
from interpreter.runtime import (
    abilities,
    actions,
    expressions,
    faults,
    history,
    hooks,
    live,
    ordering,
    statements,
)
from interpreter.runtime.code import (
    SWITCH,
    Code,
    Outcome,
    Verdict,
    illegal,
    legal,
    scratch_slots,
)
from interpreter.runtime.data import Evaluate, Frame, Lazy, empty
from interpreter.runtime.layout import MODEL
from interpreter.runtime.stages import (
    ABORT,
    AFTER,
    BATCH_AT,
    BATCH_FIRST,
    BEFORE,
    BODY,
    CLOSE,
    EVENT_SLOTS,
    FORBID,
    IN_BATCH,
    INSTEAD,
    OPEN,
    PARTING,
    QUEUE,
    REASONS,
    REPLACED,
    RUN_AFTER,
    RUN_BEFORE,
    RUN_INSTEAD,
    STAGES,
    STAMP,
    UNTIL,
    watcher_of,
)
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

    ByModel = Lazy[Definition | None, tuple[abilities.AbilityCode, ...]]


class VerbCode(Code):
    """`needed` are the slots that must not be `nothing`; `event` the run that patterns see."""

    def __init__(self, compiled: Compiled, verb: Verb) -> None:
        size = verb.size + scratch_slots(verb.body) + EVENT_SLOTS
        super().__init__(f'in "{verb.name}"', verb.span, size)
        self.compiled, self.verb, self.declared = compiled, verb, verb
        self.key = verb.index * len(STAGES)
        self.opening, self.closing = watcher_of(verb, BEFORE), watcher_of(verb, AFTER)
        self.event, self.result_slot = slice(ORIGIN, verb.result_slot + 1), verb.result_slot
        self.you_slot = verb.you_slot
        self.is_recalled = verb.recalled or compiled.open_ended
        self.action = actions.ACTIONS.get(verb.name) if verb.is_builtin else None
        self.needed = tuple(
            slot
            for slot, parameter in enumerate(verb.parameters, FIRST_LOCAL)
            if not parameter.optional and isinstance(parameter.type, Kind | ZoneOf)
        )
        self.blank[self.result_slot] = empty(verb.result) if verb.result else True
        self.blank[QUEUE] = self.blank[PARTING] = self.blank[REASONS] = ()
        self.blank[STAMP] = self.blank[IN_BATCH] = 0
        self.parts: ByModel = Lazy(self._parts_of)
        self.own = [self._own_hooks(stage) for stage in range(len(STAGES))]
        self.own_opening = [table for stage in range(AFTER) for table in self.own[stage]]
        self.has_own_hooks = bool(self.own_opening or self.own[AFTER])
        # Not if any ability could hook it: the event itself may bring that ability into play.
        self.is_quick = self.action is not None and not (
            verb.name in actions.CHANGE_THE_STACK or compiled.open_ended or verb in compiled.hooked
        )
        self.header: Lazy[int, Evaluate] = Lazy(self._compile_header)
        self.batch = Code(f'in a batch of "{verb.name}"', verb.span, BATCH_FIRST)
        self.batch.add(verb.span, _next_body)
        self.batch.add(verb.span, _next_after)
        for step in (_open, _run_before, _run_instead, _replaced):
            self.add(verb.span, step, legal)
        self.add(verb.span, _close, _probe_close)
        self.add(verb.span, _run_after, legal)
        self.add(verb.span, _abort, illegal)
        self.add_entrance(self._assemble)

    def _parts_of(self, model: Definition | None) -> tuple[abilities.AbilityCode, ...]:
        own = model.abilities if model else ()
        parts = [one for one in own if isinstance(one, Part) and one.verb is self.verb]
        return tuple(self.compiled.abilities[part] for part in parts)

    def _own_hooks(self, stage: int) -> list[tuple[int, ByModel]]:
        """For each argument that some hook says is `this`, those hooks by definition."""

        def table(parameter: int) -> ByModel:
            return Lazy(
                lambda model: tuple(
                    self.compiled.abilities[hook]
                    for hook in (model.abilities if model else ())
                    if isinstance(hook, Hook)
                    and (hook.pattern.verb, hook.stage) == (self.verb, STAGES[stage])
                    and abilities.own_parameter(hook) == parameter
                )
            )

        parameters = self.compiled.own_parameters.get((self.declared, stage), ())
        return [(FIRST_LOCAL + at, table(at)) for at in sorted(parameters)]

    def _compile_header(self, slot: int) -> Evaluate:
        """The default or the note that fills a slot."""
        verb = self.declared
        fillers = [one.default for one in verb.parameters] + [one.value for one in verb.notes]
        expr = fillers[slot - FIRST_LOCAL]
        assert expr is not None
        compiler = expressions.Compiler(self.compiled)
        evaluate = compiler(expr)
        self.weight += compiler.weight_since() - 1
        return evaluate

    def _assemble(self) -> None:
        verb = self.declared
        if self.action is not None:
            self.put(BODY, _act, legal)
            return
        assembler = statements.Assembler(self.compiled, self, verb.size, CLOSE, ABORT)
        self.repeat_step(BODY, assembler.block(verb.body, CLOSE))
        if verb.ordered_by is not None:
            asker = ordering.OrderAsker(assembler.compiler, verb.ordered_by)
            self.put(RUN_AFTER, asker.ask, legal)
        assembler.finish()


def is_watched(state: State, event: Frame) -> bool:
    """Whether anything needs the stages before the body."""
    code: VerbCode = event[CODE]
    if state.watchers[code.opening]:
        return True
    for slot, own_hooks in code.own_opening:  # noqa: SIM110 (a generator is slower)
        if own_hooks[state.columns[MODEL][event[slot]]]:
            return True
    return False


def push(state: State, event: Frame) -> int:
    stack = state.stack
    stack.append(event)
    is_deep = len(stack) > limits.EVENT_DEPTH
    if is_deep and sum(frame[CODE].verb is not None for frame in stack) > limits.EVENT_DEPTH:
        raise faults.too_deep()
    return SWITCH


def _open(state: State, event: Frame) -> int:
    code: VerbCode = event[CODE]
    if state.live[code.key + UNTIL]:
        hooks.end_waiting_effects(state, event)
    if (state.live[code.key + BEFORE] or code.own[BEFORE]) and hooks.line_up(state, event, BEFORE):
        return RUN_BEFORE
    return _after_before(state, event)


def _run_before(state: State, event: Frame) -> int:
    if found := hooks.next_hook(state, event):
        hooks.start(state, event, RUN_BEFORE, *found)
        return SWITCH
    if not all(event[slot] for slot in event[CODE].needed):
        return _cancel(state, event)
    return _after_before(state, event)


def _after_before(state: State, event: Frame) -> int:
    code: VerbCode = event[CODE]
    if (state.live[code.key + FORBID] or code.own[FORBID]) and hooks.is_forbidden(state, event):
        return _cancel(state, event)
    if (state.live[code.key + INSTEAD] or code.own[INSTEAD]) and hooks.line_up(
        state, event, INSTEAD
    ):
        return RUN_INSTEAD
    return _begin_body(state, event)


def _run_instead(state: State, event: Frame) -> int:
    """A hook that is not declined moves the event on to REPLACED."""
    if found := hooks.next_hook(state, event):
        hooks.start(state, event, RUN_INSTEAD, *found)
        return SWITCH
    return _begin_body(state, event)


def _begin_body(state: State, event: Frame) -> int:
    if event[CODE].is_recalled:
        history.record(state, event)
    if state.tracer is not None:
        state.tracer.began(state, event)
    return BODY


def _act(state: State, event: Frame) -> int:
    event[POSITION] = CLOSE
    event[CODE].action(state, event)
    return SWITCH


def _replaced(state: State, event: Frame) -> int:
    code: VerbCode = event[CODE]
    _cancel(state, event)
    if code.declared.result:
        state.result = event[code.result_slot]
    return SWITCH


def _cancel(state: State, event: Frame) -> int:
    state.stack.pop()
    state.result = None
    return SWITCH


def _abort(state: State, event: Frame) -> int:
    if event[STAMP]:
        history.strike_out(state, event)
    return _cancel(state, event)


def _close(state: State, event: Frame) -> int:
    code: VerbCode = event[CODE]
    if event[IN_BATCH]:
        event[IN_BATCH], event[POSITION] = 0, CLOSE
        batch = state.stack[-2]
        batch[batch[BATCH_AT] - 1] = tuple(event)
    elif (state.watchers[code.closing] or code.own[AFTER] or event[PARTING]) and hooks.line_up(
        state, event, AFTER
    ):
        return RUN_AFTER
    state.stack.pop()
    state.result = event[code.result_slot]
    return SWITCH


def _probe_close(state: State, event: Frame) -> Outcome:
    state.result = event[event[CODE].result_slot]
    return Verdict.RETURN


def _run_after(state: State, event: Frame) -> int:
    if found := hooks.next_hook(state, event):
        hooks.start(state, event, RUN_AFTER, *found)
        return SWITCH
    return finish(state, event)


def finish(state: State, event: Frame) -> int:
    state.stack.pop()
    state.result = event[event[CODE].result_slot]
    return SWITCH


def _next_body(state: State, batch: Frame) -> int:
    """An event leaves its slot to run, and goes back only if it reaches its `after` stage."""
    at = batch[BATCH_AT]
    if at == len(batch):
        batch[BATCH_AT] = BATCH_FIRST
        return 1
    event = list(batch[at])
    event[IN_BATCH], event[POSITION] = 1, OPEN if is_watched(state, event) else BODY
    batch[at], batch[BATCH_AT] = (), at + 1
    return push(state, event)


def _next_after(state: State, batch: Frame) -> int:
    batch[POSITION] = 1
    for at in range(batch[BATCH_AT], len(batch)):
        event = list(batch[at])
        batch[at] = ()
        if event and hooks.line_up(state, event, AFTER):
            batch[BATCH_AT], event[POSITION] = at + 1, RUN_AFTER
            return push(state, event)
    state.stack.pop()
    return SWITCH


def unwind(state: State, verb: Verb) -> bool:
    """End the nearest event of a verb, if there is one."""
    stack = state.stack
    depth = next((at for at in reversed(range(len(stack))) if stack[at][CODE].verb is verb), None)
    if depth is None:
        return False
    event, is_running = stack[depth], depth == len(stack) - 1
    del stack[depth + 1 :]
    live.end_effects(state, [stamp for at, stamp in state.durings if at > depth])
    state.durings = tuple(during for during in state.durings if during[0] <= depth)
    if is_running or event[POSITION] >= BODY:
        event[POSITION] = CLOSE
    elif event[POSITION] == RUN_AFTER:
        event[QUEUE] = ()
    elif event[POSITION] not in (REPLACED, CLOSE):
        event[POSITION] = ABORT
    return True
