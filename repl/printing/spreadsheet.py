"""Cards as a spreadsheet, CSV or XLSX, with a row for each card and a column for each field.

A sheet of a whole pack also carries the pack's rule files, so that `import` loses nothing.
"""

import base64
import csv
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, BinaryIO, Final, NamedTuple

from interpreter import SaveError, limits
from interpreter.catalogue import Card, Fact
from interpreter.describe import Derived
from interpreter.files import FileType, head
from interpreter.program.model import Definition
from interpreter.project.bundle import SUFFIX, Folder
from interpreter.project.discovery import find_game, find_pack, name_of, shipped_games
from interpreter.project.folders import Reader
from repl import terminal
from repl.csv_escaping import as_text
from repl.printing.listing import spelt
from repl.table.language import ENGLISH, Language

SOURCE_HEADING: Final = "cardwright source"

_FIRST_COLUMNS: Final = ("name", "kind", "copies", "pack")
_CHUNK: Final = 30_000  # Excel cuts a cell at 32,767 characters
_MARK: Final = "Cardwright card list"

Rows = list[list[str | int]]


class Carried(NamedTuple):
    """A pack's rule files by name, and the names of its cards that were listed."""

    files: dict[str, str]
    names: list[str]


def cell_text(fact: Fact, language: Language = ENGLISH) -> str:
    return terminal.inert(spelt(fact, language))


def card_rows(cards: list[Card], language: Language, derived: Mapping[Definition, Derived]) -> Rows:
    """The headings come first."""
    fields = list(dict.fromkeys(name for card in cards for name in card.fields))
    t, word = language.t, language.voice().word
    first = [t("name"), t("kind"), t("copies"), t("pack")]
    last = [t("text"), *(["derived"] if derived else [])]
    names = [_named(name, language) for name in fields]
    headings = [t("{name} (field)", name=one) if one in first + last else one for one in names]
    rows: list[list[Fact]] = [[*first, *headings, *last]]
    for card in cards:
        row: list[Fact] = [card.name, _named(card.kind, language), card.copies, word(card.pack)]
        row += [*map(card.fields.get, fields), card.text]
        rows.append([*row, derived[card.definition].text] if derived else row)
    return [[one if type(one) is int else cell_text(one, language) for one in row] for row in rows]


def _named(name: str, language: Language) -> str:
    """A word of the rules keeps its underscores unless it is translated."""
    return language.translations.get(name.replace("_", " "), name)


def as_csv(rows: Rows, source: list[str]) -> str:
    """The `source` goes in last columns, on the first card's row."""
    if source and len(rows) > 1:
        headings = [SOURCE_HEADING, *(f"{SOURCE_HEADING} {at}" for at in range(2, len(source) + 1))]
        extras = [headings, source, *[[""] * len(source)] * (len(rows) - 2)]
        rows = [[*row, *extra] for row, extra in zip(rows, extras, strict=True)]
    page = io.StringIO()
    guarded = ([as_text(one) if isinstance(one, str) else one for one in row] for row in rows)
    csv.writer(page).writerows(guarded)
    text = page.getvalue()
    # Without the mark, Excel reads the file in the computer's own code page.
    return text if text.isascii() else f"\ufeff{text}"


def as_xlsx(rows: Rows, source: list[str]) -> bytes:
    """The `source` goes on a hidden sheet. No text becomes a formula or a link."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        # A fixed date, so that the same cards give the same bytes.
        book.set_properties({"subject": _MARK, "created": datetime(2000, 1, 1)})
        sheet, bold = book.add_worksheet("Cards"), book.add_format({"bold": True})
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        sheet.freeze_panes(1, 1)
        for at, column in enumerate(zip(*rows, strict=True)):
            sheet.set_column(at, at, min(60, 2 + max(len(str(cell)) for cell in column)))
            for row, cell in enumerate(column):
                if isinstance(cell, int):
                    sheet.write_number(row, at, cell, wrapped)
                elif cell:
                    _write_text(sheet, row, at, cell, wrapped if row else bold)
        if source:
            hidden = book.add_worksheet("Rules")
            for row, cell in enumerate([SOURCE_HEADING, *source]):
                hidden.write_string(row, 0, cell)
            hidden.hide()
    return file.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str, style: object) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped.
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def is_card_csv(file: BinaryIO, language: Language) -> bool:
    """In any language that the game has."""
    headings = next(csv.reader([head(file).partition("\n")[0].partition("\r")[0]]), [])
    return len(headings) > len(_FIRST_COLUMNS) and all(
        heading in (as_text(cell_text(one)) for one in language.spellings(column))
        for heading, column in zip(headings, _FIRST_COLUMNS, strict=False)
    )


def _is_card_workbook(file: BinaryIO) -> bool:
    """Once a spreadsheet program has saved it, it is its author's work and no longer an output."""
    try:
        with zipfile.ZipFile(file) as book, book.open("docProps/core.xml") as part:
            about = part.read(10_000).decode(errors="replace")
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        return False
    return _MARK in about and re.search("modified[^>]*>2000-01-01", about) is not None


CARD_WORKBOOK: Final = FileType("a card workbook as Cardwright wrote it", _is_card_workbook)


def source_cells(game: str, packs: list[str], cards: list[Card]) -> list[str]:
    """The files of the one pack, or of a game that is not shipped, as numbered cells of base64."""
    if len(packs) > 1 or (not packs and game in shipped_games()):
        return []
    path = find_pack(packs[0]) if packs else find_game(game)
    folder = Reader().folder(path, name_of(path), tests=True)
    names = [one.name for one in cards if one.definition.author.pack.is_added or not packs]
    data = json.dumps({**folder.to_dict(), "name": "pack", "cards": names}).encode()
    text = base64.b64encode(zlib.compress(data)).decode()
    starts = range(0, len(text), _CHUNK)
    return [f"part{at:04} {text[start : start + _CHUNK]}" for at, start in enumerate(starts, 1)]


def unpacked(cells: Iterable[str]) -> Carried | None:
    """None unless the cells, in any order, are all that `source_cells` gave."""
    text = "".join(cell.partition(" ")[2] for cell in sorted(set(cells)))
    try:
        stream = zlib.decompressobj()
        data = json.loads(stream.decompress(base64.b64decode(text), 2 * limits.PACK_BYTES))
        files = {file.name: file.text for file in Folder.from_dict(data).files}
        names = [name for name in data["cards"] if isinstance(name, str)]
    except (ValueError, zlib.error, SaveError, RecursionError, KeyError, TypeError):
        return None
    return Carried(files, names) if stream.eof and all(map(_is_safe_name, files)) else None


def _is_safe_name(name: str) -> bool:
    """Only a rule file inside the folder, on any platform."""
    parts = name.split("/")
    is_plain = not re.search(r'[\0-\x1f\\:*?"<>|]', name) and all(
        one[:1] not in ("", ".") for one in parts
    )
    return is_plain and name.casefold().endswith(SUFFIX)
