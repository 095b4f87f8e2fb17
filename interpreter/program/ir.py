"""The typed tree that the checker makes and the runtime compiles.

Names are gone: a local is a slot in a frame, and a word is the declaration it refers to.
`Expr` and `Statement` are closed unions: end a `match` on one with `assert_never`.

Code refers to declarations and declarations hold code, so they are one recursive type, in one
module. Import the declarations from `model`, which has the rest of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final, Literal

from attrs import Factory, define, field, fields, frozen

from interpreter.program.names import Author
from interpreter.program.operators import Combine, Operation, Operator
from interpreter.program.tree import Node as Node
from interpreter.program.tree import children as children
from interpreter.program.tree import rebuilt as rebuilt
from interpreter.program.tree import walk as walk
from interpreter.program.types import TRUTH, Kind, Type, ZoneOf
from interpreter.syntax import nodes
from interpreter.syntax.source import Span

# Every frame starts with these slots. In a verb's frame, the event is the run of slots from
# ORIGIN on: origin, arguments, notes, result. A pattern works on a copy of that run.
CODE: Final = 0
POSITION: Final = 1
LABELS: Final = 2  # what is secret about the other slots
THIS: Final = 3
YOU: Final = 4
ORIGIN: Final = 5
FIRST_LOCAL: Final = 6


@frozen(cache_hash=True)
class Template:
    """Text as written. A number in `parts` is the index of a placeholder in `names`.

    `dice` pairs each placeholder that is a roll with the die's sides, or with 0 if they vary.
    """

    source: str
    parts: tuple[str | int, ...] = field(eq=False)
    names: tuple[str, ...] = field(eq=False, default=())
    dice: tuple[tuple[int, int], ...] = field(eq=False, default=())

    @classmethod
    def literal(cls, text: str) -> Template:
        return cls(text, (text,))


@frozen(eq=False)
class Typed(Node):
    """What every `Expr` has."""

    type: Type


@frozen(eq=False)
class Const(Typed):
    value: object


@frozen(eq=False)
class Empty(Typed):
    """The empty value of its type: 0, no, nothing, no items."""


@frozen(eq=False)
class Named(Typed):
    """A quoted name. As a value it is the first copy."""

    definition: Definition


@frozen(eq=False)
class Text(Typed):
    template: Template
    arguments: tuple[Expr, ...] = ()


@frozen(eq=False)
class Local(Typed):
    slot: int


@frozen(eq=False)
class Read(Typed):
    """A field or value of `subject`, or of the game when that is None.

    In a lasting effect, `last_known` stands in for `nothing` while the subject is out of play.
    """

    field: Field
    subject: Expr | None
    you: Expr | None = None
    arguments: tuple[Expr | None, ...] = ()
    last_known: Expr | None = None


@frozen(eq=False)
class Op(Typed):
    name: Operation
    arguments: tuple[Expr, ...]


@frozen(eq=False)
class Filter(Typed):
    slot: int
    items: Expr
    condition: Expr


@frozen(eq=False)
class Gather(Typed):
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
class Can(Typed):
    call: Call
    after: Call | None


@frozen(eq=False)
class Happened(Typed):
    pattern: Pattern
    since: Pattern | None


Expr = Const | Empty | Named | Text | Local | Read | Op | Filter | Gather | Can | Happened


@frozen(eq=False)
class Call(Node):
    """Do a verb. A None argument takes its default; argument number `batch` is a list of them."""

    verb: Verb
    arguments: tuple[Expr | None, ...]
    you: Expr
    origin: Expr
    batch: int | None = None
    result_slot: int | None = None


@frozen(eq=False)
class SetLocal(Node):
    """`event_slot` is where the event below keeps the argument that a `before` hook changes."""

    slot: int
    value: Expr
    is_new: bool = True
    event_slot: int | None = None


@frozen(eq=False)
class SetField(Node):
    """`combine` names the operation of `+=` or `-=`."""

    field: Field
    subject: Expr | None
    value: Expr
    combine: Combine | None


@frozen(eq=False)
class Require(Node):
    condition: Expr
    reason: Expr | None


@frozen(eq=False)
class Stop(Node):
    """It ends the ability or verb that it is in, an event of `verb`, or the nearest loop."""

    verb: Verb | None
    leaves_loop: bool = False


@frozen(eq=False)
class Give(Node):
    """`from_hook`: an `instead of` gives the result for the event below it."""

    verb: Verb
    value: Expr
    from_hook: bool


@frozen(eq=False)
class Say(Node):
    message: Expr
    audience: Expr | None


@frozen(eq=False)
class Resolve(Node):
    verb: Verb
    subject: Expr


@frozen(eq=False)
class If(Node):
    condition: Expr
    then: Block
    otherwise: Block


@frozen(eq=False)
class ForEach(Node):
    slot: int
    items: Expr
    body: Block


@frozen(eq=False)
class Repeat(Node):
    condition: Expr | None
    body: Block


@frozen(eq=False)
class Lasting(Node):
    """Abilities that last until `ending` matches, during `call`, or until their hook has fired.

    They keep the first `captured` slots of the frame, once `remembers` has filled one with the
    list that each `last_known` is read from.
    """

    abilities: tuple[Ability, ...]
    captured: int
    you: Expr
    ending: Hook | None = None
    call: Call | None = None
    remembers: SetLocal | None = None


@frozen(eq=False)
class Question(Node):
    chooser: Expr
    prompt: Expr
    quiet: Expr | None


@frozen(eq=False)
class Choose(Node):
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
class Menu(Node):
    """`choose one`, `may` or `offer`. Abilities used `during` the verb `joins` are listed too."""

    question: Question
    branches: tuple[Branch, ...]
    optional: bool
    joins: Verb | None = None
    pass_label: Expr | None = None
    declined: Block = ()


@frozen(eq=False)
class Given(Node):
    body: Block


@frozen(eq=False)
class Expect(Node):
    condition: Expr


@frozen(eq=False)
class Rolls(Node):
    results: tuple[int, ...]


@frozen(eq=False)
class Answers(Node):
    player: Expr
    answers: tuple[Expr, ...]


SimpleStatement = Call | SetLocal | SetField | Require | Stop | Give | Say | Resolve | Choose
TestStatement = Given | Expect | Rolls | Answers
Statement = SimpleStatement | If | ForEach | Repeat | Lasting | Menu | TestStatement
Block = tuple[Statement, ...]


# The prelude's stored fields that rules may set. The runtime keeps the others.
_SETTABLE_BUILTINS = ("text", "fewest_players", "most_players", "usual_players", "roles")


@frozen(eq=False)
class Formula:
    """An expression with a frame of its own, `size` slots long."""

    expr: Expr
    size: int


@define(eq=False)
class Parameter:
    name: str
    span: Span
    preposition: str | None
    type: Type
    optional: bool
    default: Expr | None = None


@define(eq=False, repr=False)
class Field:
    """A stored field, a zone or a derived value.

    `defaults` holds what each kind gives it. What one thing gives it is in `Definition.settings`.
    """

    name: str
    span: Span
    author: Author
    node: nodes.Field
    index: int
    kind: Kind
    is_global: bool
    type: Type
    derived: bool
    parameters: list[Parameter]
    defaults: dict[Kind, Formula] = Factory(dict)
    size: int = FIRST_LOCAL  # of a frame in which its parameters' defaults can run
    seen_by: Formula | None = None  # None: everyone
    face_down: bool = False  # seen by nobody
    in_play: bool = False
    dealt: bool = False
    stacked: bool = False  # copies in it that are alike make one option
    shown: bool = False  # on the board, whatever `show_board` does
    unshown: bool = False  # not on the board, unless `show_board` draws it
    required: bool = False
    at_least: Formula | None = None
    at_most: Formula | None = None
    reads: Text | None = None

    @property
    def default(self) -> Formula | None:
        """As it was declared."""
        return self.defaults.get(self.kind)

    @property
    def is_zone(self) -> bool:
        return isinstance(self.type, ZoneOf) and not self.derived

    @property
    def is_kept_by_runtime(self) -> bool:
        return self.author.is_prelude and not self.derived and self.name not in _SETTABLE_BUILTINS

    @property
    def is_secret(self) -> bool:
        return self.face_down or self.seen_by is not None

    def __repr__(self) -> str:
        return self.name


@frozen(eq=False)
class Note:
    name: str
    span: Span
    value: Expr


@define(eq=False, repr=False)
class Verb:
    name: str
    span: Span
    author: Author
    node: nodes.Verb
    index: int
    parameters: list[Parameter]
    result: Type | None
    body_author: Author
    notes: list[Note] = Factory(list)
    reads: dict[str, Text] = Factory(dict)  # by role: "step", "event" or "result"
    ordered_by: Expr | None = None
    body: Block = ()
    size: int = FIRST_LOCAL
    resolves: list[Type] = Factory(list)  # what its `resolve` statements are given
    has_offer: bool = False
    recalled: bool = False  # some `happened` asks about it

    @property
    def is_builtin(self) -> bool:
        return self.author.is_prelude

    @property
    def result_slot(self) -> int:
        return FIRST_LOCAL + len(self.parameters) + len(self.notes)

    @property
    def event_width(self) -> int:
        return self.result_slot + 1 - ORIGIN

    @property
    def you_slot(self) -> int:
        names = [parameter.name for parameter in self.parameters]
        return FIRST_LOCAL + names.index("you") if "you" in names else YOU

    def __repr__(self) -> str:
        return self.name


@define(eq=False, repr=False, kw_only=True)
class Ability:
    """`home` is where it is written: on a thing or a kind, or else among the game's own rules.

    `rules` are the named rules around it, and `guard` is the `while` around it.
    """

    node: nodes.Node
    author: Author
    home: Definition | Kind | None
    index: int = 0
    size: int = FIRST_LOCAL
    rules: tuple[str, ...] = ()
    guard: Expr | None = None
    lasting: bool = False
    priority: int = 0
    remembers: SetLocal | None = None  # as its body begins, for the lasting effects in it

    @property
    def span(self) -> Span:
        return self.node.span

    def contents(self) -> tuple[Node | None, ...]:
        """Its expressions and statements."""
        return (self.guard,)


@frozen(eq=False)
class Use:
    name: Text
    call: Call
    question: Question
    once_per: str | None


Stage = Literal["until", "before", "forbid", "must", "essential", "instead", "during", "after"]


@define(eq=False, repr=False, kw_only=True)
class Hook(Ability):
    stage: Stage
    pattern: Pattern
    body: Block = ()
    use: Use | None = None
    fires_once: bool = False

    def contents(self) -> tuple[Node | None, ...]:
        use = (self.use.call, self.use.question) if self.use else ()
        return (self.guard, self.pattern, *use, *self.body)


@define(eq=False, repr=False)
class Definition:
    """A declared thing. A removed one has no copies, so rules that name it still check."""

    name: str
    span: Span
    author: Author
    kind: Kind
    copies: int
    node: nodes.Thing | None = None
    settings: dict[Field, Formula] = Factory(dict)
    abilities: list[Ability] = Factory(list)
    changed_by: list[Author] = Factory(list)

    @property
    def authors(self) -> list[Author]:
        return [self.author, *self.changed_by]

    def formula(self, field: Field) -> Formula | None:
        if field in self.settings:
            return self.settings[field]
        return next(filter(None, map(field.defaults.get, reversed(self.kind.chain()))), None)

    def __repr__(self) -> str:
        return f'"{self.name}"'


@cache
def _block_attributes(sort: type) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that hold a block, and those that hold branches."""
    held = {one.name: str(one.type) for one in fields(sort)}
    own = tuple(name for name in held if "Block" in held[name])
    return own, tuple(name for name in held if "Branch" in held[name])


def blocks(statement: Statement) -> tuple[Block, ...]:
    """Those directly under it: its own, then its branches'."""
    sort: type = type(statement)
    own, branching = _block_attributes(sort)
    found: list[Block] = [getattr(statement, name) for name in own]
    found += [branch.body for name in branching for branch in getattr(statement, name)]
    return tuple(found)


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


def conjuncts(test: Expr | None) -> list[Expr]:
    """The parts of `a and b and c`."""
    if isinstance(test, Op) and test.name is Operator.AND:
        return [part for side in test.arguments for part in conjuncts(side)]
    return [test] if test else []


def all_of(tests: Sequence[Expr]) -> Expr | None:
    """`a and b and c`, or None if there are no tests."""
    result = None
    for test in reversed(tests):
        result = test if result is None else Op(test.span, TRUTH, Operator.AND, (test, result))
    return result
