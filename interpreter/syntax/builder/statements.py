"""Nodes for statements and abilities."""

from typing import Any, cast

from interpreter.syntax import nodes
from interpreter.syntax.builder.expressions import ExpressionBuilder
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.nodes import Block, Expr, Name, Node, String
from interpreter.syntax.source import Span

Branches = tuple[tuple[nodes.Branch, ...], nodes.Declined | None]
Clause = tuple[Span, dict[str, Any]]


class StatementBuilder(ExpressionBuilder):
    sandbox = block = abilities = ExpressionBuilder._all
    assigner = priority = ExpressionBuilder._words

    def broken(self, span: Span, _: Name) -> Node:
        return nodes.Broken(span, frozenset())

    def if_else(self, span: Span, condition: Expr, then: Block, otherwise: Block | None) -> Node:
        return nodes.If(span, condition, then, otherwise or ())

    def otherwise(self, _: Span, body: Block | nodes.If) -> Block:
        return (body,) if isinstance(body, nodes.If) else body

    def repeat_times(self, span: Span, times: Expr, body: Block) -> Node:
        return nodes.Repeat(span, None, body, times)

    def delayed(
        self, span: Span, timing: nodes.Timing, pattern: nodes.Pattern, body: Block
    ) -> Node:
        return nodes.Delayed(span, nodes.Hook(span, None, None, timing, pattern, body))

    def choose(self, span: Span, may: Name | None, *rest: Any) -> Node:
        return nodes.Choose(span, may is not None, *rest)

    def exactly(self, span: Span, fewest: Expr, most: Expr | None = None) -> Node:
        return nodes.Amount(span, fewest, most or fewest)

    def up_to(self, span: Span, most: Expr) -> Node:
        return nodes.Amount(span, None, most)

    def any_number(self, span: Span) -> Node:
        return nodes.Amount(span, None, None)

    def may(self, span: Span, _: Name, label: String, clauses: nodes.Clauses, body: Block) -> Node:
        return nodes.May(span, label, clauses, body)

    def choose_one(self, span: Span, clauses: nodes.Clauses, branches: Branches) -> Node:
        return nodes.Menu(span, False, clauses, *branches)

    def offer(self, span: Span, clauses: nodes.Clauses, branches: Branches = ((), None)) -> Node:
        return nodes.Menu(span, True, clauses, *branches)

    def branches(self, _: Span, *children: Any) -> Branches:
        return children[:-1], children[-1]

    def clauses(self, _: Span, chooser: Expr | None, *clauses: Clause) -> nodes.Clauses:
        given: dict[str, Any] = {}
        for span, values in clauses:
            if given.keys() & values.keys():
                self._repeated(span)
            given |= values
        return nodes.Clauses(chooser, **given)

    def _repeated(self, span: Span) -> None:
        message = f'"{span.text.split()[0]}" is given twice'
        self.diagnostics.append(Diagnostic("repeated", message, span, hint="Keep one of them."))

    def asking(self, span: Span, text: String) -> Clause:
        return span, {"asking": text}

    def showing(self, span: Span, text: String) -> Clause:
        return span, {"showing": text}

    def quietly(self, span: Span, condition: Expr | None) -> Clause:
        return span, {"quiet": True, "quiet_if": condition}

    def rolls(self, span: Span, _: Name, *results: nodes.Number) -> Node:
        return nodes.Rolls(span, tuple(result.value for result in results))

    def answers(self, span: Span, player: Expr, *answers: Expr) -> Node:
        return nodes.Answers(span, player, answers)

    def timing(self, _: Span, word: Name, _of: Name | None = None) -> str:
        return word.text

    def use(self, span: Span, _may: Name, _use: Name, name: String, per: Name | None) -> Node:
        return nodes.Use(span, name, per)

    def modifier(self, span: Span, target: Expr, mode: Name, *rest: Any) -> Node:
        return nodes.Modifier(span, target, cast(Any, mode.text), *rest)

    def goal(
        self, span: Span, also: Name | None, _: Name, reason: String | None, when: Expr
    ) -> Node:
        return nodes.Goal(span, also is not None, reason, when)
