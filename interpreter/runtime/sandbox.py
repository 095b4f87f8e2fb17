"""Running statements typed in the middle of a game."""

from __future__ import annotations

from interpreter import limits
from interpreter.check import statements
from interpreter.check.ir import FIRST_LOCAL, YOU
from interpreter.check.names import Author
from interpreter.check.report import Report
from interpreter.check.scope import Scope
from interpreter.check.tests import seat_scope
from interpreter.errors import RulesError
from interpreter.runtime import machine
from interpreter.runtime.code import Code, illegal, leave, legal, scratch_slots
from interpreter.runtime.state import State
from interpreter.runtime.statements import Assembler
from interpreter.syntax import parse_statements, source_from_text


def _compile(state: State, text: str) -> Code:
    program, report = state.compiled.program, Report()
    assert program.game is not None
    written, mistakes = parse_statements(source_from_text("sandbox", text))
    if mistakes or not written:
        raise RulesError(mistakes)
    author = Author(program.game.author.pack, is_core=False, in_tests=True)
    scope = seat_scope(Scope(program, report, author), written[0].span, len(state.players))
    body = statements.block(scope, written)
    if any(diagnostic.severity == "error" for diagnostic in report.diagnostics):
        raise RulesError(report.diagnostics)
    code = Code("typed in the sandbox", written[0].span, scope.size + scratch_slots(body))
    start, end = code.add(code.span, leave, legal), code.add(code.span, leave, legal)
    assembler = Assembler(
        state.compiled, code, scope.size, end, code.add(code.span, leave, illegal)
    )
    code.repeat_step(start, assembler.block(body, end))
    assembler.finish()
    return code


def execute(state: State, text: str) -> None:
    """`you` is whoever was being asked. Their question is then asked afresh."""
    frame = _compile(state, text).blank.copy()
    frame[YOU] = state.question[1] if state.question else state.active
    frame[FIRST_LOCAL : FIRST_LOCAL + len(state.players)] = state.players
    state.stack.append(frame)
    state.fuel = limits.STEPS
    machine.run(state)
