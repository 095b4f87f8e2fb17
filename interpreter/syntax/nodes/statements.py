"""Statements and abilities. They share a module because each can hold the other."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from interpreter.syntax.nodes.base import Node
from interpreter.syntax.nodes.expressions import Expr, Name, Pattern, Phrase, String

AssignOperator = Literal["=", "+=", "-="]
Priority = Literal["early", "late"] | None
Timing = Literal["before", "after", "instead", "during"]


@frozen(eq=False, repr=False)
class Do(Node):
    phrase: Phrase


@frozen(eq=False, repr=False)
class Let(Node):
    name: Name
    value: Expr


@frozen(eq=False, repr=False)
class Assign(Node):
    target: Expr
    operator: AssignOperator
    value: Expr


@frozen(eq=False, repr=False)
class Require(Node):
    condition: Expr
    reason: String | None


@frozen(eq=False, repr=False)
class Stop(Node):
    verb: Name | None


@frozen(eq=False, repr=False)
class Give(Node):
    value: Expr


@frozen(eq=False, repr=False)
class Say(Node):
    message: String
    audience: Expr | None


@frozen(eq=False, repr=False)
class Resolve(Node):
    subject: Expr


@frozen(eq=False, repr=False)
class Pass(Node):
    pass


@frozen(eq=False, repr=False)
class If(Node):
    condition: Expr
    then: Block
    otherwise: Block  # `else if` is a block of one If


@frozen(eq=False, repr=False)
class ForEach(Node):
    name: Name
    items: Expr
    body: Block


@frozen(eq=False, repr=False)
class Repeat(Node):
    condition: Expr | None
    body: Block
    times: Expr | None = None


@frozen(eq=False, repr=False)
class Until(Node):
    pattern: Pattern
    abilities: tuple[Ability, ...]


@frozen(eq=False, repr=False)
class During(Node):
    phrase: Phrase
    abilities: tuple[Ability, ...]


@frozen(eq=False, repr=False)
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


@frozen(eq=False, repr=False)
class Amount(Node):
    """How many to pick. `N` is (N, N), `up to N` is (None, N) and `any` is (None, None)."""

    fewest: Expr | None
    most: Expr | None


@frozen(eq=False, repr=False)
class Choose(Node):
    optional: bool
    amount: Amount | None
    name: Name
    items: Expr
    highest: Expr | None  # `from 0 to 4`: `items` is then the lowest number
    clauses: Clauses


@frozen(eq=False, repr=False)
class May(Node):
    label: String
    clauses: Clauses
    body: Block


@frozen(eq=False, repr=False)
class Branch(Node):
    label: String
    name: Name | None
    items: Expr | None
    condition: Expr | None
    body: Block


@frozen(eq=False, repr=False)
class Declined(Node):
    label: String | None
    body: Block


@frozen(eq=False, repr=False)
class Menu(Node):
    """`choose one:`, or `offer:` when `is_offer`."""

    is_offer: bool
    clauses: Clauses
    branches: tuple[Branch, ...]
    declined: Declined | None


@frozen(eq=False, repr=False)
class Given(Node):
    body: Block


@frozen(eq=False, repr=False)
class Expect(Node):
    condition: Expr


@frozen(eq=False, repr=False)
class Rolls(Node):
    results: tuple[int, ...]


@frozen(eq=False, repr=False)
class Answers(Node):
    player: Expr
    answers: tuple[Expr, ...]


Statement = (
    Do | Let | Assign | Require | Stop | Give | Say | Resolve | Pass | If | ForEach
    | Repeat | Until | During | Delayed | Choose | May | Menu | Given | Expect | Rolls
    | Answers
)  # fmt: skip
Block = tuple[Statement, ...]


@frozen(eq=False, repr=False)
class Part(Node):
    """`on VERB:`"""

    verb: Name
    body: Block


@frozen(eq=False, repr=False)
class Use(Node):
    name: String
    once_per: Name | None


@frozen(eq=False, repr=False)
class Hook(Node):
    priority: Priority
    use: Use | None
    timing: Timing
    pattern: Pattern
    body: Block


@frozen(eq=False, repr=False)
class Forbid(Node):
    pattern: Pattern


@frozen(eq=False, repr=False)
class Must(Node):
    pattern: Pattern


@frozen(eq=False, repr=False)
class Essential(Node):
    pattern: Pattern


@frozen(eq=False, repr=False)
class Modifier(Node):
    target: Expr
    mode: Literal["by", "to"]
    amount: Expr
    condition: Expr | None


@frozen(eq=False, repr=False)
class Goal(Node):
    shares_only: bool
    reason: String | None
    condition: Expr


@frozen(eq=False, repr=False)
class Ignore(Node):
    rule: String


@frozen(eq=False, repr=False)
class Warn(Node):
    message: String
    condition: Expr


@frozen(eq=False, repr=False)
class Rule(Node):
    name: String
    abilities: tuple[Ability, ...]


@frozen(eq=False, repr=False)
class While(Node):
    condition: Expr
    abilities: tuple[Ability, ...]


Ability = (
    Part | Hook | Forbid | Must | Essential | Modifier | Goal | Ignore | Warn | Rule | While
)  # fmt: skip
