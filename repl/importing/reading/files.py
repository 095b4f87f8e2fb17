"""Opening a file of cards, and reading one that is text: CSV, TSV and the like."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final

from interpreter import limits
from interpreter.errors import UsageError
from repl.importing.notes import Place
from repl.importing.reading.sheet import Line, Sheet, clean
from repl.importing.reading.workbooks import read_workbook

_SEPARATORS: Final = "\t,;|"
_SAMPLED_ROWS: Final = 200
_DECLARED: Final = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"


def read_sheets(path: Path) -> list[Sheet]:
    """The file's content decides how it is read, not its name."""
    place = Place(str(path))
    if not path.exists():
        raise UsageError(f'There is no file called "{path}".')
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a .csv, .tsv, .xlsx or .ods file.")
    with path.open("rb") as file:
        data = file.read(limits.ARCHIVE_BYTES + 1)
    if data.startswith(_OLD_EXCEL):
        raise place.error("this is an old .xls file, or has a password. Save it as a plain .xlsx.")
    is_workbook = data.startswith(b"PK\3\4")
    if len(data) > (most := limits.ARCHIVE_BYTES if is_workbook else limits.SHEET_BYTES):
        raise place.error(f"this file is over the limit of {most:,} bytes.")
    return read_workbook(data, place) if is_workbook else [_read_text(_decode(data, place), place)]


def _decode(data: bytes, place: Place) -> str:
    try:
        # Goes by the byte-order mark, which Excel writes for both UTF-8 and UTF-16.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        place = place._replace(row=data.count(b"\n", 0, error.start) + 1)
        raise place.error('this is not UTF-8 text. Save it as "CSV UTF-8", or as .xlsx.') from None
    if "\0" in text.rstrip("\0"):
        raise place.error("this is not a spreadsheet. Save it as .csv, .tsv, .xlsx or .ods.")
    return text


def _read_text(text: str, place: Place) -> Sheet:
    csv.field_size_limit(limits.SHEET_BYTES)
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda one: _regularity(text, one))
    if sum(map(text.count, (separator, "\n"))) > limits.SHEET_CELLS:
        raise place.error(f"this sheet is over the limit of {limits.SHEET_CELLS:,} cells.")
    # Spaces after a closing quote are a slip of the hand, which strict reading would refuse.
    tidy = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
    for attempt in (text, tidy):
        rows: list[list[str]] = []
        with suppress(csv.Error):
            for row in _reader(attempt, separator, strict=True):
                rows.append(row)
            break
    else:
        if separator != "\t":
            raise place._replace(row=len(rows) + 1).error(
                "a cell opens with a quotation mark, and does not end with one. "
                'Inside quotes, write each quotation mark twice: "A ""big"" one"'
            )
        # Tab-separated text is often typed, and then a quotation mark is just a character.
        rows = [line.split("\t") for line in re.split("\r\n|\r|\n", text)]
    lines = (Line(number, tuple(map(clean, row))) for number, row in enumerate(rows, 1))
    return Sheet(place, [line for line in lines if any(line.cells)], separator)


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    file = io.StringIO(text, newline="")
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """The most rows that it cuts into the same number of cells, and that number."""
    rows = islice(filter(any, _reader(text, separator)), _SAMPLED_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
