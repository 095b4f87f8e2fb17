"""Rounds of self-play and learning, with checkpoints that measure the weights and keep the best."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import wait
from math import inf, sqrt
from statistics import fmean, stdev
from time import monotonic
from typing import Any, Final, NamedTuple

from attrs import evolve

from interpreter.bots.learned.weights import Weights
from interpreter.project.bundle import WeightsFile
from interpreter.runtime import fingerprints
from interpreter.simulation.running import Workers, uninterrupted
from interpreter.training.learner import Learner
from interpreter.training.matches import Match, Result
from interpreter.training.selfplay import Experience
from interpreter.training.sparring import Practice, Sparring

BEST: Final = "the best so far"

_SAMPLES_A_ROUND: Final = 3_000
_FEWEST_ROUNDS: Final = 40
_FIRST_ROUND: Final = 4  # games
_LARGEST_ROUND: Final = 100
_RATE: Final = 0.006
_LAST_RATE: Final = 0.001
_SETTLED_AFTER: Final = 1_000  # games, after which more training starts at half the rate
_ENTROPY_WEIGHT: Final = 0.03
_CHECKPOINTS: Final = 4
_LONGEST_UNSAVED: Final = 900  # seconds
# A match has one game for so many of training.
_MATCHES: Final = {"random": 200, "greedy": 60, BEST: 40}
_FEWEST_GAMES: Final = 6
_GAMES_TO_PROVE: Final = 30
_MOST_GAMES: Final = 400


class Checkpoint(NamedTuple):
    """`best` is what to save. It `is_new` if it is the weights that were measured."""

    seconds: float
    games: int
    results: dict[str, list[Result]]
    best: Weights
    is_new: bool


class Trainer:
    """`games` counts those of this run, and `failure` is the first error in a rule, if any."""

    def __init__(self, sparring: Sparring, start: Weights, workers: Workers[Any, Any]) -> None:
        self._job, self._workers = sparring.job, workers
        self._digests = fingerprints(sparring.rules.program)
        self._learner, self._present = Learner(start, self._job.seed), set[str]()
        self._rate = _RATE / 2 if start.games >= _SETTLED_AFTER else _RATE
        self._best = start if start.games else None
        self.started, self._samples, self._measured_at, self._matched = monotonic(), 0, 0, 0
        self.games, self.finished, self.failed, self.failure = 0, 0, 0, ""
        self.done = 0.0  # the share of the run

    def train(self, seconds: float, progress: Callable[[int], None]) -> None:
        """Until a checkpoint is due. The whole run has the job's games, or so many seconds."""
        due, began = min((int(self.done * _CHECKPOINTS) + 1) / _CHECKPOINTS, 1), monotonic()
        while self.done < due and not self.is_hopeless:
            self._round(self.done)
            progress(self.games)
            self.done = max(self.games / self._job.games, (monotonic() - self.started) / seconds)
            if seconds < inf and monotonic() - began > _LONGEST_UNSAVED:
                break

    @property
    def is_hopeless(self) -> bool:
        """Whether a rule has failed in every game."""
        return self.failed == self.games > 0

    @property
    def has_unmeasured_work(self) -> bool:
        return self.games > self._measured_at and not self.is_hopeless

    def _round(self, done: float) -> None:
        count = _SAMPLES_A_ROUND * self.games // max(self._samples, 1)
        count = min(count, 4 * self.games, _LARGEST_ROUND, self._job.games // _FEWEST_ROUNDS)
        count = max(count, _FIRST_ROUND, self._workers.capacity() // 2)
        first = (self._job.seed + 1 << 32) - self._learner.games
        seeds = range(first - 1, first - 1 - min(count, self._job.games - self.games), -1)
        weights = self._learner.weights()
        played: list[Experience] = self._done(Practice(weights, one) for one in self._parts(seeds))
        with uninterrupted():
            self._learner.learn(played, self._rate * (1 - done) + _LAST_RATE, _ENTROPY_WEIGHT)
            for one in played:
                self.games, self.finished = self.games + one.games, self.finished + one.finished
                self.failed, self.failure = self.failed + one.failed, self.failure or one.failure
                self._samples += len(one.samples)
                self._present |= one.present

    def checkpoint(self, *, is_hasty: bool = False) -> Checkpoint:
        """The new weights replace the best unless they lose to it by more than a standard error.

        They have had more training, so they get the benefit of the doubt. A hasty checkpoint
        plays only a short match with the best.
        """
        new, best, results = self.latest(), self._best, {}
        if best is not None:
            results[BEST] = self._match(new, best, 0 if is_hasty else self._share(BEST))
        is_new = not _is_behind(results.get(BEST, []), errors=1)
        kept = best if best and not is_new else new
        if not is_hasty:
            results["random"] = self._match(new, "random", self._share("random"))
            games = max(self._share("greedy"), _GAMES_TO_PROVE if self.done >= 1 else 0)
            results["greedy"] = proof = self._match(new, "greedy", games)
            if kept is not new:
                proof = self._match(kept, "greedy", games) if self.done >= 1 else []
            kept = evolve(kept, proven=_is_proven(proof, kept.proven))
        self._best, self._measured_at = kept, self.games
        return Checkpoint(monotonic() - self.started, self.games, results, kept, is_new)

    @property
    def is_proven(self) -> bool:
        return self._best is not None and self._best.proven

    def latest(self) -> Weights:
        met = (digest for model, digest in self._digests.items() if self._has_met(model.name))
        return evolve(self._learner.to_keep(met), proven=self.is_proven)

    def _share(self, rival: str) -> int:
        return (self.games - self._measured_at) // _MATCHES[rival]

    def _match(self, weights: Weights, rival: Weights | str, games: int) -> list[Result]:
        games = max(_FEWEST_GAMES, min(games, _MOST_GAMES))
        first, own = self._matched, WeightsFile("the new weights", weights.to_bytes())
        other = rival if isinstance(rival, str) else WeightsFile(BEST, rival.to_bytes())
        self._matched += games + -games % self._job.players[0]
        numbers = range(first, self._matched)
        parts = self._done(Match(own, other, part) for part in self._parts(numbers))
        return [result for part in parts for result in part]

    def _has_met(self, name: str) -> bool:
        return name in self._present or self._learner.has_weighed(name)

    def _parts(self, numbers: range) -> list[Sequence[int]]:
        size = -(-len(numbers) // max(1, self._workers.capacity() // 2))
        return [numbers[at : at + size] for at in range(0, len(numbers), size)]

    def _done(self, work: Iterable[Practice | Match]) -> list[Any]:
        futures = list(map(self._workers.submit, work))
        while wait(futures, timeout=1).not_done:
            self._workers.capacity()  # raises WorkersLost, where waiting would never end
        return list(map(self._workers.collect, futures))


def _is_behind(results: list[Result], errors: float) -> bool:
    """By more than so many standard errors. With a negative number: less than that far ahead."""
    leads = [result.lead for result in results]
    return len(leads) > 1 and fmean(leads) < -errors * stdev(leads) / sqrt(len(leads))


def _is_proven(against_greedy: list[Result], was_proven: bool) -> bool:
    """It takes a clear win to gain that standing, and a clear defeat to lose it."""
    if was_proven:
        return not _is_behind(against_greedy, errors=2.5)
    return len(against_greedy) >= _GAMES_TO_PROVE and not _is_behind(against_greedy, errors=-2)
