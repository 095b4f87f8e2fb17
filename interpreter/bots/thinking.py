"""What the bots that think have in common: when not to, and how to break a tie."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from interpreter.bots.bot import Situation
from interpreter.bots.guessing import Guesser
from interpreter.bots.playout import Outcome, Playout
from interpreter.runtime import Chance, Game

_LONGEST_WAIT: Final = 32  # turns
_LONG_TURN: Final = 100  # decisions
_PATIENCE: Final = 40  # turns

Trial = dict[int, Outcome]  # of the options, in one guess


class ThinkingBot(ABC):
    """It `is_in_the_dark` once its own score has differed from one guess to the next."""

    def __init__(self, seed: int) -> None:
        self._seed, self.chance, self._for_guesses = seed, Chance(0), Chance(0)
        self.is_in_the_dark = False
        self._guesser = Guesser(self._for_guesses)
        self._declined: dict[tuple[str, ...], tuple[int, int]] = {}  # on which turn, and the wait
        self._turn, self._decisions_this_turn = 0, 0
        self._best_score: float | None = None
        self._best_turn = 0

    @abstractmethod
    def think(self, situation: Situation, guesses: Iterator[Game], playout: Playout) -> int: ...

    def choose(self, situation: Situation) -> int:
        if situation.quiet:
            return self._quiet_offer(situation)
        return self._considered(situation)

    def _quiet_offer(self, situation: Situation) -> int:
        """These come at every pause, so each time one is declined it is left for twice as long."""
        keys, passing = situation.keys, situation.count - 1
        turn, wait = self._declined.get(keys, (0, 0))
        if turn <= situation.turn < turn + wait:
            return passing
        index = self._considered(situation)
        if index == passing:
            self._declined[keys] = situation.turn, min(2 * wait or 8, _LONGEST_WAIT)
        return index

    def _considered(self, situation: Situation) -> int:
        if situation.turn != self._turn:
            self._turn, self._decisions_this_turn = situation.turn, 0
        self._decisions_this_turn += 1
        self._start_dice()
        if self._decisions_this_turn // _LONG_TURN % 2:
            # A free action may raise the score for ever. Chance finds the way out of any loop.
            return self.chance.below(situation.count)
        playout = Playout(situation.seat, situation.turn, self.chance)
        guesses = self._guesses(situation, playout)
        first = next(guesses)
        if situation.quiet:
            return self.best(situation, leaders(totals([trial_in(first, playout)])))
        if self._is_stuck(situation, playout.worth(first)):
            return self.chance.below(situation.count)
        return self.think(situation, chain([first], guesses), playout)

    def _start_dice(self) -> None:
        """Afresh for each decision, so that two games that are nearly alike are played alike."""
        moment = (self._seed << 32 | self._turn) << 32 | self._decisions_this_turn
        for stream, dice in enumerate((self.chance, self._for_guesses)):
            dice.position = Chance.seeded(2 * moment + stream).position

    def _guesses(self, situation: Situation, playout: Playout) -> Iterator[Game]:
        standings = set()
        for game in self._guesser.guesses(situation):
            standings.add(playout.worth(game))
            self.is_in_the_dark |= len(standings) > 1
            playout.is_brief = self.is_in_the_dark or situation.quiet
            playout.begin(game)
            yield game

    def _is_stuck(self, situation: Situation, score: float) -> bool:
        """The longer the score has gone without a new best, the more often to try anything."""
        if self._best_score is None or score > self._best_score:
            self._best_score, self._best_turn = score, situation.turn
        overdue = situation.turn - self._best_turn - _PATIENCE
        return overdue > 0 and self.chance.below(10 * _PATIENCE) < min(overdue, _PATIENCE)

    def best(self, situation: Situation, indexes: Sequence[int]) -> int:
        """One of several equally good options. Keeping quiet gives nothing away."""
        if situation.can_pass and situation.count - 1 in indexes:
            return situation.count - 1
        return indexes[self.chance.below(len(indexes))]


def trial_in(game: Game, playout: Playout) -> Trial:
    assert game.decision is not None
    return dict(enumerate(playout.outcomes(game, game.decision)))


def totals(trials: list[Trial]) -> dict[int, float]:
    return {index: sum(trial[index].worth for trial in trials) for index in trials[0]}


def leaders(worths: dict[int, float]) -> list[int]:
    most = max(worths.values())
    return [index for index, worth in worths.items() if worth == most]
