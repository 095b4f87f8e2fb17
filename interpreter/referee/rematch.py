"""Setting a game up again."""

from __future__ import annotations

from interpreter.errors import UsageError
from interpreter.runtime import Game


def next_game(game: Game, first: int | None) -> Game:
    """With a new deal. If the players picked who started, the next seat starts unless told."""
    setup = game.setup
    if setup is None:
        raise UsageError("A resampled game has no set-up to play again.")
    if first is None and setup.first is not None:
        first = (setup.first + 1) % setup.players
    new = game.rules.new_game(setup.players, None, setup.cast, first=first, turn_cap=setup.turn_cap)
    new.voice = game.voice
    return new
