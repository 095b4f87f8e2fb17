"""Deciding which differences are beyond luck, and writing figures as JSON data."""

from __future__ import annotations

from typing import Any, Protocol

from interpreter.simulation.statistics import Interval, Rate, z_at_any_time, z_for

Data = dict[str, Any]


def rounded(number: float) -> float:
    return round(number, 6) + 0.0  # never -0.0


def range_of(interval: Interval) -> Data:
    return {"low": rounded(interval[0]), "high": rounded(interval[1])}


def rate_of(rate: Rate) -> Data:
    share = rounded(rate.share) if rate.played else None
    won = round(rate.won) if rate.won == round(rate.won) else rounded(rate.won)
    return {"played": rate.played, "won": won, "rate": share, **range_of(rate.interval())}


class Case(Protocol):
    @property
    def has_enough_games(self) -> bool: ...

    @property
    def difference(self) -> float: ...

    def interval(self, z: float = ...) -> Interval: ...


class Judge:
    """Verdicts wait until every comparison is known, since each is a chance to be fooled."""

    def __init__(self) -> None:
        self._cases: list[tuple[Case, Data]] = []

    def hear(self, case: Case, **facts: Any) -> Data:
        data = {**facts, "difference": rounded(case.difference), **range_of(case.interval())}
        data["verdict"] = "too-few-games"
        if case.has_enough_games:
            self._cases.append((case, data))
        return data

    def decide(self, watched_games: int = 0, others: int = 0) -> int:
        """`watched_games` are those of a run that would have stopped once its answer was clear."""
        count = len(self._cases) + others
        z = z_at_any_time(watched_games, count) if watched_games else z_for(count)
        for case, data in self._cases:
            low, high = case.interval(z)
            data["verdict"] = "higher" if low > 0 else "lower" if high < 0 else "noise"
        return len(self._cases)
