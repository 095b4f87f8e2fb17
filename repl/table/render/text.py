"""Styled lines, measured in a terminal's cells so that wide characters line up."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Final, TypeAlias

from rich.cells import cell_len

from interpreter.runtime import Phrase
from interpreter.syntax.excerpt import printable

# A style is any number of the names in `theme.STYLES`, with spaces between.
Fragment: TypeAlias = tuple[str, str]
Line: TypeAlias = list[Fragment]

SEAT_COLOURS: Final = 8

_WIDE: Final = "\u2e80-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\U00020000-\U0003ffff"
_CLOSING: Final = "，。、；：！？）」』】》,.;:!?)]"
_OPENING: Final = "（「『【《"
# A line can break at a space, and between wide characters unless that strands punctuation.
_WORD: Final = re.compile(
    rf" +|[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{re.escape(_CLOSING)}]*", re.DOTALL
)


def styled(text: str, style: str = "", players: Sequence[str] = ()) -> Line:
    """The one way in for text, which leaves nothing in it that a terminal would obey."""
    if not isinstance(text, Phrase):
        return [(style, printable(text))]
    line = []
    for role, words, *_ in text.spans:
        own: str = "" if role == "words" else role
        if role == "player" and words in players:
            own = f"player seat{players.index(words) % SEAT_COLOURS}"
        line.append((f"{own} {style}".strip(), printable(words.replace("\n", " "))))
    return line


def plain(line: Line) -> str:
    return "".join([words for _, words in line])


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width(line: Line) -> int:
    return cells(plain(line))


def longest_word(line: Line) -> int:
    return max(map(cells, _WORD.findall(plain(line))), default=0)


def padded(line: Line, columns: int) -> Line:
    return [*line, ("", " " * (columns - width(line)))]


def clipped(line: Line, columns: int) -> Line:
    if width(line) <= columns:
        return line
    return [*wrapped(line, max(2, columns - 1))[0], ("faint", "…")]


def wrapped(line: Line, columns: int, hang: int = 0) -> list[Line]:
    """The line in parts that fit. All but the first are indented by `hang`."""
    text = plain(line)
    if cells(text) <= columns:
        return [line]
    hang = hang if columns - hang >= 2 else 0
    offsets = [0, *accumulate(len(words) for _, words in line)]
    parts = [_between(line, offsets, start, end) for start, end in _breaks(text, columns, hang)]
    return [[("", " " * hang), *part] if at and hang else part for at, part in enumerate(parts)]


def _breaks(text: str, columns: int, hang: int) -> Iterator[tuple[int, int]]:
    start = end = used = position = 0
    for word in _words(text, columns - hang):
        size = cells(word)
        if word[0] != " ":
            if used + size > columns and end > start:
                yield start, end
                start, used = position, hang
            end = position + len(word)
        used += size
        position += len(word)
    yield start, end


def _words(text: str, most: int) -> Iterator[str]:
    for word in _WORD.findall(text):
        yield from word if cells(word) > most else (word,)


def _between(line: Line, offsets: list[int], start: int, end: int) -> Line:
    """`offsets` are where each fragment starts."""
    touched = range(bisect_right(offsets, start) - 1, min(bisect_left(offsets, end), len(line)))
    placed = ((*line[at], offsets[at]) for at in touched)
    return [(style, words[max(0, start - at) : end - at]) for style, words, at in placed]


def joined(lines: Iterable[Line], between: Fragment) -> Line:
    whole: Line = []
    for at, line in enumerate(lines):
        whole += [between, *line] if at else line
    return whole
