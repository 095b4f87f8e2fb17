"""Running a table on the event loop, for the guests who are connected to it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Generic, Protocol, TypeVar

from interpreter.referee import Table
from repl.ssh.keys import Codes

_BRIEF_WAIT: Final = 0.15


class Listener(Protocol):
    def catch_up(self) -> None:
        """Show whatever the table has that is new."""


G = TypeVar("G", bound=Listener)


class Room(Generic[G]):
    """`play` runs the game until it is over. Nothing here waits on a connection.

    `lines_read` has how much of the log each seat's guest had read when they last typed.
    """

    def __init__(self, table: Table, codes: Codes) -> None:
        self.table, self.codes = table, codes
        self.guests: dict[int | None, G] = {}
        self.lines_read: dict[int | None, int] = {}
        self.is_resumed, self.is_over = table.game.moment.count > 0, False
        self.ssh_command = ""
        self.on_idle: Callable[[], None] = lambda: None
        self._has_changed, self.is_idle = asyncio.Event(), asyncio.Event()
        table.notes["stubs"] = codes.salts

    @property
    def absent(self) -> list[int]:
        return [seat for seat in self.table.seating.humans if seat not in self.guests]

    async def play(self) -> None:
        while not self.is_over:
            self._has_changed.clear()
            if turn := self.table.bot_turn():
                await asyncio.to_thread(turn.think)
                continue
            has_moved = self.table.step()
            self.is_over = not has_moved and self.table.waiting_for is None
            for guest in self.guests.values():
                guest.catch_up()
            if has_moved or self._has_changed.is_set():
                await asyncio.sleep(0)
                continue
            self.on_idle()
            self.is_idle.set()
            if not self.is_over:
                await self._has_changed.wait()

    def wake(self) -> None:
        """Call it after anything that may have changed the table."""
        if not self.is_over:
            self.is_idle.clear()
            self._has_changed.set()

    async def settle(self) -> None:
        """Wait for what comes of an answer, unless that takes a while."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.is_idle.wait(), _BRIEF_WAIT)
