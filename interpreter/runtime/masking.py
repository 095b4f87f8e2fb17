"""A copy of the game that holds only what some seats may know."""

from __future__ import annotations

from interpreter.runtime import live, sight
from interpreter.runtime.chance import Chance
from interpreter.runtime.data import HIDDEN, Thing, empty, swapped, thing
from interpreter.runtime.layout import KNOWN, LINEAGE, MODEL, NO_ZONE, ZONE
from interpreter.runtime.state import State


def hidden_things(state: State, eyes: int) -> list[Thing]:
    known = state.columns[KNOWN]
    zones = sight.hidden_zones(state, eyes)
    return [item for _, _, held in zones for item in held if known[item] & eyes != eyes]


def masked(true: State, eyes: int) -> State:
    """Each hidden thing is as printed and in no zone, and a blank stands wherever it was named."""
    state, layout = true.fork(), true.compiled.layout
    state.stack, state.question, state.log, state.keeps_log = [], None, None, False
    state.chance, state.rolls, state.durings = Chance(0), (), ()
    blanks = dict.fromkeys(hidden_things(true, eyes), HIDDEN)
    for at, field in layout.stored.items():
        if state.columns[at] is state.printed[at]:
            continue
        column, printed = state.writable[at], state.printed[at]
        for row, value in enumerate(column):
            original = printed[row if row < len(printed) else layout.copy(true.columns[MODEL][row])]
            if value is original:
                continue
            if row in blanks:
                column[row] = original
            elif field.is_zone or sight.field_viewers(true, at, thing(row)) & eyes == eyes:
                column[row] = swapped(value, blanks)
            else:
                column[row] = empty(field.type)
    for item in blanks:
        state.writable[ZONE][item] = NO_ZONE
        state.writable[LINEAGE][item] = true.columns[MODEL][item].kind.lineage
    state.by_kind = {}
    for entries in true.live:
        for entry in entries:
            if entry[1] in blanks:
                live.remove(state, entry)
    return state
