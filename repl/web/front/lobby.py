"""The lobby's socket: the host's, who can open and close tables, and the guests'."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Final, TypeVar

from interpreter import UsageError
from repl.table.language import Language
from repl.web import new_tables, records
from repl.web.front.connection import Connection, Greeting
from repl.web.front.covers import Covers
from repl.web.front.tables import Tables
from repl.web.messages import BadMessageError, Close, Json, Request
from repl.web.records import Record
from repl.web.shelf import Shelf, describe_saves
from repl.web.site import Site, describe_languages, is_among, language_or
from repl.web.workers import Worker

T = TypeVar("T")
_POLL_SECONDS: Final = 1


class Lobby:
    """The guests' token lasts for one run, and shows only the tables opened in it."""

    def __init__(
        self,
        site: Site,
        shelf: Shelf,
        tables: Tables,
        worker: Worker,
        language: Language,
        is_guided: bool,
    ) -> None:
        self.site, self.shelf, self.tables, self._worker = site, shelf, tables, worker
        self.language, self.is_guided = language, is_guided
        self.host_token, self.guest_token = site.token("lobby"), secrets.token_urlsafe(16)
        self.opened, self.covers = time.time(), Covers(shelf, worker)
        self._read_at = 0.0
        self._tickets: dict[str, str] = {}
        self._records: tuple[object, list[Record]] = (None, [])

    async def call(self, lane: str, function: Callable[..., T], *args: object) -> T:
        return await asyncio.wrap_future(self._worker.call(lane, function, *args))

    def ticket_for(self, token: str) -> str:
        """It works once. Other users of this computer can read a browser's command line."""
        self._tickets[ticket := secrets.token_urlsafe(16)] = token
        return ticket

    def redeem(self, connection: Connection, greeting: Greeting) -> Greeting:
        for ticket in list(self._tickets):
            if is_among(ticket, greeting.tokens):
                token = self._tickets.pop(ticket)
                connection.send({"type": "token", "token": token})
                return greeting._replace(tokens=[token, *greeting.tokens])
        return greeting

    def records(self, *, is_urgent: bool) -> list[Record]:
        """They are read from disk, since other processes write them."""
        if is_urgent or time.monotonic() - self._read_at > _POLL_SECONDS / 2:
            self._read_at = time.monotonic()
            if (stamp := records.stamp(self.site)) != self._records[0]:
                self._records = stamp, records.read_all(self.site)
        return self._records[1]

    async def serve(self, connection: Connection, greeting: Greeting) -> None:
        tokens = self.redeem(connection, greeting).tokens
        is_host = is_among(self.host_token, tokens)
        if not (is_host or is_among(self.guest_token, tokens)):
            return connection.send(Close.NO_ENTRY)
        visit = _Visit(self, connection, is_host)
        await visit.speak(greeting.lang)
        watching = asyncio.create_task(visit.watch())
        try:
            async for text in connection.messages():
                asked = Request(text)
                try:
                    reply = asked.reply(await visit.handle(asked))
                except Exception as error:
                    reply = asked.error(error)
                visit.show()
                connection.send(reply)
        finally:
            watching.cancel()


class _Visit:
    def __init__(self, lobby: Lobby, connection: Connection, is_host: bool) -> None:
        self._lobby, self._connection, self._is_host = lobby, connection, is_host
        self._language, self._lane = lobby.language, f"lobby {id(self)}"
        self._offers: Json = {}
        self._shown: Json | None = None

    async def speak(self, code: str | None) -> None:
        lobby = self._lobby
        language = self._language = language_or(code, None, lobby.language)
        if self._is_host:
            games = await lobby.call(self._lane, lobby.shelf.describe, language.code)
            for game in games:
                game["cover"] = lobby.covers.address(game["id"], language.code)
            bots = lobby.site.describe_bots(language)
            defaults = {"bot": bots["default_bot"], "guide": lobby.is_guided}
            self._offers = {"games": games, **bots, "defaults": defaults}
        self._shown = None
        self.show()

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.show()

    def show(self) -> None:
        lobby = self._lobby
        listed = [
            one
            for one in lobby.records(is_urgent=self._is_host)
            if self._is_host or (one.free and one.created >= lobby.opened)
        ]
        message = {
            "type": "lobby",
            "is_host": self._is_host,
            "lang": self._language.code,
            "languages": describe_languages(None),
            "is_local": lobby.site.is_local,
            "tables": list(map(self._entry, listed)),
            **self._offers,
        }
        if message != self._shown:
            self._shown = message
            self._connection.send(message)

    def _entry(self, record: Record) -> Json:
        return {
            "table": record.id,
            "token": record.token(self._lobby.site, "host" if self._is_host else "invite"),
            "title": record.titles.get(self._language.code) or record.titles.get("en", ""),
            "phase": record.phase,
            "names": record.names,
            "free": record.free,
            "when": int(record.created),
        }

    async def handle(self, asked: Request) -> Json | None:
        lobby, lane, code = self._lobby, self._lane, self._language.code
        match asked.type:
            case "ping":
                pass
            case "language":
                await self.speak(asked.get("lang", str))
            case _ if not self._is_host:
                raise UsageError(self._language.t("Only the host can do that."))
            case "describe":
                return await lobby.call(lane, new_tables.describe, lobby.shelf, asked, code)
            case "saves":
                return await lobby.call(lane, describe_saves, code)
            case "create":
                return await lobby.call(
                    lane, new_tables.create, lobby.site, lobby.shelf, asked, code
                )
            case "close":
                if record := records.read(lobby.site, asked.get("table", str)):
                    await lobby.tables.close(record.id)
            case _:
                raise BadMessageError("There is no such request.")
        return None
