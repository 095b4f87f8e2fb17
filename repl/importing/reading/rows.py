"""Picking out the rows that are cards, from among titles, dividers, totals and drafts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Final

from attrs import define

from interpreter import limits
from interpreter.spelling import fold
from repl.csv_escaping import without_guard
from repl.importing.mapping import Cell, Layout, Mapping
from repl.importing.notes import Notes, Place, Topic, cited
from repl.importing.reading.headings import COPIES, KIND, NAME, TEXT, Heading, Table
from repl.importing.reading.sheet import Line, clean, column_letter, whole_number

_TOTAL: Final = re.compile(r"(?i)\W*((grand|sub)[ -]?)?(totals?|sum)\b.*|.*\btotal\W*|合計|總計")
_ESCAPES: Final = {r"\n": "\n", r"\q": '"'}
_NOTHING: Final = re.compile(r"(?i)[-–—]*|n/a")


@define
class Row:
    """`copies` is None if the sheet has no counts. `section` is what a title above says of it."""

    place: Place
    name: str
    copies: int | None
    cells: dict[Heading, str]
    section: Cell | None = None

    def cell(self, fills: str) -> str:
        return next((cell for heading, cell in self.cells.items() if heading.fills == fills), "")


def is_blank(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def rows_of(table: Table, mapping: Mapping, notes: Notes) -> Iterator[Row]:
    sheet, names = table.sheet, table.heading(NAME)
    assert names is not None
    read, section = _reading(table, notes), _section(sheet.place.sheet, mapping)
    usual = _always_filled(table, names)
    for at, line in enumerate(table.lines):
        place, filled = sheet.at(line), line.filled
        if any(len(line.cell(one.index)) > limits.CELL_CHARACTERS for one in table.headings):
            raise place.error(f"a cell is over the limit of {limits.CELL_CHARACTERS:,} characters.")
        cells = {heading: read(line.cell(heading.index)) for heading in table.headings}
        row = Row(place, " ".join(cells[names].split()), None, cells, section)
        words = [cell for cell in filled if fold(cell) and not cell.isdigit()]
        if table.layout and line.cells[0].startswith(table.layout.comment or "\n"):
            continue
        if [word.casefold() for word in words] == ["stop"] and _is_bare(row, table, usual):
            if rest := len(table.lines) - at - 1:
                notes.add(Topic.SKIPPED, f'Drafts below "stop": {rest:,}', place)
            return
        if table.top and list(map(fold, filled)) == list(map(fold, table.top.filled)):
            notes.add(Topic.SKIPPED, "The headings again", place)
        elif _is_title(line, row, table, usual):
            notes.add(Topic.SKIPPED, "A title or divider", place)
            section = _section(filled[0], mapping) or (section if not words else None)
        elif _is_total(row, words):
            notes.add(Topic.SKIPPED, "A total", place)
        elif not row.name:
            notes.add(Topic.SKIPPED, "No name", place)
        else:
            _check_width(line, table, notes)
            row.copies = _copies(row, notes) if table.heading(COPIES) else None
            yield row


def _reading(table: Table, notes: Notes) -> Callable[[str], str]:
    """How the tool that the sheet was kept for marks up a cell."""
    if layout := table.layout:
        return lambda cell: _without_marks(cell, layout)
    if table.headings[0].fills != COPIES:
        return without_guard

    def unescaped(cell: str) -> str:
        plain = re.sub(r"(?<!:)\\[nq]", lambda found: _ESCAPES[found[0]], cell)
        if plain != cell:
            notes.add(Topic.ASSUMED, r"As in CardMaker, \n is a new line and \q a quotation mark")
        return without_guard(clean(plain))

    return unescaped


def _without_marks(cell: str, layout: Layout) -> str:
    for mark in map(re.escape, layout.emphasis):
        cell = re.sub(f"{mark}(.{{1,200}}?){mark}", r"\1", cell)
    if layout.escape:
        cell = re.sub(rf"{re.escape(layout.escape)}(?=\S)", "", cell)
    if layout.symbol_end:
        symbol = rf"\b([A-Za-z0-9]+){re.escape(layout.symbol_end)}(?!\w)"
        cell = re.sub(symbol, lambda found: _spaced(found[1]), cell)
    for mark, meaning in ((layout.new_line, "\n"), (layout.line_wrap, " ")):
        cell = cell.replace(mark, meaning) if mark else cell
    return clean(re.sub(" +", " ", cell))


def _spaced(symbol: str) -> str:
    return " ".join(re.findall("[0-9]+|[A-Z]?[a-z]+|[A-Z]", symbol))


def _section(title: str, mapping: Mapping) -> Cell | None:
    """What a title such as "--- Second deck ---" says of the cards under it."""
    key = re.sub("(deck|cards)$", "", fold(title))
    meanings = (mapping.meaning(cell.under, key) for cell in mapping.cells if cell.under != KIND)
    return next(filter(None, meanings), None) if key and not key.isdigit() else None


def _always_filled(table: Table, names: Heading) -> bool:
    """Whether nearly every card has some cell besides its name and text."""
    lines = [line for line in table.lines if line.cell(names.index) and len(line.filled) > 1]
    others = [one.index for one in table.headings if one.fills not in (NAME, TEXT, COPIES)]
    counts = Counter(index for line in lines for index in others if line.cell(index))
    return any(count >= 0.9 * len(lines) for count in counts.values())


def _is_bare(row: Row, table: Table, usual: bool) -> bool:
    """Whether it is too empty to be a card."""
    has_count = bool(row.cell(COPIES))
    return not row.name or (not has_count and (usual or table.heading(COPIES) is not None))


def _is_title(line: Line, row: Row, table: Table, usual: bool) -> bool:
    if not any(char.isalnum() for cell in line.filled for char in cell):
        return all(re.fullmatch(r"[-–—=_*#~.+` ]+", cell) for cell in line.filled)
    if len(line.filled) > 1 or line.filled[0].isdigit():
        return False
    is_ruled = re.match(r"[-–—=_*~]{2}|# |//", line.filled[0]) is not None
    return line.is_merged or is_ruled or not row.name or usual


def _is_total(row: Row, words: list[str]) -> bool:
    is_labelled = len(words) == 1 and _TOTAL.fullmatch(words[0][:100]) is not None
    if row.name:
        return is_labelled and len(words[0].split()) <= 3 and _names_no_card(words[0])
    return is_labelled or not words


def _names_no_card(label: str) -> bool:
    """ "Total cards" is a total, and "Total Eclipse" is not."""
    return re.search(r"(?i)(totals?|sum|cards|deck|count|計)\W*$", label) is not None


def _check_width(line: Line, table: Table, notes: Notes) -> None:
    top, place = table.top, table.sheet.at(line)
    if top is None:
        return
    if table.sheet.separator and any(line.cells[len(top.cells) :]):
        notes.error(
            place,
            f"this row has {len(line.cells)} cells, and there are {len(top.cells)} headings. "
            f"Put quotes round any cell that contains {table.sheet.separator!r}.",
        )
    for index, cell in enumerate(line.cells):
        if cell and not top.cell(index):
            notes.add(Topic.SKIPPED, f"Column {column_letter(index)} has no heading", place)


def _copies(row: Row, notes: Notes) -> int:
    cell = row.cell(COPIES)
    if not cell:
        notes.add(Topic.ASSUMED, "A blank count is 1", row.place)
        return 1
    count = whole_number(cell.strip("xX× "))
    if count is None or count < 0:
        notes.error(row.place, f"the count {cited(cell)} is not a whole number, 0 or more.")
    elif count > limits.SHEET_COPIES:
        notes.error(
            row.place,
            f"the count {cell} is over the limit of {limits.SHEET_COPIES:,} copies. "
            "If this column holds ids, give it another heading.",
        )
    return 1 if count is None else count
