"""Passing over the deals that leave the compared cards in the box, and so say nothing of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Final

from interpreter.errors import PlayError
from interpreter.program.model import Definition, Program
from interpreter.program.names import Author
from interpreter.runtime import Rules, inspection
from interpreter.simulation.census import Census
from interpreter.simulation.job import SUBJECT, Job

_DEALS_SAMPLED: Final = 30
_MOST_DEALS: Final = 200  # for one game


class Focus:
    """It goes by the set-up alone, so both sides of a comparison still get the same seeds."""

    def __init__(self, job: Job, rules: Sequence[Rules], census: Census) -> None:
        self._job, self._rules, self._census = job, rules, census

    @cached_property
    def cards(self) -> frozenset[Definition]:
        """One of these is in each game. Empty if no deal is passed over."""
        if len(self._rules) == 1:
            return frozenset()
        compared = _things_compared(*(rules.program for rules in self._rules))
        if not compared or not compared.issubset(self._census.cards):
            return frozenset()
        seen = set()
        for number in range(_DEALS_SAMPLED):
            seen.add(self._deals_any(compared, self._job.seed_of(number)))
            if len(seen) > 1:
                return compared
        return frozenset()

    def seed_of(self, number: int) -> int:
        for attempt in range(_MOST_DEALS if self.cards else 0):
            if self._deals_any(self.cards, seed := self._job.seed_of(number, attempt)):
                return seed
        return self._job.seed_of(number)

    def _deals_any(self, cards: frozenset[Definition], seed: int) -> bool:
        job = self._job
        try:
            game = self._rules[SUBJECT].new_game(job.players, seed, job.cast, log=False)
        except PlayError:
            return True  # so that it is reported
        return not cards.isdisjoint(inspection.cards_present(game))


def _things_compared(subject: Program, baseline: Program) -> frozenset[Definition]:
    """Those that only the subject adds or changes. Empty if it has rules for every game too."""
    shared = {author.pack.name for one in baseline.definitions for author in one.authors}
    shared.update(one.author.pack.name for one in baseline.abilities)

    def is_compared(author: Author) -> bool:
        return author.pack.is_added and author.pack.name not in shared

    things = {one for one in subject.definitions if any(map(is_compared, one.authors))}
    standing = (one for one in subject.abilities if not one.lasting and is_compared(one.author))
    return frozenset(things if all(one.home in things for one in standing) else ())
