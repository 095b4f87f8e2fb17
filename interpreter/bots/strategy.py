"""The bot that follows a fixed strategy, written in the rules."""

from __future__ import annotations

from difflib import get_close_matches
from typing import Final

from interpreter.bots.bot import Situation
from interpreter.errors import UsageError
from interpreter.program.model import Field
from interpreter.program.strategies import PREFIX, strategies
from interpreter.runtime import Chance, Rules, ratings

_SEEDS: Final = 1 << 62
_LONG_TURN: Final = 100  # decisions


class StrategyBot:
    """Takes the option that its strategy rates highest, in one guess at the secrets."""

    def __init__(self, seed: int, name: str) -> None:
        self._seed, self.name = seed, name
        self._strategy: Field | None = None
        self._turn, self._decisions_this_turn = 0, 0

    def choose(self, situation: Situation) -> int:
        if situation.turn != self._turn:
            self._turn, self._decisions_this_turn = situation.turn, 0
        self._decisions_this_turn += 1
        # Afresh for each decision, so that two games that are nearly alike are played alike.
        chance = Chance.seeded((self._seed << 32 | self._turn) << 32 | self._decisions_this_turn)
        if self._decisions_this_turn // _LONG_TURN % 2:
            return chance.below(situation.count)  # it may favour a free action for ever
        guess = situation.resample(chance.below(_SEEDS))
        self._strategy = self._strategy or strategy_named(guess.rules, self.name)
        rated = ratings(guess, self._strategy)
        most = max(rated)
        if situation.can_pass and rated[-1] == most:
            return situation.count - 1
        best = [index for index, rating in enumerate(rated) if rating == most]
        return best[chance.below(len(best))]


def strategy_named(rules: Rules, name: str) -> Field:
    known = strategies(rules.program)
    word = name.casefold().replace("-", "_").replace(" ", "_")
    if found := known.get(word) or known.get(word.removeprefix(PREFIX)):
        return found
    near = get_close_matches(word, known, n=1)
    guess = f' Did you mean "{near[0]}"?' if near else ""
    listed = (
        f"Its strategies are: {', '.join(known)}."
        if known
        else f"To write one: value {PREFIX}NAME of (item: thing) as (option: text): number = ..."
    )
    raise UsageError(f'{rules.title} has no strategy "{name}".{guess} {listed}')
