"""Generating an ability: its test, and the steps around its body."""

from __future__ import annotations

from functools import partial

from interpreter.program.ir import POSITION
from interpreter.program.model import Ability, Goal, Hook, Modifier, Part
from interpreter.runtime.codegen import matching
from interpreter.runtime.codegen.script import lazily
from interpreter.runtime.codegen.statements import calls, questions, steps
from interpreter.runtime.codegen.statements.dispatch import StatementAssembler
from interpreter.runtime.codegen.statements.steps import Assembler, StepWriter, ending, leave
from interpreter.runtime.compiled.code import AbilityCode
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import ACCEPTED, END, FAILED, INSTEAD, REPLACED, START
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.data import NO_TEXT
from interpreter.runtime.questions.menus import UseAsker
from interpreter.runtime.state import ability_index


def compile_ability(compiled: Compiled, ability: Ability) -> AbilityCode:
    body = ability.body if isinstance(ability, Hook | Part) else ()
    code = AbilityCode(compiled, ability, ability.size + steps.scratch_slots(body))
    steps.link(code, partial(_assemble, compiled, code))
    code.you = compiled.value(
        "owner" if matching.follows_owner(compiled, ability) else "controller"
    ).of
    code.silenced = compiled.value("silenced") if compiled.can_be_silenced(ability) else None
    code.applying = lazily(partial(matching.applying, compiled, code))
    if isinstance(ability, Modifier):
        code.modify = lazily(partial(matching.modifying, compiled, code, ability))
        code.may_read_target = compiled.dependencies.may_read_target(ability)
    if isinstance(ability, Goal):
        code.reason = compiled.optional(ability.reason) or (lambda state, frame: NO_TEXT)
        sources = compiled.dependencies.of_applying(ability)
        code.unmet_table = compiled.memo.table_for(sources, sources)
    return code


def _assemble(compiled: Compiled, code: AbilityCode) -> Assembler:
    assembler = StatementAssembler(compiled, code, code.ability.size)
    assembler.end, assembler.failed = END, FAILED
    for step in (ending, ending, ending, steps.refusing):  # START and ACCEPTED are replaced
        assembler.add(code.span, step(leave))
    first = assembler.block(code.body, END)
    if code.ability.remembers:
        first = assembler.statement(code.ability.remembers, first, END)
    start = accepted = committed = assembler.add(
        code.span, steps.local(partial(_commit, code, first))
    )
    if (use := code.use) is not None:

        def if_used(out: StepWriter) -> int:
            with out.under("if state.result is None"):
                out.block(END)
            if use.once_per:
                out.line(out.call(ability_index.use_up, "frame", out.name(use.once_per == "turn")))
            return committed

        used = assembler.add(code.span, steps.unseen(if_used, committed))
        accepted = calls.assemble(assembler, use.call, used)
        ask = questions.asks(UseAsker(compiled, use.question, code), START, END)
        start = assembler.add(code.span, ending(ask))
    assembler.alias(START, start)
    assembler.alias(ACCEPTED, accepted)
    return assembler


def _commit(code: AbilityCode, first: int, out: StepWriter) -> int:
    out.spend(weight(*code.body))
    if not out.is_probe:
        if code.stage == INSTEAD:
            out.line(f"stack[-2][{POSITION}] = {REPLACED}")
        told = f"state, {out.name(code.ability)}, frame"
        out.line(f"if state.tracer is not None: state.tracer.fired({told})")
    return first
