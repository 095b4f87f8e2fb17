"""Dealing again what a seat has not seen. Searching bots do this thousands of times a game."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from itertools import chain, compress, count
from operator import is_not, itemgetter
from typing import TYPE_CHECKING, Any
from zlib import crc32

from interpreter.check.ir import CODE
from interpreter.check.model import Definition, Field
from interpreter.check.types import Kind, item_of
from interpreter.runtime import history, live, log, sight, wording
from interpreter.runtime.chance import Chance
from interpreter.runtime.data import Thing, swapped, thing
from interpreter.runtime.layout import ARRIVAL, KNOWN, LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.stages import PARTING, QUEUE
from interpreter.runtime.state import Effect, State

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

# For each hidden thing, the one that takes its place.
Swaps = dict[Thing, Thing]


def resampled(true: State, eyes: int, seed: int) -> State:
    """The result depends on the seed and on what the eyes know, not on how the secrets lie."""
    state, swaps = true.fork(), _swaps(true, eyes, seed)
    state.chance, state.rolls = Chance.seeded(seed), ()
    state.log = log.Curtain(eyes), state.log
    history.forget_unseen(state, eyes, swaps.keys())
    _move_rows(true, state, swaps, eyes)
    _move_abilities(true, state, swaps)
    for frame in state.stack:
        if frame[CODE].verb is not None and (frame[QUEUE] or frame[PARTING]):
            # Hooks of hidden things were queued for who they really are.
            frame[QUEUE] = tuple(entry for entry in frame[QUEUE] if entry[1] not in swaps)
            frame[PARTING] = tuple(pair for pair in frame[PARTING] if pair[0][1] not in swaps)
        frame[:] = [swapped(value, swaps) for value in frame]
    state.question = swapped(true.question, swaps)
    state.spent = {(index, swaps.get(one, one)): turn for (index, one), turn in true.spent.items()}
    state.forget_all()
    return state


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


def _swaps(state: State, eyes: int, seed: int) -> Swaps:
    """Only public facts go in: the hidden places in order, and what each group of them holds."""
    zones, known = state.compiled.layout.zones, state.columns[KNOWN]
    groups: dict[tuple[int, int], list[Thing]] = defaultdict(list)
    for zone, holder, held in sight.hidden_zones(state, eyes):
        group = zone, 0 if zones[zone].dealt else holder
        groups[group] += [item for item in held if known[item] & eyes != eyes]
    places: dict[str, list[Thing]] = defaultdict(list)
    members: dict[str, list[Thing]] = defaultdict(list)
    for group, occupants in groups.items():
        pools, own = _pools(state, occupants), repr(group)
        if len(set(pools)) == 1:
            members[pools[0] or own] += occupants
            places[pools[0] or own] += occupants
            continue
        mixed = _chance_for(seed, f"pools of {own}").shuffled(sorted(pools))
        for occupant, was, now in zip(occupants, pools, mixed, strict=True):
            members[was or own].append(occupant)
            places[now or own].append(occupant)
    swaps: Swaps = {}
    for name in sorted(members):
        takers = _chance_for(seed, name).shuffled(sorted(members[name]))
        swaps.update(zip(places[name], takers, strict=True))
    return swaps


def _move_rows(true: State, state: State, swaps: Swaps, eyes: int) -> None:
    """Whatever is not as printed stays with the place, and the rest goes with the thing."""
    layout, models = true.compiled.layout, true.columns[MODEL]
    size = len(layout.models)
    originals = itemgetter(0, 0, *map(layout.copy, models[size:]))
    of_hidden = itemgetter(0, 0, *swaps)
    for at in compress(count(), map(is_not, true.columns, true.printed)):
        if at in (MODEL, SEAT_BIT):
            continue
        column, printed, field = true.columns[at], true.printed[at], layout.fields.get(at)
        has_every_row = len(printed) == size
        if has_every_row and size < len(column):
            printed = [*printed, *originals(printed)[2:]]
        if field and not field.is_zone and field.is_secret:
            for row in compress(count(), map(is_not, column, printed)):
                if sight.field_viewers(true, at, thing(row)) & eyes != eyes:
                    state.writable[at][row] = printed[row]
        if field and at in layout.naming_things:
            _rename(state, at, field, printed, swaps)
        column = state.columns[at]
        if has_every_row and of_hidden(column) != of_hidden(printed):
            column, new = column.copy(), state.writable[at]
            for occupant, taker in swaps.items():
                value = column[occupant]
                new[taker] = printed[taker] if value == printed[occupant] else value
    if state.columns[LINEAGE] != true.columns[LINEAGE]:
        state.by_kind = {}


def _rename(state: State, at: int, field: Field, printed: list[Any], swaps: Swaps) -> None:
    """Where play has left the name of a hidden thing in a column, put that of its taker."""
    column = state.columns[at]
    if isinstance(item_of(field.type), Kind):
        is_single = isinstance(field.type, Kind)
        if swaps.keys().isdisjoint(column if is_single else chain.from_iterable(column)):
            return
    new = state.writable[at]
    for row in compress(count(), map(is_not, column, printed)):
        value = column[row]
        new[row] = tuple(map(swaps.get, value, value)) if field.is_zone else swapped(value, swaps)


def _move_abilities(true: State, state: State, swaps: Swaps) -> None:
    placed, models, zones = true.compiled.placed, true.columns[MODEL], true.columns[ZONE]
    for entry in chain.from_iterable(true.live):
        code, source = entry[0], entry[1]
        if code.ability.lasting or (
            source in swaps and code in placed[models[source], zones[source]]
        ):
            live.remove(state, entry)
    arrivals = state.columns[ARRIVAL]
    for occupant, taker in swaps.items():
        for code in placed[models[taker], zones[occupant]]:
            live.add(state, code.entry(taker, arrivals[taker]))
    state.effects = {}
    for stamp, effect in true.effects.items():
        live.begin_effect(state, stamp, Effect(*swapped(tuple(effect), swaps)))
