"""Checking a statement or an expression that is typed in the middle of a game."""

from typing import Generic, NamedTuple, TypeVar

from attrs import evolve

from interpreter.check.bodies import expressions, statements
from interpreter.check.declarations.tests import seat_scope
from interpreter.check.report import Report
from interpreter.check.scope import Scope
from interpreter.errors import RulesError
from interpreter.program import ir
from interpreter.program.model import Program
from interpreter.program.names import Author
from interpreter.program.operators import ABOUT_QUESTIONS, Function
from interpreter.syntax import parse_expression, parse_statements
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Source, Span

T = TypeVar("T")

_TESTS_ONLY = (*ABOUT_QUESTIONS, Function.HEARD)


class Checked(NamedTuple, Generic[T]):
    """`code` runs in a frame of `size` slots, whose first locals are the seats."""

    code: T
    span: Span
    size: int


def check_statements(program: Program, source: Source, players: int) -> Checked[ir.Block]:
    """Adds their lasting abilities to the program. Raises RulesError."""
    written, mistakes = parse_statements(source)
    if mistakes:
        raise RulesError(mistakes)
    span = written[0].span if written else Span(source, 1, 1, 1, 1)
    scope = _scope(program, span, players)
    body = statements.block(scope, written)
    _refuse_mistakes(scope, *body)
    return Checked(body, span, scope.size)


def check_expression(program: Program, source: Source, players: int) -> Checked[ir.Expr]:
    """Raises RulesError."""
    written, mistakes = parse_expression(source)
    if written is None:
        raise RulesError(mistakes)
    scope = _scope(program, written.span, players)
    expr = expressions.infer(scope, written, None)
    _refuse_mistakes(scope, expr)
    return Checked(expr, written.span, scope.size)


def _scope(program: Program, span: Span, players: int) -> Scope:
    """It has the words of every pack, and theirs hide the game's."""
    assert program.game is not None
    pack = evolve(program.game.author.pack, sees=frozenset(one.name for one in program.packs))
    author = Author(pack, is_core=False, in_tests=True)
    return seat_scope(
        Scope(program, Report(stored=program.stored), statements.ENTRY_POINTS, author),
        span,
        players,
    )


def _refuse_mistakes(scope: Scope, *checked: ir.Node) -> None:
    errors = [one for one in scope.report.diagnostics if one.severity == "error"]
    for node in () if errors else ir.walk(*checked):
        if isinstance(node, ir.Answers) or (isinstance(node, ir.Op) and node.name in _TESTS_ONLY):
            hint = "At the prompt, you are asked each question as it comes."
            errors.append(Diagnostic("misplaced", "this works only in a test", node.span, "", hint))
    if errors:
        raise RulesError(errors)
