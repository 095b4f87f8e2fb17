"""The checksum of format 1, spelt as version 0.1.0 spelt it, whatever today's wording is."""

from __future__ import annotations

from typing import Final

from interpreter.program.pack import PRELUDE
from interpreter.program.types import Kind
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.data import FIRST_SEAT, GAME, Text, Thing, thing
from interpreter.runtime.saves.checksum import changed_cells
from interpreter.runtime.saves.format import digest
from interpreter.runtime.state.game_state import State

_BUILT_IN: Final = ("text", "fewest_players", "most_players", "usual_players", "roles")
_LONGEST_TEXT: Final = 20_000


def checksum(state: State) -> str:
    facts = []
    for at, field in state.compiled.layout.stored.items():
        if field.author.pack.name != PRELUDE or field.name in _BUILT_IN:
            for row, value in changed_cells(state, at):
                subject = "" if row == GAME else f"{_spelt(state, thing(row))}."
                facts.append(f"{subject}{field.name} = {_spelt(state, value)}")
    asked = _spelt(state, state.question.chooser) if state.question else None
    return digest([sorted(facts), state.turn_number, asked, f"{state.chance.position:x}"])


def _spelt(state: State, value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_spelt(state, item) for item in value)}]"
    if isinstance(value, Thing) and state.columns[SEAT_BIT][value]:
        return f"p{value - FIRST_SEAT + 1}"
    if isinstance(value, Text) or (value and isinstance(value, Thing)):
        return f'"{_worded(state, value)}"'
    if value and isinstance(value, str | Kind):
        return value.name if isinstance(value, Kind) else value
    return _worded(state, value)


def _worded(state: State, value: object) -> str:
    words, pending = "", [value]
    # Each piece is counted, since empty texts inside texts take time but no room.
    for _ in range(_LONGEST_TEXT):
        if not pending or len(words) > _LONGEST_TEXT:
            break
        match pending.pop():
            case _Written(part):
                is_possessive = part.startswith("'s") and not part[2:3].isalpha()
                words += f"'{part[2:]}" if is_possessive and words.endswith("s") else part
            case Text(template=template, arguments=arguments):
                pending += [
                    _Written(part) if isinstance(part, str) else arguments[part]
                    for part in reversed(template.parts)
                ]
            case tuple(items) if items:
                pending += [one for item in reversed(items) for one in (_Written(", "), item)][1:]
            case other:
                words += _word(state, other)
    return words


class _Written(str):
    """Words of a text itself, as against an enum's value."""


def _word(state: State, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Thing) and value:
        if state.columns[SEAT_BIT][value]:
            return f"Player {value - FIRST_SEAT + 1}"
        return str(state.columns[MODEL][value].name)
    if type(value) is int:
        return str(value)
    name = value.name if isinstance(value, Kind) else value
    return str(name).replace("_", " ") if name else "nothing"
