"""The checksum of a position. Saves hold it, so what it covers and how must never change.

It covers what the game's own rules declare: each zone and stored field that is not as printed, and
each thing that counts as another kind. To those it adds the turn, the active player, the winners
and the dice. Texts are wording, and are left out. So are all other built-in fields.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import chain, compress, count
from operator import is_not
from typing import Any, Final

from interpreter.program.pack import PRELUDE
from interpreter.program.types import TEXT, Kind, item_of
from interpreter.runtime.compiled.layout import LINEAGE, MODEL
from interpreter.runtime.data import FIRST_SEAT, Text, Thing
from interpreter.runtime.state.game_state import State

_BUILT_IN: Final = ("turn_number", "active", "winners")
_DIGITS: Final = 10


def changed_cells(state: State, column: int) -> Iterator[tuple[int, Any]]:
    """Each row that does not hold what was printed, with its value."""
    values, printed = state.columns[column], state.printed[column]
    if values is printed:
        return
    for row in compress(count(), map(is_not, values, printed)):
        if values[row] != printed[row]:
            yield row, values[row]
    for row in range(len(printed), len(values)):
        if values[row] != printed[state.compiled.layout.copy(state.columns[MODEL][row])]:
            yield row, values[row]


class Names:
    """Names values by what the rules call them, and never by a row or column of the runtime's."""

    def __init__(self, state: State) -> None:
        layout, seen = state.compiled.layout, Counter[str]()
        self._things = ["nothing", "hidden", "game"]
        self._things += [f"p{seat + 1}" for seat in range(layout.first_card - FIRST_SEAT)]
        for model in filter(None, layout.models[layout.first_card :]):
            seen[model.name] += 1
            copy = seen[model.name]
            self._things.append(model.name if copy == 1 else f"{model.name} #{copy}")

    def of_thing(self, state: State, row: int) -> str:
        made = row - len(self._things)
        return self._things[row] if made < 0 else f"{state.columns[MODEL][row].name} +{made + 1}"

    def of(self, state: State, value: object) -> str:
        if isinstance(value, Thing):
            return self.of_thing(state, value)
        if isinstance(value, tuple):
            return f"[{', '.join([self.of(state, item) for item in value])}]"
        if isinstance(value, Text):
            blanks = [one for one in value.arguments if not isinstance(one, Text | tuple)]
            return " | ".join([value.template.source, *(self.of(state, one) for one in blanks)])
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, Kind):
            return value.name
        return "nothing" if value is None else str(value)


class Checksums:
    """For any states of one game. Only the columns that differ from the last are named again."""

    def __init__(self, state: State) -> None:
        layout = state.compiled.layout
        self.names = Names(state)
        own = (
            at
            for at, field in layout.stored.items()
            if field.author.pack.name != PRELUDE and item_of(field.type) != TEXT
        )
        self._columns = [LINEAGE, *map(layout.column, _BUILT_IN), *own]
        self._values: dict[int, list[Any]] = {}
        self._facts: dict[int, list[str]] = {}

    def of(self, state: State) -> str:
        for at in self._columns:
            values = state.columns[at]
            if values is state.printed[at]:
                if self._values.pop(at, None) is not None:
                    del self._facts[at]
            elif values != self._values.get(at):
                self._facts[at] = self._facts_in(state, at)
                self._values[at] = values.copy()
        facts = sorted(chain.from_iterable(self._facts.values()))
        text = "\n".join([f"{state.chance.position:x}", *facts])
        return sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]

    def _facts_in(self, state: State, at: int) -> list[str]:
        names, cells = self.names, changed_cells(state, at)
        if at == LINEAGE:
            return [f"{names.of_thing(state, row)} is {_kind(kinds)}" for row, kinds in cells]
        field = state.compiled.layout.fields[at]
        return [
            f"{names.of_thing(state, row)}.{field.name} = {names.of(state, value)}"
            for row, value in cells
        ]


def _kind(lineage: frozenset[Kind]) -> str:
    return max(lineage, key=lambda kind: len(kind.lineage)).name


def checksum(state: State) -> str:
    return Checksums(state).of(state)
