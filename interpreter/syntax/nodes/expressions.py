"""Expressions, phrases and patterns."""

from __future__ import annotations

from attrs import frozen

from interpreter.syntax.nodes.base import Expr, Node


@frozen
class Name(Expr):
    text: str


@frozen
class Number(Expr):
    value: int


@frozen
class Die(Expr):
    sides: int


@frozen
class Placeholder(Node):
    """`{expr}` inside quotes. `text` is what stands between the braces."""

    text: str
    expr: Expr


@frozen
class String(Expr):
    """Quoted text or a card's name. `text` has escapes undone and placeholders as written."""

    text: str
    parts: tuple[str | Placeholder, ...]


@frozen
class ListOf(Expr):
    items: tuple[Expr, ...]


@frozen
class Member(Expr):
    subject: Expr
    name: Name


@frozen
class Call(Expr):
    function: Name
    arguments: tuple[Expr, ...]


@frozen
class Unary(Expr):
    operator: str  # not, + or -
    operand: Expr


@frozen
class Binary(Expr):
    operator: str  # and, or, + - * /, == != < <= > >=, in, not in, is, is not
    left: Expr
    right: Expr


@frozen
class Where(Expr):
    name: Name | None  # None means `it`
    items: Expr
    condition: Expr


@frozen
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@frozen
class Binder(Expr):
    """`any NAME`, in a pattern."""

    name: Name


@frozen
class Argument(Node):
    preposition: Name | None
    value: Expr


@frozen
class Phrase(Expr):
    word: Name
    arguments: tuple[Argument, ...]


@frozen
class Pattern(Node):
    phrase: Phrase
    condition: Expr | None


@frozen
class Can(Expr):
    phrase: Phrase
    after: Phrase | None


@frozen
class Happened(Expr):
    pattern: Pattern
    since: Pattern | None
