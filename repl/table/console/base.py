"""A console is one screen and keyboard. It knows nothing of games."""

from __future__ import annotations

import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Final, NamedTuple, TextIO

from attrs import frozen

from repl.table.render import text
from repl.table.render.text import Line

LONGEST_LINE: Final = 2_000
_ART: Final = "─│┌┬┐├┼┤└┴┘…·┃┇▌■×↑↓←→"
_PLAIN_ART: Final = str.maketrans(_ART, "-|+++++++++~-#:|#x^v<>")


class Suggestion(NamedTuple):
    """`text` would replace the whole line, and is listed as `label`."""

    text: str
    label: str
    meaning: str = ""


@frozen
class Prompt:
    """`toolbar` and `suggest` are given what has been typed so far.

    Prompts with the same `history` share one. With None, nothing typed is remembered.
    A full screen has no toolbar, and shows the `notice` of what play is waiting for.
    """

    label: Line
    toolbar: Callable[[str], list[Line]] | None = None
    suggest: Callable[[str], Iterable[Suggestion]] | None = None
    history: str | None = None
    notice: Callable[[], str] | None = None


class Console(ABC):
    # Whether someone is sitting at it, who could read what was meant for another seat.
    is_screen = True
    # Whether it keeps the board, log and question of the seat that it follows on show by itself.
    is_full_screen = False
    encoding = "utf-8"

    @property
    @abstractmethod
    def width(self) -> int: ...

    @abstractmethod
    def write(self, lines: Iterable[Line]) -> None: ...

    @abstractmethod
    def read(self, prompt: Prompt) -> str:
        """One line. Raises EOFError when there will be no more."""

    @abstractmethod
    def clear(self) -> None:
        """Wipe the screen and its scrollback."""

    def flash(self, line: Line) -> None:  # noqa: B027
        """Show a line until the next thing is written, if the console can take it back."""

    def follow(self, seat: Any) -> None:  # noqa: B027
        """From now on, a full screen shows the table as this `Seat` sees it."""

    def point_at(self, option: int) -> None:  # noqa: B027
        """A full screen puts its cursor on the option with that index."""

    def wait_for(self, job: Callable[[], object]) -> None:
        """Run something slow that changes nothing. A full screen answers keys meanwhile."""
        job()

    def dwell(self, seconds: float) -> None:
        time.sleep(seconds)

    def tell(self, message: str, style: str = "") -> None:
        """As `say`, for what is no reply to a typed line. A full screen keeps it with the log."""
        self.say(message, style, 2)

    def say(self, message: str, style: str = "", hang: int = 0) -> None:
        """Write text, wrapped to fit."""
        # Splitting would lose a phrase's colours.
        parts = message.split("\n") if "\n" in message else [message]
        lines = (text.styled(part, style) for part in parts)
        self.write(part for line in lines for part in text.wrapped(line, self.width, hang))

    def drawable(self, words: str) -> str:
        return words if self.encoding.lower().startswith("utf") else words.translate(_PLAIN_ART)


class StreamConsole(Console):
    """Plain text, for pipes and for terminals that cannot move their cursor."""

    def __init__(self, source: TextIO | None, sink: TextIO, width: int | None = None) -> None:
        self._source, self._sink, self._width = source, sink, width
        self.is_screen = source is not None and source.isatty() and sink.isatty()
        self.encoding = sink.encoding or "utf-8"

    @property
    def width(self) -> int:
        return self._width or max(20, shutil.get_terminal_size().columns)

    def write(self, lines: Iterable[Line]) -> None:
        self._sink.write(self.drawable("".join(f"{text.plain(one).rstrip()}\n" for one in lines)))
        self._sink.flush()

    def read(self, prompt: Prompt) -> str:
        while True:
            self._sink.write(self.drawable(text.plain(prompt.label)))
            self._sink.flush()
            try:
                line = self._line()
            except KeyboardInterrupt:
                if not self.is_screen:
                    raise
                self.write([[]])
                continue
            if not (self.is_screen and line):
                self.write([text.clipped(text.styled(line.strip()), self.width)])
            if not line:
                raise EOFError
            return line.lstrip("\ufeff").strip()

    def _line(self) -> str:
        """Anything past the longest line that a prompt takes is dropped."""
        if self._source is None:
            return ""
        line = rest = self._source.readline(LONGEST_LINE + 1)
        while rest and not rest.endswith("\n"):
            rest = self._source.readline(LONGEST_LINE)
        return line

    def clear(self) -> None:
        if self.is_screen:
            self.write([[]] * 200)
