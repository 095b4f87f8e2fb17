"""Laying out one section of a board, or a table of players, at some level of detail."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import Final

from interpreter.runtime import Phrase
from interpreter.runtime.text.board.sections import Cards, Counter, Part, Row, Section, Slot, Token
from repl.table.fullscreen import lines
from repl.table.fullscreen.board.parts import Detail, Painter, is_count, merged
from repl.table.fullscreen.lines import DOT, SPACE
from repl.table.render import text
from repl.table.render.text import Line

_BAR: Final = ("rule", " │ ")
_GAP: Final = ("", "  ")
_NARROWEST: Final = 6
_WORTH_STARTING: Final = 20  # columns, for something that will be cut short
_SHORT_TITLE: Final = 14
_GRID_CELL: Final = 30  # the columns of a grid grow evenly to this, and beyond only at need

# Given its width, or None for as much as it likes.
_Cell = Callable[[int | None], list[Line]]


def column_of(part: Part) -> str:
    """Its heading in a table of players."""
    return "" if isinstance(part, Token) else part.label


def _news_in_brief(section: Section, counts: Sequence[Part]) -> list[Phrase]:
    """The lines of the brief that repeat neither a count nor a thing which lies in the grid."""
    parts = (part for row in section.rows for cell in row.cells for part in cell.parts)
    pieces = [*section.places, *(p for one in parts if isinstance(one, Cards) for p in one.pieces)]
    said = [one.label for one in counts if one.label] + [one.name for one in pieces]
    return [line for line in section.brief if not any(one in line for one in said)]


class SectionLayout:
    def __init__(self, painter: Painter, columns: int, detail: Detail) -> None:
        self._paint, self._columns, self._detail = painter, columns, detail

    def brief(self, section: Section) -> Line:
        paint = self._paint
        said = [paint.prose(one, one) for one in section.brief]
        if not said and not section.places:
            cells = (map(self._across, row.cells[:2]) for row in section.rows)
            said = [lines.listed(row, SPACE) for row in cells]
        title = paint.phrase(section.title, "title")
        return lines.listed([title, lines.listed(said, DOT)], _GAP)

    def held(self, section: Section) -> list[Line]:
        """A seat's own cards, each with its marks but not its text."""
        paint = self._paint
        items = [paint.phrase(section.title, "title")]
        for part in section.parts:
            if isinstance(part, Cards) and part.pieces:
                label = [*paint.phrase(part.label), ("", ": ")] if part.label else []
                first, *rest = merged(map(paint.title, part.pieces))
                items += [[*label, *first], *rest]
            else:
                items.append(paint.labelled(part, self._detail))
        items += [lines.listed(map(self._across, row.cells), SPACE) for row in section.rows]
        return self._indented(lines.flowed(items, self._columns - 1))

    def section(self, section: Section) -> list[Line]:
        paint, detail = self._paint, self._detail
        title = paint.phrase(section.title, "title")
        small = [one for one in section.parts if self._is_small(one)]
        counts = [paint.labelled(one, detail) for one in small]
        if detail <= Detail.FULL and section.places:
            # What is left out may hold how near a player is to winning, which the brief has too.
            marks = sum(not isinstance(one, Cards) for one in small)
            ordered = sorted(small, key=lambda one: isinstance(one, Cards))
            counts = [paint.labelled(one, detail) for one in ordered]
            counts[marks:marks] = [paint.prose(one, one) for one in _news_in_brief(section, small)]
        headings: list[Line] = []
        rows: list[list[Line]] = []
        body: list[Line] = []
        if section.layout == "place_ring" and detail > Detail.SHORT:
            headings, rows = self._ring(section)
        elif section.layout == "place_ring":
            body = self._ring_by_group(section)
        elif section.places:
            body = self._grids(section)
        else:
            headings, rows = self._rows(section)
        # A short title can stand in for a first heading that it repeats.
        is_short = 0 < text.width(title) <= _SHORT_TITLE
        if is_short and headings and not counts and text.plain(headings[0]) in section.title:
            body = self._table([title, *headings[1:]], rows, is_ruled=True)
        else:
            body = [*self._heading(title, counts), *body, *self._table(headings, rows)]
        for part in section.parts:
            body += [] if self._is_small(part) else self._large(part)
        return body

    def players(self, sections: Sequence[Section], remarks: Mapping[int, Line]) -> list[Line]:
        """The seat's `remarks` on each player share the last column with their tokens."""
        paint = self._paint
        found = dict.fromkeys(column_of(part) for one in sections for part in one.parts)
        labels = [*filter(None, found), ""]
        headings = [paint.phrase(paint.t("Players"), "title")]
        headings += [paint.phrase(one or paint.t("Notes"), "heading") for one in labels]

        def row(section: Section, detail: Detail) -> list[Line]:
            cells = [
                [paint.value(one, detail) for one in section.parts if column_of(one) == label]
                for label in labels
            ]
            cells[-1].append([] if section.owner is None else remarks.get(section.owner, []))
            return [paint.phrase(section.title), *(lines.listed(one, paint.comma) for one in cells)]

        rows = [row(one, self._detail) for one in sections]
        wanted = sum(max(map(text.width, one)) + 2 for one in zip(headings, *rows, strict=True))
        if (
            self._detail >= Detail.ROOMY and wanted + 1 > self._columns
        ):  # tracks are the first thing to go
            rows = [row(one, Detail.FULL) for one in sections]
        return self._table(headings, rows, is_ruled=True, wraps=self._detail >= Detail.FULL)

    def _is_small(self, part: Part) -> bool:
        if isinstance(part, Cards):
            return bool(part.label) and is_count(part, self._detail)
        return isinstance(part, Counter | Token)

    def _heading(self, title: Line, counts: list[Line]) -> list[Line]:
        """Counts share the title's line, as far as they fit."""
        room = self._columns - 5
        if not title:
            return self._indented(lines.flowed(counts, room))
        first, *rest = lines.flowed([lines.cut(title, room), *counts], room)
        if self._detail >= Detail.ROOMY:
            return [lines.ruled(first, self._columns), *self._indented(rest)]
        if rest and room - text.width(first) > _WORTH_STARTING:
            first = [*first, DOT, *rest[0]]
        return [lines.ruled(first, self._columns)]

    def _large(self, part: Part) -> list[Line]:
        paint, detail = self._paint, self._detail
        if isinstance(part, Cards) and part.layout == "text_list" and detail > Detail.SHORT:
            rows = [
                [paint.name(one), paint.marks(one), paint.phrase(one.text)] for one in part.pieces
            ]
            label = [[SPACE, *paint.phrase(part.label, "heading")]] if part.label else []
            return [*label, *self._table([], rows)]
        if isinstance(part, Cards) and part.layout == "text_list":
            names = lines.listed(map(paint.name, part.pieces), paint.comma)
            line = lines.listed([paint.phrase(part.label), names], ("", ": "))
        else:
            line = paint.labelled(part, detail)
        return self._indented(text.wrapped(line, self._columns - 1, 2) if line else [])

    @staticmethod
    def _indented(rows: list[Line]) -> list[Line]:
        return [[SPACE, *row] for row in rows]

    def _across(self, cell: Slot) -> Line:
        style = "" if cell.style == "plain" else cell.style
        parts = (self._paint.labelled(one, self._detail) for one in cell.parts)
        return lines.restyled(lines.listed(parts, self._paint.comma), style)

    def _rows(self, section: Section) -> tuple[list[Line], list[list[Line]]]:
        has_labels = any(row.label for row in section.rows)
        headings = [self._paint.phrase(one, "heading") for one in section.headings]
        rows = [
            [
                *([self._paint.phrase(row.label)] if has_labels else []),
                *map(self._across, row.cells),
            ]
            for row in section.rows
        ]
        return [[], *headings] if has_labels and headings else headings, rows

    def _table(
        self,
        headings: list[Line],
        rows: list[list[Line]],
        *,
        is_ruled: bool = False,
        wraps: bool = False,
    ) -> list[Line]:
        """If it `is_ruled`, the headings stand in a rule, with the title first."""
        columns = [[one or [] for one in each] for each in zip_longest(headings, *rows)]
        kept = [one for at, one in enumerate(columns) if not at or any(map(text.plain, one[1:]))]
        if not kept:
            return []
        wanted = [max(map(text.width, one)) for one in kept]
        wanted[0] = max(wanted[0], text.width(kept[0][0]) + 2 * is_ruled)
        across = self._columns - 1 - 2 * (len(kept) - 1)
        first = min(wanted[0], across // 2 if kept[1:] else across)  # it says what the row is
        widths = [first, *lines.shared_out(wanted[1:], across - first)]
        top, *cells = zip(*kept, strict=True)
        drawn: list[Line] = []
        for row in cells if is_ruled or not headings else [top, *cells]:
            boxes = [
                text.wrapped(cell, room) if wraps or self._detail >= Detail.ROOMY else [cell]
                for cell, room in zip(row, widths, strict=True)
            ]
            drawn += self._indented(lines.beside(boxes, widths, _GAP))
        return [self._rule_of(top, widths), *drawn] if is_ruled else drawn

    def _rule_of(self, headings: Sequence[Line], widths: Sequence[int]) -> Line:
        line: Line = [("rule", "── "), *lines.cut(headings[0], widths[0] - 2), SPACE]
        start = 0
        for heading, before, room in zip(headings[1:], widths, widths[1:], strict=False):
            start += before + 2
            if text.plain(heading):
                line += [("rule", "─" * (start - text.width(line))), SPACE]
                line += [*lines.cut(heading, room), SPACE]
        if (spare := self._columns - text.width(line)) < 0:
            return lines.cut(line[:-1], self._columns)
        return [*line, ("rule", "─" * spare)]

    def _lying_on(self, section: Section, at: int) -> list[Line]:
        paint, place = self._paint, section.places[at]
        cards = (one for one in place.parts if isinstance(one, Cards))
        found = [lines.listed(paint.pawns(place, section.owner), paint.comma)]
        found += [
            line for one in cards for line in paint.stacked(one, self._detail, "plain", "", None)
        ]
        return [line for line in found if line]

    def _cell_at(self, row: Row, at: int) -> Line:
        return self._across(row.cells[at]) if at < len(row.cells) else []

    def _ring_name(self, section: Section, at: int) -> Line:
        """After whatever lies above it."""
        above = [self._cell_at(row, at) for row in section.rows if row.is_above]
        room = sum(
            max(text.width(self._across(one)) for one in row.cells) + 1
            for row in section.rows
            if row.is_above and row.cells
        )
        name = self._paint.place(section.places[at], section.owner)
        return [*text.padded(lines.listed(above, SPACE), room), *name]

    def _ring(self, section: Section) -> tuple[list[Line], list[list[Line]]]:
        """One place a row, with a bracket round each group."""
        paint, count, size = self._paint, len(section.places), section.group
        below = [row for row in section.rows if not row.is_above]
        rows = []
        for at in range(count):
            is_last = size and (at % size == size - 1 or at == count - 1)
            bracket = "" if size < 2 else "└ " if is_last else "│ " if at % size else "┌ "
            rows.append([[("rule", bracket), *self._ring_name(section, at)]])
            rows[-1].append(lines.listed(self._lying_on(section, at), paint.comma))
            rows[-1] += [self._cell_at(row, at) for row in below]
        labels = ("", paint.t("Here"), *(row.label for row in below))
        return [paint.phrase(one, "heading") for one in labels], rows

    def _ring_by_group(self, section: Section) -> list[Line]:
        """One group a row."""
        count, size, comma = len(section.places), section.group or 1, self._paint.comma
        cells = [
            lines.listed(
                [self._ring_name(section, at), lines.listed(self._lying_on(section, at), comma)],
                ("", ": "),
            )
            for at in range(count)
        ]
        columns = [cells[at::size] for at in range(min(size, count))]
        wanted = [max(map(text.width, one)) for one in columns]
        widths = lines.shared_out(wanted, self._columns - 1 - 3 * (len(columns) - 1))
        boxes = (
            [
                text.wrapped(cell, room, 2)
                for cell, room in zip(cells[at : at + size], widths, strict=False)
            ]
            for at in range(0, count, size)
        )
        return self._indented([line for row in boxes for line in lines.beside(row, widths, _BAR)])

    def _grids(self, section: Section) -> list[Line]:
        count = len(section.places)
        across = min(section.group or count, max(1, self._columns // (_NARROWEST + 3)))
        spans = (range(start, min(count, start + across)) for start in range(0, count, across))
        return [line for span in spans for line in self._grid(section, span)]

    def _stack(self, row: Row, at: int, columns: int | None) -> list[Line]:
        cell = row.cells[at] if at < len(row.cells) else Slot((), "plain")
        room = None if self._detail >= Detail.ROOMY else columns
        style = cell.style if cell.style != "plain" else "above" if row.is_above else "below"
        stacks = (
            self._paint.stacked(one, self._detail, cell.style, style, room) for one in cell.parts
        )
        found = [line for stack in stacks for line in stack if text.plain(line)]
        if self._detail is Detail.SHORT:
            return lines.flowed(found, columns or self._columns, self._paint.comma)
        return found

    def _grid(self, section: Section, span: range) -> list[Line]:
        """The rows lie above and below the places' names, as they do on the table."""

        def name(at: int, columns: int | None) -> list[Line]:
            return [self._paint.place(section.places[at], section.owner, columns)]

        def cells(row: Row) -> list[_Cell]:
            return [partial(self._stack, row, at) for at in span]

        names: list[_Cell] = [partial(name, at) for at in span]
        lying: list[_Cell] = [lambda _, at=at: self._lying_on(section, at) for at in span]  # type: ignore[misc]
        rows = [cells(row) for row in section.rows if row.is_above]
        rows += [names, *(cells(row) for row in section.rows if not row.is_above), lying]
        widths = self._grid_widths(rows)
        drawn: list[Line] = []
        for row in rows:
            boxes = [cell(room) for cell, room in zip(row, widths, strict=True)]
            if self._detail >= Detail.ROOMY:
                boxes = [
                    lines.wrapped(box, room, 2) for box, room in zip(boxes, widths, strict=True)
                ]
            part = lines.beside(boxes, widths, _BAR)
            if self._detail is Detail.RULED:
                rule = [("rule", "─┼─".join("─" * room for room in widths))]
                drawn += [rule, *part] if drawn and part else part
            else:
                drawn += [lines.restyled(line, "places") for line in part] if row is names else part
        return self._indented(drawn)

    def _grid_widths(self, rows: list[list[_Cell]]) -> list[int]:
        wanted = [
            max(text.width(line) for cell in column for line in cell(None))
            for column in zip(*rows, strict=True)
        ]
        room = self._columns - 1 - 3 * (len(wanted) - 1)
        widths = lines.shared_out(wanted, room)
        while sum(widths) < room and min(widths) < _GRID_CELL:
            widths[widths.index(min(widths))] += 1
        return widths
