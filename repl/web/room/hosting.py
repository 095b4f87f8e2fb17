"""What the server calls in a table's worker, in the lane of that table's id.

Each such worker has one of its own, of lower priority, in which its tables' bots think.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from threading import Timer
from typing import Final

from interpreter import CardwrightError
from interpreter.referee.bot_turn import BotJob
from repl.web import records, workers
from repl.web.messages import Close, encoded, error_message, failure
from repl.web.room import thinking
from repl.web.room.driver import Driver
from repl.web.room.room import Outgoing, Room
from repl.web.site import Site
from repl.web.workers import Worker

_drivers: Final[dict[str, Driver]] = {}
_bots: Final = Worker(is_background=True)


class _Surroundings:
    def __init__(self, table: str) -> None:
        self._table = table

    def deliver(self, outgoing: list[Outgoing]) -> None:
        workers.tell(outgoing)

    def later(self, job: Callable[[], None], seconds: float = 0) -> None:
        if seconds:
            Timer(seconds, self.later, [job]).start()
        else:
            workers.lanes.post(self._table, job)

    def think(self, job: BotJob) -> Future[int]:
        return _bots.call(self._table, thinking.think, self._table, job)


def warm_up() -> None:
    """Calling it has the worker start, and import all this."""


def join(site: Site, table: str, client: int, tokens: list[str], lang: str | None) -> None:
    if table not in _drivers:
        if (record := records.read(site, table)) is None:
            return workers.tell([Outgoing(client, Close.NO_TABLE)])
        try:
            _drivers[table] = Driver(Room(site, record), _Surroundings(table))
        except Exception as error:
            # The reason names files on the host's computer.
            access = record.access(site, tokens)
            reason = failure(error, None) if access and access.is_host else ""
            told = error_message(CardwrightError(f"The table cannot be opened. {reason}".strip()))
            return workers.tell(
                [Outgoing(client, encoded(told)), Outgoing(client, Close.UNOPENABLE)]
            )
    _drivers[table].join(client, tokens, lang)


def receive(table: str, client: int, text: str) -> None:
    if driver := _drivers.get(table):
        driver.receive(client, text)


def leave(table: str, client: int) -> None:
    if driver := _drivers.get(table):
        driver.leave(client)


def close(table: str) -> None:
    if driver := _drivers.get(table):
        driver.close()


def unload(table: str) -> None:
    if driver := _drivers.pop(table, None):
        driver.stop()
        if _bots.is_running:
            _bots.call(table, thinking.forget, table)
