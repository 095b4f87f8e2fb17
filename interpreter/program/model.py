"""A checked program: every declaration of a game and its packs, resolved and typed."""

from __future__ import annotations

from collections import Counter
from typing import Literal

from attrs import Factory, define, frozen

from interpreter.program import ir
from interpreter.program.names import Author, Namespace, Symbol
from interpreter.program.operators import Combine
from interpreter.program.pack import Pack
from interpreter.program.types import Enum, Kind, Type, ZoneOf
from interpreter.syntax import nodes
from interpreter.syntax.source import Span

# The prelude's stored fields that rules may set. The runtime keeps the others.
_SETTABLE_BUILTINS = ("text", "fewest_players", "most_players", "usual_players", "roles")


@frozen(eq=False)
class Formula:
    """An expression with a frame of its own, `size` slots long."""

    expr: ir.Expr
    size: int


@define(eq=False)
class Parameter:
    name: str
    span: Span
    preposition: str | None
    type: Type
    optional: bool
    default: ir.Expr | None = None


@define(eq=False, repr=False)
class Field:
    """A stored field, a zone or a derived value. Its defaults are kept by kinds and definitions."""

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
    size: int = ir.FIRST_LOCAL  # of a frame in which its parameters' defaults can run
    seen_by: Formula | None = None  # None: everyone
    face_down: bool = False  # seen by nobody
    in_play: bool = False
    dealt: bool = False
    required: bool = False
    at_least: Formula | None = None
    at_most: Formula | None = None
    reads: ir.Text | None = None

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
    value: ir.Expr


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
    reads: dict[str, ir.Text] = Factory(dict)  # by role: "step", "event" or "result"
    ordered_by: ir.Expr | None = None
    body: ir.Block = ()
    size: int = ir.FIRST_LOCAL
    resolves: list[Type] = Factory(list)  # what its `resolve` statements are given
    has_offer: bool = False
    recalled: bool = False  # some `happened` asks about it

    @property
    def is_builtin(self) -> bool:
        return self.author.is_prelude

    @property
    def result_slot(self) -> int:
        return ir.FIRST_LOCAL + len(self.parameters) + len(self.notes)

    @property
    def event_width(self) -> int:
        return self.result_slot + 1 - ir.ORIGIN

    @property
    def you_slot(self) -> int:
        names = [parameter.name for parameter in self.parameters]
        return ir.FIRST_LOCAL + names.index("you") if "you" in names else ir.YOU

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
    size: int = ir.FIRST_LOCAL
    rules: tuple[str, ...] = ()
    guard: ir.Expr | None = None
    lasting: bool = False
    priority: int = 0

    @property
    def span(self) -> Span:
        return self.node.span

    def contents(self) -> tuple[ir.Node | None, ...]:
        """Its expressions and statements."""
        return (self.guard,)


@frozen(eq=False)
class Use:
    name: ir.Text
    call: ir.Call
    question: ir.Question
    once_per: str | None


Stage = Literal["until", "before", "forbid", "must", "instead", "during", "after"]


@define(eq=False, repr=False, kw_only=True)
class Hook(Ability):
    stage: Stage
    pattern: ir.Pattern
    body: ir.Block = ()
    use: Use | None = None
    fires_once: bool = False

    def contents(self) -> tuple[ir.Node | None, ...]:
        use = (self.use.call, self.use.question) if self.use else ()
        return (self.guard, self.pattern, *use, *self.body)


@define(eq=False, repr=False, kw_only=True)
class Part(Ability):
    verb: Verb
    base: int
    body: ir.Block

    def contents(self) -> tuple[ir.Node | None, ...]:
        return (self.guard, *self.body)


@define(eq=False, repr=False, kw_only=True)
class Modifier(Ability):
    """The thing being read is in slot `base`, and the value's arguments follow it."""

    field: Field
    base: int
    test: ir.Expr | None
    combine: Combine | None  # the operation of `by`; None for `to`
    amount: ir.Expr

    def contents(self) -> tuple[ir.Node | None, ...]:
        return (self.guard, self.test, self.amount)


@define(eq=False, repr=False, kw_only=True)
class Goal(Ability):
    shares_only: bool
    reason: ir.Expr | None
    condition: ir.Expr

    def contents(self) -> tuple[ir.Node | None, ...]:
        return (self.guard, self.reason, self.condition)


@define(eq=False, repr=False, kw_only=True)
class Ignore(Ability):
    rule: str


@define(eq=False, repr=False, kw_only=True)
class Warn(Ability):
    message: ir.Expr
    condition: ir.Expr

    def contents(self) -> tuple[ir.Node | None, ...]:
        return (self.message, self.condition)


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
        kind: Kind | None = self.kind
        while kind is not None and field not in kind.defaults:
            kind = kind.parent
        return kind.defaults[field] if kind else None

    def __repr__(self) -> str:
        return f'"{self.name}"'


@frozen(eq=False)
class EnumMember:
    name: str
    span: Span
    author: Author
    enum: Enum


@frozen(eq=False)
class NamedRule:
    """`key` is what abilities know it by: its name, qualified if another pack has it too."""

    name: str
    span: Span
    author: Author
    key: str


@frozen(eq=False)
class Test:
    title: str
    span: Span
    author: Author
    players: int | None
    cast: tuple[Definition, ...]
    seed: int
    body: ir.Block
    size: int


@define(eq=False)
class Program:
    """`abilities` holds every ability, those of lasting effects too; `rules` the game's own.

    `references` pairs each use of a name with what it names, and `texts` lists all wording.
    `locals` are the names that statements and notes introduce. `packs` start with the prelude.
    """

    packs: tuple[Pack, ...] = ()
    stored: bool = False  # it comes from a save, so only fatal mistakes count
    types: Namespace[Kind | Enum] = Factory(Namespace)
    members: Namespace[EnumMember] = Factory(Namespace)
    fields: Namespace[Field] = Factory(Namespace)
    verbs: Namespace[Verb] = Factory(Namespace)
    definitions: Namespace[Definition] = Factory(Namespace)
    named_rules: Namespace[NamedRule] = Factory(Namespace)
    abilities: list[Ability] = Factory(list)
    rules: list[Ability] = Factory(list)
    tests: list[Test] = Factory(list)
    references: list[tuple[Span, Symbol]] = Factory(list)
    locals: list[Symbol] = Factory(list)
    texts: list[ir.Text] = Factory(list)
    game: Definition | None = None
    player: Definition | None = None  # what every seat is a copy of

    @property
    def title(self) -> str:
        return self.game.name if self.game else "This game"

    @property
    def kinds(self) -> list[Kind]:
        return [type_ for type_ in self.types if isinstance(type_, Kind)]

    def builtin_kind(self, name: str) -> Kind:
        kind = self.types.first(name)
        assert isinstance(kind, Kind)
        return kind

    def playing_verb(self) -> Verb | None:
        """The verb that plays a card: `play`, or else the one that most things have an `on` for."""
        parts = Counter(one.verb for one in self.abilities if isinstance(one, Part))
        verbs = [verb for verb in self.verbs if verb.resolves]
        return max(verbs, key=lambda verb: (verb.name == "play", parts[verb]), default=None)
