"""A saved game being played again, and how far that got."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import Final, NamedTuple

from attrs import frozen

from interpreter.errors import CardwrightError
from interpreter.runtime.faults import Fault
from interpreter.runtime.questions.asking import PASS
from interpreter.runtime.questions.ordering import OrderAsker
from interpreter.runtime.saves.format import Step
from interpreter.runtime.state.game_state import Closing, State
from interpreter.runtime.timeline import Moment

# All the answers that may be tried in opening a save: so many for each of its own, and some more.
_TRIES_EACH: Final = 40
_SPARE_TRIES: Final = 5_000


class Cause(Enum):
    """Why a game may not be as it was saved. Every seat reads these, so none names a card."""

    NOT_OFFERED = "The answer that was given here is no longer offered."
    DIFFERS = "From here, this version of Cardwright gives another result."
    FAILS = "From here, a rule now fails."
    NEW_QUESTION = "This version of Cardwright asks a question here that the save never met."
    # Format 1 has no checksum but the last, so it cannot tell where a game first differs.
    STOPS_FITTING = "The saved answers stop fitting here. An earlier result may have changed too."
    ENDS_ELSEWHERE = "Every answer fits, but this version of Cardwright reaches another position."
    UNSURE = "The position is as it was saved, but an answer may have moved to a nearby question."


@frozen
class Salvage:
    """Why a game did not open just as it was saved. It opened in `turn`, without `lost` answers."""

    cause: Cause
    turn: int
    lost: int

    def __str__(self) -> str:
        where = f"The game opens in turn {self.turn}, earlier than it was saved. "
        return f"{where if self.lost else ''}{self.cause.value}"


class Outcome(NamedTuple):
    """Where a save opens. `steps` are given if they describe the way there as it is today."""

    state: State
    moment: Moment
    salvage: Salvage | None = None
    steps: tuple[Step, ...] = ()


def salvaged(moment: Moment, cause: Cause, lost: int) -> Outcome:
    state = moment.rebuild()
    return Outcome(state, moment, Salvage(cause, state.turn_number, lost))


class Cursor:
    """Once a rule `has_failed`, `moment` is the decision before, and `state` is of no use."""

    __slots__ = ("_tries", "has_failed", "moment", "state")

    def __init__(self, state: State, moment: Moment, tries: Iterator[int]) -> None:
        self.state, self.moment, self._tries, self.has_failed = state, moment, tries, False

    @classmethod
    def start(cls, state: State, moment: Moment, answers: int) -> Cursor:
        """All cursors made from this one share a limit on their work."""
        return cls(state, moment, iter(range(_TRIES_EACH * answers + _SPARE_TRIES)))

    def fork(self) -> Cursor:
        return Cursor(self.state.fork(), self.moment, self._tries)

    def at(self, moment: Moment) -> Cursor:
        return Cursor(moment.rebuild(), moment, self._tries)

    @property
    def default(self) -> int | None:
        """The answer that decides nothing: Pass, Done, the only option, or the usual order."""
        if self.asks_order:
            return 0
        options = self.state.question.options if self.state.question else ()
        if len(options) == 1 or (options and isinstance(options[-1], Closing)):
            return len(options) - 1
        return None

    @property
    def asks_order(self) -> bool:
        question = self.state.question
        return question is not None and isinstance(question.asker, OrderAsker)

    @property
    def can_only_pass(self) -> bool:
        question = self.state.question
        return question is not None and question.options[0] is PASS

    def answer(self, answer: int | str | None) -> bool:
        """Gives an option's index or a statement, if there is one. Says whether that worked."""
        if answer is None or next(self._tries, None) is None:
            return False
        question = self.state.question
        try:
            self.moment = self.moment.then(self.state, answer)
        except (Fault, CardwrightError):
            self.has_failed = True
            return False
        if question and isinstance(answer, int) and question.options[answer] is PASS:
            self.moment.key = PASS.value
        return True
