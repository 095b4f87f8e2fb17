"""Serving a table's catalogue and pictures, which the lobby's worker draws.

All are drawn, in one order, whichever is asked for. Were each drawn on demand, a quick answer would
tell a player that somebody else had that card.
"""

from __future__ import annotations

import asyncio
from contextlib import suppress

from interpreter import CardwrightError
from repl.web import gallery, limits, records
from repl.web.front.assets import Asset
from repl.web.records import Record
from repl.web.site import Site, is_among
from repl.web.workers import Worker


class _Drawn:
    """The files of one set of rules in one language, as they arrive."""

    def __init__(self, worker: Worker, record: Record, code: str) -> None:
        self.files: gallery.Batch = {}
        self.size, self.is_done, self.has_failed = 0, False, False
        self._progress = asyncio.Event()
        self._drawing = asyncio.create_task(self._draw(worker, record, code))

    async def _draw(self, worker: Worker, record: Record, code: str) -> None:
        lane, self.has_failed = f"{record.looks} {code}", True
        with suppress(CardwrightError):
            begun = worker.call(lane, gallery.begin, lane, record.save, record.folders, code)
            await asyncio.wrap_future(begun)
            while (
                batch := await asyncio.wrap_future(worker.call(lane, gallery.next_batch, lane))
            ) is not None:
                self.files |= batch
                self.size += sum(map(len, batch.values()))
                self._progress.set()
                self._progress.clear()
            self.has_failed = False
        self.is_done = True
        self._progress.set()

    async def file(self, key: tuple[str, str]) -> bytes | None:
        while key not in self.files and not self.is_done:
            await self._progress.wait()
        return self.files.get(key)


class Cards:
    def __init__(self, site: Site, worker: Worker) -> None:
        self._site, self._worker = site, worker
        self._kept: dict[tuple[str, str], _Drawn] = {}  # the last used comes last

    async def get(self, table: str, looks: str, code: str, key: tuple[str, str]) -> Asset | None:
        """`looks` is known only to those whom the table has let in."""
        record = records.read(self._site, table)
        if record is None or not is_among(record.looks, [looks]) or code not in record.titles:
            return None
        drawn = self._kept.pop((looks, code), None)
        if drawn is None or (drawn.is_done and drawn.has_failed and key == gallery.CATALOGUE):
            drawn = _Drawn(self._worker, record, code)
        self._make_room()
        self._kept[looks, code] = drawn
        data = await drawn.file(key)
        suffix = ".json" if key == gallery.CATALOGUE else ".svg"
        return None if data is None else Asset.zipped_as(data, suffix)

    def _make_room(self) -> None:
        for key, drawn in list(self._kept.items()):
            if (
                drawn.is_done
                and sum(one.size for one in self._kept.values()) > limits.PICTURE_BYTES
            ):
                del self._kept[key]
