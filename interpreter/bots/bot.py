"""What a bot is, and all that it is given."""

from __future__ import annotations

from typing import Protocol

from interpreter.errors import UsageError
from interpreter.runtime.game import Game
from interpreter.runtime.view import View


class Situation:
    """One decision, as its seat knows it. It is a bot's only window on the game."""

    __slots__ = ("_game", "can_pass", "count", "quiet", "seat")

    def __init__(self, game: Game) -> None:
        decision = game.decision
        if decision is None:
            raise UsageError("The game is over.")
        self._game, self.seat, self.quiet = game, decision.seat, decision.quiet
        self.count, self.can_pass = len(decision.options), decision.can_pass

    def view(self) -> View:
        return self._game.view(self.seat)

    def resample(self, seed: int) -> Game:
        """A copy to play on, with all that the seat has not seen dealt again."""
        return self._game.resample(self.seat, seed, log=False)


class Bot(Protocol):
    def choose(self, situation: Situation) -> int:
        """The index of an option. There are at least two."""


def decide(bot: Bot, game: Game) -> int:
    """The bot's answer to the game's current decision. The game is left as it was."""
    situation = Situation(game)
    return 0 if situation.count == 1 else bot.choose(situation)
