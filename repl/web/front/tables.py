"""Passing each table's messages to and from the worker that runs it."""

from __future__ import annotations

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, Final

from attrs import Factory, define

from interpreter import CardwrightError
from repl.web import limits, records
from repl.web.front.connection import Connection, Greeting
from repl.web.messages import Close
from repl.web.room import hosting
from repl.web.room.room import Outgoing
from repl.web.site import Site
from repl.web.workers import Worker

_MOST_WORKERS: Final = 8


@define
class _Loaded:
    worker: Worker
    clients: set[int] = Factory(set)
    unloading: asyncio.TimerHandle | None = None


class Tables:
    """A table is loaded when somebody with a good token connects. Each core has a worker."""

    def __init__(self, site: Site) -> None:
        self._site, self._loop = site, asyncio.get_running_loop()
        self._workers = [
            Worker(
                on_news=partial(self._soon, self._deliver),
                on_exit=partial(self._soon, self._lose, at),
            )
            for at in range(min(os.cpu_count() or 1, _MOST_WORKERS))
        ]
        self._loaded: dict[str, _Loaded] = {}
        self._connections: dict[int, Connection] = {}
        self._numbers = count()
        self._workers[0].call("", hosting.warm_up)

    def _soon(self, function: Callable[..., None], *args: Any) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(function, *args)

    async def serve(self, table: str, connection: Connection, greeting: Greeting) -> None:
        if (record := records.read(self._site, table)) is None:
            return connection.send(Close.NO_TABLE)
        if record.access(self._site, greeting.tokens) is None:
            return connection.send(Close.NO_ENTRY)
        loaded, client = self._load(table), next(self._numbers)
        call = partial(loaded.worker.call, table)
        loaded.clients.add(client)
        self._connections[client] = connection
        try:
            await asyncio.wrap_future(call(hosting.join, self._site, table, client, *greeting))
            # One at a time, so that nobody can queue up work.
            async for text in connection.messages():
                await asyncio.wrap_future(call(hosting.receive, table, client, text))
        except CardwrightError:
            connection.send(Close.FAULT)
        finally:
            del self._connections[client]
            loaded.clients.remove(client)
            if self._loaded.get(table) is loaded:
                call(hosting.leave, table, client)
                if not loaded.clients:
                    loaded.unloading = self._loop.call_later(
                        limits.IDLE_SECONDS, self._unload, table
                    )

    def _load(self, table: str) -> _Loaded:
        if table not in self._loaded:
            loads = Counter(one.worker for one in self._loaded.values())
            self._loaded[table] = _Loaded(min(self._workers, key=lambda one: loads[one]))
        loaded = self._loaded[table]
        if loaded.unloading:
            loaded.unloading.cancel()
        return loaded

    def _unload(self, table: str) -> None:
        if loaded := self._loaded.pop(table, None):
            if loaded.unloading:
                loaded.unloading.cancel()
            loaded.worker.call(table, hosting.unload, table)

    def _deliver(self, outgoing: list[Outgoing]) -> None:
        for client, content in outgoing:
            if connection := self._connections.get(client):
                connection.send(content)

    def _lose(self, worker: int) -> None:
        """Its tables' browsers reconnect, and so load them from their saves."""
        for table, loaded in list(self._loaded.items()):
            if loaded.worker is self._workers[worker]:
                del self._loaded[table]
                if loaded.unloading:
                    loaded.unloading.cancel()
                self._deliver([Outgoing(client, Close.FAULT) for client in loaded.clients])

    async def close(self, table: str) -> None:
        """For good."""
        if loaded := self._loaded.get(table):
            await asyncio.wrap_future(loaded.worker.call(table, hosting.close, table))
            self._unload(table)
        records.remove(self._site, table)

    async def stop(self) -> None:
        for table in list(self._loaded):
            self._unload(table)
        await asyncio.gather(*(asyncio.to_thread(one.close) for one in self._workers))
