"""Running statements and working out expressions typed in the middle of a game."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from interpreter import limits
from interpreter.check.typed import check_expression, check_statements
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, YOU
from interpreter.runtime.codegen.statements import Assembler
from interpreter.runtime.codegen.steps import illegal, leave, legal
from interpreter.runtime.compiled import Compiled
from interpreter.runtime.state.data import NOTHING, Frame
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration
from interpreter.runtime.vm import fault_reports, machine
from interpreter.runtime.vm.code import Code, scratch_slots
from interpreter.syntax import source_from_text
from interpreter.syntax.source import Span

TYPED: Final = "typed"  # stands for a file's name in messages


class TypedCode(Code):
    def __init__(self, compiled: Compiled, span: Span, size: int, body: ir.Block) -> None:
        super().__init__(compiled, "typed in the sandbox", span, size + scratch_slots(body))
        self.body = body


# Undo runs old statements again, and checking one adds its abilities to the program.
@lru_cache(maxsize=1024)
def _compile(compiled: Compiled, players: int, text: str) -> Code:
    body, span, size = check_statements(compiled.program, source_from_text(TYPED, text), players)
    code = TypedCode(compiled, span, size, body)
    start, end = code.add(span, leave, legal), code.add(span, leave, legal)
    assembler = Assembler(code, size, end, code.add(span, leave, illegal))
    code.repeat_step(start, assembler.block(body, end))
    return code


def _seated(state: State, frame: Frame) -> Frame:
    """`you` is whoever is being asked."""
    frame[YOU] = state.question[1] if state.question else state.active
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
        value = state.compiled.compiler(expr)(state, _seated(state, [NOTHING] * size))
    return narration.spell(state, value)
