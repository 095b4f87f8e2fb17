"""Who keeps track of a thing as it moves, is shown or is picked. docs/events.md has the rules."""

from __future__ import annotations

from interpreter.runtime.compiled.layout import EVERYONE, KNOWN, MODEL, NO_ZONE, ZONE
from interpreter.runtime.data import Thing
from interpreter.runtime.state import box, visibility
from interpreter.runtime.state.deduction import CREATED, IN_THE_BOX, IN_THE_OPEN, Place, record
from interpreter.runtime.state.game_state import Pick, Question, State

_Zone = tuple[int, Thing]


def _in_set_up(state: State) -> bool:
    return state.is_foreseen is not None and not state.turn_number


def enter(state: State, items: tuple[Thing, ...], target: _Zone) -> None:
    """Things are about to go from the table into a secret zone."""
    known = state.writable(KNOWN)
    for item in items:
        known[item] = EVERYONE
    record(state, items, IN_THE_OPEN, target, EVERYONE, False, (), _in_set_up(state))


def leave(state: State, item: Thing, source: _Zone, target: _Zone) -> None:
    """A thing is about to leave a secret zone."""
    layout, columns = state.compiled.layout, state.columns
    is_face_down, is_to_secret = source[0] in layout.seen_by_nobody, target[0] in layout.secret
    pickers = 0 if is_face_down else visibility.field_viewers(state, *source)
    watching = visibility.field_viewers(state, *target) if is_to_secret else EVERYONE
    held, pick = columns[source[0]][source[1]], state.pick
    if pickers:
        if observers := watching & ~pickers & ~columns[KNOWN][item]:
            _let_copies_stand_in(state, item, held, observers)
        if is_to_secret:
            _hide_pick(state, item, held, pickers | (watching if source != target else 0))
        state.writable(KNOWN)[item] |= pickers
    elif is_to_secret and pick and item in pick.options and pick.turn == state.turn_number:
        _hide_pick(state, item, pick.options, pick.chooser | watching)
    viewers, empties = watching | columns[KNOWN][item], len(held) == 1 and source != target
    place, joins = (target, columns[target[0]][target[1]]) if is_to_secret else (IN_THE_OPEN, ())
    record(state, (item,), source, place, viewers, empties, joins, _in_set_up(state))


def _hide_pick(state: State, item: Thing, options: tuple[Thing, ...], aware: int) -> None:
    """Even those who knew every option cannot tell which was picked, unless all are alike."""
    known, models, sure = state.writable(KNOWN), state.columns[MODEL], EVERYONE
    state.fuel -= len(options) >> 3
    for other in options:
        sure &= known[other] if models[other] is models[item] else 0
    for other in options:
        known[other] &= sure | aware


def _let_copies_stand_in(
    state: State, item: Thing, held: tuple[Thing, ...], observers: int
) -> None:
    """Those who knew of a copy in the zone, and see this one leave, take it for that copy."""
    known, models = state.writable(KNOWN), state.columns[MODEL]
    state.fuel -= len(held) >> 3
    for other in held:
        if (misled := known[other] & observers) and models[other] is models[item]:
            known[other] &= ~misled
            observers &= ~misled


def note_pick(state: State, question: Question, item: Thing) -> None:
    """A player may pick from a zone that nobody sees into, if they have been shown its things."""
    chooser, zones = visibility.mask_of(state, question.chooser), state.columns[ZONE]
    if not state.columns[KNOWN][item] & chooser:
        return
    offered = (one[-1] if type(one) is tuple else one for one in question.options)
    options = {one for one in offered if type(one) is Thing and zones[one] == zones[item]}
    # Of two copies only one is offered.
    models, holders = state.columns[MODEL], state.columns[state.compiled.layout.holder]
    named = set(map(models.__getitem__, options))
    held = state.columns[zones[item]][holders[item]]
    options.update(
        one for one in held if models[one] in named and state.columns[KNOWN][one] & chooser
    )
    earlier = state.pick
    if earlier and (earlier.turn, earlier.chooser) == (state.turn_number, chooser):
        options.update(earlier.options)
    state.pick = Pick(state.turn_number, chooser, tuple(sorted(options)))


def unbox(state: State, items: tuple[Thing, ...], target: _Zone) -> None:
    """Things are about to get their first zone."""
    layout, in_set_up = state.compiled.layout, _in_set_up(state)
    place: Place = IN_THE_OPEN
    viewers, joins = EVERYONE, state.columns[target[0]][target[1]]
    if target[0] in layout.secret:
        place, known = target, state.writable(KNOWN)
        for item in items:
            known[item] = 0
        if not (in_set_up and state.is_foreseen and state.is_foreseen(state, items, target)):
            viewers = visibility.field_viewers(state, *target)
    everyone = visibility.mask_for(state, None)
    source = IN_THE_OPEN if state.boxed.isdisjoint(items) else IN_THE_BOX
    if viewers & everyone == everyone:
        viewers = EVERYONE
    elif items[0] >= len(layout.models):
        source = CREATED, state.turn_number
    else:
        source = IN_THE_BOX
        _close_box(state, box.alike(state, items, target[0]), in_set_up)
    if source == IN_THE_BOX:
        state.boxed = state.boxed.difference(items)
    if source != IN_THE_OPEN or place != IN_THE_OPEN:
        empties = source == IN_THE_BOX and not state.boxed
        record(state, items, source, place, viewers, empties, joins, in_set_up)


def _close_box(state: State, items: frozenset[Thing], in_set_up: bool) -> None:
    """Whoever could see which things are left would know which were taken."""
    known = state.writable(KNOWN)
    for item in items:
        known[item] = 0
    if new := tuple(items - state.boxed):
        state.boxed |= items
        record(state, new, IN_THE_OPEN, IN_THE_BOX, EVERYONE, False, (), in_set_up)


def show(state: State, item: Thing, audience: tuple[Thing, ...]) -> None:
    layout, viewers = state.compiled.layout, visibility.mask_of_all(state, audience)
    is_public = viewers == visibility.mask_for(state, None)
    state.writable(KNOWN)[item] |= EVERYONE if is_public else viewers
    place = state.columns[ZONE][item], state.columns[layout.holder][item]
    if place[0] in layout.secret or (place[0] == NO_ZONE and item in state.boxed):
        record(state, (item,), place, place, viewers, False, (), _in_set_up(state))
