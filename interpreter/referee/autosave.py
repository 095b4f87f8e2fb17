"""Where saves are kept, and the care that no other file is written over."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, Final

from platformdirs import user_data_path

from interpreter import shell
from interpreter.errors import SaveError, UsageError
from interpreter.files import absolute, replace_file
from interpreter.project.headers import short_name
from interpreter.runtime import SAVE_MARK, Game

_POINTERS: Final = "saved-elsewhere"


def home() -> Path:
    return user_data_path("cardwright", appauthor=False)


def remember(path: Path) -> None:
    """Have `known_saves` list a save that is outside the data folder.

    Each has a small file of its own that holds its path, so two games never write to one list.
    """
    path = absolute(path)
    address = os.fsencode(path)
    pointer = home() / _POINTERS / sha256(address).hexdigest()[:32]
    # The game has been saved, and still opens by its path if this fails.
    with suppress(OSError):
        if path.parent != home() / "saves" and not pointer.exists():
            pointer.parent.mkdir(parents=True, exist_ok=True)
            replace_file(pointer, address)


def _remembered() -> Iterator[Path]:
    """Those that are still saves: outside the data folder, a name can be put to another use."""
    for pointer in (home() / _POINTERS).glob("[0-9a-f]*"):
        with suppress(OSError, ValueError):
            path = Path(os.fsdecode(pointer.read_bytes()))
            if path.is_file() and _starts_as_a_save(path):
                yield path


def _starts_as_a_save(path: Path) -> bool:
    with path.open("rb") as file:
        return SAVE_MARK.encode() in file.read(100)


def known_saves() -> list[Path]:
    """The autosaves, and the saves made under a name of the player's. Newest first."""
    paths = {path.resolve(): path for path in (*_remembered(), *(home() / "saves").glob("*.json"))}
    found = [(_stamp(path), path) for path in paths.values()]
    return [path for _, path in sorted((one for one in found if one[0]), reverse=True)]


def _called(name: str, known: Iterable[Path]) -> list[Path]:
    """A file in the working folder hides the known saves of that name."""
    for path in (Path(name), Path(f"{name}.json")):
        if os.path.isfile(path):
            return [path]
    return [path for path in known if name in (path.name, path.stem)]


def find(name: str) -> Path:
    """A save by its path, or a known one by its name, with or without ".json"."""
    name = os.path.expanduser(name)
    found = _called(name, ()) or _called(name, known_saves())
    if len(found) > 1:
        paths = "".join(f"\n  {path}" for path in found)
        raise UsageError(f'{len(found)} saves are called "{name}". Give the path of one:{paths}')
    return found[0] if found else Path(name)


def name_to_type(path: Path, known: Iterable[Path] | None = None) -> str:
    """The shortest way to name a save on a command line. `known` is from `known_saves`."""
    found = _called(path.stem, known_saves() if known is None else known)
    is_enough = [one.resolve() for one in found] == [path.resolve()] and path.stem[0] != "-"
    return shell.quote(path.stem if is_enough else str(absolute(path)))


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
    """One game's file: a new one at `path`, or else in the data folder.

    If anything else changes that file, the game moves to a new one.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        if path is not None and os.path.lexists(path):
            raise UsageError(f"{path} exists already. Resume it, or save under another name.")
        self.path = None if path is None else Path(path)
        self._left_as: tuple[int, int] | None = None

    @classmethod
    def taking_over(cls, path: Path) -> Autosave:
        """For a save that is about to be read, and will then be updated in place."""
        autosave = cls()
        autosave.path, autosave._left_as = path, _stamp(path)
        return autosave

    @property
    def is_changed_elsewhere(self) -> bool:
        return self.path is not None and _stamp(self.path) not in (None, self._left_as)

    def write(self, game: Game, notes: Mapping[str, Any]) -> None:
        if self.path is None or self.is_changed_elsewhere:
            self.path = next(path for path in _fresh_paths(game) if not os.path.lexists(path))
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise SaveError(f"Cannot save to {self.path}: {error.strerror}.") from None
        # The stamp has shown that the file is this game's own, so it is not read again.
        game.save(self.path, {**notes, "autosave": True}, force=True)
        self._left_as = _stamp(self.path)
        remember(self.path)
