"""What a guest types, held in memory: a pipe would stall the whole server once it was full."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Final

from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_KEYS_AT_ONCE: Final = 64


class Keyboard(DummyInput):
    def __init__(self) -> None:
        self._keys: deque[KeyPress] = deque()
        self._parser = Vt100Parser(self._press)
        self._reader: Callable[[], None] | None = None
        self._last: str = ""
        self._has_ended = False

    def receive(self, typed: str) -> None:
        self._parser.feed(typed)
        self._call_reader()

    def _press(self, press: KeyPress) -> None:
        # Repeat counts (Alt and digits) and macros (Ctrl-X) turn a few keys into minutes of work.
        if press.key == Keys.ControlX:
            return
        if self._last == Keys.Escape and (press.key == "-" or press.key.isdigit()):
            self._keys.append(KeyPress(Keys.Ignore, ""))
        self._keys.append(press)
        self._last = self._last if press.key == Keys.CPRResponse else press.key

    def _call_reader(self) -> None:
        def read() -> None:
            if self._reader is not None and (self._keys or self._has_ended):
                self._reader()

        asyncio.get_running_loop().call_soon(read)

    def read_keys(self) -> list[KeyPress]:
        """A few at a time, so that the other guests get a turn during a long paste."""
        keys = [self._keys.popleft() for _ in range(min(_KEYS_AT_ONCE, len(self._keys)))]
        if self._keys:
            self._call_reader()
        return keys

    def flush_keys(self) -> list[KeyPress]:
        self._parser.flush()
        return self.read_keys()

    def close(self) -> None:
        self._has_ended = True
        self._call_reader()

    def drop(self) -> None:
        """As `close`, but what has not been read yet never will be."""
        self._keys.clear()
        self.close()

    @property
    def closed(self) -> bool:
        return self._has_ended and not self._keys

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._read_by(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._read_by(None)

    @contextmanager
    def _read_by(self, reader: Callable[[], None] | None) -> Iterator[None]:
        before, self._reader = self._reader, reader
        self._call_reader()
        try:
            yield
        finally:
            self._reader = before
            self._call_reader()
