"""A report as lines for a terminal. The verdict comes last, so that it stays on the screen."""

import shutil
import sys
import textwrap
from collections.abc import Iterator

from attrs import evolve
from rich.cells import cell_len, set_cell_size

from interpreter.simulation.verdicts import Data
from interpreter.syntax.excerpt import printable
from repl.report import sections
from repl.report.blocks import Bar, Block, Bullets, Histogram, Paragraph, Table, Verbatim
from repl.terminal import Style, counted

Line = tuple[str, Style]

_WIDEST = 100
_WIDEST_NAME = 28
_GRID_HEADING = 8
_BAR = 21
_NARROWEST_BAR = 9
_STEPS = " ▁▂▃▄▅▆▇█"


def lines(data: Data, *, whole: bool) -> Iterator[Line]:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDEST
    width = max(40, min(_WIDEST, columns - 1))
    title, facts = sections.heading(data)
    yield printable(title), "strong"
    yield from _wrapped(Paragraph(facts), width, "", "")
    details = sections.details if whole or "comparison" not in data else sections.essentials
    for section in (*details(data), sections.verdict(data)):
        yield "", "plain"
        yield printable(section.title), "strong"
        for block in section.blocks:
            yield from _block(block, width, whole)


def _block(block: Block, width: int, whole: bool) -> Iterator[Line]:
    match block:
        case Paragraph():
            yield from _wrapped(block, width)
        case Bullets(items):
            for item in items:
                yield from _wrapped(item, width, "  - ", "    ")
        case Verbatim(text):
            yield textwrap.indent(text, "    "), "plain"
        case Table():
            for at, part in enumerate(_side_by_side(block, width)):
                if at:
                    yield "", "plain"
                yield from _table(part, width, whole)
        case Histogram(bins) if len(bins) > 1 and _can_draw():
            tallest = max(count for _, count in bins)
            shape = "".join(_STEPS[-(-8 * count // tallest)] for _, count in bins)
            yield f"  {bins[0][0]} {shape} {bins[-1][0]} turns", "plain"


def _can_draw() -> bool:
    return "utf" in (sys.stdout.encoding or "").lower()


def _wrapped(words: Paragraph, width: int, first: str = "  ", rest: str = "  ") -> Iterator[Line]:
    wrapper = textwrap.TextWrapper(width, first, rest, break_on_hyphens=False)
    return ((line, words.style) for line in wrapper.wrap(printable(words.text)))


def _headings(table: Table) -> list[list[str]]:
    """Line by line. A grid's are wrapped, so that more columns fit."""
    if not table.is_grid:
        return [table.headings]
    wrapped = [table.headings[:1]]
    wrapped += [
        textwrap.wrap(one, _GRID_HEADING, break_long_words=False) for one in table.headings[1:]
    ]
    tallest = max(map(len, wrapped))
    padded = ([""] * (tallest - len(lines)) + lines for lines in wrapped)
    return list(map(list, zip(*padded, strict=True)))


def _side_by_side(table: Table, width: int) -> Iterator[Table]:
    """A grid with too many columns for the screen goes on below, with its labels again."""
    if not table.is_grid:
        yield table
        return
    columns = zip(*_headings(table), *(row.cells for row in table.rows), strict=True)
    sizes = [max(map(cell_len, map(printable, column))) + 2 for column in columns]
    room, parts = width - min(sizes[0], _WIDEST_NAME + 2), [[1]]
    for at in range(2, len(sizes)):
        if sum(sizes[one] for one in parts[-1]) + sizes[at] > room:
            parts.append([])
        parts[-1].append(at)
    for part in parts:
        rows = [evolve(row, cells=[row.cells[at] for at in (0, *part)]) for row in table.rows]
        yield evolve(table, headings=[table.headings[at] for at in (0, *part)], rows=rows)


def _table(table: Table, width: int, whole: bool) -> Iterator[Line]:
    rows = [row for row in table.rows if whole or not row.minor]
    headings = _headings(table)
    grid = [list(map(printable, cells)) for cells in (*headings, *(r.cells for r in rows))]
    sizes = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    sizes[0] = min(sizes[0], _WIDEST_NAME)
    if table.labels == len(sizes):
        sizes[-1] = max(_WIDEST_NAME, width - sum(sizes[:-1]) - 2 * len(sizes))
    verdicts = max((len(row.verdict) for row in rows), default=0)
    if sum(sizes) + 2 * len(sizes) + 2 + verdicts > width:
        rows = [row if row.stands_out else evolve(row, verdict="") for row in rows]
    room = min(_BAR, width - sum(sizes) - 2 * len(sizes) - verdicts - 4)

    def joined(cells: list[str]) -> str:
        return "".join(
            "  " + (_fitted(cell, size) if at < table.labels else cell.rjust(size))
            for at, (cell, size) in enumerate(zip(cells, sizes, strict=True))
        )

    yield from ((joined(cells).rstrip(), "faint") for cells in grid[: len(headings)])
    for row, cells in zip(rows, grid[len(headings) :], strict=True):
        has_bar = row.bar is not None and room >= _NARROWEST_BAR and _can_draw()
        bar = f"  {_bar(row.bar, table.scale, room)}" if row.bar and has_bar else ""
        line = f"{joined(cells)}{bar}  {row.verdict}".rstrip()
        yield line, "warning" if row.stands_out else "plain"
    if hidden := len(table.rows) - len(rows):
        yield f"  ({counted(hidden, 'more row')} with --all)", "faint"


def _fitted(cell: str, size: int) -> str:
    return (
        set_cell_size(cell, size)
        if cell_len(cell) <= size
        else set_cell_size(cell, size - 3) + "..."
    )


def _bar(bar: Bar, scale: tuple[float, float], size: int) -> str:
    def at(value: float) -> int:
        return min(size - 1, max(0, int((value - scale[0]) / (scale[1] - scale[0]) * size)))

    cells = ["─" if at(bar.low) <= cell <= at(bar.high) else "·" for cell in range(size)]
    if bar.mark is not None:
        cells[at(bar.mark)] = "│"
    cells[at(bar.value)] = "●"
    return "".join(cells)
