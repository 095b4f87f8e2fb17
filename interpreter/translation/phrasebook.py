"""Looking up wording, however a translator's keyboard spelt the original."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Final

from attrs import frozen

from interpreter.syntax.scanner import PLACEHOLDER
from interpreter.syntax.source import Span

BLANK: Final = re.compile(PLACEHOLDER)

_PLAIN: Final = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict.fromkeys("“”„‟「」", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u3000", " ")
    | {"。": ".", "…": "..."}
)


def later(written: str) -> str:
    """Marks wording that is translated when it is shown."""
    return written


def plain(written: str) -> str:
    """Without the differences that an input method or a word processor makes."""
    return written if written.isascii() else written.translate(_PLAIN)


@frozen
class Entry:
    """One line of a translation. A number in `parts` is the index of a blank in the original."""

    original: str
    parts: tuple[str | int, ...]
    span: Span

    def spelt_like(self, written: str) -> str:
        """The translation, with its blanks just as they stand in `written`."""
        blanks = BLANK.findall(written) or BLANK.findall(self.original)
        filled = dict(enumerate(blanks))
        return "".join(one if isinstance(one, str) else filled.get(one, "") for one in self.parts)


class Phrasebook(Mapping[str, str]):
    """Wording as written, to its translation. Later entries win; none is read until needed."""

    def __init__(self, entries: Callable[[], Iterable[Entry]]) -> None:
        self._read = entries
        self._found: dict[str, str] = {}

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        return {plain(entry.original): entry for entry in self._read() if entry.parts}

    def __getitem__(self, written: str) -> str:
        if written not in self._found:
            self._found[written] = self._entries[plain(written)].spelt_like(written)
        return self._found[written]

    def __iter__(self) -> Iterator[str]:
        return (entry.original for entry in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)
