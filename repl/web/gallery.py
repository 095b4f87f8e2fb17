"""Drawing all of a game's pictures, a batch at a time. It runs in the lobby's worker."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Final, TypeAlias

from attrs import evolve

from interpreter.project.bundle import Bundle
from interpreter.runtime.saves.reader import read_save
from repl.table.language import Language, language_named, languages
from repl.web import limits
from repl.web.shared_rules import shared_rules

# Gzipped files, by side and name.
Batch: TypeAlias = dict[tuple[str, str], bytes]
CATALOGUE: Final = ("", "")
_SMALL_FIRST: Final = ("symbol", "scene", "portrait", "back", "front")
_BATCH: Final = 50
_under_way: Final[dict[str, Iterator[Batch]]] = {}


def begin(lane: str, save: str, folders: list[str], code: str) -> None:
    """`folders` are where the save's game and packs keep their pictures, if that is known."""
    bundle = _at(read_save(Path(save)).bundle, folders)
    _under_way[lane] = _batches(bundle, language_named(code, bundle))


def next_batch(lane: str) -> Batch | None:
    batches = _under_way.pop(lane)
    if (batch := next(batches, None)) is not None:
        _under_way[lane] = batches
    return batch


def _at(bundle: Bundle, folders: list[str]) -> Bundle:
    if len(folders) != len(bundle.folders):
        return bundle
    pairs = zip(bundle.folders, folders, strict=True)
    game, *rest = (evolve(one, location=path, is_on_disk=True) for one, path in pairs)
    count = len(bundle.variants)
    return Bundle(game, tuple(rest[:count]), tuple(rest[count:]))


def _batches(bundle: Bundle, language: Language) -> Iterator[Batch]:
    from repl.web.looks import Looks

    looks = Looks(shared_rules(bundle), language)
    catalogue = {**looks.catalogue(), "strings": _own_interface(language)}
    yield {CATALOGUE: gzip.compress(json.dumps(catalogue).encode(), 6, mtime=0)}
    order = {side: at for at, side in enumerate(_SMALL_FIRST)}
    keys = sorted(looks.keys(), key=lambda key: order.get(key[0], 0) if key[1] else -1)
    zipped, size = cache(lambda data: gzip.compress(data, 6, mtime=0)), 0
    for start in range(0, len(keys), _BATCH):
        drawn = ((key, looks.picture(*key)) for key in keys[start : start + _BATCH])
        yield (batch := {key: zipped(data) for key, data in drawn if data})
        if (size := size + sum(map(len, batch.values()))) > limits.PICTURE_BYTES:
            return


def _own_interface(language: Language) -> dict[str, str]:
    """The words of the interface that the game or its packs translate for themselves."""
    shipped = languages(None)
    usual = shipped[language.code].translations if language.code in shipped else {}
    known = {written for one in shipped.values() for written in one.translations}
    own = language.translations.items()
    return {text: said for text, said in own if text in known and said != usual.get(text)}
