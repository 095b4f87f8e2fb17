"""A game's cards as they come out of the box: their fields, their text and their faces."""

from __future__ import annotations

from typing import Any

from attrs import fields, frozen

from interpreter import limits
from interpreter.program import ir
from interpreter.program.model import UNTRANSLATED_FACE_VALUES, Definition, Field, Program
from interpreter.program.types import Kind, ListOf, Type
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.game import Rules
from interpreter.runtime.state import initial
from interpreter.runtime.text.wording import ENGLISH, Reader, Voice
from interpreter.runtime.vm import fault_reports
from interpreter.syntax.source import Span

Fact = int | bool | str | list[Any] | None
_UNTRANSLATED = (*UNTRANSLATED_FACE_VALUES, "face_layout")


@frozen
class Face:
    """The prelude's `art`, and its values that start with `face_`."""

    art: str
    deck: str
    type: str
    left: str
    right: str
    text: str
    note: str
    colour: str
    border: str
    symbol: str
    keywords: tuple[str, ...]
    layout: str
    width: int
    height: int
    pips: int
    parts: tuple[Definition, ...]
    top: tuple[Definition, ...]
    bottom: tuple[Definition, ...]
    back: str
    back_colour: str
    back_symbol: str
    back_art: str
    reverse: Definition | None


@frozen
class Card:
    """`fields` are those that it or its kind gives a fixed value."""

    definition: Definition
    name: str
    kind: str
    copies: int
    pack: str
    fields: dict[str, Fact]
    text: str
    is_printed: bool
    see_also: tuple[Definition, ...] = ()


def cards_of(rules: Rules, voice: Voice = ENGLISH) -> list[Card]:
    """Every thing that has copies, in the order declared."""
    box, program = Box(rules, voice), rules.program
    things = [one for one in program.definitions if one.copies and not one.author.in_tests]
    return [box.card(thing) for thing in things if thing is not program.game]


class Box:
    """Reads things before the game is set up."""

    def __init__(self, rules: Rules, voice: Voice = ENGLISH) -> None:
        self._program, self._voice = rules.program, voice
        self._state = rules.opening_state(rules.players[1], 0, ())
        initial.drop_unwritten_notes(self._state)
        self._reader = Reader(self._state, voice, lambda _: True)
        self._verbatim = Reader(self._state, ENGLISH, lambda _: True)
        self._steps = limits.SURVEY_STEPS
        self._face_fields = [rules.program.fields.first(_builtin(one.name)) for one in fields(Face)]

    def card(self, thing: Definition) -> Card:
        return Card(
            thing,
            self._voice.word(thing.name),
            thing.kind.name,
            thing.copies,
            self._pack(thing),
            {field.name: self.fact(thing, field) for field in given_fields(self._program, thing)},
            self._text(thing, "text"),
            bool(self.fact(thing, self._program.fields.first("face_printed"))),
            self._part(thing, self._program.fields.first("see_also")),
        )

    def _pack(self, thing: Definition) -> str:
        game = self._program.game
        is_the_game = game is not None and thing.author.pack is game.author.pack
        return self._program.title if is_the_game else thing.author.pack.name

    def face(self, thing: Definition) -> Face:
        return Face(*(self._part(thing, field) for field in self._face_fields))

    def deck(self, thing: Definition) -> str:
        return self._text(thing, "face_deck")

    def is_set(self, thing: Definition, part: str) -> bool:
        """Whether any rule file sets that part of its face, even to nothing."""
        return self._setting(thing, part) is not None

    def span(self, thing: Definition, part: str) -> Span:
        """Where a part of its face is set; or else where the thing is declared."""
        return self._setting(thing, part) or thing.span

    def _setting(self, thing: Definition, part: str) -> Span | None:
        field = self._program.fields.first(_builtin(part))
        formula = thing.formula(field)
        is_own = formula is not None and formula.expr.span.source != field.span.source
        return formula.expr.span if formula and is_own else None

    def _part(self, thing: Definition, field: Field) -> Any:
        value = self._value(thing, field)
        if isinstance(field.type, ListOf):
            return tuple(filter(None, (self._item(one, field, field.type.item) for one in value)))
        return self._item(value, field, field.type)

    def _item(self, value: Any, field: Field, type_: Type) -> Any:
        if type(value) is int:
            return value
        if isinstance(type_, Kind):
            return self._state.columns[MODEL][value] if value else None
        reader = self._verbatim if field.name in _UNTRANSLATED else self._reader
        return str(reader(value)).strip() if value else ""

    def _text(self, thing: Definition, builtin: str) -> str:
        return str(self.fact(thing, self._program.fields.first(builtin)) or "").strip()

    def fact(self, thing: Definition, field: Field) -> Fact:
        return self._plain(self._value(thing, field), field.type)

    def _value(self, thing: Definition, field: Field) -> Any:
        state = self._state
        with fault_reports.Reading(state):
            state.fuel = self._steps
            value = state.compiled.values[field].of(state, state.compiled.layout.copy(thing))
            self._steps = state.fuel
        return value

    def _plain(self, value: Any, type_: Type) -> Fact:
        if isinstance(type_, ListOf):
            return [self._plain(item, type_.item) for item in value]
        if type(value) in (int, bool):
            number: int = value
            return number
        return str(self._reader(value)) if value else None


def _builtin(part: str) -> str:
    return part if part == "art" else f"face_{part}"


def given_fields(program: Program, thing: Definition) -> list[Field]:
    found = []
    for field in program.fields_of(thing.kind):
        formula = thing.formula(field)
        if field.author.is_prelude or formula is None or field.parameters:
            continue
        is_given = formula is not field.default
        is_fixed = not field.derived or (field in thing.settings and _is_constant(formula.expr))
        if is_given and is_fixed:
            found.append(field)
    return found


def _is_constant(expr: ir.Expr) -> bool:
    return not any(isinstance(node, ir.Read | ir.Local) for node in ir.walk(expr))
