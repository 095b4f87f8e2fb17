"""Guesses at the secrets, made likelier by how well they fit what the seat has seen."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Final

from interpreter.bots.bot import Situation
from interpreter.runtime import Chance, Game

_SEEDS: Final = 1 << 62
_MOST_TRIES: Final = 8
_REFRESH_ONE_IN: Final = 4
_MOST_DOUBT: Final = 60


class Guesser:
    """Each guess is a Metropolis chain over seeds, weighted by the game's `doubt`.

    A seed deals the same secrets for as long as the same things are hidden, so a guess that fits
    is kept from one decision to the next instead of being looked for again.
    """

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._kept: dict[int, tuple[int, int]] = {}  # a seed and its doubt, for each guess
        self._has_doubted = False  # until then, any new guess is as good as an old one

    def guesses(self, situation: Situation) -> Iterator[Game]:
        """Games that the seat could be in, without end."""
        return (self._guess(situation, number) for number in count())

    def _guess(self, situation: Situation, number: int) -> Game:
        kept_seed, good_enough = self._kept.get(number, (None, 0))
        if kept_seed is None:
            seed, game, doubt = self._deal(situation, self._chance.below(_SEEDS))
        else:
            seed, game, doubt = self._deal(situation, kept_seed)
        is_due = kept_seed is not None and self._chance.below(_REFRESH_ONE_IN) == 0
        for _ in range(_MOST_TRIES):
            if not is_due and self._prefers(doubt, good_enough):
                break
            is_due, new = False, self._deal(situation, self._chance.below(_SEEDS))
            if self._prefers(new[2], doubt):
                seed, game, doubt = new
        if self._has_doubted:
            self._kept[number] = seed, doubt
        return game

    def _deal(self, situation: Situation, seed: int) -> tuple[int, Game, int]:
        game = situation.resample(seed, dice=self._chance.below(_SEEDS))
        doubt = game.doubt(situation.seat)
        self._has_doubted |= doubt > 0
        return seed, game, doubt

    def _prefers(self, new: int, old: int) -> bool:
        return new <= old or self._chance.below(1 << min(new - old, _MOST_DOUBT)) == 0
