"""Win rates and their differences, when the seats of one game do not win independently.

Partners win together, rivals cannot both win, and a seed played twice often ends the same way. So
the unit of evidence is the seed, and every variance is worked out from what occurred together.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from math import log, sqrt
from statistics import NormalDist
from typing import Final, NamedTuple

from attrs import Factory, define, frozen

RISK: Final = 0.05
FEWEST_GAMES: Final = 30  # below this the normal approximations are not trusted for a verdict
_MIXTURE_GAMES: Final = 12  # which makes the boundary tightest near 100 games

# One seat in one game: the arm, its name and group in some grouping, and its share of a win.
Result = tuple[int, str, str, float]
Interval = tuple[float, float]


def z_for(comparisons: int = 1) -> float:
    """How many standard errors keep the chance of any false alarm within RISK (Bonferroni)."""
    return NormalDist().inv_cdf(1 - RISK / 2 / max(comparisons, 1))


def z_at_any_time(games: int, comparisons: int = 1) -> float:
    """As `z_for`, but for a range that is looked at after every game, until it gives an answer.

    This is Robbins's normal mixture boundary. It is never crossed, but with the chance RISK.
    """
    growth, risk = 1 + max(games, 1) / _MIXTURE_GAMES, RISK / max(comparisons, 1)
    return sqrt(growth / (growth - 1) * log(growth / risk**2))


@define
class Moments:
    """The mean and spread of numbers that come one at a time."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float:
        return self.total / max(self.count, 1)

    @property
    def spread(self) -> float:
        return self.error() * sqrt(self.count)

    def error(self, prior: float = 0.0) -> float:
        """Of the mean. `prior` is added to the sum of the squared deviations."""
        deviations = max(0.0, self.squares - self.total * self.mean) + prior
        return sqrt(deviations / max(self.count - 1, 1) / max(self.count, 1))


def student(z: float, freedom: int) -> float:
    """The t that leaves as much outside it as z does, by the Cornish-Fisher series."""
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / float(max(freedom, 1) ** power) for power, term in enumerate(terms, 1))


def wilson(share: float, trials: float, z: float) -> Interval:
    if not trials:
        return 0.0, 1.0
    spread = z * z / trials
    middle = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))


@frozen
class Rate:
    """`trials` is how many independent games would say as much as these seats do."""

    played: int
    won: float
    trials: float

    @property
    def share(self) -> float:
        return self.won / self.played if self.played else 0.0

    def interval(self, z: float = z_for()) -> Interval:
        return wilson(self.share, self.trials, z)


@frozen
class Contrast:
    """One rate less another."""

    first: Rate
    second: Rate
    correlation: float

    @property
    def difference(self) -> float:
        return self.first.share - self.second.share

    @property
    def has_enough_games(self) -> bool:
        return min(self.first.trials, self.second.trials) >= FEWEST_GAMES

    def interval(self, z: float = z_for()) -> Interval:
        """Newcombe's, which joins the two Wilson intervals."""
        (low, high), (other_low, other_high) = self.first.interval(z), self.second.interval(z)

        def joined(one: float, other: float) -> float:
            return sqrt(max(0.0, one * one + other * other - 2 * self.correlation * one * other))

        below = joined(self.first.share - low, other_high - self.second.share)
        above = joined(high - self.first.share, self.second.share - other_low)
        return self.difference - below, self.difference + above


@define
class Results:
    """How often each result occurred, alone and in each pair. It does not grow with the games."""

    counts: Counter[Result] = Factory(Counter)
    pairs: Counter[tuple[Result, Result]] = Factory(Counter)

    def add(self, of_one_seed: Sequence[Result]) -> None:
        self.counts.update(of_one_seed)
        self.pairs.update(product(of_one_seed, of_one_seed))

    def merge(self, other: Results) -> None:
        self.counts.update(other.counts)
        self.pairs.update(other.pairs)


class _Sample(NamedTuple):
    rate: Rate
    pulls: dict[Result, float]  # how far one such result moves the rate
    variance: float


Picker = Callable[[Result], bool]


class Estimator:
    """Sums are taken in sorted order, so that rounding does not depend on who played what."""

    def __init__(self, results: Results) -> None:
        self.counts = dict(sorted(results.counts.items()))
        self._beside: dict[Result, list[tuple[Result, int]]] = {}
        for (one, other), count in sorted(results.pairs.items()):
            self._beside.setdefault(one, []).append((other, count))

    def rate(self, picks: Picker) -> Rate:
        return self._sample(picks).rate

    def contrast(self, picks: Picker, against: Picker) -> Contrast:
        first, second = self._sample(picks), self._sample(against)
        scale = sqrt(first.variance * second.variance)
        # Where one side never varied there is no telling, so assume the worst.
        correlation = self._joint(first.pulls, second.pulls) / scale if scale else -1.0
        # A few games can agree perfectly by luck. This is Newcombe's continuity correction.
        slack = 2 / max(1.0, min(first.rate.trials, second.rate.trials))
        return Contrast(first.rate, second.rate, max(-1.0, min(correlation, 1.0) - slack))

    def _joint(self, first: dict[Result, float], second: dict[Result, float]) -> float:
        return sum(
            pull * second[other] * count
            for one, pull in first.items()
            for other, count in self._beside[one]
            if other in second
        )

    def _sample(self, picks: Picker) -> _Sample:
        picked = {result: count for result, count in self.counts.items() if picks(result)}
        played = sum(picked.values())
        won = sum(count * result[3] for result, count in picked.items())
        if not played:
            return _Sample(Rate(0, 0, 0), {}, 0.0)
        share, ones = won / played, dict.fromkeys(picked, 1.0)
        pulls = {result: (result[3] - share) / played for result in picked}
        variance = max(0.0, self._joint(pulls, pulls))
        # Between all the seats of a game always sharing their luck, and never doing so.
        fewest = played * played / self._joint(ones, ones)
        trials = share * (1 - share) / variance if variance else fewest
        return _Sample(Rate(played, won, max(fewest, min(trials, played))), pulls, variance)
