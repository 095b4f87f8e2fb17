"""Statements and abilities. They share a module because each can hold the other."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from interpreter.syntax.nodes.base import Node
from interpreter.syntax.nodes.expressions import Expr, Name, Pattern, Phrase, String

AssignOperator = Literal["=", "+=", "-="]
Priority = Literal["early", "late"] | None
Timing = Literal["before", "after", "instead", "during"]


@frozen
class Do(Node):
    phrase: Phrase


@frozen
class Let(Node):
    name: Name
    value: Expr


@frozen
class Assign(Node):
    target: Expr
    operator: AssignOperator
    value: Expr


@frozen
class Require(Node):
    condition: Expr
    reason: String | None


@frozen
class Stop(Node):
    verb: Name | None


@frozen
class Give(Node):
    value: Expr


@frozen
class Say(Node):
    message: String
    audience: Expr | None


@frozen
class Resolve(Node):
    subject: Expr


@frozen
class Pass(Node):
    pass


@frozen
class If(Node):
    condition: Expr
    then: Block
    otherwise: Block  # `else if` is a block of one If


@frozen
class ForEach(Node):
    name: Name
    items: Expr
    body: Block


@frozen
class Repeat(Node):
    condition: Expr | None
    body: Block
    times: Expr | None = None


@frozen
class Until(Node):
    pattern: Pattern
    abilities: tuple[Ability, ...]


@frozen
class During(Node):
    phrase: Phrase
    abilities: tuple[Ability, ...]


@frozen
class Delayed(Node):
    """`after next PATTERN:` and its like."""

    hook: Hook


@frozen
class Clauses:
    chooser: Expr | None = None
    asking: String | None = None
    showing: String | None = None
    quiet: bool = False
    quiet_if: Expr | None = None


@frozen
class Amount(Node):
    """How many to pick. `N` is (N, N), `up to N` is (None, N) and `any` is (None, None)."""

    fewest: Expr | None
    most: Expr | None


@frozen
class Choose(Node):
    optional: bool
    amount: Amount | None
    name: Name
    items: Expr
    highest: Expr | None  # `from 0 to 4`: `items` is then the lowest number
    clauses: Clauses


@frozen
class May(Node):
    label: String
    clauses: Clauses
    body: Block


@frozen
class Branch(Node):
    label: String
    name: Name | None
    items: Expr | None
    condition: Expr | None
    body: Block


@frozen
class Declined(Node):
    label: String | None
    body: Block


@frozen
class Menu(Node):
    """`choose one:`, or `offer:` when `is_offer`."""

    is_offer: bool
    clauses: Clauses
    branches: tuple[Branch, ...]
    declined: Declined | None


@frozen
class Given(Node):
    body: Block


@frozen
class Expect(Node):
    condition: Expr


@frozen
class Rolls(Node):
    results: tuple[int, ...]


@frozen
class Answers(Node):
    player: Expr
    answers: tuple[Expr, ...]


Statement = (
    Do | Let | Assign | Require | Stop | Give | Say | Resolve | Pass | If | ForEach
    | Repeat | Until | During | Delayed | Choose | May | Menu | Given | Expect | Rolls
    | Answers
)  # fmt: skip
Block = tuple[Statement, ...]


@frozen
class Part(Node):
    """`on VERB:`"""

    verb: Name
    body: Block


@frozen
class Use(Node):
    name: String
    once_per: Name | None


@frozen
class Hook(Node):
    priority: Priority
    use: Use | None
    timing: Timing
    pattern: Pattern
    body: Block


@frozen
class Forbid(Node):
    pattern: Pattern


@frozen
class Must(Node):
    pattern: Pattern


@frozen
class Modifier(Node):
    target: Expr
    mode: Literal["by", "to"]
    amount: Expr
    condition: Expr | None


@frozen
class Goal(Node):
    shares_only: bool
    reason: String | None
    condition: Expr


@frozen
class Ignore(Node):
    rule: String


@frozen
class Warn(Node):
    message: String
    condition: Expr


@frozen
class Rule(Node):
    name: String
    abilities: tuple[Ability, ...]


@frozen
class While(Node):
    condition: Expr
    abilities: tuple[Ability, ...]


Ability = (
    Part | Hook | Forbid | Must | Modifier | Goal | Ignore | Warn | Rule | While
)  # fmt: skip
