"""Dealing again what a seat has not seen."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from interpreter.check.ir import CODE
from interpreter.runtime import live, log, sight, wording
from interpreter.runtime.chance import Chance
from interpreter.runtime.data import Thing, swapped
from interpreter.runtime.layout import ARRIVAL, KNOWN, LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.stages import PARTING, QUEUE
from interpreter.runtime.state import Effect, State


def _swaps(state: State, eyes: int, chance: Chance) -> dict[Thing, Thing]:
    """For each hidden thing, the one that takes its place.

    Only public facts go in: the hidden places in order, and what each group of them holds.
    """
    layout, known, pool_of = (
        state.compiled.layout,
        state.columns[KNOWN],
        state.compiled.value("pool"),
    )
    groups: dict[tuple[int, int], list[Thing]] = defaultdict(list)
    for zone, holder, held in sight.hidden_zones(state, eyes):
        group = zone, 0 if layout.zones[zone].dealt else holder
        groups[group] += [item for item in held if known[item] & eyes != eyes]
    places: dict[str, list[Thing]] = defaultdict(list)
    members: dict[str, list[Thing]] = defaultdict(list)
    names: dict[Any, str] = {}
    for group, occupants in groups.items():
        pools = []
        for item in occupants:
            pool = pool_of.of(state, item)
            if pool not in names:
                names[pool] = wording.plain(state, pool)
            pools.append(names[pool] or repr(group))
            members[pools[-1]].append(item)
        pools.sort()
        mixed = chance.shuffled(pools) if pools and pools[0] != pools[-1] else pools
        for occupant, name in zip(occupants, mixed, strict=True):
            places[name].append(occupant)
    swaps: dict[Thing, Thing] = {}
    for name in sorted(members):
        swaps.update(zip(places[name], chance.shuffled(sorted(members[name])), strict=True))
    return swaps


def resampled(true: State, eyes: int, seed: int) -> State:
    state, chance = true.fork(), Chance.seeded(seed)
    swaps = _swaps(true, eyes, chance)
    state.chance, state.rolls = chance, ()
    state.log = log.Curtain(eyes), state.log
    _move_rows(true, state, swaps)
    _move_abilities(true, state, swaps)
    for frame in state.stack:
        if frame[CODE].verb is not None:
            # Hooks of hidden things were queued for who they really are.
            frame[QUEUE] = tuple(entry for entry in frame[QUEUE] if entry[1] not in swaps)
            frame[PARTING] = tuple(pair for pair in frame[PARTING] if pair[0][1] not in swaps)
        frame[:] = [swapped(value, swaps) for value in frame]
    state.question = swapped(true.question, swaps)
    state.spent = {(index, swaps.get(one, one)): turn for (index, one), turn in true.spent.items()}
    return state


def _move_rows(true: State, state: State, swaps: dict[Thing, Thing]) -> None:
    """Whatever is not as printed stays with the place, and the rest goes with the thing."""
    layout, models = true.compiled.layout, true.columns[MODEL]
    size = len(layout.models)
    for at, column in enumerate(true.columns):
        printed = true.printed[at]
        if column is printed or at in (MODEL, SEAT_BIT):
            continue
        if len(printed) == size < len(column):
            printed = printed + [printed[layout.copy(model)] for model in models[size:]]
        new = state.writable[at]
        if at in layout.naming_things:
            new[:] = [
                value if value is original else swapped(value, swaps)
                for value, original in zip(column, printed, strict=True)
            ]
        if len(printed) < size:
            continue
        moved = new.copy()
        for occupant, taker in swaps.items():
            new[taker] = (
                printed[taker] if column[occupant] == printed[occupant] else moved[occupant]
            )
    if state.columns[LINEAGE] != true.columns[LINEAGE]:
        state.by_kind = {}


def _move_abilities(true: State, state: State, swaps: dict[Thing, Thing]) -> None:
    placed, models, zones = true.compiled.placed, true.columns[MODEL], true.columns[ZONE]
    for entries in filter(None, true.live):
        for entry in entries:
            code, source = entry[:2]
            if code.ability.lasting or (
                source in swaps and code in placed[models[source], zones[source]]
            ):
                live.remove(state, entry)
    for occupant, taker in swaps.items():
        for code in placed[models[taker], zones[occupant]]:
            live.add(state, code.entry(taker, state.columns[ARRIVAL][taker]))
    state.effects = {}
    for stamp, effect in true.effects.items():
        live.begin_effect(state, stamp, Effect(*swapped(tuple(effect), swaps)))
