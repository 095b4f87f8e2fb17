"""Consoles that can be written to while someone is typing at them, and that never block."""

from __future__ import annotations

import asyncio
import io
from abc import abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Final

from prompt_toolkit.application import get_app_or_none, in_terminal

from repl.table.console.base import LONGEST_LINE, Console, Prompt, StreamConsole
from repl.table.console.interactive import TerminalConsole
from repl.table.fullscreen.display import Display
from repl.table.render import text
from repl.table.render.text import Line

_PLAIN_WIDTH: Final = 79


class Link(Console):
    """What is written waits until `flush`. `is_stale` says that there is something to flush."""

    def __init__(self, console: Console) -> None:
        self._console, self.encoding = console, console.encoding
        self._unsent: list[Line] = []
        self.is_stale = asyncio.Event()

    @property
    def width(self) -> int:
        return self._console.width

    def write(self, lines: Iterable[Line]) -> None:
        self._unsent += lines
        if self._unsent:
            self.is_stale.set()

    def read(self, prompt: Prompt) -> str:
        raise RuntimeError("A link is read with next_line.")

    def clear(self) -> None:
        """It has one reader, so there is nothing to hide."""

    def ring(self) -> None:
        """Call back someone who may have looked away."""

    async def finish(self) -> None:
        """Leave the terminal as it was found, with the last lines written."""
        await self.flush()

    def _send(self) -> None:
        lines, self._unsent = self._unsent, []
        self.is_stale.clear()
        if lines:
            self._console.write(lines)

    @abstractmethod
    async def flush(self) -> None: ...

    @abstractmethod
    async def next_line(self, prompt: Prompt) -> str:
        """Raises EOFError when there will be no more."""


class TerminalLink(Link):
    """News goes above the prompt. Use it only within its terminal's own app session."""

    def __init__(self, terminal: TerminalConsole) -> None:
        super().__init__(terminal)
        self._terminal = terminal

    def ring(self) -> None:
        self._terminal.ring()

    async def flush(self) -> None:
        if self._unsent:
            async with in_terminal():
                self._send()
            return
        self.is_stale.clear()
        if app := get_app_or_none():
            app.invalidate()

    async def next_line(self, prompt: Prompt) -> str:
        return await self._terminal.read_async(prompt)


class FullScreenLink(TerminalLink):
    """It scrolls, as its base does, until it has a seat to follow and once it has finished."""

    is_full_screen = True

    def __init__(self, terminal: TerminalConsole) -> None:
        super().__init__(terminal)
        self._console = self._display = Display(terminal)

    def write(self, lines: Iterable[Line]) -> None:
        if self._display.is_showing:
            self._display.write(lines)
        else:
            super().write(lines)

    def tell(self, message: str, style: str = "") -> None:
        if self._display.is_showing:
            self._display.tell(message, style)
        else:
            super().tell(message, style)

    def follow(self, seat: Any) -> None:
        self._display.follow(seat)

    def point_at(self, option: int) -> None:
        self._display.point_at(option)

    async def flush(self) -> None:
        if not self._display.is_showing:
            return await super().flush()
        self._send()
        self._display.refresh()

    async def next_line(self, prompt: Prompt) -> str:
        return await self._display.next_line(prompt)

    async def finish(self) -> None:
        await self._display.close()
        await self.flush()


class PlainLink(Link):
    """Whole lines in and out, with no terminal at the far end."""

    is_screen = False

    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__(StreamConsole(None, _Sink(send), _PLAIN_WIDTH))  # type: ignore[arg-type]
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._partial = ""

    def receive(self, typed: str) -> None:
        *lines, partial = (self._partial + typed).split("\n")
        self._partial = partial[: LONGEST_LINE + 1]
        for line in lines:
            self._lines.put_nowait(line)

    def close(self) -> None:
        if self._partial:
            self.receive("\n")
        self._lines.put_nowait(None)

    def drop(self) -> None:
        """As `close`, but what has not been read yet never will be."""
        while not self._lines.empty():
            self._lines.get_nowait()
        self._lines.put_nowait(None)

    async def flush(self) -> None:
        with suppress(BrokenPipeError):
            self._send()

    async def next_line(self, prompt: Prompt) -> str:
        line = await self._lines.get()
        if line is None:
            raise EOFError
        line = line.lstrip("\ufeff").strip()
        self.write([text.clipped([*prompt.label, *text.styled(line)], self.width)])
        return line


class _Sink(io.TextIOBase):
    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send

    def write(self, written: str) -> int:
        self._send(written)
        return len(written)
