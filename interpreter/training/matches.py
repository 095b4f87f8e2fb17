"""Measuring weights: they play one seat of real games, and a rival plays the others."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from interpreter import limits
from interpreter.bots import Bot, decide, make_bot
from interpreter.bots.learned.bots import LearnedBot
from interpreter.bots.learned.finding import network_in
from interpreter.bots.learned.player import TURNS_EACH
from interpreter.bots.learned.rewards import Rewards
from interpreter.errors import PlayError
from interpreter.project.bundle import WeightsFile
from interpreter.runtime import Rules


class Result(NamedTuple):
    """`lead` is the seat's reward less the mean of the others'."""

    has_won: bool
    lead: float


class Match(NamedTuple):
    """Game number n has the weights in seat n, round the table. Each deal is played from each."""

    weights: WeightsFile
    rival: WeightsFile | str
    numbers: Sequence[int]


def play_match(rules: Rules, players: int, seed: int, match: Match) -> list[Result]:
    """A game in which a rule fails is left out."""
    results, rewards = [], Rewards(rules, network_in(match.weights).weights.scale)
    for number in match.numbers:
        deal, tested = divmod(number, players)
        sides = [match.weights if seat == tested else match.rival for seat in range(players)]
        bots = [_bot(side, (seed + deal << 8) + seat + 1) for seat, side in enumerate(sides)]
        with suppress(PlayError):
            game = rules.new_game(players, seed + deal, turn_cap=TURNS_EACH * players, log=False)
            for _ in range(2 * limits.BOT_DECISIONS):
                if (decision := game.decision) is None:
                    break
                game.choose(decide(bots[decision.seat], game))
            earned = [rewards.so_far(game, seat) for seat in range(players)]
            own = earned.pop(tested)
            results.append(Result(tested in game.winners, own - fmean(earned or [0])))
    return results


def _bot(side: WeightsFile | str, seed: int) -> Bot:
    if isinstance(side, str):
        return make_bot(side, seed)
    return LearnedBot(seed, make_bot("greedy", seed), file=side)
