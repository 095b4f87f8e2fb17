"""Which hidden things could be in each other's places, and drawing lots among them."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING
from zlib import crc32

from interpreter.check.model import Definition
from interpreter.runtime import sight, wording
from interpreter.runtime.chance import Chance
from interpreter.runtime.data import Thing
from interpreter.runtime.layout import KNOWN, MODEL
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

# For each hidden thing, the one that takes its place.
Swaps = dict[Thing, Thing]


class Dealer:
    """Only public facts go in: the hidden places in order, and what each group of them holds."""

    def __init__(self, state: State, eyes: int) -> None:
        zones, known = state.compiled.layout.zones, state.columns[KNOWN]
        groups: dict[tuple[int, int], list[Thing]] = defaultdict(list)
        for zone, holder, held in sight.hidden_zones(state, eyes):
            group = zone, 0 if zones[zone].dealt else holder
            groups[group] += [item for item in held if known[item] & eyes != eyes]
        self.hidden = {item for occupants in groups.values() for item in occupants}
        self._groups: list[tuple[str, list[Thing], list[str]]] = []
        members: dict[str, list[Thing]] = defaultdict(list)
        for group, occupants in groups.items():
            pools, own = _pools(state, occupants), repr(group)
            self._groups.append((own, occupants, sorted(pools)))
            for occupant, pool in zip(occupants, pools, strict=True):
                members[pool or own].append(occupant)
        self._members = {name: sorted(members[name]) for name in sorted(members)}

    def swaps(self, seed: int) -> Swaps:
        places: dict[str, list[Thing]] = defaultdict(list)
        for own, occupants, pools in self._groups:
            if pools and pools[0] == pools[-1]:
                places[pools[0] or own] += occupants
            elif pools:
                mixed = _chance_for(seed, f"pools of {own}").shuffled(pools)
                for occupant, pool in zip(occupants, mixed, strict=True):
                    places[pool or own].append(occupant)
        swaps: Swaps = {}
        for name, members in self._members.items():
            swaps.update(zip(places[name], _chance_for(seed, name).shuffled(members), strict=True))
        return swaps


@lru_cache(maxsize=16)
def _known_pools(compiled: Compiled, players: int) -> dict[Definition, str]:
    return {}


def _pools(state: State, items: list[Thing]) -> list[str]:
    """A pool is like the back of a card: it is read as printed."""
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
