"""What a piece of code can name, and where its locals live."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar

from attrs import Factory, define, frozen

from interpreter import limits
from interpreter.check.completion import BLANK
from interpreter.check.last_known import LastKnown
from interpreter.check.report import Report, listing
from interpreter.program import ir
from interpreter.program.model import Definition, Program, Verb
from interpreter.program.names import Author, Declared, Namespace, Symbol
from interpreter.program.types import UNKNOWN, Kind, Type, describe
from interpreter.syntax import nodes
from interpreter.syntax.source import Span

T = TypeVar("T", bound=Declared)

CONSTANTS = ("yes", "no", "nothing")


@frozen(eq=False)
class Variable:
    """`fixed` says why it cannot be assigned to; `event_slot` is the argument it stands for."""

    name: str
    span: Span
    slot: int
    type: Type
    fixed: str | None = None
    event_slot: int | None = None


@frozen
class EntryPoints:
    """The two checks that every construct recurs to. The scope carries them to their callers."""

    expression: Callable[[Scope, nodes.Expr, Type | None], ir.Expr]
    block: Callable[[Scope, nodes.Block], ir.Block]


@define
class Scope:
    """One frame being laid out. `hoisted` takes dice and verbs; None bars them."""

    program: Program
    report: Report
    entry_points: EntryPoints
    author: Author
    home: Definition | Kind | None = None
    verb: Verb | None = None  # whose body this is
    replacing: Verb | None = None  # whose `instead of` hook this is
    size: int = ir.FIRST_LOCAL
    variables: dict[str, Variable] = Factory(dict)
    hoisted: list[ir.Statement] | None = None
    captured: int = 0  # slots below this are a lasting effect's copies
    last_known: LastKnown | None = None
    in_unknown_event: bool = False  # under a misspelt verb, whose own names cannot be known
    sees_notes: bool = True
    in_loop: bool = False
    dice: dict[int, int] = Factory(dict)  # the slots that hold a roll, as `ir.Template.dice`

    def open(self, span: Span) -> Scope:
        """A new frame in the same place, with `you` and `this`."""
        scope = self.at(self.home)
        fixed = "It is set by the game."
        scope.variables["you"] = Variable("you", span, ir.YOU, scope.player, fixed)
        if scope.this_kind:
            scope.variables["this"] = Variable("this", span, ir.THIS, scope.this_kind, fixed)
        return scope

    @property
    def this_kind(self) -> Kind | None:
        return self.home.kind if isinstance(self.home, Definition) else self.home

    @property
    def thing(self) -> Kind:
        return self.program.builtin_kind("thing")

    @property
    def player(self) -> Kind:
        return self.program.builtin_kind("player")

    def at(self, home: Definition | Kind | None, author: Author | None = None) -> Scope:
        """An empty scope inside `home`, for this author or another."""
        return Scope(self.program, self.report, self.entry_points, author or self.author, home)

    def branch(self) -> Scope:
        """A frame that starts out as this one is now."""
        inner = self.at(self.home)
        inner.size, inner.variables = self.size, dict(self.variables)
        inner.captured, inner.in_unknown_event = self.captured, self.in_unknown_event
        inner.last_known = self.last_known
        return inner

    def lasting(self, last_known: LastKnown) -> Scope:
        """The frame of a lasting ability: it starts with a read-only copy of this one."""
        inner = self.branch()
        inner.captured, inner.last_known = self.size, last_known
        return inner

    def block(self, written: nodes.Block) -> ir.Block:
        return self.entry_points.block(self, written)

    def reserve(self, count: int = 1) -> int:
        self.size += count
        return self.size - count

    def bind(
        self,
        name: nodes.Name,
        type_: Type,
        fixed: str | None = None,
        slot: int | None = None,
        event_slot: int | None = None,
    ) -> int:
        if name.text in (*CONSTANTS, "this"):
            message = f'"{name.text}" already has a meaning, so it cannot name something else'
            self.report.fatal("reserved-word", name.span, message, hint="Pick another name.")
        if name.text == "you" and not self.is_player(type_):
            message = f'"you" must be a player, not {describe(type_)}'
            type_ = self.fatal("wrong-type", name.span, message, "Pick another name.").type
        if len(self.variables) > limits.LOCALS:
            message = f"more than {limits.LOCALS} names are in use here at once"
            self.report.give_up(name.span, message, "Move some of these steps into a verb.")
        slot = self.reserve() if slot is None else slot
        self.variables[name.text] = Variable(name.text, name.span, slot, type_, fixed, event_slot)
        return slot

    def introduce(self, name: nodes.Name, type_: Type) -> int:
        """Bind a name that is pointless unless something reads it."""
        slot = self.bind(name, type_)
        self.program.locals.append(self.variables[name.text])
        return slot

    def note_possible_typo(self, name: nodes.Name, meant: Iterable[str]) -> None:
        """If nothing reads the name just bound, it may be a typo for one of these."""
        self.report.possible_typos.append((self.variables[name.text], meant))

    def is_player(self, type_: Type) -> bool:
        if isinstance(type_, Kind):
            return self.player in type_.lineage or type_.is_unresolved
        return type_ is UNKNOWN

    def local(self, name: str, span: Span) -> ir.Local:
        variable = self.variables[name]
        return ir.Local(span, variable.type, variable.slot)

    def cause(self, span: Span) -> ir.Local:
        """The origin of the events that this code starts."""
        return ir.Local(span, self.thing, ir.THIS if self.home else ir.ORIGIN)

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Names bound inside are forgotten afterwards."""
        outer = self.variables
        self.variables = dict(outer)
        yield
        self.variables = outer

    @contextmanager
    def hoisting(self, into: list[ir.Statement] | None) -> Iterator[None]:
        outer, self.hoisted = self.hoisted, into
        yield
        self.hoisted = outer

    def refer(self, span: Span, symbol: Symbol) -> None:
        self.program.references.append((span, symbol))

    def find(
        self,
        namespace: Namespace[T],
        name: nodes.Name,
        wanted: Callable[[T], bool] | None = None,
    ) -> T | None:
        if name.text == BLANK:
            visible = namespace.visible(self.author)
            self.report.blank.accept(one for one in visible if not wanted or wanted(one))
        found = namespace.nearest(name.text, self.author, wanted)
        if len(found) > 1:
            self.report.ambiguous(name.span, found, "Rename one, or declare it once for both.")
        if found:
            self.refer(name.span, found[0])
        return found[0] if found else None

    def find_kind(self, name: nodes.Name) -> Kind | None:
        found = self.find(self.program.types, name, lambda type_: isinstance(type_, Kind))
        return found if isinstance(found, Kind) else None

    def kind_names(self) -> Iterator[str]:
        return (
            one.name for one in self.program.types.visible(self.author) if isinstance(one, Kind)
        )

    def need_kind(self, name: nodes.Name, also: Iterable[str] = ()) -> Kind:
        """The kind or, after reporting that there is none, an unresolved one."""
        if kind := self.find_kind(name):
            return kind
        message = f'{self.program.title} has no kind of thing called "{name.text}"'
        hint = self.needs_hint(self.program.types, name.text)
        hint = hint or f"Its kinds are: {listing(self.kind_names())}"
        self.report.unknown(name.span, name.text, message, chain(self.kind_names(), also), hint)
        return self.unresolved_kind(name.span)

    def unresolved_kind(self, span: Span) -> Kind:
        return Kind("thing", span, self.author, self.thing, is_unresolved=True)

    def needs_hint(self, namespace: Namespace[T], name: str) -> str:
        """What to do about a name that is declared, but out of this author's sight."""
        for symbol in namespace.named(name):
            if not self.author.sees(symbol.author):
                pack = symbol.author.pack.name
                if symbol.author.in_tests:
                    return f"It is declared for tests only, in {symbol.span.place}"
                return f'The pack "{pack}" has one. Add needs "{pack}" to this pack\'s header.'
        return ""

    def definitions_named(self, name: str) -> list[Definition]:
        """What a quoted name means here. It may be qualified: "Pack/Name"."""
        definitions = self.program.definitions
        if name == BLANK:
            self.report.blank.accept(definitions.visible(self.author))
        pack, _, bare = name.partition("/")
        return definitions.nearest(name, self.author) or definitions.nearest(
            bare, self.author, lambda found: found.author.pack.name == pack
        )

    def need_definition(self, name: nodes.String) -> Definition | None:
        found = self.definitions_named(name.text)
        if not found:
            definitions = self.program.definitions
            message = f'{self.program.title} has nothing called "{name.text}"'
            hint = self.needs_hint(definitions, name.text)
            self.report.unknown(name.span, name.text, message, definitions.names(self.author), hint)
            return None
        if len(found) > 1:
            example = f'"{found[0].author.pack.name}/{found[0].name}"'
            self.report.ambiguous(name.span, found, f"Put the pack's name first: {example}")
        self.refer(name.span, found[0])
        return found[0]

    def error(self, code: str, span: Span, message: str, hint: str = "") -> bool:
        """Refuse a line that could run. False for stored rules, which must go on as written."""
        return self.report.error(code, span, message, hint=hint)

    def fatal(
        self, code: str, span: Span, message: str, hint: str = "", fix: str | None = None
    ) -> ir.Expr:
        """Report a line that cannot run, and stand in for the expression that had it."""
        self.report.fatal(code, span, message, hint=hint, fix=fix)
        return unknown(span)


def unknown(span: Span) -> ir.Expr:
    return ir.Empty(span, UNKNOWN)
