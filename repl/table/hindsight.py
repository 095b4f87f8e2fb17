"""What the referee can tell about a stretch of play: who was told what, and in what order."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from interpreter import Game
from interpreter.runtime import masking, sight
from interpreter.runtime.data import FIRST_SEAT
from interpreter.runtime.log import Said, read_log
from interpreter.runtime.state import State
from interpreter.runtime.timeline import Moment


class PrivateMoment(NamedTuple):
    """`public` and `own` count the lines that everyone, and the seat, had been told by then."""

    seat: int
    public: int
    own: int


def _eyes(state: State, seat: int | None) -> int:
    return sight.eyes_of_all(state, state.players) if seat is None else 1 << seat


def lines_told(state: State, seat: int | None) -> int:
    return sum(isinstance(entry, Said) for entry, _ in read_log(state.log, _eyes(state, seat)))


def private_moments(state: State) -> list[PrivateMoment]:
    everyone, found = _eyes(state, None), []
    public, told = 0, [0] * len(state.players)
    for entry, _ in read_log(state.log, 0):
        if not isinstance(entry, Said):
            seat = entry.player - FIRST_SEAT
            found.append(PrivateMoment(seat, public, public + told[seat]))
        elif entry.audience & everyone == everyone:
            public += 1
        else:
            told = [count + (entry.audience >> seat & 1) for seat, count in enumerate(told)]
    return found


def answers(game: Game, since: Moment | None = None) -> Iterator[Moment]:
    """The moments that each answer led to, newest first."""
    moment = game.moment
    while moment is not since and moment.previous is not None:
        yield moment
        moment = moment.previous


def has_revealed(then: State, now: State, seat: int) -> bool:
    """Whether chance has had a say, or a hidden thing has been shown to the seat or the table."""
    return then.chance.position != now.chance.position or any(
        set(masking.hidden_things(then, eyes)) - set(masking.hidden_things(now, eyes))
        for eyes in (_eyes(now, seat), _eyes(now, None))
    )


def has_told_nothing(then: State, now: State, seat: int) -> bool:
    return (
        then.turn_number == now.turn_number
        and lines_told(then, seat) == lines_told(now, seat)
        and not has_revealed(then, now, seat)
    )
