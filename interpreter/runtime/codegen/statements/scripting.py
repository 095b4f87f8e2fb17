"""Compiling the statements that only tests and the sandbox have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from interpreter.program import ir
from interpreter.program.operators import Function, Operator
from interpreter.program.types import TRUTH
from interpreter.runtime.codegen.statements.steps import Assembler, changing, does, unseen
from interpreter.runtime.data import Frame, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration
from interpreter.syntax.source import Span

_CONVERSIONS = (Operator.WORDING, Operator.MODELS, Operator.EXISTS, Operator.LIST)


class Answer(NamedTuple):
    """`any_copy`: it was given by name, so it also fits another copy, or a label so worded."""

    span: Span
    player: Thing
    value: Any
    any_copy: bool


def assemble(assembler: Assembler, statement: ir.TestStatement, then: int) -> int:
    if isinstance(statement, ir.Given):
        return _given(assembler, statement, then)
    act = _action(assembler, statement)
    return assembler.add(statement.span, unseen(does(act, then), then))


def _action(
    assembler: Assembler, statement: ir.Expect | ir.Rolls | ir.Answers
) -> Callable[[State, Frame], None]:
    compiled = assembler.compiled
    if isinstance(statement, ir.Expect):
        return _expectation(assembler, statement)
    if isinstance(statement, ir.Rolls):
        results = statement.results

        def queue_rolls(state: State, frame: Frame) -> None:
            state.spend(len(state.rolls) >> 4)
            state.rolls += results

        return queue_rolls
    player, answers = (
        compiled.evaluator(statement.player),
        [(e, compiled.evaluator(e)) for e in statement.answers],
    )

    def queue_answers(state: State, frame: Frame) -> None:
        state.spend(len(state.answers) >> 4)
        state.answers += tuple(
            Answer(expr.span, player(state, frame), value(state, frame), isinstance(expr, ir.Named))
            for expr, value in answers
        )

    return queue_answers


def _given(assembler: Assembler, given: ir.Given, then: int) -> int:
    was_muted = assembler.scratch

    def unmute(state: State, frame: Frame) -> None:
        state.muted = frame[was_muted]

    assembler.scratch += 2
    body = assembler.block(given.body, assembler.add(given.span, changing(does(unmute, then))))
    assembler.scratch -= 2

    def mute(state: State, frame: Frame) -> None:
        frame[was_muted], state.muted = state.muted, True

    return assembler.add(given.span, changing(does(mute, body)))


def _terms(expr: ir.Expr) -> Iterator[ir.Expr]:
    """The parts of a condition whose values explain it."""
    is_written_out = isinstance(expr, ir.Const | ir.Empty | ir.Named | ir.Text)
    if isinstance(expr, ir.Op) and (expr.type == TRUTH or expr.name in _CONVERSIONS):
        for argument in expr.arguments:
            yield from _terms(argument)
    elif not is_written_out:
        yield expr
        if isinstance(expr, ir.Op) and expr.name is Function.COUNT:
            yield from _terms(expr.arguments[0])


def _expectation(assembler: Assembler, expect: ir.Expect) -> Callable[[State, Frame], None]:
    compiled = assembler.compiled
    parts = [(part, compiled.tester(part)) for part in ir.conjuncts(expect.condition)]

    def check(state: State, frame: Frame) -> None:
        failed = next((part for part, test in parts if not test(state, frame)), None)
        if failed is None:
            if state.tracer is not None:
                for part, _ in parts:
                    state.tracer.expected(state, frame, part)
            return
        found = {
            term.span.text: narration.spell(state, compiled.evaluator(term)(state, frame))
            for term in _terms(failed)
        }
        facts = [
            f"But {written} is {value}" for written, value in found.items() if written != value
        ]
        raise Fault("test-failed", f"expected {failed.span.text}", failed.span, "\n".join(facts))

    return check
