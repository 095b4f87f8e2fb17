"""Compiling the statements that only tests and the sandbox have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from interpreter.program import ir
from interpreter.program.types import TRUTH
from interpreter.runtime.codegen.steps import does, goes_to, legal
from interpreter.runtime.state.data import Frame, Thing
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration
from interpreter.runtime.vm.faults import Fault
from interpreter.syntax.source import Span

if TYPE_CHECKING:
    from interpreter.runtime.codegen.statements import Assembler

_CONVERSIONS = ("wording", "models", "exists")


class Answer(NamedTuple):
    """`any_copy`: it was given by name, so it also fits another copy, or a label so worded."""

    span: Span
    player: Thing
    value: Any
    any_copy: bool


def assemble(assembler: Assembler, statement: ir.Statement, then: int) -> int:
    if isinstance(statement, ir.Given):
        return _given(assembler, statement, then)
    act = _action(assembler, statement)
    return assembler.code.add(statement.span, does(act, then), goes_to(then))


def _action(assembler: Assembler, statement: ir.Statement) -> Callable[[State, Frame], None]:
    compiler = assembler.compiler
    if isinstance(statement, ir.Expect):
        return _expectation(assembler, statement)
    if isinstance(statement, ir.Rolls):
        results = statement.results

        def queue_rolls(state: State, frame: Frame) -> None:
            state.spend(len(state.rolls) >> 4)
            state.rolls += results

        return queue_rolls
    assert isinstance(statement, ir.Answers)
    player, answers = compiler(statement.player), [(e, compiler(e)) for e in statement.answers]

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
    body = assembler.block(given.body, assembler.code.add(given.span, does(unmute, then), legal))
    assembler.scratch -= 2

    def mute(state: State, frame: Frame) -> None:
        frame[was_muted], state.muted = state.muted, True

    return assembler.code.add(given.span, does(mute, body), legal)


def _terms(expr: ir.Expr) -> Iterator[ir.Expr]:
    """The parts of a condition whose values explain it."""
    is_written_out = isinstance(expr, ir.Const | ir.Empty | ir.Named | ir.Text)
    if isinstance(expr, ir.Op) and (expr.type == TRUTH or expr.name in (*_CONVERSIONS, "list")):
        for argument in expr.arguments:
            yield from _terms(argument)
    elif not is_written_out:
        yield expr
        if isinstance(expr, ir.Op) and expr.name == "count":
            yield from _terms(expr.arguments[0])


def _expectation(assembler: Assembler, expect: ir.Expect) -> Callable[[State, Frame], None]:
    compiler = assembler.compiler
    parts = [(part, compiler.test(part)) for part in ir.conjuncts(expect.condition)]

    def check(state: State, frame: Frame) -> None:
        failed = next((part for part, test in parts if not test(state, frame)), None)
        if failed is None:
            return
        found = {
            term.span.text: narration.spell(state, compiler(term)(state, frame))
            for term in _terms(failed)
        }
        facts = [
            f"But {written} is {value}" for written, value in found.items() if written != value
        ]
        raise Fault("test-failed", f"expected {failed.span.text}", failed.span, "\n".join(facts))

    return check
