"""The syntax tree: what a rule file says, before any name is looked up.

Nodes are frozen, and compare equal whatever their positions.
"""

from __future__ import annotations

from typing import Literal

from attrs import field, frozen

from interpreter.syntax.source import Source, Span


@frozen
class Node:
    span: Span = field(eq=False, repr=False)


@frozen
class Expr(Node):
    pass


@frozen
class Statement(Node):
    pass


@frozen
class Declaration(Node):
    pass


@frozen
class Ability(Declaration):
    pass


Block = tuple[Statement, ...]
Priority = Literal["early", "late"] | None
Timing = Literal["before", "after", "instead", "during"]

# ---- Expressions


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


# ---- Statements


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


@frozen
class Until(Statement):
    pattern: Pattern
    abilities: tuple[Ability, ...]


@frozen
class During(Statement):
    phrase: Phrase
    abilities: tuple[Ability, ...]


@frozen
class Delayed(Statement):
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
    otherwise: Block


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


# ---- Abilities


@frozen
class Part(Ability):
    """`on VERB:`"""

    verb: Name
    body: Block


@frozen
class Use(Node):
    optional: bool
    name: String
    once_per: Name | None


@frozen
class Hook(Ability):
    priority: Priority
    use: Use | None
    timing: Timing
    pattern: Pattern
    body: Block


@frozen
class Forbid(Ability):
    pattern: Pattern


@frozen
class Must(Ability):
    pattern: Pattern


@frozen
class Modifier(Ability):
    priority: Priority
    target: Expr
    mode: Literal["by", "to"]
    amount: Expr
    condition: Expr | None


@frozen
class Goal(Ability):
    shares_only: bool
    reason: String | None
    condition: Expr


@frozen
class Ignore(Ability):
    rule: String


@frozen
class Warn(Ability):
    message: String
    condition: Expr


@frozen
class Rule(Ability):
    name: String
    abilities: tuple[Ability, ...]


@frozen
class While(Ability):
    condition: Expr
    abilities: tuple[Ability, ...]


# ---- Declarations


@frozen
class PackHeader(Declaration):
    title: String
    game: Name
    needs: tuple[String, ...]


@frozen
class Enum(Declaration):
    """`enum NAME: ...`, or `add to NAME: ...` when `is_addition`."""

    is_addition: bool
    name: Name
    members: tuple[Name, ...]


@frozen
class TypeName(Node):
    name: Name
    item: TypeName | None


@frozen
class Option(Node):
    """After a comma: `seen by`, `in WORD`, `at WORD`, `reads` or a bare word, as one `name`."""

    name: str
    value: Expr | None


@frozen
class Parameter(Node):
    preposition: Name | None
    name: Name
    type: TypeName
    default: Expr | None


@frozen
class Field(Declaration):
    """A stored field or zone, or a `value` when `derived`."""

    derived: bool
    name: Name
    parameters: tuple[Parameter, ...]
    type: TypeName
    default: Expr | None
    options: tuple[Option, ...]


@frozen
class Setting(Declaration):
    """`name: a, b` in a thing or test; `name = a, b` in a kind. Several items are one ListOf."""

    name: Name
    value: Expr


@frozen
class Kind(Declaration):
    """`kind NAME is PARENT:`, or `each NAME:` when `is_extension`."""

    is_extension: bool
    name: Name
    parent: Name | None
    members: tuple[Declaration, ...]


@frozen
class Defaults(Declaration):
    """`each KIND below:`"""

    kind: Name
    members: tuple[Declaration, ...]


@frozen
class Note(Node):
    name: Name
    value: Expr


@frozen
class Verb(Declaration):
    name: Name
    parameters: tuple[Parameter, ...]
    result: TypeName | None
    notes: tuple[Note, ...]
    reads: String | None
    ordered_by: Expr | None
    body: Block


@frozen
class Thing(Declaration):
    kind: Name
    name: String
    copies: Number | None
    like: String | None
    members: tuple[Declaration, ...]


@frozen
class Change(Declaration):
    name: String
    copies: Number | None
    members: tuple[Declaration, ...]


@frozen
class Removal(Declaration):
    name: String


@frozen
class Replacement(Declaration):
    new: Declaration


@frozen
class Test(Declaration):
    title: String
    settings: tuple[Setting, ...]
    body: Block


@frozen
class Translation(Declaration):
    language: String
    entries: tuple[tuple[String, String], ...]


@frozen
class Broken(Declaration):
    """A declaration that did not parse. Uses of the names it mentions are not reported again."""

    names: frozenset[str]


@frozen
class File:
    source: Source = field(eq=False)
    declarations: tuple[Declaration, ...]
