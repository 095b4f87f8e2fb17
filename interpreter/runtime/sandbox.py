"""Running statements and working out expressions typed in the middle of a game."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from interpreter import limits
from interpreter.check.typed import check_expression, check_statements
from interpreter.program.ir import CODE, FIRST_LOCAL, YOU
from interpreter.runtime.codegen.bodies import link_body
from interpreter.runtime.codegen.statements.steps import scratch_slots
from interpreter.runtime.compiled.code import Code
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import COMPILING, NOTHING, Frame
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration
from interpreter.runtime.vm import fault_reports, machine
from interpreter.syntax import source_from_text

TYPED: Final = "typed"  # stands for a file's name in messages


class TypedCode(Code):
    """Statements typed in the sandbox."""


# Undo runs old statements again, and checking one adds its abilities to the program.
@lru_cache(maxsize=1024)
def _compile(compiled: Compiled, players: int, text: str) -> Code:
    with COMPILING:
        body, span, size = check_statements(
            compiled.program, source_from_text(TYPED, text), players
        )
    code = TypedCode("typed in the sandbox", span, size + scratch_slots(body), body)
    return link_body(compiled, code, size)


def _seated(state: State, frame: Frame) -> Frame:
    """`you` is whoever is being asked."""
    frame[YOU] = state.question.chooser if state.question else state.active
    frame[FIRST_LOCAL : FIRST_LOCAL + len(state.players)] = state.players
    return frame


def under_way(state: State) -> list[Frame]:
    """The stack, less what a typed statement has merely interrupted."""
    typed = [at for at, frame in enumerate(state.stack) if type(frame[CODE]) is TypedCode]
    return state.stack[max(typed, default=0) :]


def check(state: State, text: str) -> None:
    """Raise RulesError unless these are sound statements."""
    _compile(state.compiled, len(state.players), text)


def execute(state: State, text: str) -> None:
    """The question that was waiting is asked afresh once the statements are done."""
    code = _compile(state.compiled, len(state.players), text)
    state.stack.append(_seated(state, code.blank.copy()))
    state.fuel = limits.STEPS
    machine.run(state)


def evaluate(state: State, text: str) -> str:
    """An expression's value as the language would spell it. Nothing is hidden, or changed."""
    source = source_from_text(TYPED, text)
    expr, _, size = check_expression(state.compiled.program, source, len(state.players))
    state = state.fork()
    with fault_reports.Reading(state):
        value = state.compiled.evaluator(expr)(state, _seated(state, [NOTHING] * size))
    return narration.spell(state, value)
