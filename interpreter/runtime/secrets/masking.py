"""A copy of the game that holds only what some seats may know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any

from interpreter.runtime.secrets import visibility
from interpreter.runtime.state import ability_index, history
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.data import HIDDEN, Thing, swapped, thing
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.layout import KNOWN, LINEAGE, MODEL, NO_ZONE, ZONE


def hidden_things(state: State, eyes: int) -> list[Thing]:
    found: list[Thing] = []
    for _, _, held in visibility.hidden_zones(state, eyes):
        found += untracked(state, held, eyes)
    return found


def untracked(state: State, held: Sequence[Thing], eyes: int) -> Sequence[Thing]:
    """Those that the eyes have not kept track of. In most piles, nobody has kept track of any."""
    known = state.columns[KNOWN]
    if not any(map(known.__getitem__, held)):
        return held
    return [item for item in held if known[item] & eyes != eyes]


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


def masked(true: State, eyes: int) -> State:
    """Each hidden thing is as printed and in no zone, and a blank stands wherever it was named."""
    state, layout = true.fork(), true.compiled.layout
    state.stack, state.question, state.log, state.keeps_log = [], None, None, False
    state.chance, state.rolls, state.durings = Chance(0), (), ()
    blanks = dict.fromkeys(hidden_things(true, eyes), HIDDEN)
    for at, field in layout.stored.items():
        for row, value, original in written_over(true, at):
            column = state.writable(at)
            if row in blanks:
                column[row] = original
            elif field.is_zone or visibility.field_viewers(true, at, thing(row)) & eyes == eyes:
                column[row] = swapped(value, blanks)
            else:
                column[row] = original  # a blank would tell that it had been changed
    for item in blanks:
        state.writable(ZONE)[item] = NO_ZONE
        state.writable(LINEAGE)[item] = true.columns[MODEL][item].kind.lineage
    state.by_kind = {}
    ability_index.remove_all(state, blanks)
    for entries in state.live.copy():
        for entry in entries:
            if entry[0].ability.lasting and (blanked := swapped(entry, blanks)) != entry:
                ability_index.remove(state, entry)
                ability_index.add(state, blanked)
                state.spend(1)
    history.forget_unseen(state, eyes, blanks.keys())
    return state
