"""Ids for the things that a reader sees, by which a front end matches options to the board.

A thing's row would let a seat follow one copy of a card through a shuffle. So an id is worked out
from what the reader sees now: which card it is and, if several copies are in sight, where it lies.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from interpreter.runtime.compiled.layout import LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.data import FIRST_SEAT, GAME, HIDDEN, Thing, thing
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
        groups: dict[object, str] = {}
        in_sight, at_place = Counter[str](), Counter[str]()
        for item, zone, holder in self._placed():
            card = card_id(state, item)
            # Copies in one hand are offered as one option: see `visibility.distinct`.
            is_alike = zone in layout.secret and zone not in layout.in_play
            group = (card, zone, holder) if is_alike else item
            if group not in groups:
                place = f"{card}@{card_id(state, holder)}.{zone}"
                in_sight[card] += 1
                at_place[place] += 1
                groups[group] = f"{place}.{at_place[place]}"
            ids[item] = groups[group]
        return {item: own for item, own in ids.items() if in_sight[card_id(state, item)] > 1}

    def _placed(self) -> Iterator[tuple[Thing, int, Thing]]:
        """Each thing in sight with its zone and holder, in the order in which they lie."""
        state, columns = self._state, self._state.columns
        hidden = {
            HIDDEN,
            *(() if self._observers is None else visibility.hidden_things(state, self._observers)),
        }
        holders = [thing(row) for row in range(GAME, len(columns[ZONE])) if not columns[ZONE][row]]
        own_zones = state.compiled.layout.own_zones
        for holder in holders:  # it grows as it is read
            for zone in own_zones[columns[MODEL][holder], columns[LINEAGE][holder]]:
                for item in columns[zone][holder]:
                    if item not in hidden:
                        holders.append(item)
                        yield item, zone, holder
