"""A game's cards as they come out of the box: their fields, their text and their faces."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from interpreter import limits
from interpreter.check import ir
from interpreter.check.model import Definition, Field
from interpreter.check.pack import PRELUDE
from interpreter.check.types import ListOf, Type
from interpreter.runtime import reporting
from interpreter.runtime.rules import Rules
from interpreter.runtime.wording import ENGLISH, Reader, Voice

Fact = int | bool | str | list[Any] | None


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


def cards_of(rules: Rules, voice: Voice = ENGLISH) -> list[Card]:
    """Every thing that has copies, in the order declared."""
    box, program = _Box(rules, voice), rules.program
    things = [one for one in program.definitions if one.copies and not one.author.in_tests]
    return [box.card(thing) for thing in things if thing is not program.game]


class _Box:
    def __init__(self, rules: Rules, voice: Voice) -> None:
        self._program, self._voice = rules.program, voice
        self._state = rules.opening_state(rules.players[1], 0, ())
        self._reader = Reader(self._state, voice, lambda _: True)

    def card(self, thing: Definition) -> Card:
        return Card(
            thing,
            self._voice.word(thing.name),
            thing.kind.name,
            thing.copies,
            thing.author.pack.name,
            {field.name: self._fact(thing, field) for field in _given_fields(thing)},
            str(self._fact(thing, self._program.fields.first("text"))),
        )

    def _fact(self, thing: Definition, field: Field) -> Fact:
        state = self._state
        state.fuel = limits.STEPS
        with reporting.reading(state):
            value = state.compiled.values[field].of(state, state.compiled.layout.copy(thing))
        return self._plain(value, field.type)

    def _plain(self, value: Any, type_: Type) -> Fact:
        if isinstance(type_, ListOf):
            return [self._plain(item, type_.item) for item in value]
        if type(value) in (int, bool):
            return int(value) if type(value) is int else bool(value)
        return str(self._reader(value)) if value else None


def _given_fields(thing: Definition) -> list[Field]:
    found = []
    for field in (field for kind in thing.kind.chain() for field in kind.fields):
        formula = thing.formula(field)
        if field.author.pack.name == PRELUDE or formula is None or field.parameters:
            continue
        is_given = formula is not field.kind.defaults.get(field)
        if is_given and (
            not field.derived or (field in thing.settings and _is_fixed(formula.expr))
        ):
            found.append(field)
    return found


def _is_fixed(expr: ir.Expr) -> bool:
    return not any(isinstance(node, ir.Read | ir.Local) for node in ir.walk(expr))
