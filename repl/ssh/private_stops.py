"""Keeping a secret choice from showing as a pause on the other screens.

The game marks private moments, from public facts alone. Play stops at a person's private moment
whether or not they have a choice there, and the others are shown nothing past it until it is over.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from interpreter import Game
from interpreter.referee import hindsight
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.log import Said, read_log


class Stop(NamedTuple):
    """A seat's private moments in a row, numbered from `first` up to `end`.

    It `is_idle` unless the game's question belongs to it.
    """

    seat: int
    first: int
    end: int
    is_idle: bool


def lines_before(state: State, seat: int | None, moment: int) -> int:
    """How many lines a seat had been told by the private moment of that number."""
    eyes = visibility.eyes_for(state, seat)
    entries = enumerate(read_log(state.log, eyes))
    return [at for at, (entry, _) in entries if not isinstance(entry, Said)][moment] - moment


def own_moment(game: Game) -> int | None:
    """The private moment that the question is put at: its seat's, with nothing said since."""
    decision, told = game.decision, hindsight.lines_told(game.state, None)
    moments = enumerate(hindsight.private_moments(game.state))
    own = (at for at, one in moments if decision and one[:2] == (decision.seat, told))
    return max(own, default=None)


def is_public(game: Game) -> bool:
    """Whether everyone could tell that the game's question would be put."""
    decision = game.decision
    return decision is None or not (decision.quiet or own_moment(game) is not None)


class Discretion:
    """`holder` is the seat whose stop is under way. It lasts until they have answered a public
    question, so a stop that leads up to one costs them no extra key."""

    def __init__(self, game: Game) -> None:
        self.holder: int | None = None
        self._done = len(hindsight.private_moments(game.state)) if game.moment.count else 0

    def rewind(self, game: Game) -> None:
        self._done = min(self._done, len(hindsight.private_moments(game.state)))

    def next_stop(self, game: Game, people: Collection[int]) -> Stop | None:
        """The next that is owed before the game's question can be put."""
        decision, own = game.decision, own_moment(game)
        moments = hindsight.private_moments(game.state)[: None if own is None else own + 1]
        owed = [at for at in range(self._done, len(moments)) if moments[at].seat in people]
        while owed and moments[owed[0]].seat == self.holder:
            self._done = owed.pop(0) + 1
        if not owed:
            self._done = max(self._done, len(moments))
            return None
        seat = moments[owed[0]].seat
        run = list(takewhile(lambda at: moments[at].seat == seat, owed))
        is_asked = run == owed and decision is not None and decision.seat == seat
        return Stop(seat, run[0], run[-1] + 1, is_idle=not is_asked)

    def make(self, stop: Stop) -> None:
        self.holder, self._done = stop.seat, stop.end
