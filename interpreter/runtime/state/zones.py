"""Moving things, and all that follows them: owners, abilities at work, and who keeps track."""

from __future__ import annotations

from functools import partial
from typing import Final

from interpreter.program.model import Definition
from interpreter.runtime.compiled.code import AbilityCode
from interpreter.runtime.compiled.layout import (
    ARRIVAL,
    KNOWN,
    LINEAGE,
    MODEL,
    NO_ZONE,
    SEAT_BIT,
    ZONE,
)
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import AFTER
from interpreter.runtime.data import Function, Lazy, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import ability_index, tracking
from interpreter.runtime.state.game_state import State

_MANY: Final = 4
_FAR: Final = 127  # down a zone: finding a thing there takes steps of its own
_LONG: Final = 1023  # and so does changing a zone, in a game of this many things


def move(state: State, item: Thing, place: tuple[int, Thing], end: str = "bottom") -> None:
    zone, holder = place
    by_old_zone, columns = state.compiled.movers[zone, end == "top"], state.columns
    by_old_zone[columns[ZONE][item]][columns[MODEL][item]](state, item, holder)


def movers(
    compiled: Compiled, end: tuple[int, bool]
) -> Lazy[int, Lazy[Definition | None, Function]]:
    """To the bottom or top of a zone, by the zone that a thing is in and its model."""
    zone, is_on_top = end
    return Lazy(lambda old_zone: Lazy(partial(_mover, compiled, old_zone, zone, is_on_top)))


def _mover(
    compiled: Compiled, old_zone: int, zone: int, is_on_top: bool, model: Definition | None
) -> Function:
    """Games spend more time in a mover than anywhere else, so `writable` is written out."""
    if model is None:
        return lambda state, item, holder: None
    layout = compiled.layout
    holder_at, owner_at = layout.holder, layout.owner
    was, now = compiled.placed[model, old_zone], compiled.placed[model, zone]
    stays = zone == old_zone or (old_zone in layout.in_play and zone in layout.in_play)
    stopping = tuple(code for code in was if not (stays and code in now))
    if old_zone in layout.in_play and not stays:
        stopping += tuple(compiled.abilities[one] for one in compiled.hooks_for_last_holder(model))
    starting = tuple(code for code in now if not (stays and code in was))
    is_from_secret, is_to_secret = old_zone in layout.secret, zone in layout.secret
    may_count_as = compiled.recast_as - {compiled.program.builtin_kind("game")}
    own_zones = layout.own_zones[model, may_count_as]
    # Its own abilities may have to follow its owner, and so must all that it holds.
    is_tied = bool(model is compiled.program.player or compiled.sources_on[model])
    changed = frozenset({ZONE, zone, old_zone or zone})
    in_place, between_holders, between_owners = (
        compiled.memo.dependents_of(changed.union(more))
        for more in ((), (holder_at,), (holder_at, owner_at))
    )

    def mover(state: State, item: Thing, holder: Thing) -> None:
        columns, own = state.columns, state.own
        old_holder, has_followers = columns[holder_at][item], is_tied
        if own_zones:
            for at in own_zones:
                if holder is item or columns[at][item]:
                    _refuse_if_inside(state, holder, item)
                    has_followers = True
                    break
        if stopping:
            _stop_working(state, item, stopping)
        if is_from_secret:
            tracking.leave(state, item, (old_zone, old_holder), (zone, holder))
        elif is_to_secret:
            (tracking.enter if old_zone else tracking.unbox)(state, (item,), (zone, holder))
        elif not old_zone and item in state.boxed:
            tracking.unbox(state, (item,), (zone, holder))
        if old_zone:
            column = own[old_zone] or state.unshare(old_zone)
            held = column[old_holder]
            column[old_holder] = held[1:] if held[0] is item else _less(state, held, item)
        column = own[zone] or state.unshare(zone)
        other = column[holder]
        column[holder] = (item,) + other if is_on_top else other + (item,)  # noqa: RUF005 (faster)
        zones = own[ZONE] or state.unshare(ZONE)
        zones[item], dependents = zone, in_place
        if holder is not old_holder:
            (own[holder_at] or state.unshare(holder_at))[item] = holder
            owners, dependents = columns[owner_at], between_holders
            if owners[holder] is not owners[item]:
                if has_followers:
                    _set_owner(state, [item], owners[holder])
                else:
                    (own[owner_at] or state.unshare(owner_at))[item] = owners[holder]
                    dependents = between_owners
        if stale := dependents[0] & state.filled:
            state.drop(stale)
        if not stays:
            state.clock = (own[ARRIVAL] or state.unshare(ARRIVAL))[item] = state.clock + 1
        if starting:
            for code in starting:
                ability_index.add(state, code.entry(item, columns[ARRIVAL][item]))
        if len(zones) > _LONG:
            state.spend((len(other) + (len(held) if old_zone else 0)) >> 9)

    return mover


def _less(state: State, held: tuple[Thing, ...], item: Thing) -> tuple[Thing, ...]:
    at = held.index(item)
    if at > _FAR:
        state.fuel -= at >> 7
    return held[:at] + held[at + 1 :]


def _refuse_if_inside(state: State, outer: Thing, item: Thing) -> None:
    holders = state.columns[state.compiled.layout.holder]
    while outer:
        if outer is item:
            raise Fault("held-by-itself", "a thing was put into a zone that it holds itself")
        outer = holders[outer]
        state.fuel -= 1


def move_all(state: State, items: tuple[Thing, ...], place: tuple[int, Thing]) -> None:
    """As `move` for each. Whole piles, and things fresh from the box, go together."""
    zone, holder = place
    if len(items) < _MANY or not _can_go_together(state, items, zone, holder):
        by_old_zone, columns = state.compiled.movers[zone, False], state.columns
        for item in items:
            by_old_zone[columns[ZONE][item]][columns[MODEL][item]](state, item, holder)
        return
    layout = state.compiled.layout
    old_zone = state.columns[ZONE][items[0]]
    if old_zone == NO_ZONE:
        tracking.unbox(state, items, place)
    elif zone in layout.secret:
        tracking.enter(state, items, place)
    zones, holders, arrivals = (
        state.writable(ZONE),
        state.writable(layout.holder),
        state.writable(ARRIVAL),
    )
    if old_zone != NO_ZONE:
        state.writable(old_zone)[holders[items[0]]] = ()
    state.writable(zone)[holder] += items
    state.spend(len(state.columns[zone][holder]) >> 10)
    for stamp, item in enumerate(items, state.clock + 1):
        zones[item], holders[item], arrivals[item] = zone, holder, stamp
    state.clock += len(items)
    owners = state.columns[layout.owner]
    if set(map(owners.__getitem__, items)) != {owners[holder]}:
        _set_owner(state, list(items), owners[holder])


def _can_go_together(state: State, items: tuple[Thing, ...], zone: int, holder: Thing) -> bool:
    compiled, zones = state.compiled, state.columns[ZONE]
    old_zone, holders = zones[items[0]], state.columns[compiled.layout.holder]
    if old_zone == zone or old_zone in compiled.layout.secret:
        return False
    if old_zone in compiled.working_zones or zone in compiled.working_zones:
        return False
    distinct, outer = set(items), holder
    while outer:
        if outer in distinct:
            return False
        outer = holders[outer]
        state.fuel -= 1
    if old_zone != NO_ZONE:
        return bool(state.columns[old_zone][holders[items[0]]] == items)
    return len(distinct) == len(items) and not any(map(zones.__getitem__, items))


def _stop_working(state: State, item: Thing, codes: tuple[AbilityCode, ...]) -> None:
    entries = [code.entry(item, state.columns[ARRIVAL][item]) for code in codes]
    for entry in entries:
        if entry.code.stage == AFTER and not state.muted:
            ability_index.note_departure(state, entry)
    for entry in entries:
        if entry.code.is_indexed:
            ability_index.remove(state, entry)


def _set_owner(state: State, pending: list[Thing], owner: Thing) -> None:
    columns, compiled = state.columns, state.compiled
    owners = state.writable(compiled.layout.owner)
    for item in pending:  # it grows as it is read
        if owners[item] is not owner and not columns[SEAT_BIT][item]:
            state.fuel -= 1
            owners[item], model = owner, columns[MODEL][item]
            for source in compiled.sources_on[model]:
                state.invalidate(source)
            for zone in compiled.layout.own_zones[model, columns[LINEAGE][item]]:
                pending += columns[zone][item]


def shuffle(state: State, zone: int, holder: Thing) -> None:
    held = state.columns[zone][holder]
    state.spend(len(held))
    state.writable(zone)[holder] = state.chance.by_lot(held, state.compiled.layout.lots)
    known = state.writable(KNOWN)
    for item in held:
        known[item] = 0
