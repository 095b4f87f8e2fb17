"""A game's cards as they come out of the box: their fields, their text and their faces."""

from __future__ import annotations

from typing import Any

from attrs import fields, frozen

from interpreter import limits
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Program
from interpreter.program.types import ListOf, Type
from interpreter.runtime.game import Rules
from interpreter.runtime.state import initial
from interpreter.runtime.text.wording import ENGLISH, Reader, Voice
from interpreter.runtime.vm import fault_reports

Fact = int | bool | str | list[Any] | None


@frozen
class Face:
    """The prelude's `face_` values."""

    deck: str
    type: str
    left: str
    right: str
    text: str
    note: str
    colour: str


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
        self._steps = limits.SURVEY_STEPS

    def card(self, thing: Definition) -> Card:
        return Card(
            thing,
            self._voice.word(thing.name),
            thing.kind.name,
            thing.copies,
            self._pack(thing),
            {field.name: self._fact(thing, field) for field in _given_fields(self._program, thing)},
            self._text(thing, "text"),
            bool(self._fact(thing, self._program.fields.first("face_printed"))),
        )

    def _pack(self, thing: Definition) -> str:
        game = self._program.game
        is_the_game = game is not None and thing.author.pack is game.author.pack
        return self._program.title if is_the_game else thing.author.pack.name

    def face(self, thing: Definition) -> Face:
        return Face(*(self._text(thing, f"face_{part.name}") for part in fields(Face)))

    def _text(self, thing: Definition, builtin: str) -> str:
        return str(self._fact(thing, self._program.fields.first(builtin)) or "").strip()

    def _fact(self, thing: Definition, field: Field) -> Fact:
        state = self._state
        with fault_reports.Reading(state):
            state.fuel = self._steps
            value = state.compiled.values[field].of(state, state.compiled.layout.copy(thing))
            self._steps = state.fuel
        return self._plain(value, field.type)

    def _plain(self, value: Any, type_: Type) -> Fact:
        if isinstance(type_, ListOf):
            return [self._plain(item, type_.item) for item in value]
        if type(value) in (int, bool):
            number: int = value
            return number
        return str(self._reader(value)) if value else None


def _given_fields(program: Program, thing: Definition) -> list[Field]:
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
