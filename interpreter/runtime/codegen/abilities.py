"""Generating an ability: its test, and the steps around its body."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Final

from interpreter.program import ir
from interpreter.program.ir import POSITION
from interpreter.program.model import Ability, Goal, Hook, Modifier, Part
from interpreter.program.operators import Operator
from interpreter.program.types import item_of
from interpreter.runtime.codegen import matching
from interpreter.runtime.codegen.script import lazily
from interpreter.runtime.codegen.statements import calls, questions, steps
from interpreter.runtime.codegen.statements.dispatch import StatementAssembler
from interpreter.runtime.codegen.statements.steps import Assembler, StepWriter, ending, leave
from interpreter.runtime.compiled.code import AbilityCode
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import (
    ABORT,
    ACCEPTED,
    END,
    FAILED,
    INSTEAD,
    REPLACED,
    START,
    UNTIL,
)
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.data import NO_TEXT, Text, literal
from interpreter.runtime.questions.menus import UseAsker
from interpreter.runtime.state import ability_index
from interpreter.runtime.vm import hooks

_COMPARISONS: Final = (Operator.EQUAL, Operator.IN, Operator.OVERLAP)
# What a game does once an ability is over. To announce their hooks too would start it all again.
_SETTLING: Final = ("finish_ability", "check_goals", "win")


def compile_ability(compiled: Compiled, ability: Ability) -> AbilityCode:
    body = ability.body if isinstance(ability, Hook | Part) else ()
    code = AbilityCode(compiled, ability, ability.size + steps.scratch_slots(body))
    steps.link(code, partial(_assemble, compiled, code))
    code.you = compiled.value(
        "owner" if matching.follows_owner(compiled, ability) else "controller"
    ).of
    code.silenced = compiled.value("silenced") if compiled.can_be_silenced(ability) else None
    code.applying = lazily(partial(matching.applying, compiled, code))
    code.awaited = []
    if isinstance(ability, Hook) and (ability.fires_once or code.stage == UNTIL):
        code.awaited = [compiled.evaluator(one) for one in _awaited(compiled, ability.pattern)]
    if isinstance(ability, Modifier):
        code.modify = lazily(partial(matching.modifying, compiled, code, ability))
        code.may_read_target = compiled.dependencies.may_read_target(ability)
    if isinstance(ability, Goal):
        code.reason = compiled.optional(ability.reason) or (lambda state, frame: NO_TEXT)
        sources = compiled.dependencies.of_applying(ability)
        code.unmet_table = compiled.memo.table_for(sources, sources)
    return code


def _awaited(compiled: Compiled, pattern: ir.Pattern) -> Iterator[ir.Expr]:
    """What the pattern compares its players with, such as the `you` of `start_turn of you`."""
    player = compiled.program.builtin_kind("player")
    event = set(range(pattern.base, pattern.base + pattern.verb.event_width))
    for test in ir.conjuncts(pattern.test):
        if isinstance(test, ir.Op) and test.name in _COMPARISONS:
            for actual, wanted in (test.arguments, test.arguments[::-1]):
                is_argument = isinstance(actual, ir.Local) and actual.slot in event
                is_player = player in (actual.type, item_of(actual.type))
                if is_argument and is_player and not event & compiled.dependencies.slots(wanted):
                    yield wanted


def _assemble(compiled: Compiled, code: AbilityCode) -> Assembler:
    assembler = StatementAssembler(compiled, code, code.ability.size)
    assembler.end, assembler.failed = END, FAILED
    for step in (ending, ending, ending, steps.refusing):  # START and ACCEPTED are replaced
        assembler.add(code.span, step(leave))
    if code.stage == INSTEAD and code.watched in compiled.cost_verbs:
        assembler.failed = assembler.add(code.span, steps.refusing(_fail_in_place))
    if isinstance(code.ability, Hook) and _is_finish_watched(compiled, code.ability):
        moment = literal(f"{code.ability.stage} {code.watched.name}")
        assembler.end, assembler.failed = (
            _finishing(assembler, moment, at) for at in (END, assembler.failed)
        )
    assembler.unmet = assembler.failed
    first = assembler.block(code.body, assembler.end)
    if code.ability.remembers:
        first = assembler.statement(code.ability.remembers, first, assembler.end)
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


def _is_finish_watched(compiled: Compiled, hook: Hook) -> bool:
    """The game's own rules are left out: they run often, and can settle what they do themselves."""
    verb = hook.pattern.verb
    if verb.is_builtin and verb.name in _SETTLING:
        return False
    is_games_own = hook.home is None and not hook.lasting and not hook.author.pack.is_added
    return not is_games_own and compiled.has_hooks(compiled.program.verbs.first("finish_ability"))


def _finishing(assembler: Assembler, moment: Text, then: int) -> int:
    back = assembler.resumption(assembler.code.span, then)

    def write(out: StepWriter) -> int:
        out.run_inside(back, hooks.finish_ability, "frame", out.name(moment))
        return then

    return assembler.add(assembler.code.span, steps.unseen(write, then))


def _fail_in_place(out: StepWriter) -> None:
    """If what stands in for a cost cannot be done, the cost is not met."""
    out.line("stack.pop()")
    out.line(f"stack[-1][{POSITION}] = {ABORT}")
    out.give("True")


def _commit(code: AbilityCode, first: int, out: StepWriter) -> int:
    out.spend(weight(*code.body))
    if not out.is_probe:
        if code.stage == INSTEAD:
            out.line(f"stack[-2][{POSITION}] = {REPLACED}")
        told = f"state, {out.name(code.ability)}, frame"
        out.line(f"if state.tracer is not None: state.tracer.fired({told})")
    return first
