"""A grid of text, whatever sort of file it came from."""

import re
import unicodedata
from decimal import Decimal
from typing import Final

from attrs import frozen

from interpreter import limits
from repl.importing.notes import Place

_WHOLE: Final = re.compile(r"([-+−]?) ?(?:(\d{1,10})(?:[.,]0{1,2})?|(\d(?:\.\d{1,9})?E\+\d\d))")
_LINE_END: Final = re.compile("\r\n|[\r\v\x85\u2028\u2029]")
_SPACE: Final = re.compile("[\t\xa0\u2007\u202f]")
_INVISIBLE: Final = re.compile(
    "[\0-\x08\x0c-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


@frozen
class Line:
    """A row that is not blank. `is_merged`: one of its cells spans several columns."""

    number: int
    cells: tuple[str, ...]
    is_merged: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@frozen
class Sheet:
    """`separator` is empty in a workbook."""

    place: Place
    lines: list[Line]
    separator: str = ""
    is_hidden: bool = False

    def at(self, line: Line) -> Place:
        return self.place._replace(row=line.number)


def clean(cell: str) -> str:
    """Without what cannot be seen, and with plain spaces and line ends."""
    if not (cell.isascii() and cell.isprintable()):
        cell = _INVISIBLE.sub("", _SPACE.sub(" ", _LINE_END.sub("\n", cell)))
        cell = unicodedata.normalize("NFC", "\n".join(map(str.strip, cell.split("\n"))))
    return cell.strip()


def whole_number(cell: str) -> int | None:
    """Not "1,000" or "1.000", which are different numbers in different countries."""
    if not (found := _WHOLE.fullmatch(cell)):
        return None
    number = Decimal(found[2] or found[3])
    if number > limits.NUMBER or number % 1:
        return None
    return -int(number) if found[1] in ("-", "−") else int(number)


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
