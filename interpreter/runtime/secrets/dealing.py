"""Dealing the hidden things again, each to a place where a seat thinks that it could be."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Final, NamedTuple

from interpreter.program.types import Kind, fits
from interpreter.runtime.compiled.layout import MODEL, NO_ZONE
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Lazy, Thing
from interpreter.runtime.secrets import matching
from interpreter.runtime.secrets.matching import Allowed
from interpreter.runtime.secrets.pools import raise_any_fault
from interpreter.runtime.state import box, visibility
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.deduction import IN_THE_BOX, Deduction, Place, deduced
from interpreter.runtime.state.game_state import State

# For each hidden thing, the one that takes its place.
Swaps = dict[Thing, Thing]

_Hidden = dict[Place, Sequence[Thing]]

_STREAM: Final = 1 << 31  # apart from the other dice of a guess
_SEEDS_KEPT: Final = 16
_MASK: Final = (1 << 128) - 1


class _Site(NamedTuple):
    """The hidden things of one place. `allowed` are all that could be there, `fitting` its kind."""

    occupants: Sequence[Thing]
    allowed: Allowed
    fitting: Allowed


class _Mixed(NamedTuple):
    """Sites that hold some of these pools between them, in an unknown order."""

    zone: int
    sites: list[_Site]
    pools: list[str]


class Dealer:
    """Only what the observers know goes in: the hidden places, and what each could hold."""

    def __init__(self, state: State, found: _Hidden, known: Deduction) -> None:
        self.made_from = known, found
        self._dealt: dict[int, tuple[Swaps, Deduction]] = {}
        self.hidden = hidden = frozenset(chain.from_iterable(found.values()))
        self._known = known = known.in_view(state, hidden)
        groups = [(places, things & hidden) for places, things in known.groups.items()]
        anywhere = hidden.difference(*known.groups.values())
        self._lots = _lots(state, groups, anywhere)
        fitting: Lazy[Kind | None, Allowed] = Lazy(partial(_of_kind, state, hidden))
        layout = state.compiled.layout
        members: dict[str, list[Thing]] = defaultdict(list)
        self._sites: list[_Site] = []
        self._settled: dict[Allowed, list[Thing]] = defaultdict(list)
        mixes: dict[object, _Mixed] = {}
        of_one_pool = []
        for place, occupants in found.items():
            zone, fit = place[0], fitting[layout.held_in.get(place[0])]
            could_be = anywhere.union(*(things for places, things in groups if place in places))
            site, pools = _Site(occupants, could_be & fit, fit), box.pools_of(state, occupants)
            self._sites.append(site)
            is_alike = pools.count(pools[0]) == len(pools)
            if is_alike:
                members[pools[0]] += occupants
            else:
                for occupant, pool in zip(occupants, pools, strict=True):
                    members[pool].append(occupant)
            if place in known.unsure:
                self._settled[site.allowed] += occupants
            elif is_alike and zone not in layout.dealt:
                of_one_pool.append((site, pools[0]))
            else:
                mixed = mixes.setdefault(
                    zone if zone in layout.dealt else place,
                    _Mixed(zone, [], [*known.departed.get(zone, Counter()).elements()]),
                )
                mixed.sites.append(site)
                mixed.pools.extend(pools)
        raise_any_fault(state, hidden)
        self._in_pool: Lazy[tuple[Allowed, str], Allowed] = Lazy(
            lambda key: key[0].intersection(members[key[1]])
        )
        for site, pool in of_one_pool:
            self._settled[self._in_pool[site.allowed, pool]] += site.occupants
        # What was dealt comes first, so that no change elsewhere alters its dice.
        self._mixed = sorted(mixes.values(), key=lambda mixed: mixed.zone not in layout.dealt)
        for mixed in self._mixed:
            mixed.pools.sort()
            mixed.sites.sort(key=lambda site: len(site.allowed))

    def swaps(self, seed: int) -> tuple[Swaps, Deduction]:
        """With what the observers deduce in the game so dealt.

        A seed deals a set of things the same way for as long as that set stays the same.
        Bots come back to the seeds that suit them, so a result is kept, and must not be changed.
        """
        if (found := self._dealt.get(seed)) is None:
            found = self._deal_afresh(seed)
            if len(self._dealt) < _SEEDS_KEPT:
                self._dealt[seed] = found
        return found

    def _deal_afresh(self, seed: int) -> tuple[Swaps, Deduction]:
        dice = Chance.seeded(seed << 32 | _STREAM).position
        places = defaultdict(list, {one: held.copy() for one, held in self._settled.items()})
        known, chance = self._known, Chance(dice)
        for mixed in self._mixed:
            left = self._share_pools(mixed, chance, places)
            if mixed.zone in known.departed:
                known = known.copy()
                known.departed = {**known.departed, mixed.zone: Counter(left)}
        swaps: Swaps = {}
        free, shuffle = set(self.hidden), partial(self._shuffled, dice)
        _deal(places, free, shuffle, swaps)
        # Not all fit if a thing was recast to suit its zone, or the pools fell awkwardly.
        for is_strict in (True, False) if free else ():
            places = defaultdict(list)
            for site in self._sites:
                empty = (one for one in site.occupants if one not in swaps)
                places[site.fitting if is_strict else self.hidden] += empty
            _deal(places, free, shuffle, swaps)
        return swaps, known

    def _share_pools(
        self, mixed: _Mixed, chance: Chance, places: dict[Allowed, list[Thing]]
    ) -> list[str]:
        """Give each place a pool that it could hold. Returns those that are left over."""
        pools = list(chance.shuffled(mixed.pools))
        for occupants, allowed, _ in mixed.sites:
            for occupant in occupants:
                at = len(pools) - 1
                while at and not self._in_pool[allowed, pools[at]]:
                    at -= 1
                places[self._in_pool[allowed, pools.pop(at)]].append(occupant)
        return pools

    def _shuffled(self, dice: int, items: Iterable[Thing], number: int) -> list[Thing]:
        factor, lots = Chance.seeded(dice + number).position if number else dice, self._lots
        return sorted(items, key=lambda item: lots[item] * factor & _MASK)


@lru_cache(maxsize=16)
def _latest(compiled: Compiled) -> dict[int, Dealer]:
    return {}


def dealer_for(state: State, observers: int) -> Dealer:
    """Most of a seat's decisions come with nothing hidden having moved since its last."""
    found = dict(_hidden_by_place(state, observers))
    known, latest = deduced(state, observers) or _lost_track(state, found), _latest(state.compiled)
    dealer = latest.get(observers)
    if dealer is None or dealer.made_from != (known, found):
        latest[observers] = dealer = Dealer(state, found, known)
    return dealer


def _deal(
    places: dict[Allowed, list[Thing]], free: set[Thing], shuffle: matching.Shuffle, swaps: Swaps
) -> None:
    wanted = {allowed: len(occupants) for allowed, occupants in places.items()}
    for allowed, takers in matching.fill(wanted, free, shuffle).items():
        swaps.update(zip(places[allowed], takers, strict=False))


def _hidden_by_place(state: State, observers: int) -> Iterator[tuple[Place, Sequence[Thing]]]:
    for zone, holder, held in visibility.hidden_zones(state, observers):
        if hidden := visibility.untracked(state, held, observers):
            yield (zone, holder), hidden
    if hidden := visibility.untracked(state, sorted(state.boxed), observers):
        yield IN_THE_BOX, hidden


def _of_kind(state: State, things: Allowed, kind: Kind | None) -> Allowed:
    if kind is None:
        return things
    layout, models = state.compiled.layout, state.columns[MODEL]
    if max(things) < len(layout.models):
        return things & layout.printed_as[kind]
    return frozenset(one for one in things if kind in models[one].kind.lineage)


def _lots(
    state: State, groups: list[tuple[frozenset[Place], set[Thing]]], others: Iterable[Thing]
) -> dict[Thing, int]:
    """Copies are numbered afresh, as which of them are hidden is itself a secret."""
    models, lots = state.columns[MODEL], state.compiled.layout.lots_of_copies
    found, counts = {}, defaultdict[object, int](int)
    in_order = sorted((sorted(places), things) for places, things in groups if things)
    for item in chain(*(things for _, things in in_order), others):
        model = models[item]
        counts[model] = number = counts[model] + 1
        found[item] = lots[model][number]
    return found


def _lost_track(state: State, places: Iterable[Place]) -> Deduction:
    """Anything could be anywhere, and may have been exchanged with what was dealt."""
    layout, nothing_known = state.compiled.layout, Deduction()
    dealt = [layout.held_in[zone] for zone in layout.dealt]
    nothing_known.unsure = frozenset(
        place
        for place in places
        if any(place[0] == NO_ZONE or fits(layout.held_in[place[0]], kind) for kind in dealt)
    )
    return nothing_known
