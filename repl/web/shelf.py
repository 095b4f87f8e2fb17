"""What the lobby offers. A browser can only pick from these lists: it never names a path."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Final, TypeVar

from attrs import frozen

from interpreter import CardwrightError, UsageError
from interpreter.project import discovery
from interpreter.project.bundle import Bundle
from interpreter.referee import autosave
from interpreter.runtime.saves.reader import read_save
from repl import available
from repl.table.language import ENGLISH, Language
from repl.web.messages import Json
from repl.web.site import language_or

T = TypeVar("T")
_MOST_SAVES: Final = 30


@frozen
class Shelf:
    """The shipped games and packs, those in the working folder, and these from the command line."""

    games: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()

    def _games(self) -> dict[str, Path]:
        found = {name: discovery.find_game(name) for name in discovery.shipped_games()}
        for path in (*map(discovery.find_game, self.games), *available.games_here()):
            if path.resolve() not in [one.resolve() for one in found.values()]:
                found[str(path.resolve())] = path
        return found

    def _packs(self, game: Path) -> dict[str, Path]:
        return dict(available.packs_for(discovery.name_of(game), self.packs))

    def describe(self, code: str) -> list[Json]:
        return [self._describe(name, path, code) for name, path in self._games().items()]

    def _describe(self, name: str, game: Path, code: str) -> Json:
        packs, variants = self._packs(game), discovery.variants_of(game)

        def language(*packs: Path, variants: tuple[str, ...] = ()) -> Language:
            with suppress(CardwrightError):
                if code != ENGLISH.code:
                    return language_or(code, discovery.read_bundle(game, packs, variants), ENGLISH)
            return ENGLISH

        def entry(key: str, path: Path, language: Language) -> Json:
            title, summary = available.title_of(path), available.summary_at(path)
            return {"id": key, "title": language.t(title), "summary": language.t(summary)}

        own = language(variants=tuple(variants))
        return {
            **entry(name, game, own),
            "packs": [entry(key, path, language(path)) for key, path in packs.items()],
            "variants": [entry(key, path, own) for key, path in variants.items()],
        }

    def bundle(self, game: str, packs: list[str], variants: list[str]) -> Bundle:
        home = _picked(game, self._games())
        known, own = self._packs(home), {name: name for name in discovery.variants_of(home)}
        chosen = [_picked(one, known) for one in packs]
        return discovery.read_bundle(home, chosen, [_picked(one, own) for one in variants])


def _picked(name: str, offered: Mapping[str, T]) -> T:
    if name not in offered:
        raise UsageError("That is not in the lobby's list. Load the page again.")
    return offered[name]


def _saves() -> dict[str, Path]:
    return {sha256(bytes(path)).hexdigest()[:16]: path for path in autosave.known_saves()}


def save_picked(name: str) -> Path:
    return _picked(name, _saves())


def describe_saves(code: str) -> Json:
    return {"saves": list(islice(_described_saves(code), _MOST_SAVES))}


def _described_saves(code: str) -> Iterator[Json]:
    for name, path in _saves().items():
        with suppress(CardwrightError, OSError):
            save = read_save(path)
            notes, t = save.notes, language_or(code, save.bundle, ENGLISH).t
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
            if not save.sandbox:
                title, turn = t(str(notes.get("title", save.bundle.name))), notes.get("turn")
                yield {"id": name, "title": title, "turn": turn, "when": when, "over": save.is_over}
