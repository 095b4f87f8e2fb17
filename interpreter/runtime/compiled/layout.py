"""Where a program's things and fields are kept: a row for each thing, a column for each field."""

from __future__ import annotations

from collections import Counter
from hashlib import sha256
from typing import Any, Final

from interpreter.program import ir
from interpreter.program.model import Definition, Field, Formula, Program
from interpreter.program.settings import most_things, player_range
from interpreter.program.types import TEXT, Kind, Type, ZoneOf, item_of
from interpreter.runtime.data import FIRST_SEAT, GAME, NOTHING, Lazy, Thing, empty, thing

# The runtime's own columns come first.
MODEL: Final = 0  # the Definition it is a copy of
LINEAGE: Final = 1  # the kinds it counts as now
ZONE: Final = 2  # the column of the zone it is in, or NO_ZONE
KNOWN: Final = 3  # the seats that have kept track of it, one bit each
ARRIVAL: Final = 4  # when it came into play
SEAT_BIT: Final = 5  # 0 unless it is a player
FIRST_FIELD: Final = 6

NO_ZONE: Final = 0
ANYWHERE: Final = -1  # in place of a zone
EVERYONE: Final = -1

_Identity = tuple[Definition, frozenset[Kind]]  # a thing's model, and what it counts as


def column_of(field: Field) -> int:
    return FIRST_FIELD + field.index


def belongs_to_game(field: Field) -> bool:
    """The columns of such fields stop at the game's own row."""
    return field.kind.name == "game"


def _can_name_things(type_: Type) -> bool:
    return isinstance(item_of(type_), Kind) or item_of(type_) == TEXT


def _kind_held(zone: Field) -> Kind:
    assert isinstance(zone.type, ZoneOf) and isinstance(zone.type.item, Kind)
    return zone.type.item


def fixed_bound(bound: Formula | None) -> int | None:
    value = bound.expr.value if bound and isinstance(bound.expr, ir.Const) else None
    return value if isinstance(value, int) else None


def lot_for(name: str) -> int:
    return int.from_bytes(sha256(name.encode(errors="replace")).digest()[:16], "big") | 1


class Layout:
    def __init__(self, program: Program) -> None:
        assert program.game and program.player
        self.program = program
        self.fields = {column_of(field): field for field in program.fields}
        self.stored = {at: field for at, field in self.fields.items() if not field.derived}
        own = [at for at, field in self.stored.items() if not belongs_to_game(field)]
        self.of_every_thing = [*range(FIRST_FIELD), *own]
        self.zones = {at: field for at, field in self.stored.items() if field.is_zone}
        self.in_play = frozenset(at for at, zone in self.zones.items() if zone.in_play)
        self.secret = frozenset(at for at, zone in self.zones.items() if zone.is_secret)
        self.seen_by_nobody = frozenset(at for at in self.secret if self.zones[at].face_down)
        self.dealt = frozenset(at for at in self.secret if self.zones[at].dealt)
        self.stacked = frozenset(at for at, zone in self.zones.items() if zone.stacked)
        self.held_in = {at: _kind_held(zone) for at, zone in self.zones.items()}
        self.settable = [
            at
            for at, field in self.stored.items()
            if not (field.is_zone or field.is_kept_by_runtime)
        ]
        self.naming_things = frozenset(
            at for at, field in self.stored.items() if field.is_zone or _can_name_things(field.type)
        )
        self.holder, self.owner = self.column("holder"), self.column("owner")
        self.players, self.active = self.column("players"), self.column("active")
        self.turn_number, self.winners = self.column("turn_number"), self.column("winners")

        self.models: list[Definition | None] = [None, None, program.game]
        self.models += [program.player] * player_range(program)[2]
        self.most_things = most_things(program)
        self.first_card = len(self.models)
        self.copies: dict[Definition | None, tuple[Thing, ...]] = {program.game: (GAME,)}
        for definition in program.definitions:
            if definition is not program.game:
                rows = range(len(self.models), len(self.models) + definition.copies)
                self.copies[definition] = tuple(map(thing, rows))
                self.models += [definition] * definition.copies
        self.printed_as: Lazy[Kind, frozenset[int]] = Lazy(self._printed_as)
        self.own_zones: Lazy[_Identity, tuple[int, ...]] = Lazy(self._zones_of)
        self._names = self._row_names()
        self.lots: Lazy[Thing, int] = Lazy(self._lot_of)
        self.lots_of_copies: Lazy[Definition, Lazy[int, int]] = Lazy(self._lots_of_copies)

    def column(self, builtin_field: str) -> int:
        return column_of(self.program.fields.first(builtin_field))

    def _printed_as(self, kind: Kind) -> frozenset[int]:
        """The things that have a kind's fields whatever befalls them, less those made in play."""
        rows = enumerate(self.models)
        return frozenset(thing(row) for row, model in rows if model and kind in model.kind.lineage)

    def _zones_of(self, identity: _Identity) -> tuple[int, ...]:
        kinds = identity[0].kind.lineage | identity[1]
        return tuple(at for at, zone in self.zones.items() if zone.kind in kinds)

    def _row_names(self) -> list[str]:
        """One for each row, which stays the same when a pack moves the thing to another."""
        names, seen = [], Counter[str]()
        for name in (model.name if model else "" for model in self.models):
            seen[name] += 1
            names.append(f"{name} {seen[name]}")
        return names

    def _lot_of(self, item: Thing) -> int:
        made = item - len(self.models)
        return lot_for(self._names[item] if made < 0 else str(made))

    def _lots_of_copies(self, model: Definition) -> Lazy[int, int]:
        """For any number of them, counting from 1."""
        return Lazy(lambda number: lot_for(f"{self._names[self.copy(model)]} {number}"))

    def copy(self, definition: Definition | None, number: int = 1) -> Thing:
        copies = self.copies.get(definition, ())
        return copies[number - 1] if 0 < number <= len(copies) else NOTHING

    def blank_columns(self) -> list[list[Any]]:
        """Every column before anything is printed in it, or anyone is seated."""
        rows = len(self.models)
        lineages = [model.kind.lineage if model else frozenset() for model in self.models]
        for row in range(FIRST_SEAT, self.first_card):
            lineages[row] = frozenset()
        columns: list[list[Any]] = [list(self.models), lineages]
        columns += [[0] * rows for _ in range(ZONE, FIRST_FIELD)]
        for field in self.fields.values():
            length = 0 if field.derived else FIRST_SEAT if belongs_to_game(field) else rows
            columns.append([() if field.is_zone else empty(field.type)] * length)
        return columns
