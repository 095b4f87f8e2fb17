"""Which hidden things could be in each other's places, and drawing lots among them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from interpreter.program.model import Definition
from interpreter.program.types import Kind, ZoneOf
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Thing
from interpreter.runtime.state import visibility
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import wording

# For each hidden thing, the one that takes its place.
Swaps = dict[Thing, Thing]
# Hidden places, by the kind that their zones hold.
_Places = dict[Kind, list[Thing]]


class _Group(NamedTuple):
    """A zone's hidden places or, if it is `dealt`, those of all who have that zone."""

    name: str
    kind: Kind
    occupants: list[Thing]
    pools: list[str]


class Dealer:
    """Only public facts go in: the hidden places in order, and what each group of them holds."""

    def __init__(self, state: State, observers: int) -> None:
        zones = state.compiled.layout.zones
        groups: dict[tuple[int, int], list[Thing]] = defaultdict(list)
        for zone, holder, held in visibility.hidden_zones(state, observers):
            group = zone, 0 if zones[zone].dealt else holder
            groups[group] += visibility.untracked(state, held, observers)
        self.hidden = set(chain.from_iterable(groups.values()))
        self._models, self._lots = state.columns[MODEL], state.compiled.layout.lots
        self._groups: list[_Group] = []
        members: dict[str, list[Thing]] = defaultdict(list)
        for group, occupants in groups.items():
            pools, type_ = pools_of(state, occupants), zones[group[0]].type
            assert isinstance(type_, ZoneOf) and isinstance(type_.item, Kind)
            self._groups.append(_Group(repr(group), type_.item, occupants, sorted(pools)))
            for occupant, pool in zip(occupants, pools, strict=True):
                members[pool].append(occupant)
        self._members = {name: sorted(members[name]) for name in sorted(members)}

    def swaps(self, seed: int) -> Swaps:
        places: dict[str, _Places] = defaultdict(lambda: defaultdict(list))
        for name, kind, occupants, pools in self._groups:
            if pools and pools[0] == pools[-1]:
                places[pools[0]][kind] += occupants
            elif pools:
                mixed = _chance_for(seed, f"pools of {name}").shuffled(pools)
                for occupant, pool in zip(occupants, mixed, strict=True):
                    places[pool][kind].append(occupant)
        swaps: Swaps = {}
        for pool, members in self._members.items():
            swaps.update(self._filled(places[pool], members, _chance_for(seed, pool)))
        return swaps

    def _filled(
        self, places: _Places, members: Sequence[Thing], chance: Chance
    ) -> Iterator[tuple[Thing, Thing]]:
        """Zones of the narrowest kinds are filled first, so that there are things left to fit."""
        for kind in sorted(places, key=lambda kind: -len(kind.lineage)):
            members, count = chance.by_lot(members, self._lots), len(places[kind])
            if count < len(members):
                members = sorted(
                    members, key=lambda one: kind not in self._models[one].kind.lineage
                )
            yield from zip(places[kind], members[:count], strict=True)
            members = members[count:]


@lru_cache(maxsize=16)
def _known_pools(compiled: Compiled, players: int) -> dict[Definition, str]:
    return {}


def pools_of(state: State, items: list[Thing]) -> list[str]:
    """A pool is like the back of a card: it is read as printed. Having none is a pool too."""
    compiled = state.compiled
    pools = _known_pools(compiled, len(state.players))
    models = list(map(state.columns[MODEL].__getitem__, items))
    for model in set(models).difference(pools):
        unplayed = State(compiled, state.printed.copy())
        pool = compiled.value("pool").of(unplayed, compiled.layout.copy(model))
        pools[model] = wording.plain(unplayed, pool)
    return list(map(pools.__getitem__, models))


def _chance_for(seed: int, name: str) -> Chance:
    """Each pool has its own dice, so that a seed deals it the same way while it stays the same."""
    return Chance.seeded(seed << 32 | crc32(name.encode(errors="replace")))
