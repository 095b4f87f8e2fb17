"""A question that a game is waiting on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, Final, TypeVar, overload

from interpreter.program.ir import CODE, POSITION
from interpreter.runtime.data import FIRST_SEAT
from interpreter.runtime.questions import asking, options
from interpreter.runtime.questions.options import Option
from interpreter.runtime.state.game_state import Question, State
from interpreter.runtime.text.wording import Phrase, Voice
from interpreter.runtime.vm import fault_reports

T = TypeVar("T")

_STEP_OF: Final = itemgetter(CODE, POSITION)


class Decision:
    """`seat` counts from 0. A `quiet` offer is one that a prompt passes without interrupting.

    Its wording is worked out only if it is read, and stays right after the game has moved on.
    """

    __slots__ = ("_keys", "_question", "_state", "quiet", "seat", "voice")

    def __init__(self, state: Callable[[], State], question: Question, voice: Voice) -> None:
        self._state, self._question, self.voice = state, question, voice
        self.seat: int = question.chooser - FIRST_SEAT
        self.quiet: bool = question.quiet
        self._keys: tuple[str, ...] | None = None

    def _read(self, reader: Callable[[State], T]) -> T:
        state = self._state()
        with fault_reports.Reading(state):
            return reader(state)

    @property
    def prompt(self) -> Phrase:
        return self._read(lambda state: options.prompt(state, self.voice))

    @property
    def options(self) -> Options:
        return Options(self, len(self._question.options))

    @property
    def keys(self) -> tuple[str, ...]:
        """A name for each option that is the same in any language, and quicker than its label."""
        if self._keys is None:
            self._keys = self._read(options.keys)
        return self._keys

    @property
    def source(self) -> str | None:
        """The name of the card whose ability is asking, if the seat sees it."""
        return self._read(options.source)

    @property
    def can_pass(self) -> bool:
        """If so, Pass is the last option."""
        return self._question.options[-1] is asking.PASS

    @property
    def place(self) -> str:
        """The file and line that asks. It can give away a hidden card, so it is not for showing."""
        return self._question.asker.span.place

    @property
    def route(self) -> tuple[tuple[object, int], ...]:
        """Each verb and ability under way, outermost first, and its step. It is the referee's."""
        return tuple(map(_STEP_OF, self._state().stack))

    def in_voice(self, voice: Voice) -> Decision:
        return Decision(self._state, self._question, voice)

    def labels(self) -> tuple[Option, ...]:
        return self._read(lambda state: options.labelled(state, self.voice))

    def to_dict(self) -> dict[str, Any]:
        labels = [str(option) for option in self.options]
        return {
            "seat": self.seat,
            "prompt": str(self.prompt),
            "options": labels,
            "quiet": self.quiet,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.seat, self.keys))

    def __repr__(self) -> str:
        return f"Decision({self.to_dict()})"


class Options(Sequence[Option]):
    """Counting the options costs nothing."""

    __slots__ = ("_count", "_decision", "_labels")

    def __init__(self, decision: Decision, count: int) -> None:
        self._decision, self._count = decision, count
        self._labels: tuple[Option, ...] | None = None

    def _all(self) -> tuple[Option, ...]:
        if self._labels is None:
            self._labels = self._decision.labels()
        return self._labels

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Option, ...]: ...
    def __getitem__(self, index: int | slice) -> Option | tuple[Option, ...]:
        return self._all()[index]

    def __iter__(self) -> Iterator[Option]:
        return iter(self._all())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options | tuple | list) and self._all() == tuple(other)

    def __hash__(self) -> int:
        return hash(self._all())

    def __repr__(self) -> str:
        return repr(list(self._all()))
