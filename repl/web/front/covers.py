"""The lobby's picture of each game. The background worker draws it when it is first asked for."""

from __future__ import annotations

import asyncio
import secrets
from concurrent.futures import Future
from contextlib import suppress

from interpreter import CardwrightError, Rules
from repl.table.language import ENGLISH
from repl.web.front.assets import Asset
from repl.web.shelf import Shelf
from repl.web.site import language_or
from repl.web.workers import Worker


class Covers:
    """An address cannot be guessed, so only the host can have a game's rules read."""

    def __init__(self, shelf: Shelf, worker: Worker) -> None:
        self._shelf, self._worker = shelf, worker
        self._keys: dict[tuple[str, str], str] = {}
        self._drawn: dict[str, Future[Asset | None]] = {}

    def address(self, game: str, code: str) -> str:
        return f"covers/{self._keys.setdefault((game, code), secrets.token_urlsafe(16))}.svg"

    async def get(self, key: str) -> Asset | None:
        wanted = next((one for one, known in self._keys.items() if known == key), None)
        if wanted is None:
            return None
        if key not in self._drawn:
            self._drawn[key] = self._worker.call("covers", _draw, self._shelf, *wanted)
        with suppress(CardwrightError):
            return await asyncio.wrap_future(self._drawn[key])
        return None


def _draw(shelf: Shelf, game: str, code: str) -> Asset | None:
    from repl.web.looks import Looks

    bundle = shelf.bundle(game, [], [])
    cover = Looks(Rules.from_bundle(bundle), language_or(code, bundle, ENGLISH)).cover()
    return Asset.of(cover, ".svg")
