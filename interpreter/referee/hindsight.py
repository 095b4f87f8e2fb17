"""What the referee can tell about a stretch of play: who was told what, and in what order."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from interpreter import Game, Option, PlayError, Voice
from interpreter.runtime.data import FIRST_SEAT
from interpreter.runtime.questions import options
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.log import Said, read_log
from interpreter.runtime.timeline import Moment
from interpreter.runtime.vm import fault_reports, machine


class PrivateMoment(NamedTuple):
    """`public` and `own` count the lines that everyone, and the seat, had been told by then."""

    seat: int
    public: int
    own: int


class PassedOffer:
    """A quiet offer, kept so that it can be put to a later position."""

    def __init__(self, state: State) -> None:
        assert state.question is not None
        self._chooser = state.question[1]
        self._stack, self._turn = [frame.copy() for frame in state.stack], state.turn_number

    def again(self, now: State, voice: Voice) -> tuple[Option, ...]:
        """What could be picked from it. It lapses with its turn."""
        if now.turn_number != self._turn:
            return ()
        state = now.fork()
        state.stack, state.question = [frame.copy() for frame in self._stack], None
        # The rules never promised that it makes sense here, so a fault only means "no".
        with suppress(PlayError), fault_reports.Reading(state):
            machine.take_one_step(state)
            if state.question is not None and state.question[1] == self._chooser:
                return tuple(one for one in options.labelled(state, voice) if one.kind == "pick")
        return ()


def _eyes(state: State, seat: int | None) -> int:
    return visibility.eyes_for(state, seat)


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
        set(visibility.hidden_things(then, eyes)) - set(visibility.hidden_things(now, eyes))
        for eyes in (_eyes(now, seat), _eyes(now, None))
    )


def has_told_nothing(then: State, now: State, seat: int) -> bool:
    return (
        then.turn_number == now.turn_number
        and lines_told(then, seat) == lines_told(now, seat)
        and not has_revealed(then, now, seat)
    )
