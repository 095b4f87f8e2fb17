"""The typed tree that the checker makes and the runtime compiles.

Names are gone: a local is a slot in a frame, and a word is the declaration it refers to.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Final, TypeVar

from attrs import evolve, field, fields, frozen

if TYPE_CHECKING:
    from interpreter.program.model import Ability, Definition, Field, Hook, Verb
    from interpreter.program.types import Type
    from interpreter.syntax.source import Span

# Every frame starts with these slots. In a verb's frame, the event is the run of slots from
# ORIGIN on: origin, arguments, notes, result. A pattern works on a copy of that run.
CODE: Final = 0
POSITION: Final = 1
THIS: Final = 2
YOU: Final = 3
ORIGIN: Final = 4
FIRST_LOCAL: Final = 5

N = TypeVar("N", bound="Node")


@frozen(cache_hash=True)
class Template:
    """Text as written. A number in `parts` is the index of a placeholder in `names`."""

    source: str
    parts: tuple[str | int, ...] = field(eq=False)
    names: tuple[str, ...] = field(eq=False, default=())

    @classmethod
    def literal(cls, text: str) -> Template:
        return cls(text, (text,))


@frozen(eq=False)
class Node:
    span: Span = field(repr=False)


@frozen(eq=False)
class Expr(Node):
    type: Type


@frozen(eq=False)
class Const(Expr):
    value: object


@frozen(eq=False)
class Empty(Expr):
    """The empty value of its type: 0, no, nothing, no items."""


@frozen(eq=False)
class Named(Expr):
    """A quoted name. As a value it is the first copy."""

    definition: Definition


@frozen(eq=False)
class Text(Expr):
    template: Template
    arguments: tuple[Expr, ...] = ()


@frozen(eq=False)
class Local(Expr):
    slot: int


@frozen(eq=False)
class Read(Expr):
    """A field or value of `subject`, or of the game when that is None."""

    field: Field
    subject: Expr | None
    you: Expr | None = None
    arguments: tuple[Expr | None, ...] = ()


@frozen(eq=False)
class Op(Expr):
    """An operator or built-in function, by its name in `runtime.operations`."""

    name: str
    arguments: tuple[Expr, ...]


@frozen(eq=False)
class Filter(Expr):
    slot: int
    items: Expr
    condition: Expr


@frozen(eq=False)
class Gather(Expr):
    """`each` for every item, as one flat list."""

    slot: int
    items: Expr
    each: Expr


@frozen(eq=False)
class Pattern(Node):
    """Matches an event of `verb`, once the event is copied into the slots from `base` on.

    `own_parameter` is the argument that must be `this`, if there is one.
    """

    verb: Verb
    base: int
    test: Expr | None
    own_parameter: int | None


@frozen(eq=False)
class Can(Expr):
    call: Call
    after: Call | None


@frozen(eq=False)
class Happened(Expr):
    pattern: Pattern
    since: Pattern | None


@frozen(eq=False)
class Statement(Node):
    pass


Block = tuple[Statement, ...]


@frozen(eq=False)
class Call(Statement):
    """Do a verb. A None argument takes its default; argument number `batch` is a list of them."""

    verb: Verb
    arguments: tuple[Expr | None, ...]
    you: Expr
    origin: Expr
    batch: int | None = None
    result_slot: int | None = None


@frozen(eq=False)
class SetLocal(Statement):
    """`event_slot` is where the event below keeps the argument that a `before` hook changes."""

    slot: int
    value: Expr
    is_new: bool = True
    event_slot: int | None = None


@frozen(eq=False)
class SetField(Statement):
    """`combine` names the operation of `+=` or `-=`."""

    field: Field
    subject: Expr | None
    value: Expr
    combine: str | None


@frozen(eq=False)
class Require(Statement):
    condition: Expr
    reason: Expr | None


@frozen(eq=False)
class Stop(Statement):
    verb: Verb | None


@frozen(eq=False)
class Give(Statement):
    """`from_hook`: an `instead of` gives the result for the event below it."""

    verb: Verb
    value: Expr
    from_hook: bool


@frozen(eq=False)
class Say(Statement):
    message: Expr
    audience: Expr | None


@frozen(eq=False)
class Resolve(Statement):
    verb: Verb
    subject: Expr


@frozen(eq=False)
class If(Statement):
    condition: Expr
    then: Block
    otherwise: Block


@frozen(eq=False)
class ForEach(Statement):
    slot: int
    items: Expr
    body: Block


@frozen(eq=False)
class Repeat(Statement):
    condition: Expr | None
    body: Block


@frozen(eq=False)
class Lasting(Statement):
    """Abilities that last until `ending` matches, during `call`, or until their hook has fired.

    They keep the first `captured` slots of the frame.
    """

    abilities: tuple[Ability, ...]
    captured: int
    you: Expr
    ending: Hook | None = None
    call: Call | None = None


@frozen(eq=False)
class Question(Node):
    chooser: Expr
    prompt: Expr
    quiet: Expr | None


@frozen(eq=False)
class Choose(Statement):
    """One item or, given `fewest`, a list. `showing` reads the option from `item_slot`."""

    question: Question
    slot: int
    items: Expr
    optional: bool
    fewest: Expr | None
    most: Expr | None
    item_slot: int
    showing: Expr | None


@frozen(eq=False)
class Branch(Node):
    label: Expr
    slot: int | None
    items: Expr | None
    condition: Expr | None
    body: Block


@frozen(eq=False)
class Menu(Statement):
    """`choose one`, `may` or `offer`. Abilities used `during` the verb `joins` are listed too."""

    question: Question
    branches: tuple[Branch, ...]
    optional: bool
    joins: Verb | None = None
    pass_label: Expr | None = None
    declined: Block = ()


@frozen(eq=False)
class Given(Statement):
    body: Block


@frozen(eq=False)
class Expect(Statement):
    condition: Expr


@frozen(eq=False)
class Rolls(Statement):
    results: tuple[int, ...]


@frozen(eq=False)
class Answers(Statement):
    player: Expr
    answers: tuple[Expr, ...]


@cache
def _attributes(sort: type) -> tuple[str, ...]:
    """Those that can hold nodes."""
    sorts = ("Expr", "Block", "Call", "Pattern", "Question", "Branch")
    return tuple(one.name for one in fields(sort) if any(s in str(one.type) for s in sorts))


def children(node: Node) -> list[Node]:
    """The nodes directly inside. A lasting effect's abilities are in `Program.abilities`."""
    found: list[Node] = []
    sort: type = type(node)
    for name in _attributes(sort):
        value = getattr(node, name)
        if isinstance(value, tuple):
            found += filter(None, value)
        elif value is not None:
            found.append(value)
    return found


def blocks(statement: Statement) -> tuple[Block, ...]:
    """Those directly under it."""
    match statement:
        case If():
            return statement.then, statement.otherwise
        case Menu():
            return statement.declined, *(branch.body for branch in statement.branches)
        case ForEach() | Repeat() | Given():
            return (statement.body,)
    return ()


def statements_in(block: Block) -> Iterator[Statement]:
    pending = list(block)
    while pending:
        yield (statement := pending.pop())
        for inner in blocks(statement):
            pending += inner


def calls_in(block: Block) -> Iterator[Call]:
    for statement in statements_in(block):
        call = statement.call if isinstance(statement, Lasting) else statement
        if isinstance(call, Call):
            yield call


def rebuilt(node: N, change: Callable[[Any], Node]) -> N:
    """The node, with `change` made to each that is directly inside. If none differs, itself."""
    sort: type = type(node)
    changed: dict[str, Any] = {}
    for name in _attributes(sort):
        value = getattr(node, name)
        if isinstance(value, tuple):
            changed[name] = tuple([one and change(one) for one in value])
        elif value is not None:
            changed[name] = change(value)
    is_same = all(getattr(node, name) == value for name, value in changed.items())
    return node if is_same else evolve(node, **changed)


def walk(*roots: Node | None) -> Iterator[Node]:
    """The roots and every node inside them, outermost first."""
    pending = [root for root in reversed(roots) if root is not None]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def conjuncts(test: Expr | None) -> list[Expr]:
    """The parts of `a and b and c`."""
    if isinstance(test, Op) and test.name == "and":
        return [part for side in test.arguments for part in conjuncts(side)]
    return [test] if test else []
