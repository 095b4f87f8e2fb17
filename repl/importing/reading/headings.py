"""Finding a sheet's row of headings, and what each column holds."""

import re
import sys
from collections.abc import Callable, Iterable
from typing import Final

from attrs import evolve, frozen

from interpreter import limits
from interpreter.spelling import fold
from repl.importing.mapping import ANY, Column, Layout, Mapping
from repl.importing.notes import Notes, Topic, cited
from repl.importing.reading.sheet import Line, Sheet, column_letter
from repl.printing.spreadsheet import SOURCE_HEADING

NAME: Final = "name"
KIND: Final = "kind"
COPIES: Final = "copies"
TEXT: Final = "text"
PACK: Final = "pack"
ROLES: Final = (NAME, KIND, COPIES, TEXT)

# Best first. "Number", "No." and "#" are left out: they are as often ids as counts.
_COMMON: Final = (
    Column("Name", ("Card name", "Title", "Card title", "Card"), NAME),
    Column("Kind", ("Type", "Card type"), KIND),
    Column(
        "Copies",
        ("Count", "Card count", "Qty", "Quantity", "Number of copies", "Number of cards"),
        COPIES,
    ),
    Column(
        "Text",
        ("Card text", "Rules text", "Ability", "Abilities", "Effect", "Rules", "Description"),
        TEXT,
    ),
    Column("Art", ("Picture", "Image", "Artwork"), "art"),
)
_EXPORTED: Final = (NAME, KIND, COPIES, PACK)
_ROWS_SEARCHED: Final = 50
_REMARK: Final = re.compile(r"\n|[(\[（:：]| [-–—] ")
_NUMBER: Final = re.compile(r"[-+]?[\d.,]+")


@frozen(eq=False)
class Heading:
    """`column.fills` is empty if the game has no word for it. `rank` orders the texts of a card."""

    index: int
    title: str
    column: Column
    rank: int = sys.maxsize

    @property
    def fills(self) -> str:
        return self.column.fills


@frozen
class Table:
    """`top` is the row of headings, and is None in a `layout`. `lines` are those below it."""

    sheet: Sheet
    top: Line | None
    headings: list[Heading]
    lines: list[Line]
    layout: Layout | None = None

    def heading(self, fills: str) -> Heading | None:
        return next((one for one in self.headings if one.fills == fills), None)

    @property
    def is_exported(self) -> bool:
        return self.heading(PACK) is not None


class Headings:
    """`fields` are the game's own. `spellings` gives a word in each of the game's languages."""

    def __init__(
        self, mapping: Mapping, fields: Iterable[str], spellings: Callable[[str], list[str]]
    ) -> None:
        self._mapping, self._spellings = mapping, spellings
        own = [Column(name.replace("_", " "), fills=name) for name in fields if name not in ROLES]
        self._columns = [*_COMMON, *mapping.columns, *own]
        self._exact: dict[str, tuple[int, int]] = {}  # the column's rank, and the spelling's
        first = range(len(_COMMON), len(_COMMON) + len(mapping.columns))
        for rank in (*first, *range(len(self._columns))):
            column = self._columns[rank]
            names = (column.name, *column.aliases, *spellings(column.name.lower()))
            for choice, name in enumerate(names):
                self._exact.setdefault(fold(name), (rank, choice))
        self._exact.pop("", None)

    def table(self, sheet: Sheet, notes: Notes) -> Table | None:
        """None if no row names the columns."""
        _check_size(sheet)
        for layout in self._mapping.layouts:
            if self._is_laid_out(sheet, layout):
                notes.add(
                    Topic.ASSUMED, f"With no headings, the columns are those of: {layout.name}"
                )
                titles = Line(0, layout.columns)
                return Table(sheet, None, self._match(titles), sheet.lines, layout)
        candidates = sheet.lines[:_ROWS_SEARCHED]
        top = max(candidates, key=self._likelihood, default=None)
        if top is None or not self._likelihood(top):
            return None
        below = sheet.lines[sheet.lines.index(top) + 1 :]
        table = Table(sheet, top, self._match(top), below)
        if not table.heading(NAME) and not (table := self._with_names(table, notes)).heading(NAME):
            return None
        for line in sheet.lines[: sheet.lines.index(top)]:
            notes.add(Topic.SKIPPED, "Above the headings", sheet.at(line))
        self._tell(table, top, notes)
        return table

    def _likelihood(self, line: Line) -> int:
        """Whole headings count for more than their first words, which a title can share."""
        found = {self._find(cell) for cell in line.filled} - {None}
        whole = {fold(cell) for cell in line.filled} & self._exact.keys()
        return len(found) + len(whole) if whole or len(found) > 1 else 0

    def _is_laid_out(self, sheet: Sheet, layout: Layout) -> bool:
        lines = [one for one in sheet.lines if not one.cells[0].startswith(layout.comment or "\n")]
        if sheet.separator != "\t" or not lines:
            return False
        if any(self._is_name(cell) for line in lines[:_ROWS_SEARCHED] for cell in line.filled):
            return False
        # An editor may trim the tabs that end a line.
        fitting = [len(layout.columns) // 2 < len(one.cells) for one in lines]
        is_wider = any(any(one.cells[len(layout.columns) :]) for one in lines)
        return 2 * sum(fitting) > len(lines) and not is_wider

    def _is_name(self, cell: str) -> bool:
        found = self._exact.get(fold(cell))
        return found is not None and self._columns[found[0]].fills == NAME

    def _find(self, title: str) -> tuple[int, int] | None:
        """The column's rank, and how far the title is from its best spelling."""
        if found := self._exact.get(fold(title)):
            return found
        if title.endswith(" (field)") or len(title) > 200:
            return None
        words = re.findall(r"[^\W_]+", _REMARK.split(title)[0])
        if found := self._exact.get(fold("".join(words))):
            return found[0], 100
        for length in range(len(words) - 1, 0, -1):
            start = fold("".join(words[:length]))
            if start != "card" and (found := self._exact.get(start)):
                return found[0], 200 + len(words) - length
        is_name = bool(words) and fold(words[-1]) == NAME and fold(words[0]) != "file"
        return (0, 300) if is_name else None

    def _match(self, top: Line) -> list[Heading]:
        """Of two headings for one column, the closer has it, and the other is the pack's own."""
        cells = enumerate(top.cells)
        titles = {
            at: title for at, title in cells if title and not title.startswith(SOURCE_HEADING)
        }
        found = {at: match for at, title in titles.items() if (match := self._find(title))}
        chosen: dict[object, Heading] = {}
        for at in sorted(found, key=lambda at: found[at][1]):
            rank = found[at][0]
            column = self._columns[rank]
            # A game's columns for one field each have a say. Its plain text comes from just one.
            is_plain = column.fills in ROLES and column.wording == ANY
            key = column if column in self._mapping.columns and not is_plain else column.fills
            chosen.setdefault(key, Heading(at, titles[at], column, rank))
        known = {one.index: one for one in chosen.values()}
        if self._is_exported(top):
            known[3] = Heading(3, titles[3], Column(PACK, fills=PACK))
            titles = {at: title for at, title in titles.items() if title != "derived"}
        return [
            known.get(at) or Heading(at, title, Column(title.removesuffix(" (field)")))
            for at, title in titles.items()
        ]

    def _is_exported(self, top: Line) -> bool:
        return all(top.cell(at) in self._spellings(word) for at, word in enumerate(_EXPORTED))

    def _with_names(self, table: Table, notes: Notes) -> Table:
        """Under known headings, the first other column of distinct words can stand for names."""
        is_known = sum(one.fills in ROLES for one in table.headings) > 1
        for heading in table.headings if is_known else ():
            cells = [line.cell(heading.index) for line in table.lines if len(line.filled) > 2]
            is_words = not any(map(_NUMBER.fullmatch, cells)) and all(cells)
            if not heading.fills and cells and is_words and len(set(cells)) == len(cells):
                notes.add(Topic.ASSUMED, f"The column {cited(heading.title)} holds the names")
                named = evolve(heading, column=_COMMON[0])
                headings = [named if one is heading else one for one in table.headings]
                return evolve(table, headings=headings)
        return table

    def _tell(self, table: Table, top: Line, notes: Notes) -> None:
        for heading in table.headings:
            found = self._find(heading.title)
            if heading.fills and found and found[1] >= 200:
                meant = cited(heading.column.name)
                notes.add(Topic.ASSUMED, f"The column {cited(heading.title)} is {meant}")
            twins = [one for one in table.headings if fold(one.title) == fold(heading.title)]
            if heading.fills and len(twins) > 1:
                letters = " and ".join(column_letter(one.index) for one in twins)
                cause = f"columns {letters} are both headed {cited(heading.title)}. Rename one."
                notes.error(table.sheet.at(top), cause)


def _check_size(sheet: Sheet) -> None:
    widest = max(sheet.lines, key=lambda line: len(line.filled))
    if len(widest.filled) > limits.SHEET_COLUMNS:
        raise sheet.at(widest).error(f"this is over the limit of {limits.SHEET_COLUMNS} columns.")
    if len(sheet.lines) > limits.THINGS:
        raise sheet.place.error(f"this is over the limit of {limits.THINGS:,} rows.")
    if len(sheet.lines) * len(widest.filled) > limits.SHEET_CELLS:
        raise sheet.place.error(f"this is over the limit of {limits.SHEET_CELLS:,} cells.")
