"""What play has disclosed, and to whom. A referee uses it to decide what to show or take back."""

from __future__ import annotations

from contextlib import suppress
from typing import Final

from interpreter.errors import PlayError
from interpreter.runtime.aids import exposure
from interpreter.runtime.data import FIRST_SEAT
from interpreter.runtime.game import Game
from interpreter.runtime.questions import options
from interpreter.runtime.questions.options import Option
from interpreter.runtime.state import log, visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text.wording import Voice
from interpreter.runtime.vm import fault_reports, machine

# No board or status can read these, but for `history` and `told`, which need a test of their own.
_BEHIND_THE_BOARD: Final = {
    *("stack", "question", "result", "result_labels", "fuel", "unaudited", "by_kind", "chance"),
    *("log", "log_room", "clues", "trail", "deduced", "is_foreseen", "picks", "told", "history"),
}


def has_same_board(earlier: Game, later: Game) -> bool:
    """True only if every seat's board and status are sure to be as they were."""
    then, now = earlier.state, later.state
    names = ("columns", *(one for one in State.__slots__ if one not in _BEHIND_THE_BOARD))
    old_picks = (2 << then.picks) - 1
    return (
        all(getattr(then, name) == getattr(now, name) for name in names)
        and then.history.keys() == now.history.keys()
        and all(events is now.history[verb] for verb, events in then.history.items())
        and then.told == tuple(known & old_picks for known in now.told)
    )


def latest_private_moments(game: Game) -> list[int]:
    """The seat of each private moment since the last line that everyone read, newest first."""
    return [player - FIRST_SEAT for player in log.latest_private_moments(game.state)]


def has_revealed(earlier: Game, later: Game, seat: int | None) -> bool:
    """Whether chance has had a say, or a hidden thing has been shown to the seat or the table."""
    then, now = earlier.state, later.state
    with fault_reports.Reading(then), fault_reports.Reading(now):
        return then.chance.position != now.chance.position or any(
            set(visibility.hidden_things(then, observers))
            - set(visibility.hidden_things(now, observers))
            for observers in (visibility.mask_for(now, seat), visibility.mask_for(now, None))
        )


def has_told_nothing(earlier: Game, later: Game, seat: int) -> bool:
    """Whether the seat has learned nothing in between: no new turn, line, roll or card."""
    return (
        earlier.turn == later.turn
        and earlier.view(seat).log_length == later.view(seat).log_length
        and not has_revealed(earlier, later, seat)
    )


class PassedOffer:
    """The quiet offer that a game is waiting on, kept so that it can be put to a later position."""

    def __init__(self, game: Game) -> None:
        assert game.state.question is not None
        self._chooser = game.state.question.chooser
        self._stack, self._turn = [frame.copy() for frame in game.state.stack], game.turn

    def options_in(self, game: Game, voice: Voice) -> tuple[Option, ...]:
        """What could be picked from it there. It lapses with its turn."""
        if state := self._put_in(game):
            with suppress(PlayError), fault_reports.Reading(state):
                return tuple(one for one in options.labelled(state, voice) if one.kind == "pick")
        return ()

    def revealing_in(self, game: Game) -> frozenset[str]:
        """As `revealing_options`, for `options_in` that game."""
        return _revealing(self._put_in(game))

    def _put_in(self, game: Game) -> State | None:
        if game.turn != self._turn:
            return None
        state = game.state.fork()
        state.stack, state.question = [frame.copy() for frame in self._stack], None
        # The rules never promised that it makes sense here, so a fault only means "no".
        with suppress(PlayError), fault_reports.Reading(state):
            machine.take_one_step(state)
            if state.question is not None and state.question.chooser == self._chooser:
                return state
        return None


def revealing_options(game: Game) -> frozenset[str]:
    """The keys of the options that are sure to show everyone the chooser's secret role."""
    return _revealing(game.state)


def _revealing(state: State | None) -> frozenset[str]:
    if state is not None and state.question is not None:
        with suppress(PlayError), fault_reports.Reading(state):
            return exposure.revealing_keys(state)
    return frozenset()
