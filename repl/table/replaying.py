"""A saved game as a reel that can be wound either way."""

from __future__ import annotations

from bisect import bisect_right

from interpreter import Game
from interpreter.referee.seating import Seating
from interpreter.referee.table import Referee
from interpreter.runtime import timeline


class Reel(Referee):
    """A referee whose game only moves along the answers that were saved."""

    def __init__(self, game: Game, seating: Seating, mishap: str = "") -> None:
        super().__init__(game, seating)
        self.mishap = mishap
        self.last_turn = game.turn
        self.keeps_secrets = game.decision is not None and bool(seating.humans)
        self._whole, self._moments = game, game.moment.path()
        state = self._moments[0].rebuild()
        self._turns = [state.turn_number]
        for moment in self._moments[1:]:
            timeline.apply(state, moment.answer)
            self._turns.append(state.turn_number)
        self.wind_to(0)

    @property
    def at(self) -> int:
        """How many answers have been given."""
        return self.game.moment.count

    @property
    def length(self) -> int:
        return len(self._moments) - 1

    def wind_to(self, answers: int) -> None:
        game = self._whole.fork()
        game.undo(self.length - max(0, min(answers, self.length)))
        self.replace(game)

    def start_of(self, turn: int) -> int:
        """The first decision of that turn, or of the next that has one."""
        return bisect_right(self._turns, turn - 1)
