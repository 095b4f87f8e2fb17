"""A game's past: its set-up and its answers, with a checkpoint now and then to replay from."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Final

from attrs import frozen

from interpreter.runtime import sandbox
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import FIRST_SEAT
from interpreter.runtime.questions import options
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import machine

_CHECKPOINT_EVERY: Final = 128
_THINGS_A_DECISION: Final = 4  # larger games keep fewer checkpoints


@frozen
class Setup:
    players: int
    seed: int
    cast: tuple[str | None, ...]
    turn_cap: int | None
    first: int | None = None


class Moment:
    """A point between answers. Forks share the moments of their common past.

    `answer` led here from `previous`: an option's index, or a statement typed in the sandbox.
    """

    __slots__ = ("answer", "checkpoint", "count", "key", "previous", "quiet", "seat")

    def __init__(self, previous: Moment | None, answer: int | str, seat: int, quiet: bool) -> None:
        self.previous, self.answer, self.seat, self.quiet = previous, answer, seat, quiet
        self.count: int = previous.count + 1 if previous else 0
        self.checkpoint: State | None = None
        self.key: str | None = None

    @classmethod
    def first(cls, state: State) -> Moment:
        moment = cls(None, 0, -1, False)
        moment.checkpoint = state.fork()
        return moment

    def then(self, state: State, answer: int | str) -> Moment:
        """Apply an answer to the state, which must be at this moment."""
        question = state.question
        seat, quiet = (question.chooser - FIRST_SEAT, question.quiet) if question else (-1, False)
        moment = Moment(self, answer, seat, quiet)
        apply(state, answer, machine.answer)
        if moment.count % _CHECKPOINT_EVERY == 0:
            spacing = 1 + len(state.columns[MODEL]) // (_THINGS_A_DECISION * _CHECKPOINT_EVERY)
            if moment.count // _CHECKPOINT_EVERY % spacing == 0:
                moment.checkpoint = state.fork()
        return moment

    def rebuild(self) -> State:
        moment, answers = self, []
        while moment.checkpoint is None:
            assert moment.previous is not None
            answers.append(moment.answer)
            moment = moment.previous
        state = moment.checkpoint.fork()
        for answer in reversed(answers):
            apply(state, answer)
        return state

    def path(self) -> list[Moment]:
        """Every moment from the first to this one."""
        moments, moment = [self], self
        while moment.previous is not None:
            moment = moment.previous
            moments.append(moment)
        return moments[::-1]

    def with_keys(self) -> list[Moment]:
        """The moments after the first, each with its answer's key worked out."""
        moments = self.path()
        state = None
        for before, moment in pairwise(moments):
            if moment.key is None and isinstance(moment.answer, int):
                state = state or before.rebuild()
                moment.key = options.keys(state)[moment.answer]
            if state is not None:
                apply(state, moment.answer)
        return moments[1:]


def apply(
    state: State, answer: int | str, take: Callable[[State, int], None] = machine.answer_again
) -> None:
    """Unless told otherwise, for an answer that has been given before."""
    if isinstance(answer, str):
        sandbox.execute(state, answer)
    else:
        take(state, answer)
