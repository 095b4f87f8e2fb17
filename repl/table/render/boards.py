"""Laying out a game's panels to fit a screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Final

from interpreter.runtime import Panel
from repl.table.render import text
from repl.table.render.text import Line

_NARROWEST: Final = 4
_GRID_CELL: Final = 34  # the columns of a grid grow evenly to this, and beyond only at need
_SIGNS: Final = {"good": "* ", "bad": "! "}  # so that colour is not all that tells

_Row = list[list[Line]]


def heading(title: Line, columns: int) -> list[Line]:
    lines = text.wrapped([("rule", "── "), *title, ("", " ")], columns, 3)
    lines[-1] = [*lines[-1], ("rule", "─" * (columns - text.width(lines[-1])))]
    return lines


def draw(panels: Iterable[Panel], columns: int, players: Sequence[str], empty: str) -> list[Line]:
    """A cell that says only the word `empty` is drawn as a dash."""

    def styled(line: str, style: str) -> Line:
        if line == empty:
            return [("faint", "-")]
        sign = [(style, _SIGNS[style])] if line and style in _SIGNS else []
        return sign + text.styled(line, style, players)

    lines: list[Line] = []
    for panel in panels:
        if panel.title:
            lines += heading(text.styled(panel.title, "title", players), columns)
        headings = [[text.styled(one, "heading", players)] for one in panel.headings]
        rows = [
            [[styled(one, cell.style) for one in cell.lines] for cell in row] for row in panel.rows
        ]
        lines += (_grid if is_grid(panel) else table)([headings, *rows], columns)
    return lines


def is_grid(panel: Panel) -> bool:
    """Columns headed by things are places, side by side. Any other panel is a list of rows."""
    return bool(panel.headings) and all(
        any(span.role == "thing" for span in one.spans) for one in panel.headings
    )


def table(rows: list[_Row], columns: int) -> list[Line]:
    widths = _widths(rows, columns - 1, 2)
    if widths is None:
        return _stacked(rows, columns)
    return [
        [("", " "), *text.joined(cells, ("", "  "))] for row in rows for cells in _fill(row, widths)
    ]


def _grid(rows: list[_Row], columns: int) -> list[Line]:
    widths = _widths(rows, columns - 4, 3)
    if widths is None:
        return _stacked(rows, columns)
    spare = columns - 1 - sum(widths) - 3 * len(widths)
    while spare > 0 and min(widths) < _GRID_CELL:
        widths[widths.index(min(widths))] += 1
        spare -= 1

    def rule(left: str, cross: str, right: str) -> Line:
        return [("rule", left + cross.join("─" * (one + 2) for one in widths) + right)]

    lines: list[Line] = []
    for row in rows:
        if filled := _fill(row, widths, hang=2):
            lines.append(rule(*("├┼┤" if lines else "┌┬┐")))
        for cells in filled:
            lines.append([("rule", "│ "), *text.joined(cells, ("rule", " │ ")), ("rule", " │")])
    return [*lines, rule(*"└┴┘")]


def _fill(row: _Row, widths: list[int], hang: int = 0) -> list[list[Line]]:
    """Each screen line of a row, as one padded piece for each column."""
    parts = [
        [part for line in cell for part in text.wrapped(line, room, hang)]
        for cell, room in zip(row, widths, strict=False)
    ]
    return [
        [text.padded(part or [], room) for part, room in zip_longest(across, widths)]
        for across in zip_longest(*parts)
    ]


def _widths(rows: list[_Row], columns: int, gap: int) -> list[int] | None:
    """The widest columns give way first, and words are split last. None if nothing can fit."""
    by_column = [[line for cell in cells for line in cell or ()] for cells in zip_longest(*rows)]
    widths = [max([1, *map(text.width, lines)]) for lines in by_column]
    room = columns - gap * (len(widths) - 1)
    if sum(widths) <= room:
        return widths
    if room < _NARROWEST * len(widths):
        return None
    least = [max([1, *map(text.longest_word, lines)]) for lines in by_column]
    widths = [min(one, room) for one in widths]
    for _ in range(sum(widths) - room):
        widest = max(range(len(widths)), key=lambda at: (widths[at] > least[at], widths[at]))
        widths[widest] -= 1
    return widths


def _stacked(rows: list[_Row], columns: int) -> list[Line]:
    flat = (text.joined((line for cell in row for line in cell), ("rule", " │ ")) for row in rows)
    return [part for line in flat if line for part in text.wrapped(line, columns, 2)]
