"""Who sees what. A set of seats is a mask, with one bit for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from interpreter.runtime.compiled.layout import EVERYONE, KNOWN, LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.data import HIDDEN, NOTHING, Thing
from interpreter.runtime.state.game_state import State


def mask_of(state: State, player: Thing) -> int:
    observers: int = state.columns[SEAT_BIT][player]
    return observers


def mask_of_all(state: State, players: Iterable[Thing]) -> int:
    observers, bits = 0, state.columns[SEAT_BIT]
    for player in players:
        observers |= bits[player]
    return observers


def mask_for(state: State, seat: int | None) -> int:
    """An onlooker, who has no seat, sees only what every player does."""
    return mask_of_all(state, state.players) if seat is None else 1 << seat


def field_viewers(state: State, column: int, holder: Thing) -> int:
    """Who sees a thing's field, or what is in its zone."""
    field = state.compiled.layout.fields[column]
    if field.seen_by is None:
        return 0 if field.face_down else EVERYONE
    value = state.compiled.values[field]
    return mask_of_all(state, value.code[field.seen_by](state, holder, NOTHING))


def viewers_of(state: State, subject: Thing) -> int:
    columns, layout = state.columns, state.compiled.layout
    zone = columns[ZONE][subject]
    if zone not in layout.secret:
        if subject in state.boxed:
            return int(columns[KNOWN][subject])
        return 0 if subject is HIDDEN else EVERYONE
    known: int = columns[KNOWN][subject]
    return known | field_viewers(state, zone, columns[layout.holder][subject])


def is_seen(state: State, subject: Thing, observers: int) -> bool:
    return viewers_of(state, subject) & observers == observers


def hidden_zones(state: State, observers: int) -> list[tuple[int, Thing, tuple[Thing, ...]]]:
    """Each zone that these observers cannot see into: its column, its holder and what it holds."""
    layout, found = state.compiled.layout, []
    for column in sorted(layout.secret):
        if state.columns[column] is state.printed[column]:
            continue
        for held in filter(None, state.columns[column]):
            holder = state.columns[layout.holder][held[0]]
            if field_viewers(state, column, holder) & observers != observers:
                found.append((column, holder, held))
    return found


def distinct(state: State, items: tuple[Any, ...], chooser: Thing) -> Iterable[Any]:
    """The items worth offering: once each, and one of the copies in a hand or a stacked zone."""
    if len(items) < 2:
        return items
    if type(items[0]) is not Thing:
        return dict.fromkeys(items)
    columns, layout = state.columns, state.compiled.layout
    of_items = itemgetter(*items)
    if len({*of_items(columns[MODEL])}) == len(items):
        return items
    if layout.stacked and not layout.stacked.isdisjoint(of_items(columns[ZONE])):
        items = _tops_of_stacks(state, items, mask_of(state, chooser))
    if layout.secret.isdisjoint(map(columns[ZONE].__getitem__, items)):
        return dict.fromkeys(items)
    zones, models, holders = columns[ZONE], columns[MODEL], columns[layout.holder]
    found: dict[object, Thing] = {}
    for item in items:
        zone = zones[item]
        if zone not in layout.secret or zone in layout.in_play:
            found[item] = item
            continue
        twin = found.setdefault((models[item], zone, holders[item]), item)
        if twin is not item:
            observers = mask_of(state, chooser)
            if not (is_seen(state, item, observers) and is_seen(state, twin, observers)):
                found[item] = item
    return found.values()


def _tops_of_stacks(state: State, items: tuple[Thing, ...], observers: int) -> tuple[Thing, ...]:
    """A copy that has been changed, or that holds something, is no longer like the others."""
    columns, compiled, layout = state.columns, state.compiled, state.compiled.layout
    found: dict[object, Thing] = {}
    for item in items:
        key: object = item
        if columns[ZONE][item] in layout.stacked and is_seen(state, item, observers):
            model, kinds = columns[MODEL][item], columns[LINEAGE][item]
            own = (*compiled.assignable[model.kind], *layout.own_zones[model, kinds])
            # Copies whose secrets may differ stay apart, whether or not they do.
            if not any(layout.fields[at].is_secret for at in own):
                key = (model, kinds, *[columns[at][item] for at in (ZONE, layout.holder, *own)])
        found.setdefault(key, item)
    return tuple(found.values())


def hidden_things(state: State, observers: int) -> list[Thing]:
    found: list[Thing] = []
    for _, _, held in hidden_zones(state, observers):
        found += untracked(state, held, observers)
    if state.boxed:
        found += untracked(state, sorted(state.boxed), observers)
    return found


def untracked(state: State, held: Sequence[Thing], observers: int) -> Sequence[Thing]:
    """Those that the observers have not kept track of. In most piles, that is all."""
    known = state.columns[KNOWN]
    if not any(map(known.__getitem__, held)):
        return held
    return [item for item in held if known[item] & observers != observers]
