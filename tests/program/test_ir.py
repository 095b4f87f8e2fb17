"""The unions of nodes, and the walks that need no edit when a node is added."""

from typing import get_args

from attrs import frozen

from interpreter.program import ir
from interpreter.program.types import NUMBER
from interpreter.syntax.source import Source, Span

HERE = Span(Source("", ""), 1, 1, 1, 1)


def test_every_node_is_in_a_union_or_is_a_part_of_one_that_is():
    nodes = {one for one in vars(ir).values() if isinstance(one, type) and issubclass(one, ir.Node)}
    others = {ir.Node, ir.Typed, ir.Pattern, ir.Question, ir.Branch}
    assert nodes - others == {*get_args(ir.Expr), *get_args(ir.Statement)}


def test_a_new_statement_is_walked_with_no_edit():
    @frozen(eq=False)
    class Attempt(ir.Node):
        limits: "tuple[ir.Expr | None, ...]"
        body: "ir.Block"
        rescue: "ir.Block"

    three, stop = ir.Const(HERE, NUMBER, 3), ir.Stop(HERE, None)
    attempt = Attempt(HERE, (None, three), (), (stop,))
    assert list(ir.walk(attempt)) == [attempt, three, stop]
    assert ir.blocks(attempt) == ((), (stop,))
    assert list(ir.statements_in((attempt,))) == [attempt, stop]
