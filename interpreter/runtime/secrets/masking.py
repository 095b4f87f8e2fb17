"""A copy of the game that holds only what some seats may know."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count
from operator import is_not
from typing import Any

from interpreter.runtime.compiled.layout import LINEAGE, MODEL, NO_ZONE, ZONE
from interpreter.runtime.data import HIDDEN, swapped, thing
from interpreter.runtime.state import ability_index, history, visibility
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.changes import changes
from interpreter.runtime.state.game_state import State


def written_over(state: State, at: int) -> Iterator[tuple[int, Any, Any]]:
    """Each row of a column that no longer holds what was printed, with both values."""
    column, printed = state.columns[at], state.printed[at]
    if column is printed:
        return
    for row in compress(count(), map(is_not, column, printed)):
        yield row, column[row], printed[row]
    copies, models = state.compiled.layout.copies, state.columns[MODEL]
    for row in range(len(printed), len(column)):
        original = printed[copies[models[row]][0]]
        if column[row] is not original:
            yield row, column[row], original


def masked(true: State, observers: int) -> State:
    """Each hidden thing is as printed and in no zone, and a blank stands wherever it was named."""
    state, layout = true.fork(), true.compiled.layout
    state.stack, state.question, state.log, state.keeps_log = [], None, None, False
    state.chance, state.rolls, state.durings, state.clues = Chance(0), (), (), None
    blanks = dict.fromkeys(visibility.hidden_things(true, observers), HIDDEN)
    state.blanked, state.viewers, state.tracks = {HIDDEN, *blanks}, observers, True
    for at, rows, printed in changes(true, layout.stored):
        field, column = layout.stored[at], state.writable(at)
        for row in rows:
            value, original = column[row], printed[row]
            if row in blanks:
                column[row] = original
            elif (
                field.is_zone
                or visibility.field_viewers(true, at, thing(row)) & observers == observers
            ):
                column[row] = swapped(value, blanks)
            else:
                column[row] = original  # a blank would tell that it had been changed
    zones, lineages = state.writable(ZONE), state.writable(LINEAGE)
    for item in blanks:
        zones[item], lineages[item] = NO_ZONE, true.columns[MODEL][item].kind.lineage
    state.by_kind, state.boxed, state.pick = {}, frozenset(), None
    state.trail, state.deduced = None, {}
    ability_index.remove_all(state, blanks)
    for entries in state.live.copy():
        for entry in entries:
            if entry.code.ability.lasting and (blanked := swapped(entry, blanks)) != entry:
                ability_index.remove(state, entry)
                ability_index.add(state, blanked)
                state.spend(1)
    history.forget_unseen(state, observers, blanks.keys())
    return state
