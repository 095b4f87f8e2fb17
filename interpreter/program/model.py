"""A checked program: every declaration of a game and its packs, resolved and typed."""

from __future__ import annotations

from collections import Counter

from attrs import Factory, define, frozen

from interpreter.program import ir
from interpreter.program.ir import Ability as Ability
from interpreter.program.ir import Definition as Definition
from interpreter.program.ir import Field as Field
from interpreter.program.ir import Formula as Formula
from interpreter.program.ir import Hook as Hook
from interpreter.program.ir import Note as Note
from interpreter.program.ir import Parameter as Parameter
from interpreter.program.ir import Stage as Stage
from interpreter.program.ir import Use as Use
from interpreter.program.ir import Verb as Verb
from interpreter.program.names import Author, Namespace, Symbol
from interpreter.program.operators import Combine
from interpreter.program.pack import Pack
from interpreter.program.types import Enum, Kind
from interpreter.syntax.source import Span

# The prelude's values that name a file, a colour or a symbol, and are the same in every language.
UNTRANSLATED_FACE_VALUES = (
    *("art", "face_colour", "face_border", "face_symbol"),
    *("face_back_art", "face_back_colour", "face_back_symbol"),
)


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
    declared_on: dict[Kind, list[Field]] = Factory(dict)
    game: Definition | None = None
    player: Definition | None = None  # what every seat is a copy of

    @property
    def title(self) -> str:
        return self.game.name if self.game else "This game"

    @property
    def kinds(self) -> list[Kind]:
        return [type_ for type_ in self.types if isinstance(type_, Kind)]

    @property
    def score(self) -> Field | None:
        """`final_score`, if the game gives it."""
        field = self.fields.first("final_score")
        return field if self.player and self.player.formula(field) else None

    def fields_of(self, kind: Kind) -> list[Field]:
        """Those that it inherits, and then its own."""
        return [field for one in kind.chain() for field in self.declared_on.get(one, ())]

    def is_unwritten(self, thing: Definition) -> bool:
        """Whether it says `unwritten: yes`."""
        formula = thing.formula(self.fields.first("unwritten"))
        return bool(formula and isinstance(formula.expr, ir.Const) and formula.expr.value)

    def builtin_kind(self, name: str) -> Kind:
        kind = self.types.first(name)
        assert isinstance(kind, Kind)
        return kind

    def playing_verb(self) -> Verb | None:
        """The verb that plays a card: `play`, or else the one that most things have an `on` for."""
        parts = Counter(one.verb for one in self.abilities if isinstance(one, Part))
        verbs = [verb for verb in self.verbs if verb.resolves]
        return max(verbs, key=lambda verb: (verb.name == "play", parts[verb]), default=None)
