"""Expressions, phrases and patterns."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from interpreter.syntax.nodes.base import Node

UnaryOperator = Literal["not", "+", "-"]
BinaryOperator = Literal[
    "and", "or", "+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">=",
    "in", "not in", "is", "is not",
]  # fmt: skip


@frozen
class Name(Node):
    text: str


@frozen
class Number(Node):
    value: int


@frozen
class Die(Node):
    sides: int


@frozen
class Placeholder(Node):
    """`{expr}` inside quotes. `text` is what stands between the braces."""

    text: str
    expr: Expr


@frozen
class String(Node):
    """Quoted text or a card's name. `text` has escapes undone and placeholders as written."""

    text: str
    parts: tuple[str | Placeholder, ...]


@frozen
class ListOf(Node):
    items: tuple[Expr, ...]


@frozen
class Member(Node):
    subject: Expr
    name: Name


@frozen
class Call(Node):
    function: Name
    arguments: tuple[Expr, ...]


@frozen
class Unary(Node):
    operator: UnaryOperator
    operand: Expr


@frozen
class Binary(Node):
    operator: BinaryOperator
    left: Expr
    right: Expr


@frozen
class Where(Node):
    name: Name | None  # None means `it`
    items: Expr
    condition: Expr


@frozen
class Conditional(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@frozen
class Binder(Node):
    """`any NAME`, in a pattern."""

    name: Name


@frozen
class Argument(Node):
    preposition: Name | None
    value: Expr


@frozen
class Phrase(Node):
    word: Name
    arguments: tuple[Argument, ...]


@frozen
class Pattern(Node):
    phrase: Phrase
    condition: Expr | None


@frozen
class Can(Node):
    phrase: Phrase
    after: Phrase | None


@frozen
class Happened(Node):
    pattern: Pattern
    since: Pattern | None


Expr = (
    Name | Number | Die | String | ListOf | Member | Call | Unary | Binary | Where
    | Conditional | Binder | Phrase | Can | Happened
)  # fmt: skip
