"""The bot that does anything."""

from interpreter.bots.bot import Situation
from interpreter.runtime import Chance


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._chance = Chance.seeded(seed)

    def choose(self, situation: Situation) -> int:
        return self._chance.below(situation.count)
