"""Keeping a secret choice from showing as a pause, or as a turn at the keyboard.

The game marks private moments, from public facts alone. Play stops at a person's private moment
whether or not they have a choice there, and the others are shown nothing past it until it is over.
The game itself has often run on by then, as far as the next question that needs a person.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from interpreter.referee.asking_early import EarlyTurn
from interpreter.runtime import Game, latest_private_moments


class Stop(NamedTuple):
    """A seat's private moments in a row, numbered from `first` to `last`.

    It `is_idle` unless the game's question belongs to it.
    """

    seat: int
    first: int
    last: int
    is_idle: bool


def is_public(game: Game) -> bool:
    """Whether everyone could tell that the game's question would be put."""
    decision = game.decision
    return decision is None or not (decision.quiet or decision.seat in latest_private_moments(game))


def _moments(game: Game) -> tuple[int, ...]:
    return game.view(None).private_moments


class StopSchedule:
    """Which stops are still owed.

    `holder` is the seat whose stop is under way. It lasts until they have answered a public
    question, so a stop that leads up to one costs them no extra key. `early` is the latest turn
    that the seat at a shared screen has taken ahead of another's.
    """

    def __init__(self) -> None:
        self.holder: int | None = None
        self.early: EarlyTurn | None = None
        self._done: int | None = None  # counted only while somebody stops

    def next_stop(
        self, game: Game, people: Collection[int], shown: Game, at_screen: int | None
    ) -> Stop | None:
        """The next before the game's question can be put. `shown` is what everyone has seen.

        `at_screen` is the seat that has a shared screen.
        """
        decision = game.decision
        if not people or decision is None:
            self._done = None
            return None
        if self._done is None:
            self._done = len(_moments(shown)) if shown.moment.count else 0
        moments, latest = _moments(game), latest_private_moments(game)
        # A question is put at its seat's own moment, so the moments after that one wait.
        end = len(moments) - (latest.index(decision.seat) if decision.seat in latest else 0)
        owed = [at for at in range(self._done, end) if moments[at] in people]
        while owed and moments[owed[0]] == self.holder:
            self._done = owed.pop(0) + 1
        if owed and at_screen is not None:
            owed = self._less_early(game, owed, at_screen)
            if owed and self.early and self.early.seat == at_screen and self.early.is_asking(game):
                return None
        if not owed:
            self._done = max(self._done, end)
            return None
        seat = moments[owed[0]]
        run = list(takewhile(lambda at: moments[at] == seat, owed))
        return Stop(seat, run[0], run[-1], is_idle=run != owed or decision.seat != seat)

    def _less_early(self, game: Game, owed: list[int], at_screen: int) -> list[int]:
        marks = game.view(None).private_marks
        first = marks[owed[0]]
        is_new = self.early is None or self.early.line < first.line
        if is_new and first.cause == "offer" and first.seat != at_screen:
            self.early = EarlyTurn(at_screen, owed[0], first.line)
        covered = self.early.covers(marks) if self.early else ()
        return [at for at in owed if at not in covered]

    def finish(self, stop: Stop) -> None:
        self.holder, self._done = stop.seat, stop.last + 1

    def rewind(self, game: Game, seat: int | None) -> None:
        """`seat` is the one who took an answer back."""
        self.early = None
        if self.holder != seat:
            self.holder = None
        if self._done is not None:
            self._done = min(self._done, len(_moments(game)))
