"""What is kept of the games played: whole numbers, so batches add up the same in any order."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import Factory, define, frozen

from interpreter.errors import CardwrightError
from interpreter.simulation.gains import Gain
from interpreter.simulation.statistics import Results

Sort = Literal["error", "turn-cap", "endless-turn"]


def own_fault(error: Exception) -> str:
    """The message for a game that the interpreter itself failed in. The other games go on."""
    if isinstance(error, CardwrightError) or os.environ.get("CARDWRIGHT_DEBUG"):
        raise error
    return f"Cardwright has a fault of its own ({type(error).__name__}: {error})."


class Cause(NamedTuple):
    """Errors at one rule line count as one cause."""

    arm: int
    sort: Sort
    place: str = ""


class Matchup(NamedTuple):
    """The roles in a game for two, by seat, and their shares of the win."""

    first: str
    second: str
    first_won: float
    second_won: float


@frozen
class Mishap:
    """A game that failed or stalled. `answers` lead to where it did."""

    number: int
    message: str
    answers: Sequence[int]


@define
class Arm:
    """The counts for one set of rules. Things go by their qualified names.

    `first_plays` counts a card once a game, by the role that played it first and its share of
    the win. `matchups` are of games for two.
    """

    turns: int = 0
    drawn: int = 0  # games that finished with no winner
    tied: int = 0
    scores: Counter[tuple[int, int]] = Factory(Counter)  # games, by seat and final score
    places: Counter[tuple[int, int]] = Factory(Counter)  # the same, by seat and place
    lengths: Counter[int] = Factory(Counter)  # of the games that finished
    present: Counter[str] = Factory(Counter)
    plays: Counter[str] = Factory(Counter)
    first_plays: Counter[tuple[str, str, float]] = Factory(Counter)
    matchups: Counter[Matchup] = Factory(Counter)
    role_scores: Counter[tuple[str, int]] = Factory(Counter)
    gains: dict[str, Gain] = Factory(dict)
    fired: set[int] = Factory(set)

    def add_gains(self, gains: Mapping[str, Gain]) -> None:
        for name, gain in gains.items():
            self.gains[name] = gain.merged(self.gains.get(name, Gain()))

    def merge(self, other: Arm) -> None:
        self.turns += other.turns
        self.drawn += other.drawn
        self.tied += other.tied
        self.scores.update(other.scores)
        self.places.update(other.places)
        self.lengths.update(other.lengths)
        self.present.update(other.present)
        self.plays.update(other.plays)
        self.first_plays.update(other.first_plays)
        self.matchups.update(other.matchups)
        self.role_scores.update(other.role_scores)
        self.add_gains(other.gains)
        self.fired |= other.fired


@define
class Tally:
    """`changes` counts the seeds by how many more turns they took than under the baseline."""

    arms: list[Arm]
    keep: int
    games: int = 0
    roles: Results = Factory(Results)
    seats: Results = Factory(Results)
    changes: Counter[int] = Factory(Counter)
    causes: Counter[Cause] = Factory(Counter)
    mishaps: dict[Cause, list[Mishap]] = Factory(dict)

    def remember(self, cause: Cause, mishaps: list[Mishap]) -> None:
        """The earliest games are the ones kept. One always is, for its message."""
        known = self.mishaps.get(cause, []) + mishaps
        self.mishaps[cause] = sorted(known, key=lambda one: one.number)[: max(self.keep, 1)]

    def merge(self, other: Tally) -> None:
        self.games += other.games
        for arm, more in zip(self.arms, other.arms, strict=True):
            arm.merge(more)
        self.roles.merge(other.roles)
        self.seats.merge(other.seats)
        self.changes.update(other.changes)
        self.causes.update(other.causes)
        for cause, mishaps in other.mishaps.items():
            self.remember(cause, mishaps)
