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


@frozen(eq=False, repr=False)
class Name(Node):
    text: str


@frozen(eq=False, repr=False)
class Number(Node):
    value: int


@frozen(eq=False, repr=False)
class Die(Node):
    sides: int


@frozen(eq=False, repr=False)
class Placeholder(Node):
    """`{expr}` inside quotes. `text` is what stands between the braces."""

    text: str
    expr: Expr


@frozen(eq=False, repr=False)
class String(Node):
    """Quoted text or a card's name. `text` has escapes undone and placeholders as written."""

    text: str
    parts: tuple[str | Placeholder, ...]


@frozen(eq=False, repr=False)
class ListOf(Node):
    items: tuple[Expr, ...]


@frozen(eq=False, repr=False)
class Member(Node):
    subject: Expr
    name: Name


@frozen(eq=False, repr=False)
class Call(Node):
    function: Name
    arguments: tuple[Expr, ...]


@frozen(eq=False, repr=False)
class Unary(Node):
    operator: UnaryOperator
    operand: Expr


@frozen(eq=False, repr=False)
class Binary(Node):
    operator: BinaryOperator
    left: Expr
    right: Expr


@frozen(eq=False, repr=False)
class Where(Node):
    name: Name | None  # None means `it`
    items: Expr
    condition: Expr


@frozen(eq=False, repr=False)
class Conditional(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@frozen(eq=False, repr=False)
class Binder(Node):
    """`any NAME`, in a pattern."""

    name: Name


@frozen(eq=False, repr=False)
class Argument(Node):
    preposition: Name | None
    value: Expr


@frozen(eq=False, repr=False)
class Phrase(Node):
    word: Name
    arguments: tuple[Argument, ...]


@frozen(eq=False, repr=False)
class Pattern(Node):
    phrase: Phrase
    condition: Expr | None


@frozen(eq=False, repr=False)
class Can(Node):
    phrase: Phrase
    after: Phrase | None


@frozen(eq=False, repr=False)
class Happened(Node):
    pattern: Pattern
    since: Pattern | None


Expr = (
    Name | Number | Die | String | ListOf | Member | Call | Unary | Binary | Where
    | Conditional | Binder | Phrase | Can | Happened
)  # fmt: skip
