"""The features of a position. It is read in place, so each read checks what the seat may see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator
from itertools import chain, compress, count
from operator import ne
from typing import Any, Final

from interpreter.program.model import Field
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT, ZONE
from interpreter.runtime.data import FIRST_SEAT, GAME, NOTHING, Thing, thing
from interpreter.runtime.features.naming import Names, Naming, amount, interned, word_for
from interpreter.runtime.state import visibility
from interpreter.runtime.state.deduction import deduced
from interpreter.runtime.state.game_state import Chain, State
from interpreter.runtime.state.history import Past

# Features, and the player whom they are about. What is nobody's counts as the seat's own.
Part = tuple[Thing, Names]

_BOOKKEEPING: Final = (
    "holder",
    "owner",
    "left",
    "right",
    "seat",
    "players",
    "name",
    "text",
    "cast",
)
_MOST_COPIES: Final = 4
_MOST_COUNTED: Final = 6
_MOST_NAMES: Final = 60  # in one zone or list
_MOST_EVENTS: Final = 16  # of one verb
_MOST_KEPT: Final = 4_000


class PositionReader:
    """For one seat. It caches the features of each cell, by all that they depend on."""

    def __init__(self, state: State, seat: int, naming: Naming, unread: Container[str]) -> None:
        self._layout = layout = state.compiled.layout
        self._me, self._mask, self._naming = thing(FIRST_SEAT + seat), 1 << seat, naming
        self._columns = [
            (at, field, field.is_zone, field.is_secret, at in layout.naming_things)
            for at, field in layout.stored.items()
            if _can_tell(state, field) and field_name(field) not in unread
        ]
        self._rows: dict[int, tuple[list[Any], list[int]]] = {}
        self._cells: dict[object, tuple[Part, ...]] = {}
        self._events: dict[int, tuple[Chain, list[Part]]] = {}
        own = {at: zone for at, zone in layout.zones.items() if zone.kind.name == "player"}
        self._has_own_decks = any(zone.face_down and not zone.dealt for zone in own.values())
        self._open_zones = [at for at, zone in own.items() if not zone.is_secret]
        self._start_afresh(state)

    def read(self, state: State) -> tuple[dict[Thing, list[str]], dict[int, list[str]]]:
        """The features by player, and those of each thing's own fields and zones, by its row."""
        columns, printed, layout, mask = state.columns, state.printed, self._layout, self._mask
        state.share()
        if columns[MODEL] is not self._models or len(self._cells) > _MOST_KEPT:
            self._start_afresh(state)
        hidden = set(visibility.hidden_things(state, mask))
        owners, cells, first_card = columns[layout.owner], self._cells, layout.first_card
        bags: dict[Thing, list[str]] = {one: [self.whose(state, one)] for one in state.players}
        own: dict[int, list[str]] = {}
        for at, field, is_zone, is_secret, may_name in self._columns:
            column = columns[at]
            if column is printed[at]:
                continue
            known = self._rows.get(at)
            if known is None or known[0] is not column:
                known = self._rows[at] = column, self._changed_rows(state, at)
            for row in known[1]:
                if row in hidden:
                    continue
                value = column[row]
                if is_zone:
                    value = len(value), tuple(sorted(set(value) - hidden)) if is_secret else value
                elif is_secret and not visibility.field_viewers(state, at, thing(row)) & mask:
                    continue
                elif may_name:
                    items = value if type(value) is tuple else (value,)
                    if not hidden.isdisjoint(items):
                        value = tuple([one for one in items if one not in hidden])
                key = at, row, value, owners[row]
                parts = cells.get(key)
                if parts is None:
                    found = self._cell(state, field, thing(row), value)
                    parts = cells[key] = tuple((one, interned(names)) for one, names in found)
                for player, names in parts:
                    bags[player] += names
                if row >= first_card and parts:
                    own.setdefault(row, []).extend(parts[0][1])
        counted = self._holdings(state) if self._has_own_decks else ()
        for player, names in (*self._used_up(state, hidden), *self._confided(state), *counted):
            bags[player] += names
        return bags, own

    def _changed_rows(self, state: State, at: int) -> list[int]:
        column, printed = state.columns[at], state.printed[at]
        if at in self._layout.zones:
            return list(compress(count(), column))
        if len(column) > len(printed):
            printed = [*printed, *map(printed.__getitem__, self._originals)]
        return list(compress(count(), map(ne, column, printed)))

    def _start_afresh(self, state: State) -> None:
        """A thing that was made in play is printed like the first copy of its model."""
        self._models = models = state.columns[MODEL]
        self._originals = list(map(self._layout.copy, models[len(self._layout.models) :]))
        self._rows, self._cells, self._events = {}, {}, {}

    def _player_of(self, state: State, item: Thing) -> Thing:
        columns = state.columns
        return item if columns[SEAT_BIT][item] else columns[self._layout.owner][item] or self._me

    def whose(self, state: State, item: Thing) -> str:
        columns = state.columns
        player = item if columns[SEAT_BIT][item] else columns[self._layout.owner][item]
        return "" if player is NOTHING else "my " if player is self._me else "their "

    def _cell(self, state: State, field: Field, subject: Thing, value: Any) -> Iterator[Part]:
        """The subject's own part comes first. Any others are of the players that it names."""
        columns, name_of = state.columns, self._naming.name
        place = self.whose(state, subject) + field.name
        is_card = subject >= self._layout.first_card
        exact = f"{place} of {name_of[columns[MODEL][subject]]}" if is_card else place
        player = self._player_of(state, subject)
        if field.is_zone:
            yield player, tuple(self._zone(state, field, place, exact, *value))
        elif type(value) is int:
            yield player, amount(exact, value)
        elif type(value) is bool:
            yield player, (f"{exact}={value}",)
        else:
            items = (value if type(value) is tuple else (value,))[:_MOST_NAMES]
            players = [one for one in items if type(one) is Thing and columns[SEAT_BIT][one]]
            words = (self._word(state, one) for one in items)
            yield player, tuple(dict.fromkeys(f"{exact}: {word}" for word in words))
            for named, times in Counter(players).items():
                if named is not self._me:
                    yield named, tuple(f"in {exact} x{n}" for n in range(min(times, _MOST_COPIES)))

    def _word(self, state: State, item: Any) -> str:
        if type(item) is not Thing:
            return word_for(item)
        if state.columns[SEAT_BIT][item]:
            return "me" if item is self._me else "them"
        return self._naming.name[state.columns[MODEL][item]] if item > GAME else ""

    def _zone(
        self, state: State, field: Field, place: str, exact: str, size: int, seen: tuple[Thing, ...]
    ) -> Iterator[str]:
        naming = self._naming
        yield f"{exact} size {size if size <= _MOST_COUNTED else size // 3 * 3}"
        if exact != place and not field.in_play:  # a pile
            return
        models = [state.columns[MODEL][one] for one in seen]
        names = Counter(map(naming.name.__getitem__, models))
        for name, copies in sorted(names.items())[:_MOST_NAMES]:
            yield from (f"{exact} x{n}: {name}" for n in range(min(copies, _MOST_COPIES)))
        if (field.in_play or field.is_secret) and not field.dealt:
            for kind, copies in Counter(one.kind.name for one in models).items():
                yield from (f"{exact} x{n} is {kind}" for n in range(min(copies, _MOST_COPIES)))
        if field.dealt:
            yield from (f"{place} {trait}" for one in models for trait in naming.traits[one])
        elif models and not (field.stacked or field.in_play or field.is_secret or " " in place):
            for end, model in (("first", models[0]), ("last", models[-1])):
                yield from (f"{place} {end} {trait}" for trait in naming.traits[model])

    def _holdings(self, state: State) -> Iterator[Part]:
        """All that each player has, wherever it lies, as far as the seat has counted."""
        columns, known = state.columns, deduced(state, self._mask)
        held = {
            one: [*chain(*(columns[at][one] for at in self._open_zones))] for one in state.players
        }
        for places, things in known.groups.items() if known else ():
            holder, *others = {place[1] for place in places}
            if not others and holder in held:
                held[thing(holder)] += things
        for player, items in held.items():
            key = player, frozenset(items)
            if key not in self._cells:
                has = f"{self.whose(state, player)}cards in all"
                copies = Counter(self._naming.name[columns[MODEL][one]] for one in items)
                names = [
                    f"{has} x{n}: {name}"
                    for name in sorted(copies)[:_MOST_NAMES]
                    for n in range(min(copies[name], 2 * _MOST_COPIES))
                ]
                self._cells[key] = ((player, interned([*names, *amount(has, len(items))])),)
            yield from self._cells[key]

    def _used_up(self, state: State, hidden: set[Any]) -> Iterator[Part]:
        """The things in sight whose once-a-game or once-a-turn ability is spent."""
        for (_, source), turn in state.spent.items():
            is_spent = turn < 0 or turn == state.turn_number
            if is_spent and source not in hidden and state.columns[ZONE][source]:
                whose = self.whose(state, source)
                yield self._player_of(state, source), (f"{whose}spent {self._word(state, source)}",)

    def _confided(self, state: State) -> Iterator[Part]:
        """The latest events that name a rival, with a secret thing that the seat saw."""
        for index, latest in state.history.items():
            known, earlier = self._events.get(index, (None, []))
            if latest is not known:
                found, link = [], latest
                while link is not None and link is not known:
                    past, link = link
                    found += self._event(state, index, past)
                earlier = (found + earlier if link is not None else found)[:_MOST_EVENTS]
                self._events[index] = latest, earlier
            yield from earlier

    def _event(self, state: State, index: int, past: Past) -> list[Part]:
        mask = self._mask
        if not past.secrets or not all(seen & mask for _, seen in past.secrets):
            return []
        arguments = past.event[1:-1]
        rivals = [one for one in arguments if self._word(state, one) == "them"]
        if not rivals:
            return []
        words = " ".join(self._word(state, one) for one in arguments)
        verb = next(one for one in state.compiled.program.verbs if one.index == index)
        return [(rival, (f"did {verb.name} {words}",)) for rival in rivals]


def field_name(field: Field) -> str:
    return f"{field.kind.name}.{field.name}"


def _can_tell(state: State, field: Field) -> bool:
    """Whether it can change, and a seat could see that."""
    if field.author.is_prelude:
        return field.name not in _BOOKKEEPING
    return field.is_zone or (field in state.compiled.assigned and not field.face_down)


def scenery(start: State, end: State) -> tuple[set[str], set[str]]:
    """Of the fields and zones of cards: those that set-up changed, and those that play then did."""
    laid, played = set(), set()
    for at, field in start.compiled.layout.stored.items():
        if field.kind.name not in ("player", "game") and not field.is_secret:
            before, after, printed = start.columns[at], end.columns[at], start.printed[at]
            if any(map(ne, before, printed)):
                laid.add(field_name(field))
            if any(map(ne, before, after)):
                played.add(field_name(field))
    return laid, played
