"""Fitting styled lines into boxes.

A word of a style that starts with "@" is a tag. It is not drawn, and says what the mouse is over.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Final

from rich.cells import set_cell_size

from interpreter.runtime import Phrase
from repl.table.render import text
from repl.table.render.text import Fragment, Line

SPACE: Final = ("", " ")
COMMA: Final = ("", ", ")
DOT: Final = ("rule", " · ")
THING: Final = "@thing:"


def tagged(phrase: str, style: str, players: Sequence[str]) -> Line:
    """As `text.styled`, with the id of each player and thing that it names."""
    line = text.styled(phrase, style, players)
    if not isinstance(phrase, Phrase):
        return line
    return [
        (f"{own} {THING}{span.id}" if span.id else own, words)
        for (own, words), span in zip(line, phrase.spans, strict=True)
    ]


def restyled(line: Line, style: str) -> Line:
    return [(f"{own} {style}", words) for own, words in line] if style else line


def listed(lines: Iterable[Line], between: Fragment) -> Line:
    return text.joined((line for line in lines if text.plain(line)), between)


def cut(line: Line, columns: int) -> Line:
    """Unlike `text.clipped`, it uses every column, even if that splits a word."""
    if text.width(line) <= columns:
        return line
    kept: Line = []
    room = columns - 1
    for style, words in line if columns > 0 else ():
        if text.cells(words) > room:
            return [*kept, (style, set_cell_size(words, room) + "…")]
        kept.append((style, words))
        room -= text.cells(words)
    return kept


def fitted(line: Line, columns: int) -> Line:
    return text.padded(cut(line, columns), columns)


def ruled(line: Line, columns: int, end: Line | None = None) -> Line:
    """A rule with a title near its start, and perhaps another near its end."""
    tail: Line = [SPACE, *end, ("rule", " ─")] if end else []
    head = [("rule", "── "), *cut(line, columns - 5 - text.width(tail)), SPACE] if line else []
    return [*head, ("rule", "─" * (columns - text.width([*head, *tail]))), *tail]


def wrapped(lines: Iterable[Line], columns: int, hang: int = 0) -> list[Line]:
    return [part for line in lines for part in text.wrapped(line, columns, hang)]


def at_most(lines: list[Line], rows: int, columns: int) -> list[Line]:
    """The last that is kept shows that there were more."""
    if len(lines) <= rows:
        return lines
    last = cut([*lines[rows - 1], ("faint", " …")], columns)
    return [*lines[: rows - 1], last] if rows > 0 else []


def flowed(items: Iterable[Line], columns: int, between: Fragment = DOT) -> list[Line]:
    """As many whole items to a line as fit."""
    lines: list[Line] = []
    for item in items:
        if lines and text.width([*lines[-1], between, *item]) <= columns:
            lines[-1] = [*lines[-1], between, *item]
        elif item:
            lines += text.wrapped(item, columns, 2)
    return lines


def beside(boxes: Sequence[list[Line]], widths: Sequence[int], between: Fragment) -> list[Line]:
    return [
        text.joined(
            (fitted(one or [], room) for one, room in zip(row, widths, strict=False)), between
        )
        for row in zip_longest(*boxes)
    ]


def filled(lines: list[Line], rows: int) -> list[Line]:
    return [*lines[:rows], *([] for _ in range(rows - len(lines)))]


def shared_out(wanted: Sequence[int], room: int) -> list[int]:
    """Widths that fit the room. The widest give way first."""
    widths = list(wanted)
    for done, at in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[at] = max(1, min(widths[at], room // (len(widths) - done)))
        room -= widths[at]
    return widths
