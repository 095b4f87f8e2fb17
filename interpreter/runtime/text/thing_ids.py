"""Ids for the things that a reader sees, by which a front end matches options to the board.

A thing's row would let a seat follow one copy of a card through a shuffle. So an id is worked out
from what the reader sees now: which card it is and, if several copies are in sight, where it lies.
"""

from __future__ import annotations

from functools import cached_property
from itertools import compress, count

from interpreter.runtime.compiled.layout import LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.data import FIRST_SEAT, HIDDEN, Thing, thing
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State


def card_id(state: State, subject: Thing) -> str:
    """The id that every copy of a card shares, or that of a player."""
    if state.columns[SEAT_BIT][subject]:
        return f"p{subject - FIRST_SEAT + 1}"
    return f"c{state.compiled.layout.copy(state.columns[MODEL][subject])}"


class ThingIds:
    """The ids at one position. `observers` is None for a state that has been masked already."""

    def __init__(self, state: State, observers: int | None) -> None:
        self._state, self._observers = state, observers

    def __call__(self, subject: Thing) -> str:
        state, card = self._state, card_id(self._state, subject)
        models = state.columns[MODEL]
        has_created = len(models) > len(state.compiled.layout.models)
        if state.columns[SEAT_BIT][subject] or not (has_created or models[subject].copies > 1):
            return card
        return self._of_copies.get(subject, card)

    @cached_property
    def _of_copies(self) -> dict[Thing, str]:
        state, layout = self._state, self._state.compiled.layout
        ids: dict[Thing, str] = {}
        for copies in self._in_sight().values():
            if len(copies) == 1:
                continue
            card, at_place = card_id(state, copies[0][0]), dict[str, int]()
            groups: dict[object, str] = {}
            for item, zone, holder in copies:
                # Copies in one hand are offered as one option: see `visibility.distinct`.
                is_alike = zone in layout.secret and zone not in layout.in_play
                group = (zone, holder) if is_alike else item
                if group not in groups:
                    place = f"{card}@{card_id(state, holder)}.{zone}"
                    at_place[place] = nth = at_place.get(place, 0) + 1
                    groups[group] = f"{place}.{nth}"
                ids[item] = groups[group]
            if len(groups) == 1:
                for item, _, _ in copies:
                    del ids[item]
        return ids

    def _in_sight(self) -> dict[object, list[tuple[Thing, int, Thing]]]:
        """Each card's copies in sight, with their zones and holders, in the order that they lie."""
        state, columns = self._state, self._state.columns
        hidden = {
            HIDDEN,
            *(() if self._observers is None else visibility.hidden_things(state, self._observers)),
        }
        layout, models = state.compiled.layout, columns[MODEL]
        held: dict[int, list[tuple[int, tuple[Thing, ...]]]] = {}
        for zone in layout.zones:
            if (column := columns[zone]) is not state.printed[zone]:
                for row in compress(count(), column):
                    held.setdefault(row, []).append((zone, column[row]))
        holders = [thing(row) for row in sorted(held) if not columns[ZONE][row]]
        found: dict[object, list[tuple[Thing, int, Thing]]] = {}
        for holder in holders:  # it grows as it is read
            own = layout.own_zones[models[holder], columns[LINEAGE][holder]]
            for zone, items in held[holder]:
                for item in items if zone in own else ():
                    if item not in hidden:
                        found.setdefault(models[item], []).append((item, zone, holder))
                        if item in held:
                            holders.append(item)
        return found
