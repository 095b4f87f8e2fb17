"""The weights of a game that has had no training, fitted to it by some games of random play."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import pstdev
from typing import Final

from interpreter import limits
from interpreter.bots.learned.rewards import Rewards
from interpreter.bots.learned.weights import Weights
from interpreter.runtime import Game, Rules, unchanging_fields
from interpreter.training.learner import untrained
from interpreter.training.selfplay import new_game

_GAMES: Final = 24


def fresh(rules: Rules, players: Sequence[int], seed: int) -> Weights:
    """Raises PlayError if a rule fails."""
    dice = Random(seed)
    games = [_played(rules, dice.choice(players), dice) for _ in range(_GAMES)]
    rewards = Rewards(rules, 1)
    ends = [rewards.progress(end, seat) for _, end in games for seat in range(end.players)]
    scale = max(pstdev(ends), 1.0) * (1 if rewards.is_on_points else 2)
    return untrained(rules.title, unchanging_fields(games), scale, seed)


def _played(rules: Rules, players: int, dice: Random) -> tuple[Game, Game]:
    game = new_game(rules, players, dice.getrandbits(48))
    start = game.fork()
    for _ in range(limits.BOT_DECISIONS):
        if (decision := game.decision) is None:
            break
        game.choose(dice.randrange(len(decision.options)))
    return start, game
