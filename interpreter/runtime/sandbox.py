"""Running statements and working out expressions typed in the middle of a game."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from interpreter import limits
from interpreter.check.bodies import expressions, statements
from interpreter.check.declarations.tests import seat_scope
from interpreter.check.report import Report
from interpreter.check.scope import Scope
from interpreter.errors import RulesError
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, YOU
from interpreter.program.model import Program
from interpreter.program.names import Author
from interpreter.runtime.codegen.statements import Assembler
from interpreter.runtime.codegen.steps import illegal, leave, legal
from interpreter.runtime.compiled import Compiled
from interpreter.runtime.state.data import NOTHING, Frame
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration
from interpreter.runtime.vm import fault_reports, machine
from interpreter.runtime.vm.code import Code, scratch_slots
from interpreter.syntax import parse_expression, parse_statements, source_from_text
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

TYPED: Final = "typed"  # stands for a file's name in messages
_TESTS_ONLY: Final = ("offered", "heard")


class TypedCode(Code):
    def __init__(self, compiled: Compiled, span: Span, size: int, body: ir.Block) -> None:
        super().__init__(compiled, "typed in the sandbox", span, size + scratch_slots(body))
        self.body = body


def _scope(program: Program, span: Span, players: int) -> Scope:
    assert program.game is not None
    author = Author(program.game.author.pack, is_core=False, in_tests=True)
    return seat_scope(Scope(program, Report(), author), span, players)


def _refuse_mistakes(scope: Scope, *checked: ir.Node) -> None:
    errors = [one for one in scope.report.diagnostics if one.severity == "error"]
    for node in () if errors else ir.walk(*checked):
        if isinstance(node, ir.Answers) or (isinstance(node, ir.Op) and node.name in _TESTS_ONLY):
            hint = "At the prompt, you are asked each question as it comes."
            errors.append(Diagnostic("misplaced", "this works only in a test", node.span, "", hint))
    if errors:
        raise RulesError(errors)


# Undo runs old statements again, and checking one adds its abilities to the program.
@lru_cache(maxsize=1024)
def _compile(compiled: Compiled, players: int, text: str) -> Code:
    written, mistakes = parse_statements(source_from_text(TYPED, text))
    if mistakes:
        raise RulesError(mistakes)
    span = written[0].span if written else Span(source_from_text(TYPED, text), 1, 1, 1, 1)
    scope = _scope(compiled.program, span, players)
    body = statements.block(scope, written)
    _refuse_mistakes(scope, *body)
    code = TypedCode(compiled, span, scope.size, body)
    start, end = code.add(span, leave, legal), code.add(span, leave, legal)
    assembler = Assembler(code, scope.size, end, code.add(span, leave, illegal))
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
    written, mistakes = parse_expression(source_from_text(TYPED, text))
    if written is None:
        raise RulesError(mistakes)
    scope = _scope(state.compiled.program, written.span, len(state.players))
    expr = expressions.infer(scope, written, None)
    _refuse_mistakes(scope, expr)
    state = state.fork()
    with fault_reports.Reading(state):
        value = state.compiled.compiler(expr)(state, _seated(state, [NOTHING] * scope.size))
    return narration.spell(state, value)
