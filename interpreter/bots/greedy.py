"""The bot that takes the action that raises its score most."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Final

from interpreter.bots.bot import Situation
from interpreter.bots.foresight import Foresight, Outcome
from interpreter.bots.thinking import ThinkingBot, leaders
from interpreter.runtime.game import Game

_MOST_GUESSES: Final = 6
_EFFORT: Final = 120  # answers tried, after which no further guess is begun


class GreedyBot(ThinkingBot):
    def think(self, situation: Situation, guesses: Iterator[Game], sight: Foresight) -> int:
        gains = dict.fromkeys(range(situation.count), 0.0)
        tried: list[list[Outcome]] = []
        for game in islice(guesses, _MOST_GUESSES):
            assert game.decision is not None
            outcomes, standing = sight.outcomes(game, game.decision), sight.worth(game)
            for index, outcome in enumerate(outcomes):
                gains[index] += outcome.worth - standing
            tried.append(outcomes)
            if sight.effort >= _EFFORT or not _secrets_matter(tried):
                break
        best = leaders(gains)
        if len(best) > 1 and gains[best[0]] == 0 and not situation.can_pass:
            best = _by_rest_of_turn(best, tried, sight)
        return self.best(situation, best)


def _secrets_matter(tried: list[list[Outcome]]) -> bool:
    """Two guesses that set the options the same distance apart are taken to show that any would."""
    if len(tried) != 2:
        return True
    one, other = ([each.worth - outcomes[0].worth for each in outcomes] for outcomes in tried)
    return one != other or not any(one)


def _by_rest_of_turn(indexes: list[int], tried: list[list[Outcome]], sight: Foresight) -> list[int]:
    """A choice that changes nothing yet, such as where to go, is judged by what it allows."""
    worths, start = dict.fromkeys(indexes, 0.0), sight.effort
    for outcomes in tried:
        for index in indexes:
            worth, game = outcomes[index]
            worths[index] += sight.finish_turn(game) if game else worth
        if sight.effort - start >= _EFFORT // 2:
            break
    return leaders(worths)
