"""Generating a verb: the steps of its events, and the functions that make, start or try one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from interpreter.program.costs import runs_the_game
from interpreter.program.ir import FIRST_LOCAL, LABELS, YOU
from interpreter.program.model import Ability, Hook, Part, Verb
from interpreter.runtime.codegen.expressions.writer import variable
from interpreter.runtime.codegen.script import Script, lazily, tuple_of
from interpreter.runtime.codegen.statements import calls, steps
from interpreter.runtime.codegen.statements.dispatch import StatementAssembler
from interpreter.runtime.codegen.statements.steps import (
    Assembler,
    Mode,
    Step,
    StepWriter,
    changing,
    hands_over,
)
from interpreter.runtime.compiled.code import ByModel, Code, Omitted, VerbCode
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import (
    ABORT,
    AFTER,
    BATCH_FIRST,
    BEFORE,
    BODY,
    CLOSE,
    EVENT_SLOTS,
    FORBID,
    INSTEAD,
    MUST,
    OPEN,
    STAGES,
    UNTIL,
)
from interpreter.runtime.compiled.usage import own_parameter
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.data import Function, Lazy
from interpreter.runtime.flow import probing, tracking
from interpreter.runtime.flow.hidden_hooks import Decoys
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.questions.ordering import OrderAsker
from interpreter.runtime.vm import builtin_verbs, events, machine


def compile_verb(compiled: Compiled, verb: Verb) -> VerbCode:
    code = VerbCode(compiled, verb, verb.size + steps.scratch_slots(verb.body) + EVENT_SLOTS)
    assembled = steps.link(code, partial(assemble, compiled, code))

    def entrances(mode: Mode) -> Lazy[Omitted, Function]:
        return Lazy(lambda omitted: lazily(lambda: entrance(assembled(), mode, omitted)))

    def by_model(is_wanted: Callable[[Ability], bool]) -> ByModel:
        return Lazy(
            lambda model: tuple(
                compiled.abilities[one]
                for one in filter(is_wanted, model.abilities if model else ())
            )
        )

    def is_own_hook(stage: int, at: int, one: Ability) -> bool:
        is_hook = isinstance(one, Hook) and (one.pattern.verb, one.stage) == (verb, STAGES[stage])
        return is_hook and isinstance(one, Hook) and own_parameter(one) == at

    code.starts, code.makers, code.tries = map(entrances, Mode)
    code.parts = by_model(lambda one: isinstance(one, Part) and one.verb is verb)
    code.own = [
        [
            (FIRST_LOCAL + at, by_model(partial(is_own_hook, stage, at)))
            for at in sorted(compiled.own_parameters.get((verb, stage), ()))
        ]
        for stage in range(len(STAGES))
    ]
    code.decoys = {
        stage: Decoys(compiled, stage)
        for stage in (BEFORE, INSTEAD, AFTER)
        if Decoys.are_needed(compiled, code.key + stage)
    }
    code.unindexed = [bool(own) or stage in code.decoys for stage, own in enumerate(code.own)]
    code.batch = Code(f'in a batch of "{verb.name}"', verb.span, BATCH_FIRST)
    code.batch.is_batch = True
    steps.link(code.batch, partial(_assemble_batch, compiled, code.batch))
    return code


def assemble(compiled: Compiled, code: VerbCode) -> Assembler:
    """The first steps are at the positions that `stages` names, and only call `vm.events`."""
    verb = code.declared
    assembler = StatementAssembler(compiled, code, verb.size)
    assembler.end, assembler.failed = CLOSE, ABORT
    assembler.unmet = None if runs_the_game(verb) else ABORT
    run_after = OrderAsker(compiled, verb.ordered_by).run if verb.ordered_by else events.run_after
    for step in (
        Step(partial(_open, code), partial(_try_opening, code)),
        changing(partial(_before_body, events.run_before)),
        changing(partial(_before_body, events.run_instead)),
        changing(hands_over(events.replaced)),
        steps.local(partial(_close, verb)),
        changing(hands_over(run_after)),
        steps.refusing(hands_over(events.abort)),
        (steps.ending if verb.name in builtin_verbs.CHANGE_NOTHING else changing)(
            partial(_act, verb)
        ),
    ):
        assembler.add(verb.span, step)
    if builtin_verbs.action_of(verb) is None:
        assembler.alias(BODY, assembler.block(verb.body, CLOSE))
    return assembler


def _assemble_batch(compiled: Compiled, batch: Code) -> Assembler:
    assembler = StatementAssembler(compiled, batch, BATCH_FIRST)
    for run in events.BATCH_STEPS:
        assembler.add(batch.span, changing(hands_over(run)))
    return assembler


def _open(code: VerbCode, out: StepWriter) -> int:
    if code.can_be_cost and code.needed:
        with out.under(f"if not ({' and '.join(map(out.slot, code.needed))})"):
            out.give(out.call(events.cancel_for_lack, "frame"))
    is_hooked = out.compiled.has_hooks(code.declared, UNTIL, BEFORE, FORBID, INSTEAD)
    if is_hooked or code.is_recalled or out.mode is Mode.SINGLE:
        return _before_body(events.open_, out)
    return BODY


def _before_body(stage: Function, out: StepWriter) -> int:
    unfinished = out.temporary(out.call(stage, "frame"))
    out.line(f"if {unfinished} is not None: return {unfinished}")
    return BODY


def _try_opening(code: VerbCode, out: StepWriter) -> int:
    if out.compiled.has_hooks(code.declared, FORBID, MUST):
        opening = (
            f"({out.name(probing.try_opening)} if state.watch else {out.name(events.try_opening)})"
        )
        out.line(f"if not {opening}(state, frame): return False")
    return BODY


def _close(verb: Verb, out: StepWriter) -> None:
    if not out.is_probe and out.compiled.has_hooks(verb, AFTER):
        out.give(out.call(events.close, "frame"))
        return
    out.line(f"state.result = frame[{verb.result_slot}]")
    if verb.result:
        out.line(f"state.result_labels = frame[{LABELS}]")
    if not out.is_probe:
        out.line("stack.pop()")
    out.give("None")


def _act(verb: Verb, out: StepWriter) -> int:
    """The body of a built-in verb."""
    action = builtin_verbs.action_of(verb)
    assert action is not None
    acting = out.call(action, *map(out.slot, range(FIRST_LOCAL, verb.result_slot)))
    out.stop_at(CLOSE)
    if verb.name in builtin_verbs.CHANGE_THE_STACK:
        out.line(f"if {acting}: return True")
    elif verb.result:
        out.store(verb.result_slot, acting)
    else:
        out.line(acting)
    return CLOSE


def entrance(assembler: Assembler, mode: Mode, omitted: Omitted) -> Script:
    """It makes an event. In SINGLE mode it gives that; in the others it goes on with it."""
    code = assembler.code
    assert isinstance(code, VerbCode)
    verb, waiting = code.declared, ["waiting"] if mode is Mode.PROBE else []
    slots = (LABELS, *range(YOU, FIRST_LOCAL + len(verb.parameters)))
    given = {slot: variable(slot) for slot in slots if slot - FIRST_LOCAL not in omitted}
    out = StepWriter(assembler, mode, *waiting, *given.values())
    out.frame, out.span = None, verb.span
    if code.needed and (waiting or not code.can_be_cost):
        with out.under(f"if not ({calls.has_needed(code, given)})"):
            caller, needed = "waiting[0]" if waiting else "stack[-1]", map(variable, code.needed)
            out.line(out.call(events.skip_for_lack, caller, out.name(code), tuple_of(list(needed))))
            out.give("False" if waiting else "None")
    filled = calls.with_defaults(out, code, given)
    defaults = [one.default for one in verb.parameters]
    out.spend(weight(*verb.body, *defaults, *(note.value for note in verb.notes)))
    out.line(f"frame = {out.new_frame(code.blank, filled)}")
    out.frame = "frame"
    secrecy, fillers = secrecy_of(out.compiled), calls.fillers_of(code, given)
    fillers = {
        at: one for at, one in fillers.items() if secrecy.may_be_secret[one] or secrecy.slots[one]
    }
    if fillers:
        out.track(tracking.defaults, fillers, reading=tuple(fillers.values()))
    if mode is Mode.SINGLE:
        out.give("frame")
        return out
    if mode is Mode.RUN:
        out.line(
            f"if len(stack) >= {machine.SHALLOW}: return {out.call(machine.push, 'frame', OPEN)}"
        )
        out.line("stack.append(frame)")
    out.block(OPEN)
    return out
