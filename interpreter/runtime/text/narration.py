"""Events and assignments, written back as the language would say them."""

from __future__ import annotations

from interpreter.program.ir import CODE, FIRST_LOCAL
from interpreter.program.model import Field, Verb
from interpreter.program.types import Kind, Type, ZoneOf
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.data import FIRST_SEAT, GAME, HIDDEN, Frame, Text, Thing, thing
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text.wording import plain


def spell(state: State, value: object, type_: Type | None = None) -> str:
    """The referee's spelling: nothing is hidden."""
    if isinstance(type_, ZoneOf) and isinstance(value, tuple) and value:
        return spell_field(state, state.compiled.layout.fields[value[0]], value[1])
    if isinstance(value, tuple):
        return f"[{', '.join(spell(state, item) for item in value)}]"
    if isinstance(value, Thing) and value > HIDDEN:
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


def position(state: State) -> dict[str, str]:
    """Every field and zone that is not as printed, and what it holds."""
    layout, facts = state.compiled.layout, {}
    for at in (*layout.settable, *layout.zones):
        column, printed = state.columns[at], state.printed[at]
        rows = range(len(column)) if column is not printed else ()
        for row in (row for row in rows if row >= len(printed) or column[row] != printed[row]):
            name = spell_field(state, layout.fields[at], thing(row))
            facts[f"{name} #{row}" if name in facts else name] = spell(state, column[row])
    return facts


def spell_event(state: State, event: Frame) -> str:
    verb: Verb = event[CODE].verb
    words = [verb.name]
    for slot, parameter in enumerate(verb.parameters, FIRST_LOCAL):
        if event[slot] or not parameter.optional:
            words += [parameter.preposition or "", spell(state, event[slot], parameter.type)]
    return " ".join(filter(None, words))
