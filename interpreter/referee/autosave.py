"""Where saves are kept, and the care that no other file is written over."""

from __future__ import annotations

import os
import shlex
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from interpreter import Game, SaveError
from interpreter.project.headers import short_name


def home() -> Path:
    return user_data_path("cardwright", appauthor=False)


def autosaves() -> list[Path]:
    """Newest first."""
    found = [(_stamp(path), path) for path in (home() / "saves").glob("*.json")]
    return [path for _, path in sorted((one for one in found if one[0]), reverse=True)]


def find(name: str) -> Path:
    """A save by its path, with or without ".json", or an autosave by its name."""
    places = (
        place / f"{name}{end}" for place in (Path(), home() / "saves") for end in ("", ".json")
    )
    return next((path for path in places if os.path.isfile(path)), Path(os.path.expanduser(name)))


def name_to_type(path: Path) -> str:
    """The shortest way to name a save on a command line."""
    return shlex.quote(path.stem if find(path.stem) == path else str(path))


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _fresh_paths(game: Game) -> Iterator[Path]:
    stem = f"{short_name(game.rules.bundle.name)[:60]}-{time.strftime('%Y%m%d-%H%M%S')}"
    for nth in count(1):
        yield home() / "saves" / (f"{stem}.json" if nth == 1 else f"{stem}-{nth}.json")


class Autosave:
    """One game's file. If anything else changes that file, the game moves to a new one."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._left_as = _stamp(path) if path else None

    def write(self, game: Game, notes: Mapping[str, Any]) -> None:
        if self.path is None or _stamp(self.path) not in (None, self._left_as):
            self.path = next(path for path in _fresh_paths(game) if not os.path.lexists(path))
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise SaveError(f"Cannot save to {self.path}: {error.strerror}.") from None
        game.save(self.path, {**notes, "autosave": True})
        self._left_as = _stamp(self.path)
