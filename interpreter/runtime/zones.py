"""Moving things, and all that follows them: owners, abilities at work, and who keeps track."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.runtime import hooks, live, sight
from interpreter.runtime.data import Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.layout import (
    ARRIVAL,
    EVERYONE,
    KNOWN,
    LINEAGE,
    MODEL,
    NO_ZONE,
    SEAT_BIT,
    ZONE,
)
from interpreter.runtime.stages import AFTER
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.abilities import AbilityCode


def move(state: State, item: Thing, zone: int, holder: Thing, on_top: bool = False) -> None:
    columns, writable, layout = state.columns, state.writable, state.compiled.layout
    old_zone, old_holder = columns[ZONE][item], columns[layout.holder][item]
    outer = holder
    while outer:
        if outer is item:
            raise Fault("held-by-itself", "a thing was put into a zone that it holds itself")
        outer = columns[layout.holder][outer]
        state.fuel -= 1
    model, placed = columns[MODEL][item], state.compiled.placed
    was, now = placed[model, old_zone], placed[model, zone]
    stays_in_play = old_zone in layout.in_play and zone in layout.in_play
    if was and zone != old_zone:
        _stop_working(state, item, [code for code in was if not (stays_in_play and code in now)])
    if old_zone in layout.secret or zone in layout.secret:
        _pass_on_knowledge(state, item, (old_zone, old_holder), (zone, holder))
    if old_zone != NO_ZONE:
        held = columns[old_zone][old_holder]
        at = held.index(item)
        state.fuel -= (at >> 7) + (len(held) >> 10)
        writable[old_zone][old_holder] = held[:at] + held[at + 1 :]
    held = columns[zone][holder]
    state.spend(len(held) >> 10)
    writable[zone][holder] = (item, *held) if on_top else (*held, item)
    writable[ZONE][item] = zone
    if holder is not old_holder:
        writable[layout.holder][item] = holder
        _set_owner(state, item, columns[layout.owner][holder])
    if zone != old_zone and not stays_in_play:
        writable[ARRIVAL][item] = state.tick()
    for code in now if zone != old_zone else ():
        if not (stays_in_play and code in was):
            live.add(state, code.entry(item, state.columns[ARRIVAL][item]))


def _stop_working(state: State, item: Thing, codes: list[AbilityCode]) -> None:
    entries = [code.entry(item, state.columns[ARRIVAL][item]) for code in codes]
    for entry in entries:
        if entry[0].stage == AFTER and not state.muted:
            hooks.part_with(state, entry)
    for entry in entries:
        live.remove(state, entry)


def _set_owner(state: State, item: Thing, owner: Thing) -> None:
    columns, layout = state.columns, state.compiled.layout
    pending = [item]
    while pending:
        item = pending.pop()
        if columns[layout.owner][item] is owner or columns[SEAT_BIT][item]:
            continue
        state.fuel -= 1
        state.writable[layout.owner][item] = owner
        for source in state.compiled.sources_on[columns[MODEL][item]]:
            state.writable.forget(source)
        for zone in layout.own_zones[columns[MODEL][item], columns[LINEAGE][item]]:
            pending += columns[zone][item]


def _pass_on_knowledge(
    state: State, item: Thing, source: tuple[int, Thing], target: tuple[int, Thing]
) -> None:
    known, secret = state.writable[KNOWN], state.compiled.layout.secret
    if source[0] not in secret:
        known[item] = 0 if source[0] == NO_ZONE else EVERYONE
        return
    pickers = sight.field_viewers(state, *source)
    if pickers:
        _let_copies_stand_in(state, item, source, sight.field_viewers(state, *target) & ~pickers)
    if pickers and target[0] in secret:
        held = state.columns[source[0]][source[1]]
        state.fuel -= len(held) >> 3
        know_all = EVERYONE
        for other in held:
            know_all &= known[other]
        watching = sight.field_viewers(state, *target) if source != target else 0
        for other in held:
            known[other] &= know_all | watching | pickers
    known[item] |= pickers


def _let_copies_stand_in(state: State, item: Thing, source: tuple[int, Thing], eyes: int) -> None:
    """Those who knew of a copy in the zone, and see this one leave, take it for that copy."""
    known, models = state.writable[KNOWN], state.columns[MODEL]
    eyes &= ~known[item]
    held = state.columns[source[0]][source[1]]
    state.fuel -= len(held) >> 3
    for other in held:
        if (misled := known[other] & eyes) and models[other] is models[item]:
            known[other] &= ~misled
            eyes &= ~misled


def shuffle(state: State, zone: int, holder: Thing) -> None:
    held = state.columns[zone][holder]
    state.spend(len(held))
    # Sorted first, so that the result tells nothing of the order before.
    state.writable[zone][holder] = state.chance.shuffled(sorted(held))
    known = state.writable[KNOWN]
    for item in held:
        known[item] = 0
