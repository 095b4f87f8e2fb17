"""The things that are in no zone, and which of them could pass for each other."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import filterfalse

from interpreter.program.types import Kind
from interpreter.runtime.compiled.layout import MODEL, ZONE
from interpreter.runtime.data import Thing, thing
from interpreter.runtime.state.game_state import State


def pools_of(state: State, items: Iterable[Thing]) -> list[str]:
    """Having none is a pool too."""
    return list(map(state.pools.__getitem__, map(state.columns[MODEL].__getitem__, items)))


def alike(state: State, items: tuple[Thing, ...], zone: int) -> frozenset[Thing]:
    """All that is in the box and, for all that anyone can tell, might go to the zone instead."""
    layout, models = state.compiled.layout, state.columns[MODEL]
    pools, held, found = state.pools, layout.held_in[zone], set(items)
    for kind, pool in {(_widest(models[one].kind, held), pools[models[one]]) for one in items}:
        for row in filterfalse(state.columns[ZONE].__getitem__, layout.printed_as[kind]):
            if row >= layout.first_card and (zone in layout.dealt or pools[models[row]] == pool):
                found.add(thing(row))
    return frozenset(found - state.left_out | set(items))


def _widest(kind: Kind, held: Kind) -> Kind:
    """Of the kinds that a thing is, and a zone holds. `thing` itself is too wide to mean much."""
    return held if held.parent else kind.chain()[:2][-1]
