"""Statements."""

from __future__ import annotations

from attrs import frozen

from interpreter.syntax.nodes.base import Ability, Block, Expr, Node, Statement
from interpreter.syntax.nodes.expressions import Name, Pattern, Phrase, String


@frozen
class Do(Statement):
    phrase: Phrase


@frozen
class Let(Statement):
    name: Name
    value: Expr


@frozen
class Assign(Statement):
    target: Expr
    operator: str  # =, += or -=
    value: Expr


@frozen
class Require(Statement):
    condition: Expr
    reason: String | None


@frozen
class Stop(Statement):
    verb: Name | None


@frozen
class Give(Statement):
    value: Expr


@frozen
class Say(Statement):
    message: String
    audience: Expr | None


@frozen
class Resolve(Statement):
    subject: Expr


@frozen
class Pass(Statement):
    pass


@frozen
class If(Statement):
    condition: Expr
    then: Block
    otherwise: Block  # `else if` is a block of one If


@frozen
class ForEach(Statement):
    name: Name
    items: Expr
    body: Block


@frozen
class Repeat(Statement):
    condition: Expr | None
    body: Block
    times: Expr | None = None


@frozen
class Until(Statement):
    pattern: Pattern
    abilities: tuple[Ability, ...]


@frozen
class During(Statement):
    phrase: Phrase
    abilities: tuple[Ability, ...]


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
class Choose(Statement):
    optional: bool
    amount: Amount | None
    name: Name
    items: Expr
    highest: Expr | None  # `from 0 to 4`: `items` is then the lowest number
    clauses: Clauses


@frozen
class May(Statement):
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
class Menu(Statement):
    """`choose one:`, or `offer:` when `is_offer`."""

    is_offer: bool
    clauses: Clauses
    branches: tuple[Branch, ...]
    declined: Declined | None


@frozen
class Given(Statement):
    body: Block


@frozen
class Expect(Statement):
    condition: Expr


@frozen
class Rolls(Statement):
    results: tuple[int, ...]


@frozen
class Answers(Statement):
    player: Expr
    answers: tuple[Expr, ...]
