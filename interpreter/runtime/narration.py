"""Events and assignments, written back as the language would say them."""

from __future__ import annotations

from interpreter.check.ir import CODE, FIRST_LOCAL
from interpreter.check.model import Field, Verb
from interpreter.check.types import Kind, Type, ZoneOf
from interpreter.runtime.data import FIRST_SEAT, GAME, Frame, Text, Thing
from interpreter.runtime.layout import MODEL, SEAT_BIT
from interpreter.runtime.state import State
from interpreter.runtime.wording import plain


def spell(state: State, value: object, type_: Type | None = None) -> str:
    """The referee's spelling: nothing is hidden."""
    if isinstance(type_, ZoneOf) and isinstance(value, tuple) and value:
        return spell_field(state, state.compiled.layout.fields[value[0]], value[1])
    if isinstance(value, tuple):
        return f"[{', '.join(spell(state, item) for item in value)}]"
    if isinstance(value, Thing) and value:
        if state.columns[SEAT_BIT][value]:
            return f"p{value - FIRST_SEAT + 1}"
        return f'"{state.columns[MODEL][value].name}"'
    if isinstance(value, Text):
        return f'"{plain(state, value)}"'
    if value and isinstance(value, str | Kind):
        return value.name if isinstance(value, Kind) else value
    return plain(state, value)


def spell_field(state: State, field: Field, subject: Thing) -> str:
    return field.name if subject is GAME else f"{spell(state, subject)}.{field.name}"


def spell_event(state: State, event: Frame) -> str:
    verb: Verb = event[CODE].verb
    words = [verb.name]
    for slot, parameter in enumerate(verb.parameters, FIRST_LOCAL):
        if event[slot] or not parameter.optional:
            words += [parameter.preposition or "", spell(state, event[slot], parameter.type)]
    return " ".join(filter(None, words))
