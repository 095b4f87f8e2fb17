"""Reading XLSX and ODS workbooks with calamine, once they are known to be within the limits.

Calamine fills in the whole rectangle between a sheet's corner cells, and ends the process if that
is too large. So the XML is measured first, and calamine is given only what was measured.
"""

import datetime
import io
import re
import zipfile
import zlib
from collections import defaultdict
from typing import Final, NamedTuple
from xml.parsers import expat

from interpreter import limits
from repl.importing.notes import Place
from repl.importing.reading.sheet import Line, Sheet, clean, column_letter

_ADDRESS: Final = re.compile(r"([A-Za-z]+)([0-9]+)")
_UNREADABLE: Final = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError),
    *(expat.ExpatError, ValueError, LookupError, OSError),
)


Cell = int | float | str | bool | datetime.time | datetime.date | datetime.timedelta


class _Merge(NamedTuple):
    """Counting from 0, with both ends included."""

    top: int
    left: int
    bottom: int
    right: int


def read_workbook(data: bytes, place: Place) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    survey, sheets = _Survey(place), []
    try:
        book = CalamineWorkbook.from_filelike(survey.measured(data))
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=not survey.is_ods)
            merges = survey.merges[about.name]
            if not survey.is_ods:
                merges = [_Merge(*start, *end) for start, end in sheet.merged_cell_ranges]
            lines = _lines(sheet.to_python(skip_empty_area=False), merges)
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(Sheet(place._replace(sheet=about.name), lines, is_hidden=is_hidden))
    except (CalamineError, *_UNREADABLE):
        raise place.error("this is not an .xlsx or .ods workbook, or it is damaged.") from None
    return sheets


def _lines(grid: list[list[Cell]], merges: list[_Merge]) -> list[Line]:
    """A cell that is merged downwards holds for each of its rows."""
    room = limits.SHEET_CELLS
    for merge in merges:
        is_inside = merge.top < len(grid) and merge.left < len(grid[0])
        if is_inside and merge.left == merge.right and room > 0:
            below = grid[merge.top + 1 : merge.bottom + 1]
            room -= len(below)
            for row in below:
                if any(cell != "" for cell in row):
                    row[merge.left] = grid[merge.top][merge.left]
    across = {merge.top for merge in merges if merge.left < merge.right}
    lines = (
        Line(at + 1, tuple(map(_text, row)), at in across)
        for at, row in enumerate(grid)
        if row.count("") < len(row)
    )
    return [line for line in lines if any(line.cells)]


def _text(cell: Cell) -> str:
    match cell:
        case str():
            return clean(cell)
        case bool():
            return "yes" if cell else "no"
        case float():
            return f"{cell:.15g}"
    return str(cell)


class _Survey:
    """Adds up the cells and text that a workbook would unfold into. It finds ODS merges too."""

    def __init__(self, place: Place) -> None:
        self.merges: dict[str, list[_Merge]] = defaultdict(list)
        self.is_ods = False
        self._place = place
        self._shared: list[int] = []  # the length of each of XLSX's shared strings
        self._cells = self._characters = self._tags = 0
        self._text = ""
        self._start_sheet("")

    def measured(self, data: bytes) -> io.BytesIO:
        """The workbook without its pictures."""
        copy = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
            parts = {
                one.filename: one
                for one in source.infolist()
                if one.filename.lower().endswith((".xml", ".rels", "mimetype"))
            }
            if len(parts) > limits.PACK_FILES:
                raise self._too_big(f"{limits.PACK_FILES:,} parts")
            if sum(one.file_size for one in parts.values()) > limits.SHEET_BYTES:
                raise self._too_big(f"{limits.SHEET_BYTES:,} bytes of cells, unzipped")
            for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
                with source.open(parts[name]) as file:
                    content = file.read(parts[name].file_size)
                if content and not name.endswith("mimetype"):
                    self._scan(content)
                target.writestr(name, _with_errors_as_text(content))
        copy.seek(0)
        return copy

    def _scan(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._read
        parser.EntityDeclHandler = self._refuse_entity
        self._start_sheet("")
        parser.Parse(content, True)

    def _refuse_entity(self, *_: object) -> None:
        raise ValueError("no spreadsheet program declares entities")

    def _start_sheet(self, name: str) -> None:
        self._sheet, self._earlier = name, self._cells
        self._row = self._column = self._height = self._width = self._length = 0
        self._down = self._across = 1
        self._has_value = self._is_shared = False

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self._text = ""
        self._tags += 1
        if self._tags > limits.SHEET_CELLS:
            raise self._too_big(f"{limits.SHEET_CELLS:,} XML elements")
        match tag.rpartition(":")[2]:
            case "c":
                self._is_shared, self._length = attributes.get("t") == "s", 0
                if address := _ADDRESS.fullmatch(attributes.get("r", "")):
                    self._row, self._column = int(address[2]) - 1, _column_index(address[1])
            case "v" | "is":
                self._has_value = True
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)) - 1, 0
            case "si":
                self._length = 0
            case "table" if tag == "table:table":
                self.is_ods = True
                self._start_sheet(attributes.get("table:name", ""))
            case "table-row":
                self._column, self._down = 0, _count(attributes, "table:number-rows-repeated")
            case "table-cell" | "covered-table-cell":
                self._open_ods_cell(attributes)
            case "s":
                self._length += _count(attributes, "text:c")
                self._spend(_count(attributes, "text:c"))

    def _open_ods_cell(self, attributes: dict[str, str]) -> None:
        self._across = _count(attributes, "table:number-columns-repeated")
        content = [value for name, value in attributes.items() if re.search("value|formula", name)]
        self._has_value, self._length = bool(content), sum(map(len, content))
        bottom = self._row + _count(attributes, "table:number-rows-spanned") - 1
        right = self._column + _count(attributes, "table:number-columns-spanned") - 1
        if (bottom, right) != (self._row, self._column):
            self.merges[self._sheet].append(_Merge(self._row, self._column, bottom, right))

    def _read(self, text: str) -> None:
        self._text += text if self._is_shared else ""
        self._length += len(text)

    def _close(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "v" if self._is_shared and self._text.strip():
                self._length = self._shared[int(self._text)]
            case "si":
                self._shared.append(self._length)
            case "row" | "table-row":
                self._row += self._down
            case "c" | "table-cell" | "covered-table-cell":
                self._column += self._across
                if self._has_value:
                    self._add_cell()
                self._has_value = False

    def _add_cell(self) -> None:
        self._height = max(self._height, self._row + self._down)
        self._width = max(self._width, self._column)
        self._cells = self._earlier + self._height * self._width
        if self._cells > limits.SHEET_CELLS:
            corner = f"{column_letter(min(self._width, 2**14) - 1)}{self._height}"
            raise self._too_big(f"{limits.SHEET_CELLS:,} cells: a sheet reaches as far as {corner}")
        self._spend(self._length * self._down * self._across)

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.SHEET_BYTES:
            raise self._too_big(f"{limits.SHEET_BYTES:,} characters")

    def _too_big(self, limit: str) -> Exception:
        return self._place.error(
            f"this workbook is over the limit of {limit}. Copy the cards into a new one."
        )


def _with_errors_as_text(xml: bytes) -> bytes:
    """Calamine would give a cell such as #REF! as blank."""
    xml = re.sub(rb't="e"(?=[^<>]{0,200}><)', b't="str"', xml)
    return xml.replace(b'office:string-value="" calcext:value-type="error"', b"")


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)


def _column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper()[:8]:
        index = 26 * index + ord(letter) - ord("A") + 1
    return index - 1
