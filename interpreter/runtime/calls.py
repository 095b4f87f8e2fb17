"""Compiling a phrase: making its event, and starting it or trying it ahead."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from interpreter import limits
from interpreter.check import ir
from interpreter.check.ir import FIRST_LOCAL, ORIGIN, POSITION, YOU
from interpreter.check.model import Verb
from interpreter.runtime import actions, events, expressions, faults, hooks
from interpreter.runtime.code import SWITCH, Outcome, Probe, Step, Verdict
from interpreter.runtime.data import Evaluate, Frame, empty, stock
from interpreter.runtime.stages import BATCH_AT, BATCH_FIRST, BODY, FORBID, MUST, OPEN
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.expressions import Compiler
    from interpreter.runtime.statements import Assembler

# Given the caller's frame, and one item of a batch, the event; or None if it lacks a thing.
MakeEvent = Callable[[State, Frame, Any], Frame | None]


def event_maker(compiler: Compiler, call: ir.Call) -> MakeEvent:
    verb, code = call.verb, compiler.compiled.verbs[call.verb]
    blank, needed, header = code.blank.copy(), code.needed, code.header
    blank[POSITION] = BODY
    copied: list[tuple[int, int]] = []
    computed: list[tuple[int, Evaluate]] = []
    late: list[int] = []
    given = [(YOU, call.you), (ORIGIN, call.origin), *enumerate(call.arguments, FIRST_LOCAL)]
    item_slot = None if call.batch is None else FIRST_LOCAL + call.batch
    for slot, argument in given:
        compiler.nodes += 1
        if argument is None:
            default = verb.parameters[slot - FIRST_LOCAL].default
            assert default is not None
            if (value := compiler.constant(default)) is not expressions.VARIES:
                blank[slot] = value
            elif isinstance(default, ir.Local) and default.slot == YOU:
                copied.append((slot, copied[0][1]))
            else:
                late.append(slot)
        elif slot == item_slot:
            continue
        elif (value := compiler.constant(argument)) is not expressions.VARIES:
            blank[slot] = value
        elif (source := compiler.slot(argument)) is not None:
            copied.append((slot, source))
        else:
            computed.append((slot, compiler(argument)))
    late += range(FIRST_LOCAL + len(verb.parameters), verb.result_slot)

    def make(state: State, frame: Frame, item: Any) -> Frame | None:
        event = blank.copy()
        for slot, source in copied:
            event[slot] = frame[source]
        for slot, evaluate in computed:
            event[slot] = evaluate(state, frame)
        if item_slot is not None:
            event[item_slot] = item
        for slot in needed:
            if not event[slot]:
                if state.tracer is not None and state.tracer.thorough:
                    name = verb.parameters[slot - FIRST_LOCAL].name
                    state.tracer.refused(state, frame, call.span, stock("there is no {name}", name))
                return None
        for slot in late:
            event[slot] = header[slot](state, event)
        state.fuel -= code.weight
        if state.fuel < 0:
            raise faults.out_of_steps()
        return event

    return make


def assemble(assembler: Assembler, call: ir.Call, then: int) -> int:
    if call.result_slot is not None and call.verb.result is not None:
        slot, nothing, after = call.result_slot, empty(call.verb.result), then

        def take_result(state: State, frame: Frame) -> int:
            frame[slot] = nothing if state.result is None else state.result
            return after

        then = assembler.code.add(call.span, take_result)
    step, probe = compile_call(assembler.compiler, call, assembler.resumption(call.span, then))
    step = _unless_idle(assembler.compiler, call.verb, step, then)
    return assembler.code.add(call.span, step, probe)


def compile_call(compiler: Compiler, call: ir.Call, then: int) -> tuple[Step, Probe]:
    make, code = event_maker(compiler, call), compiler.compiled.verbs[call.verb]
    if call.batch is not None:
        listed = call.arguments[call.batch]
        assert listed is not None
        return _batch(code, compiler(listed), make, then)
    step = _quick_step(code, make, then) if code.is_quick else _step(code, make, then)
    return step, _probe(code, make, then)


def _unless_idle(compiler: Compiler, verb: Verb, step: Step, then: int) -> Step:
    idling = compiler.compiled.idling
    facts = [idling.test(verb, keeps_log=keeps_log) for keeps_log in (False, True)]
    if facts[0] is None:
        return step
    tests = [fact and fact.holds for fact in facts]

    def start(state: State, frame: Frame) -> int:
        is_idle = tests[state.keeps_log]
        if is_idle and not state.is_scrutinised and is_idle(state, frame):
            state.result = True
            return then
        return step(state, frame)

    return start


def _step(code: events.VerbCode, make: MakeEvent, then: int) -> Step:
    opening, has_own_hooks = code.opening, bool(code.own_opening)

    def start(state: State, frame: Frame) -> int:
        event = make(state, frame, None)
        if event is None:
            state.result = None
            return then
        if state.watchers[opening] or (has_own_hooks and events.is_watched(state, event)):
            event[POSITION] = OPEN
        frame[POSITION] = then
        if len(state.stack) >= limits.EVENT_DEPTH:
            return events.push(state, event)
        state.stack.append(event)
        return SWITCH

    return start


def _is_unwatched(state: State, code: events.VerbCode) -> bool:
    watchers = state.watchers
    return not (watchers[code.opening] or watchers[code.closing] or code.has_own_hooks)


def _quick_step(code: events.VerbCode, make: MakeEvent, then: int) -> Step:
    """A built-in verb that nothing watches needs no frame on the stack."""
    watched, action, result_slot = _step(code, make, then), code.action, code.result_slot
    assert action is not None

    def start(state: State, frame: Frame) -> int:
        if not _is_unwatched(state, code):
            return watched(state, frame)
        event = make(state, frame, None)
        if event is not None:
            action(state, event)
        state.result = event and event[result_slot]
        return then

    return start


def _probe(code: events.VerbCode, make: MakeEvent, then: int) -> Probe:
    forbids, musts = code.key + FORBID, code.key + MUST
    own_forbids, own_musts = code.own[FORBID], code.own[MUST]
    changes_state = code.action is not None and code.declared.name not in actions.CHANGE_NOTHING

    def try_ahead(state: State, frame: Frame) -> Outcome:
        event = make(state, frame, None)
        if event is None:
            return Verdict.ILLEGAL
        if (state.live[forbids] or own_forbids) and hooks.is_forbidden(state, event):
            return Verdict.ILLEGAL
        if (state.live[musts] or own_musts) and hooks.is_compulsory(state, event):
            state.compelled = True
        if changes_state:
            return Verdict.LEGAL
        if code.action is not None:
            return then
        frame[POSITION] = then
        return (event,)

    return try_ahead


def _batch(
    code: events.VerbCode, items: Evaluate, make: MakeEvent, then: int
) -> tuple[Step, Probe]:
    def start(state: State, frame: Frame) -> int:
        made = []
        for item in items(state, frame):
            if event := make(state, frame, item):
                made.append(event)
        if not made:
            return then
        if code.action and code.is_quick and _is_unwatched(state, code):
            for event in made:
                code.action(state, event)
            return then
        batch = code.batch.blank + list(map(tuple, made))
        batch[BATCH_AT], frame[POSITION] = BATCH_FIRST, then
        state.stack.append(batch)
        return SWITCH

    return start, lambda state, frame: Verdict.LEGAL if items(state, frame) else then
