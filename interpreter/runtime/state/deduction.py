"""Where a seat can deduce that hidden things are, from the moves that it has watched.

The result depends only on what the seat saw: an unseen move counts for its two places, and a seen
one for its model. Rows are used to count copies, and never to tell them apart.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Set
from itertools import chain
from typing import Final, NamedTuple

from interpreter import limits
from interpreter.runtime.compiled.layout import MODEL, NO_ZONE, ZONE
from interpreter.runtime.data import NOTHING, Thing
from interpreter.runtime.state import box, visibility
from interpreter.runtime.state.game_state import State

Place = tuple[int, int]  # a zone's column and its holder
Places = frozenset[Place]

IN_THE_OPEN: Final[Place] = (NO_ZONE, -1)
IN_THE_BOX: Final[Place] = (NO_ZONE, NOTHING)
CREATED: Final = -1  # with the turn, it is the place that new things come from

_MOST_GROUPS: Final = 64


class Move(NamedTuple):
    """Things go into, out of or between secret places. Being shown is a move to the same place."""

    items: tuple[Thing, ...]
    source: Place
    target: Place
    viewers: int  # who knows which things they are
    empties: bool  # the source
    joins: tuple[Thing, ...]  # what the target held
    in_set_up: bool


class Deduction:
    """`groups` has the things that could each be in any of some places. Others could be anywhere.

    Pools are public, but a `dealt` zone has only totals, and an unseen exchange with one spoils
    those. `unsure` are the places whose pools are no longer known. `departed` has the pools that
    are part of a `dealt` zone's totals, and may not be in its other places any more.
    """

    __slots__ = ("departed", "groups", "is_dealing", "unsure")

    def __init__(self) -> None:
        self.groups: dict[Places, set[Thing]] = {}
        self.unsure: Places = frozenset()
        self.departed: dict[int, Counter[str]] = {}
        self.is_dealing = True

    def copy(self) -> Deduction:
        copy = Deduction()
        copy.groups = {places: things.copy() for places, things in self.groups.items()}
        copy.unsure, copy.departed, copy.is_dealing = self.unsure, self.departed, self.is_dealing
        return copy

    def follow(self, state: State, move: Move, observers: int) -> None:
        items, source, target, viewers, empties, _, in_set_up = move
        dealt = state.compiled.layout.dealt
        if not in_set_up or (source[0] in dealt and target[0] not in dealt):
            self.is_dealing = False
        if viewers & observers == observers:
            if source != IN_THE_OPEN:
                for item in items:
                    self._take_out(state, item, source)
            if target != IN_THE_OPEN:
                self._add(frozenset([target]), items)
        elif source != target:
            if source[0] == CREATED:
                self._add_created(items, source)
            self._spread(source, target)
            self._follow_pools(state, move)
        if empties:
            self._rule_out(source)
        if len(self.groups) > _MOST_GROUPS:
            self._merge([places for places in self.groups if len(places) > 1])

    def _add(self, places: Places, items: Iterable[Thing]) -> None:
        self.groups.setdefault(places, set()).update(items)

    def _remove(self, places: Places, items: Iterable[Thing]) -> None:
        self.groups[places].difference_update(items)
        if not self.groups[places]:
            del self.groups[places]

    def _merge(self, groups: list[Places]) -> None:
        if len(groups) > 1:
            things = [self.groups.pop(places) for places in groups]
            self._add(frozenset().union(*groups), chain(*things))

    def _take_out(self, state: State, item: Thing, place: Place) -> None:
        """It was seen in that place, and might be any of its copies that could be there."""
        own = next((places for places, things in self.groups.items() if item in things), None)
        if own is None:
            return
        others = [places for places in self.groups if place in places and places != own]
        models, copies = state.columns[MODEL], {}
        for places in [own, *others] if others else ():
            if alike := [one for one in self.groups[places] if models[one] is models[item]]:
                copies[places] = alike
        narrowest = min(copies, key=len, default=own)
        if not all(narrowest <= places for places in copies):
            own = own.union(*copies)
            for places, alike in copies.items():
                self._remove(places, alike)
            self._add(own, chain(*copies.values()))
        elif narrowest != own:
            self._remove(narrowest, copies[narrowest][:1])
            self._add(own, copies[narrowest][:1])
        self._remove(own, [item])

    def _add_created(self, items: tuple[Thing, ...], source: Place) -> None:
        """Things that are made unseen in one turn could have gone to each other's places."""
        for place in {one for places in self.groups for one in places if one[0] == CREATED}:
            if place != source:
                self._rule_out(place)
        self._add(frozenset([source]), items)
        self._merge([places for places in self.groups if source in places])

    def _spread(self, source: Place, target: Place) -> None:
        for places in [one for one in self.groups if source in one and target not in one]:
            self._add(places | {target}, self.groups.pop(places))

    def _rule_out(self, place: Place) -> None:
        for places in [one for one in self.groups if place in one]:
            things = self.groups.pop(places)
            if len(places) > 1:
                self._add(places - {place}, things)
        if place in self.unsure:
            self.unsure -= {place}

    def _follow_pools(self, state: State, move: Move) -> None:
        dealt, source, target = state.compiled.layout.dealt, move.source, move.target
        if source[0] not in dealt and target[0] not in dealt and source not in self.unsure:
            return
        leaves_totals, joins_totals = (
            place[0] in dealt and place not in self.unsure for place in (source, target)
        )
        stays = leaves_totals and joins_totals and source[0] == target[0]
        if stays or (self.is_dealing and joins_totals):
            return
        if leaves_totals:
            self._depart(source[0], box.pools_of(state, move.items))
        if joins_totals:
            self._depart(target[0], box.pools_of(state, move.joins))
        self.unsure |= {target} if leaves_totals else {source, target}

    def _depart(self, zone: int, pools: list[str]) -> None:
        self.departed = {**self.departed, zone: Counter(pools) + self.departed.get(zone, Counter())}

    def in_view(self, state: State, hidden: Set[Thing]) -> Deduction:
        """Taking account of all that is in sight now, such as a hand that lies open a while."""
        if all(len(places) == 1 or things <= hidden for places, things in self.groups.items()):
            return self
        zones, holders = state.columns[ZONE], state.columns[state.compiled.layout.holder]
        seen = sorted(
            (len(places) > 1, (zones[item], holders[item]), item)
            for places, things in self.groups.items()
            for item in things - hidden
        )
        settled = self.copy()
        for _, place, item in seen:
            settled._take_out(state, item, place)
        for _, place, item in seen:
            settled._add(frozenset([place]), [item])
        return settled


def record(state: State, *move: object) -> None:
    """Add the parts of a `Move` to the trail. It is read only if someone makes a guess."""
    trail = state.trail
    length = trail[2] if trail else 0
    if length <= limits.MOVES_FOLLOWED:
        state.trail = move, trail, length + 1


def deduced(state: State, observers: int) -> Deduction | None:
    """None if the game has had too many moves to follow. The result must not be changed."""
    if state.trail and state.trail[2] > limits.MOVES_FOLLOWED:
        return None
    followed, deduction = state.deduced.get(observers) or (None, Deduction())
    trail, moves = state.trail, []
    while trail is not followed and trail is not None:
        move, trail, _ = trail
        moves.append(move)
    if moves:
        deduction = deduction.copy()
        for move in reversed(moves):
            deduction.follow(state, Move(*move), observers)
        state.deduced = {**state.deduced, observers: (state.trail, deduction)}
    return deduction


def can_count(state: State, things: Set[Thing], observers: int) -> bool:
    """Whether they can tell which hidden things are among these, though not which is which."""
    hidden = set(visibility.hidden_things(state, observers))
    zones, holders = state.columns[ZONE], state.columns[state.compiled.layout.holder]
    places = {(zones[one], holders[one]) for one in things & hidden}
    is_whole = not any((zones[one], holders[one]) in places for one in hidden - things)
    if not places or not is_whole or (known := deduced(state, observers)) is None:
        return not places
    groups = [one for one in known.in_view(state, hidden).groups.items() if one[0] & places]
    is_closed = all(possible <= places for possible, _ in groups)
    return is_closed and sum(len(own & hidden) for _, own in groups) == len(things & hidden)
