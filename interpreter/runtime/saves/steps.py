"""Questions and answers as a save names them: by the rules' own text, which the save holds too."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from pathlib import PurePath
from typing import Final

from interpreter.runtime.data import FIRST_SEAT
from interpreter.runtime.saves.checksum import Checksums
from interpreter.runtime.saves.format import Statement, Step
from interpreter.runtime.state.game_state import Closing, State
from interpreter.runtime.vm import machine
from interpreter.syntax.source import Span

# The place of a question that the prelude asks. Its lines are not in the save, and may move.
BUILT_IN: Final = "built in"

_LONGEST_PART: Final = 120
_ROUTE_DIGITS: Final = 6


class Steps:
    """Describes the decisions of one game."""

    def __init__(self, state: State) -> None:
        self._checksums = Checksums(state)
        self._prelude = state.compiled.program.builtin_kind("thing").span.source

    def asked(self, state: State) -> Step:
        """The waiting decision, with no answer."""
        position, route = self.position(state), self.route(state)
        return Step(state.turn_number, seat_asked(state), self.place(state), route, position)

    def position(self, state: State) -> str:
        return self._checksums.of(state)

    def place(self, state: State) -> str:
        return "" if state.question is None else self._place_of(state.question.asker.span)

    def route(self, state: State) -> str:
        if state.question is None:
            return ""
        places = [self._place_of(one.span) for one in islice(machine.backtrace(state), 1, None)]
        text = "\n".join(place for place in places if place != BUILT_IN)
        return sha256(text.encode(errors="replace")).hexdigest()[:_ROUTE_DIGITS]

    def _place_of(self, span: Span) -> str:
        if span.source is self._prelude:
            return BUILT_IN
        return f"{_file_name(span.source.path)}:{span.line}"

    def name_answer(self, state: State, answer: int | str) -> str | Statement | None:
        """From an option's index, or a statement's text."""
        if isinstance(answer, str):
            return Statement(answer)
        assert state.question is not None
        if isinstance(state.question.options[answer], Closing):
            return None
        return next(islice(self._option_names(state), answer, None))

    def find_answer(self, state: State, name: str | Statement | None) -> int | str | None:
        """The reverse of `name_answer`, or None if no such answer can be given."""
        if isinstance(name, Statement):
            return name.text
        if state.question is None:
            return None
        if name is None:
            options = state.question.options
            return len(options) - 1 if isinstance(options[-1], Closing) else None
        return next((at for at, one in enumerate(self._option_names(state)) if one == name), None)

    def _option_names(self, state: State) -> Iterator[str]:
        """A hidden card goes by its true name, so that no other option can take its place."""
        assert state.question is not None
        asker, seen = state.question.asker, dict[str, int]()
        for option in state.question.options:
            if isinstance(option, Closing):
                return
            wording, item = asker.topic(option)
            parts = [wording] if wording else []
            if item is not None:
                parts.append(self._checksums.names.of(state, item))
            name = ": ".join([part[:_LONGEST_PART] for part in parts])
            seen[name] = nth = seen.get(name, 0) + 1
            yield name if nth == 1 else f"{name} ({nth})"


def seat_asked(state: State) -> int:
    return 0 if state.question is None else state.question.chooser - FIRST_SEAT + 1


@lru_cache(maxsize=1024)
def _file_name(path: str) -> str:
    """The folder is another once the rules come from a save."""
    return PurePath(path).name
