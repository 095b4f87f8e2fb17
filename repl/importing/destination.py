"""The folder that an import goes to: what it holds, and writing the result in one step."""

import codecs
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Final

from attrs import Factory, asdict, define, evolve, frozen

from interpreter import Rules, UsageError, limits
from interpreter.files import FileType, write_folder
from interpreter.project import discovery
from interpreter.project.archives import refuse_zip
from interpreter.project.bundle import Bundle, Folder, RuleFile, reading_order
from interpreter.project.folders import Reader, refuse_link_out
from interpreter.project.headers import game_in, header_in
from interpreter.project.locate import locate
from interpreter.syntax.nodes import PackHeader
from interpreter.syntax.words import quoted
from repl.importing.mapping import FILE
from repl.printing.spreadsheet import Carried

RECORD: Final = ".imported.json"
_NOT_LOADED: Final = (discovery.TEMPLATES, discovery.VARIANTS)
_STARTER_TITLE: Final = '"My Game"'


@frozen
class Imported:
    """What is remembered of a card: the sheet it came with, and the fields that its cells set.

    `fields` is None if they are not known. `digest` is that of its lines, unless they were edited.
    """

    sheet: int
    fields: list[str] | None = None
    digest: str = ""


@define
class Destination:
    """`files` are the pack's rule files before the import. With no `game`, they are a game's.

    `beneath` is what the pack is played with. `extras` are other files to add to the folder.
    """

    folder: Path
    game: Path | None
    beneath: Bundle | None
    files: dict[str, str]
    record: dict[str, Imported]
    on_disk: dict[str, bytes] = Factory(dict)
    extras: dict[str, bytes] = Factory(dict)
    is_new: bool = True

    @property
    def title(self) -> str:
        """Empty for a game."""
        header = _header(self.files)
        return header.title.text if header else ""

    def rules(self, files: dict[str, str]) -> Rules:
        """Raises RulesError."""
        listed = tuple(RuleFile(name, files[name]) for name in sorted(files, key=reading_order))
        own = Folder(discovery.name_of(self.folder), listed, str(self.folder))
        return Rules.from_bundle(
            evolve(self.beneath, packs=(own,)) if self.beneath else Bundle(own)
        )

    def write(self, files: dict[str, str]) -> list[str]:
        """Gives the names of the files that differ from those on disk, apart from the record."""
        record = {name: asdict(one) for name, one in self.record.items()}
        fresh = {RECORD: json.dumps(record, sort_keys=True).encode() + b"\n", **self.extras}
        for name, text in files.items():
            if self.is_new or text != self.files.get(name):
                fresh[name] = _encoded_like(text, self.on_disk.get(name, b""))
        fresh = {name: data for name, data in fresh.items() if data != self.on_disk.get(name)}
        earlier = set(self.on_disk.values())

        def is_unchanged(file: BinaryIO) -> bool:
            return file.read(limits.PACK_BYTES) in earlier

        write_folder(self.folder, fresh, FileType("as it was when the import began", is_unchanged))
        return sorted(fresh.keys() - {RECORD}, key=reading_order)


def open_destination(
    folder: Path, game: str | None, title: str, carried_source: Callable[[], Carried | None]
) -> Destination:
    """The pack or game that is there, else the one that the sheet carries, else a new one."""
    refuse_zip(folder)
    if os.path.lexists(folder) and not folder.is_dir():
        raise UsageError(f"{folder} is a file. --output names a folder.")
    home = discovery.find_game(game) if game else None
    if folder.is_dir() and (found := Reader().folder(folder, folder.name, True, _NOT_LOADED).files):
        return _existing(folder, home, {file.name: file.text for file in found})
    record, carried = {}, carried_source()
    if carried and (_header(carried.files) or not home):
        files, record = carried.files, dict.fromkeys(carried.names, Imported(0))
        if (header := _header(files)) and not home:
            home = discovery.find_game(header.game.text)
    elif home:
        files = {"pack.rules": f"pack {quoted(title)} for {discovery.name_of(home)}\n"}
    else:
        starter = Reader().source(discovery.shipped_rules() / FILE).text
        files = {"game.rules": starter.replace(_STARTER_TITLE, quoted(title))}
    made = Destination(folder, home, discovery.read_bundle(home) if home else None, {}, record)
    headers = discovery.pack_headers(made.beneath.folders if made.beneath else ())
    if not carried and any(header.title.text == title for header in headers):
        raise UsageError(f'The game has a "{title}" already. Add: --title "Another Name"')
    for name, text in files.items():
        if name.casefold().partition("/")[0] in _NOT_LOADED:
            made.extras[name] = text.encode(errors="replace")
        else:
            made.files[name] = text
    _read_record(folder, made.on_disk)  # of a pack whose rule files have been deleted
    return made


def _existing(folder: Path, home: Path | None, files: dict[str, str]) -> Destination:
    beneath = None
    if _header(files):
        home = home or locate(folder).game
        beneath = evolve(discovery.read_bundle(home, [folder]), packs=())
    elif home or all(game_in(text) is None for text in files.values()):
        raise UsageError(f"{folder} holds rules that are not a pack. Name a new folder.")
    on_disk = {name: Reader().data(folder / name) for name in files}
    record = _read_record(folder, on_disk)
    return Destination(folder, home, beneath, files, record, on_disk, is_new=False)


def _header(files: dict[str, str]) -> PackHeader | None:
    """None if the files are not a pack's."""
    top = [text for name, text in files.items() if "/" not in name]
    is_game = any(game_in(text) is not None for text in top)
    return None if is_game else next(filter(None, map(header_in, top)), None)


def _read_record(folder: Path, on_disk: dict[str, bytes]) -> dict[str, Imported]:
    """Without it, an import only adds and changes: it takes no card out."""
    path = folder / RECORD
    if not path.is_file():
        return {}
    refuse_link_out(path, folder)
    with path.open("rb") as file:
        on_disk[RECORD] = file.read(limits.PACK_BYTES)
    record = {}
    with suppress(ValueError, AttributeError, RecursionError):
        for name, entry in json.loads(on_disk[RECORD]).items():
            match entry:
                case {
                    "sheet": int(sheet),
                    "fields": list() | None as fields,
                    "digest": str(digest),
                }:
                    record[name] = Imported(sheet, fields, digest)
    return record


def _encoded_like(text: str, before: bytes) -> bytes:
    """With the line ends and the byte-order mark that the file had."""
    data = (text.replace("\n", "\r\n") if b"\r\n" in before else text).encode(errors="replace")
    return codecs.BOM_UTF8 + data if before.startswith(codecs.BOM_UTF8) else data
