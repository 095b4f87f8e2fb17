"""Answering questions where they are asked. See "Random play" in docs/architecture.md."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import floor
from random import Random
from typing import TYPE_CHECKING, Any, Final

from interpreter import limits
from interpreter.runtime.vm import memory_limit

if TYPE_CHECKING:
    from interpreter.runtime.questions.asking import Asker
    from interpreter.runtime.state.game_state import State


class LongTurn(Exception):
    """`place` is that of the last question, if it is known."""

    def __init__(self, place: str = "") -> None:
        self.place = place


class Picker:
    """With nobody to ask, it passes where that is allowed, and otherwise takes the last option."""

    __slots__ = ()

    def draw(self, state: State, candidates: list[Any]) -> Any:
        """Take one out. It may then prove to be illegal."""
        return candidates.pop()

    def note(self, state: State, asker: Asker, options: Sequence[Any], option: Any) -> None:
        """Hear of a decision, with the options that a player would have had."""

    def answer(self, state: State, asker: Asker, options: Sequence[Any]) -> Any:
        """Of options that are all legal."""
        option = self.draw(state, [*options])
        self.note(state, asker, options, option)
        return option


UNATTENDED: Final = Picker()


class QuickPicker(Picker):
    """It hears of no decisions, so it keeps to the limits only roughly: it may give up too soon."""

    __slots__ = ("_draws_left", "_low_fuel", "_random", "_turn", "tank")

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)  # Python keeps `random()` the same in every version
        self.tank = limits.STEPS // 8  # so that a runaway is not sat through twice
        self._low_fuel = self.tank - self.tank // 5
        self._turn, self._draws_left = -1, limits.BOT_DECISIONS // 2

    def draw(self, state: State, candidates: list[Any]) -> Any:
        self._draws_left = left = self._draws_left - 1
        if left <= 0 or state.fuel < self._low_fuel:
            self._take_stock(state)
        return candidates.pop(floor(self._random.random() * len(candidates)))

    def _take_stock(self, state: State) -> None:
        memory_limit.refuel(state, self.tank)
        if self._draws_left <= 0:
            if state.turn_number == self._turn:
                raise LongTurn
            self._turn, self._draws_left = state.turn_number, limits.BOT_DECISIONS // 2


class CarefulPicker(Picker):
    """It draws as a QuickPicker does, keeps the answers, and holds each decision to the limits."""

    __slots__ = ("_most", "_random", "_turn", "answers")

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self.answers = array("H")
        self._turn, self._most = -1, 0

    def draw(self, state: State, candidates: list[Any]) -> Any:
        return candidates.pop(floor(self._random.random() * len(candidates)))

    def note(self, state: State, asker: Asker, options: Sequence[Any], option: Any) -> None:
        if state.turn_number != self._turn:
            self._turn, self._most = state.turn_number, len(self.answers) + limits.BOT_DECISIONS
        if len(self.answers) >= self._most:
            raise LongTurn(asker.span.place)
        memory_limit.refuel(state, limits.STEPS)
        self.answers.append(options.index(option))
