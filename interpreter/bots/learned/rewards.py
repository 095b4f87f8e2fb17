"""What a learned bot plays for: the win, and the game's own measure of progress."""

from __future__ import annotations

from typing import Final

from interpreter.runtime import Game, Rules, inspection

# Where there are final scores, the margin says more than the win does.
_WIN: Final = 0.75
_WIN_ON_POINTS: Final = 0.15
_MOST_UNITS: Final = 20.0


class Rewards:
    """It reads every secret, so it is for training and for guesses."""

    def __init__(self, rules: Rules, scale: float) -> None:
        self.is_on_points, self._scale = inspection.keeps_final_score(rules), scale

    def progress(self, game: Game, seat: int) -> int:
        """The lead over the best rival in `final_score` if there is one, and else `score`."""
        if not self.is_on_points:
            return game.score(seat)
        scores = inspection.final_scores(game)
        return scores.pop(seat) - max(scores, default=0)

    def so_far(self, game: Game, seat: int) -> float:
        earned = max(-_MOST_UNITS, min(self.progress(game, seat) / self._scale, _MOST_UNITS))
        if not inspection.is_over(game):
            return earned
        win = _WIN_ON_POINTS if self.is_on_points else _WIN
        return earned + win if seat in game.winners else earned - win
