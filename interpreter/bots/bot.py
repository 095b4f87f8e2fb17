"""What a bot is, and all that it is given."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Protocol

from interpreter.errors import UsageError
from interpreter.program.model import Definition
from interpreter.runtime import FeatureReader, Features, Game, Rules, View, inspection


class Situation:
    """One decision, as its seat knows it. It is a bot's only window on the game."""

    __slots__ = ("_decision", "_game", "_resampled", "can_pass", "count", "quiet", "seat", "turn")

    def __init__(self, game: Game) -> None:
        decision = game.decision
        if decision is None:
            raise UsageError("The game is over.")
        self._game, self._decision = game, decision
        self._resampled: Callable[[int, int | None], Game] | None = None
        self.seat, self.quiet, self.turn = decision.seat, decision.quiet, game.turn
        self.count, self.can_pass = len(decision.options), decision.can_pass

    @property
    def keys(self) -> tuple[str, ...]:
        """A name for each option. If `can_pass`, the last one is Pass."""
        return self._decision.keys

    @property
    def rules(self) -> Rules:
        return self._game.rules

    @property
    def players(self) -> int:
        return self._game.players

    @property
    def is_own_turn(self) -> bool:
        return inspection.active_seat(self._game) == self.seat

    def reader(self, unfamiliar: Container[Definition], unread: Container[str]) -> FeatureReader:
        """One to keep for the whole game, and to give to `features`."""
        return FeatureReader(self._game, self.seat, unfamiliar, unread)

    def features(self, reader: FeatureReader) -> Features:
        """What the seat knows, as names. It is far quicker than `view`."""
        return reader.read(self._game)

    def view(self) -> View:
        return self._game.view(self.seat)

    def resample(self, seed: int, dice: int | None = None) -> Game:
        """A copy to play on, with all that the seat has not seen dealt again.

        `dice` is a separate seed for the rolls and shuffles to come.
        """
        if self._resampled is None:
            self._resampled = self._game.resampler(self.seat, log=False)
        return self._resampled(seed, dice)


class Bot(Protocol):
    def choose(self, situation: Situation) -> int:
        """The index of an option. There are at least two."""


def decide(bot: Bot, game: Game) -> int:
    """The bot's answer to the game's current decision. The game is left as it was."""
    situation = Situation(game)
    return 0 if situation.count == 1 else bot.choose(situation)
