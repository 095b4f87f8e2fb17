"""Final scores, places and ties."""

from __future__ import annotations

from typing import NamedTuple

from interpreter.runtime.data import GAME
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import wording
from interpreter.runtime.vm import fault_reports


class Standings(NamedTuple):
    """By seat. Both lists are empty until a game has finished, and `scores` if it keeps none."""

    scores: list[int]
    places: list[int]
    is_tie: bool


def standings_of(state: State) -> Standings:
    """Winners come first, whatever they scored. Equals share a place, as in 1, 1, 3."""
    compiled, players = state.compiled, state.players
    if state.question is not None or (state.ending and state.ending.at_turn_cap):
        return Standings([], [], False)
    program, winners = compiled.program, state.columns[compiled.layout.winners][GAME]
    is_scored = program.score is not None
    state = state.fork()
    with fault_reports.Reading(state):
        scores = [compiled.value("final_score").of(state, one) for one in players if is_scored]
        ranks = [
            (True, 0) if one in winners else (False, compiled.value("final_rank").of(state, one))
            for one in players
        ]
        # Without scores, several winners have each met a goal, and have not tied.
        sides = {
            wording.plain(state, compiled.value("team").of(state, one)) or one
            for one in winners
            if is_scored
        }
    places = [1 + sum(other > own for other in ranks) for own in ranks]
    return Standings(scores, places, len(sides) > 1)
