"""Who gets in: guessing is slowed down, and nobody with the right code is ever shut out."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from typing import Final

from attrs import Factory, define

from repl.ssh.keys import Codes

PAUSE = 1.0
MOST_WAITING: Final = 24
_MOST_REMEMBERED: Final = 1_000
_TOLD_AT: Final = (1, 10, 100, 1_000, 10_000)


@define(eq=False)
class Client:
    """A connection that has not yet given a right code."""

    address: str
    disconnect: Callable[[], None]
    has_erred: bool = False


@define
class _Queue:
    turn: asyncio.Lock = Factory(asyncio.Lock)
    opens_at: float = 0


class Authenticator:
    """`on_wrong` is told an address and the count so far, less and less often."""

    def __init__(self, codes: Codes, on_wrong: Callable[[str, int], None]) -> None:
        self._codes, self._on_wrong = codes, on_wrong
        self._waiting: list[Client] = []
        self._queues: dict[str, _Queue] = {}
        self._wrong = 0

    def arrive(self, client: Client) -> None:
        """In a crowd, room is made at the cost of the address with the most clients."""
        if len(self._waiting) >= MOST_WAITING:
            crowd = Counter(one.address for one in self._waiting)
            loser = max(self._waiting, key=lambda one: (crowd[one.address], one.has_erred))
            self.leave(loser)
            loser.disconnect()
        self._waiting.append(client)

    def leave(self, client: Client) -> None:
        if client in self._waiting:
            self._waiting.remove(client)

    async def admits(self, client: Client, typed: str) -> bool:
        """An address's tries are taken in turn, and each wrong one delays the next.

        The wait comes before the code is looked at, so disconnecting early teaches nothing.
        """
        queue = self._queue_of(client.address)
        async with queue.turn:
            await asyncio.sleep(max(0, queue.opens_at - time.monotonic()))
            if self._codes.seat_for(typed) is not None:
                self.leave(client)
                return True
            queue.opens_at = time.monotonic() + PAUSE
        client.has_erred = True
        self._wrong += 1
        if self._wrong in _TOLD_AT:
            self._on_wrong(client.address, self._wrong)
        return False

    def _queue_of(self, address: str) -> _Queue:
        if len(self._queues) > _MOST_REMEMBERED:
            now = time.monotonic()
            self._queues = {
                known: queue
                for known, queue in self._queues.items()
                if queue.turn.locked() or queue.opens_at > now
            }
        return self._queues.setdefault(address, _Queue())

    def close(self) -> None:
        for client in self._waiting.copy():
            client.disconnect()
