"""Where a sandbox game's rules were read from, so that they can be read again."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Final

from attrs import frozen

from interpreter.project.bundle import Bundle
from interpreter.project.discovery import find_game, find_pack, read_bundle, shipped_rules
from interpreter.syntax.source import Span

SOURCES: Final = "sources"  # its name among a save's notes


@frozen
class Sources:
    game: Path
    packs: tuple[Path, ...]
    variants: tuple[str, ...]

    @classmethod
    def named(cls, game: str, packs: Iterable[str], variants: Iterable[str]) -> Sources:
        return cls(find_game(game), tuple(map(find_pack, packs)), tuple(variants))

    @classmethod
    def from_notes(cls, notes: Mapping[str, Any]) -> Sources | None:
        match notes.get(SOURCES):
            case [[*paths], [*variants]] if paths:
                game, *packs = (_short(str(path)) for path in paths)
                return cls(game, tuple(packs), tuple(map(str, variants)))
        return None

    def to_notes(self) -> list[list[str]]:
        return [[os.path.abspath(path) for path in (self.game, *self.packs)], list(self.variants)]

    def read(self) -> Bundle:
        return read_bundle(self.game, self.packs, self.variants)

    @property
    def own_folder(self) -> Path | None:
        """The author's folder whose tests run under just these rules, if there is one."""
        if self.variants or len(self.packs) > 1:
            return None
        last = (self.game, *self.packs)[-1]
        return last if last.is_dir() and not is_shipped(last) else None


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(shipped_rules().resolve())


def place_of(span: Span) -> str:
    """A shipped file goes by its path among the shipped games, which is shorter."""
    path, shipped = Path(span.source.path), shipped_rules()
    if path.is_absolute() and path.is_relative_to(shipped):
        return f"{path.relative_to(shipped)}:{span.line}"
    return span.place


def _short(absolute: str) -> Path:
    path, here = Path(absolute), Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path
