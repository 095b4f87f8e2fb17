"""The full screen at this process's own terminal, for a game loop that blocks."""

from __future__ import annotations

import asyncio
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from typing import Any, Final

from repl.table.console.base import Prompt
from repl.table.console.interactive import TerminalConsole
from repl.table.fullscreen.display import Display
from repl.table.render.text import Line

# How long the keys may go unread while bots play. A shorter wait is not worth a drawing.
_LONGEST_UNREAD: Final = 0.02
_SHORTEST_SHOWN: Final = 0.15
# Each time that drawing lets go of the interpreter, a thinking bot keeps it for this long.
_SWITCH_SECONDS: Final = 0.0005


class LocalDisplay(Display):
    """Its event loop runs only while the game is waiting, so the two never run at once."""

    def __init__(
        self, terminal: TerminalConsole, loop: asyncio.AbstractEventLoop, pool: futures.Executor
    ) -> None:
        super().__init__(terminal)
        self._loop, self._pool = loop, pool
        self._served_at = self._flashed_at = time.monotonic()
        self._is_behind = False

    def flash(self, line: Line) -> None:
        self._is_behind = True

    def _catch_up(self, *, at_once: bool = False) -> None:
        """Laying out each of a quick bot's moves would slow the game, and none could be read."""
        if self._is_behind and (at_once or time.monotonic() > self._flashed_at + _SHORTEST_SHOWN):
            self._is_behind, self._flashed_at = False, time.monotonic()
            self.refresh()

    def read(self, prompt: Prompt) -> str:
        try:
            return self._loop.run_until_complete(self.next_line(prompt))
        finally:
            self._served_at = self._flashed_at = time.monotonic()

    def wait_for(self, job: Callable[[], object]) -> None:
        future = self._pool.submit(job)
        futures.wait([future], max(0, self._served_at + _LONGEST_UNREAD - time.monotonic()))
        if time.monotonic() >= self._served_at + _LONGEST_UNREAD:
            self._serve(asyncio.wrap_future(future, loop=self._loop))
        future.result()

    def dwell(self, seconds: float) -> None:
        if seconds:
            self._catch_up(at_once=True)
            self._serve(self._loop.create_task(asyncio.sleep(seconds)))

    def _serve(self, awaited: asyncio.Future[Any]) -> None:
        """Answer keys until it is done. Ctrl-C raises KeyboardInterrupt, and Ctrl-D EOFError."""

        async def serve() -> None:
            await self.open()
            self._catch_up()
            while not (awaited.done() or self.is_interrupted):
                self.check_open()
                await asyncio.wait([awaited], timeout=_LONGEST_UNREAD)
                self._catch_up()

        try:
            self._loop.run_until_complete(serve())
        finally:
            awaited.cancel()
            self._served_at = time.monotonic()
        self.check_open()
        if self.is_interrupted:
            self.is_interrupted = False
            raise KeyboardInterrupt


@contextmanager
def displayed(terminal: TerminalConsole) -> Iterator[LocalDisplay]:
    """A signal to stop ends the input, so the game is saved and the terminal is given back."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with asyncio.Runner() as runner, futures.ThreadPoolExecutor(1) as pool:
        loop = runner.get_loop()
        display = LocalDisplay(terminal, loop, pool)
        loop.set_exception_handler(lambda _, report: display.fail(report.get("exception")))
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
            with suppress(AttributeError, NotImplementedError):  # Windows has no such handlers
                loop.add_signal_handler(getattr(signal, name), display.end_input)
        try:
            yield display
        finally:
            loop.run_until_complete(display.close())
            sys.setswitchinterval(usual)
