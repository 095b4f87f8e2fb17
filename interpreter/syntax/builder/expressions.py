"""Nodes for expressions, phrases and patterns."""

from functools import reduce
from typing import Any, TypeVar, cast

from interpreter import limits
from interpreter.syntax import nodes
from interpreter.syntax.builder.leaves import LeafBuilder
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.nodes import Expr, Name
from interpreter.syntax.source import Span

T = TypeVar("T")


class ExpressionBuilder(LeafBuilder):
    def _only(self, _: Span, child: T) -> T:
        return child

    def _all(self, _: Span, *children: T) -> tuple[T, ...]:
        return children

    def _words(self, _: Span, *words: Name) -> str:
        return " ".join(word.text for word in words)

    expression = group = verb_name = preposition = _only
    items = _all
    comparator = _words

    def where_it(self, span: Span, items: Expr, condition: Expr) -> Expr:
        return nodes.Where(span, None, items, condition)

    def or_(self, span: Span, left: Expr, right: Expr) -> Expr:
        return nodes.Binary(span, "or", left, right)

    def and_(self, span: Span, left: Expr, right: Expr) -> Expr:
        return nodes.Binary(span, "and", left, right)

    def not_(self, span: Span, operand: Expr) -> Expr:
        return nodes.Unary(span, "not", operand)

    def comparison(
        self, span: Span, left: Expr, operator: nodes.BinaryOperator, right: Expr
    ) -> Expr:
        return nodes.Binary(span, operator, left, right)

    def binary(self, span: Span, left: Expr, sign: Name, right: Expr) -> Expr:
        return nodes.Binary(span, cast(nodes.BinaryOperator, sign.text), left, right)

    def unary(self, span: Span, sign: Name, operand: Expr) -> Expr:
        return nodes.Unary(span, cast(nodes.UnaryOperator, sign.text), operand)

    def call(self, span: Span, function: Name, arguments: tuple[Expr, ...] | None) -> Expr:
        return nodes.Call(span, function, arguments or ())

    def list_of(self, span: Span, *items: Expr) -> Expr:
        if len(items) > limits.LIST_ITEMS:
            hint = f"A list can have up to {limits.LIST_ITEMS:,} items."
            self.diagnostics.append(Diagnostic("too-big", "this list is too long", span, hint=hint))
        return nodes.ListOf(span, items)

    def phrase(self, span: Span, word: Name, *arguments: Any) -> Expr:
        if arguments and isinstance(direct := arguments[0], Expr):
            arguments = (nodes.Argument(direct.span, None, direct), *arguments[1:])
        return nodes.Phrase(span, word, arguments)

    def target(self, _: Span, subject: Expr, *fields: Name) -> Expr:
        def read(subject: Expr, name: Name) -> Expr:
            return nodes.Member(subject.span.through(name.span), subject, name)

        return reduce(read, fields, subject)
