"""Testing goals, and ending the game."""

from __future__ import annotations

from interpreter.program.ir import FIRST_LOCAL, POSITION, YOU
from interpreter.runtime.compiled.code import Entry
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.compiled.stages import IN_BATCH, OPEN, REASONS
from interpreter.runtime.data import GAME, NO_TEXT, NOTHING, Text, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.game_state import Ending, State
from interpreter.runtime.state.memo import EMPTY


def _met(state: State, key: int, candidates: tuple[Thing, ...]) -> dict[Thing, Text]:
    reasons: dict[Thing, Text] = {}
    for entry in state.live[key]:
        frame = entry.code.applying(state, entry, (), NOTHING)
        if frame is not None and frame[YOU] in candidates:
            try:
                reasons.setdefault(frame[YOU], entry.code.reason(state, frame))
            except Fault as fault:
                fault.sources.add(entry.source)
                raise
            if state.tracer is not None:
                state.tracer.fired(state, entry.code.ability, frame)
    return reasons


def _by_unmet_table(state: State) -> dict[int | None, list[Entry]]:
    compiled = state.compiled
    table = compiled.goals_table
    if table is not None and (kept := state.tables[table]) is not EMPTY:
        return kept  # type: ignore[return-value]
    groups: dict[int | None, list[Entry]] = {}
    for entry in state.live[compiled.goal_key]:
        groups.setdefault(entry.code.unmet_table, []).append(entry)
    if table is not None:
        state.keep(table, groups)
    return groups


def any_met(state: State) -> bool:
    """A goal that was not met is tested again only once something that it reads has changed."""
    tables = state.tables
    for table, entries in _by_unmet_table(state).items():
        if table is None or not tables[table]:
            for entry in entries:
                if entry.code.applying(state, entry, (), NOTHING):
                    return True
            if table is not None:
                state.keep(table, True)
    return False


def check(state: State, candidates: tuple[Thing, ...]) -> bool:
    """Gives whether it has put a `win` on the stack."""
    compiled = state.compiled
    if state.ending is not None or not any_met(state):
        return False
    if not (reasons := _met(state, compiled.goal_key, candidates)):
        return False
    enders, winners = tuple(sorted(reasons)), state.writable(compiled.layout.winners)
    while True:
        winners[GAME] = victors = tuple(sorted(reasons))
        others = tuple(player for player in state.players if player not in reasons)
        if not (sharing := _met(state, compiled.shared_goal_key, others)):
            break
        reasons |= sharing
        winners = state.writable(compiled.layout.winners)
    state.writable(compiled.layout.winners)[GAME] = ()
    event = compiled.builtin("win").blank.copy()
    event[POSITION], event[YOU], event[REASONS] = OPEN, enders[0], tuple(reasons.items())
    event[FIRST_LOCAL : FIRST_LOCAL + 3] = victors, enders, reasons[enders[0]]
    state.stack.append(event)
    return True


def end_game(
    state: State, victors: tuple[Thing, ...], enders: tuple[Thing, ...], reason: Text
) -> bool:
    """Only the `win` event is left to finish, so its `after` hooks still run."""
    winners = tuple(sorted({player for player in victors if state.columns[SEAT_BIT][player]}))
    own = dict(state.stack[-1][REASONS])
    reasons = [(player, own.get(player, reason)) for player in winners]
    state.writable(state.compiled.layout.winners)[GAME] = winners
    state.ending = Ending(tuple(pair for pair in reasons if pair[1] != NO_TEXT))
    state.stack[-1][IN_BATCH] = 0
    del state.stack[:-1]
    ability_index.end_effects(state, [stamp for _, stamp in state.durings])
    state.durings = ()
    return True
