"""The bot for a first game."""

from typing import Final

from interpreter.bots.bot import Situation
from interpreter.bots.greedy import GreedyBot
from interpreter.runtime import Chance

_SLIP_ONE_IN: Final = 4


class EasyBot:
    """Plays as `greedy` does, but takes any option at one question in four of those it must answer.

    It never slips where it could pass, so it neither gives itself away nor ends a turn by mistake.
    """

    def __init__(self, seed: int) -> None:
        self._greedy, self._chance = GreedyBot(seed), Chance.seeded(seed)

    def choose(self, situation: Situation) -> int:
        if not situation.can_pass and self._chance.below(_SLIP_ONE_IN) == 0:
            return self._chance.below(situation.count)
        return self._greedy.choose(situation)
