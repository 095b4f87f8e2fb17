"""From a save to a table."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from interpreter import Salvage, SaveError, UsageError
from interpreter.referee import Table, autosave
from interpreter.runtime import RulesLoader
from interpreter.runtime.saves.format import Save
from interpreter.runtime.saves.reader import read_save
from repl.table.language import Language, language_named, languages
from repl.table.sources import SOURCES


class Kept(NamedTuple):
    """A save, as it is listed."""

    path: Path
    title: str
    turn: object
    when: str


def kept(*, finished: bool) -> Iterator[Kept]:
    """Newest first."""
    for path in autosave.known_saves():
        with suppress(SaveError, OSError):
            notes = read_save(path).notes
            if bool(notes.get("over")) == finished:
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
                yield Kept(path, str(notes.get("title")), notes.get("turn"), when)


def save_named(name: str | None, *, finished: bool) -> Path:
    """With no name, the newest save. If that is damaged, an older game is not slipped in."""
    if name is not None:
        return autosave.find(name)
    for path in autosave.known_saves():
        if bool(read_save(path).notes.get("over")) == finished:
            return path
    sort = "finished" if finished else "unfinished"
    raise UsageError(f"There is no {sort} game. To open a save from elsewhere, name its file.")


def language_of(save: Save, asked: str | None) -> Language:
    known = languages(save.bundle)
    saved = known.get(str(save.notes.get("language"))) if asked is None else None
    return saved or language_named(asked, save.bundle)


def reopen(
    path: Path, code: str | None = None, load: RulesLoader | None = None
) -> tuple[Table, Language]:
    table = Table.resume(path, load)
    known = languages(table.game.rules.bundle)
    saved = known.get(str(table.notes.get("language"))) if code is None else None
    language = saved or language_named(code, table.game.rules.bundle)
    kept = ["stubs", "host"]  # a hosted game's codes, and its host's seat
    # A save from anywhere else must not choose which files are read and written.
    kept += [SOURCES] if path.resolve().parent == (autosave.home() / "saves").resolve() else []
    table.notes = {name: table.notes[name] for name in kept if name in table.notes}
    table.notes["language"] = language.code
    table.game.voice = language.voice(table.seating.names)
    return table, language


def salvage_notice(salvage: Salvage, language: Language) -> str:
    """What everyone is told of a game that is resumed, but may not be just as it was saved."""
    t = language.t
    where = t("The game opens in turn {turn}, earlier than it was saved.", turn=salvage.turn)
    file = t("The save is left as it was, and play goes on in a new one.")
    return "\n".join([*([where] if salvage.lost else []), t(salvage.cause.value), file])
