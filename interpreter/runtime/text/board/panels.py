"""The whole board as tables of text, for a front end that draws no cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Final

from attrs import Factory, frozen

from interpreter.runtime.text.board.lines import Wording, is_pawn, joined, number, words
from interpreter.runtime.text.board.sections import (
    Cards,
    Counter,
    Part,
    Piece,
    Row,
    Section,
    Slot,
    Token,
)
from interpreter.runtime.text.wording import NO_WORDS, Phrase, Voice

_MOST_COLUMNS: Final = 6  # of players' parts. With more, each player has a panel.


@frozen
class Cell:
    """`style` is plain, strong, faint, good or bad."""

    lines: tuple[Phrase, ...]
    style: str = "plain"


@frozen
class Panel:
    """One with no title carries on the one before. `owner` and `secrecy` are as in a `Section`."""

    title: Phrase
    headings: tuple[Phrase, ...] = ()
    rows: list[list[Cell]] = Factory(list)
    owner: int | None = None
    secrecy: str = "open_panel"


_Table = tuple[tuple[Phrase, ...], list[list[Cell]]]
_BLANK: Final = Cell(())


def as_panels(sections: Iterable[Section], voice: Voice) -> tuple[Panel, ...]:
    """Players' sections that have only parts of their own become the rows of one table."""
    writer, panels = _Writer(voice), list[Panel]()
    for is_players, run in groupby(sections, _is_one_row):
        alike = list(run)
        table = writer.players(alike) if is_players and len(alike) > 1 else None
        panels += [table] if table else [one for section in alike for one in writer.panels(section)]
    return tuple(panels)


def _is_one_row(section: Section) -> bool:
    is_open = section.owner is not None and section.secrecy == "open_panel"
    return is_open and bool(section.title) and not (section.rows or section.places)


def _style(part: Part) -> str:
    return part.style if isinstance(part, Counter | Token) else "plain"


def _column(part: Part) -> Phrase:
    return NO_WORDS if isinstance(part, Token) else part.label


class _Writer(Wording):
    def players(self, sections: Sequence[Section]) -> Panel | None:
        labels = dict.fromkeys(_column(part) for one in sections for part in one.parts)
        if len(labels) > _MOST_COLUMNS:
            return None
        columns, rows = sorted(labels, key=lambda label: not label), []
        for section in sections:
            rows.append([Cell((section.title,))])
            for label in columns:
                parts = [one for one in section.parts if _column(one) == label]
                style = next((one for one in map(_style, parts) if one != "plain"), "plain")
                rows[-1].append(Cell((self.listed(map(self.value, parts)),), style))
        headings = (self.t("Player"), *(label or self.t("Notes") for label in columns))
        return Panel(self.t("Players"), headings, rows)

    def panels(self, section: Section) -> list[Panel]:
        title, parts = section.title, section.parts
        if section.layout == "place_ring":
            tables = [self._ring(section)]
        elif section.places:
            tables = list(self._grids(section))
        else:
            rows = [self._label(row) + list(map(self._cell, row.cells)) for row in section.rows]
            is_labelled = section.headings and any(row.label for row in section.rows)
            headings = (NO_WORDS, *section.headings) if is_labelled else section.headings
            tables = [(headings, rows)] if rows or headings else []
        marks = [self.mark(one) for one in parts if isinstance(one, Counter | Token)]
        if title and (tables or len(marks) == len(parts)):
            title = self.labelled(title, self.listed(marks))
            parts = tuple([one for one in parts if not isinstance(one, Counter | Token)])
        tables += self._own_parts(parts)
        return [
            Panel(NO_WORDS if at else title, headings, rows, section.owner, section.secrecy)
            for at, (headings, rows) in enumerate(tables or [((), [])])
        ]

    def _label(self, row: Row) -> list[Cell]:
        return [Cell((row.label,))] if row.label else []

    def _cell(self, slot: Slot) -> Cell:
        lines = tuple([line for part in slot.parts for line in self.lines(part)])
        is_plain = slot.style == "plain" and len(slot.parts) == 1
        return Cell(lines, _style(slot.parts[0]) if is_plain else slot.style)

    def _own_parts(self, parts: Sequence[Part]) -> Iterator[_Table]:
        """Counts and tokens share a line. Each of the others has a row, or one for each card."""
        short, rows, listings = [], [], list[Cards]()
        for part in parts:
            if isinstance(part, Counter | Token):
                short.append(self.mark(part))
            elif isinstance(part, Cards) and not part.pieces:
                short += self.lines(part)
            elif isinstance(part, Cards) and part.layout == "text_list":
                listings.append(part)
            else:
                rows.append([Cell((part.label,)), Cell((self.value(part),))])
        if short:
            yield (), [[Cell((joined(short, words(" · ")),))]]
        if rows:
            yield (), rows if any(row[0].lines[0] for row in rows) else [row[1:] for row in rows]
        for listing in listings:
            yield self._listing(listing)

    def _listing(self, part: Cards) -> _Table:
        rows = [
            [
                Cell((one.name, *self.attached(one)), one.style),
                Cell((self.listed(self.marks(one)),)),
                Cell((one.text,)),
            ]
            for one in part.pieces
        ]
        kept = [at for at in range(3) if any(row[at].lines[0] for row in rows)]
        rows = [[row[at] for at in kept] for row in rows]
        rows += [[Cell((line,))] for line in self.unlisted(part)]
        return (part.label,) if part.label else (), rows

    def _lying_on(self, place: Piece, owner: int | None) -> Cell:
        """All but what `place` words with its name."""
        pawns = [one for one in place.parts if isinstance(one, Token) and is_pawn(one)]
        others = self.listed(one.owner_name for one in pawns if owner is None or one.owner != owner)
        rest = (one for one in place.parts if not isinstance(one, Token))
        return Cell(tuple(filter(None, [others, *(x for one in rest for x in self.lines(one))])))

    def _cells(self, row: Row, start: int, end: int) -> list[Cell]:
        cells = list(map(self._cell, row.cells[start:end]))
        return cells + [_BLANK] * (end - start - len(cells))

    def _grids(self, section: Section) -> Iterator[_Table]:
        count = len(section.places)
        for start in range(0, count, section.group or count):
            places = section.places[start : start + (section.group or count)]
            rows = [self._cells(row, start, start + len(places)) for row in section.rows]
            rows.append([self._lying_on(one, section.owner) for one in places])
            headings = tuple([self.place(one, section.owner) for one in places])
            yield headings, [row for row in rows if any(cell.lines for cell in row)]

    def _ring(self, section: Section) -> _Table:
        """One place a row, after the number of its group."""
        places, size = section.places, section.group
        columns = [(row.label, self._cells(row, 0, len(places))) for row in section.rows]
        names = [Cell((self.place(one, section.owner),), one.style) for one in places]
        heading = section.headings[0] if section.headings else NO_WORDS
        columns.insert(sum(row.is_above for row in section.rows), (heading, names))
        if size:
            groups = [Cell((number(1 + at // size),)) for at in range(len(places))]
            columns.insert(0, (section.group_label, groups))
        lying = [self._lying_on(one, section.owner) for one in places]
        if any(cell.lines for cell in lying):
            columns.append((self.t("Here"), lying))
        rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
        return tuple([label for label, _ in columns]), rows
