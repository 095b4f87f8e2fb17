"""Deciding which differences are beyond luck, and writing figures as JSON data."""

from __future__ import annotations

from typing import Any, Protocol

from interpreter.simulation.statistics import Interval, Rate, z_for

Data = dict[str, Any]


def rounded(number: float) -> float:
    return round(number, 6) + 0.0  # never -0.0


def range_of(interval: Interval) -> Data:
    return {"low": rounded(interval[0]), "high": rounded(interval[1])}


def rate_of(rate: Rate) -> Data:
    share = rounded(rate.share) if rate.played else None
    return {"played": rate.played, "won": rate.won, "rate": share, **range_of(rate.interval())}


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

    def decide(self) -> int:
        z = z_for(len(self._cases))
        for case, data in self._cases:
            low, high = case.interval(z)
            data["verdict"] = "higher" if low > 0 else "lower" if high < 0 else "noise"
        return len(self._cases)
