"""Rule text and positions in it."""

from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

_HASHES = "#＃"


@frozen(slots=False, eq=False)
class Source:
    """One rule file. `path` is what messages call it; `text` has only "\\n" line ends."""

    path: str
    text: str = field(repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def comment_above(self, line: int) -> str:
        """The comment lines directly above `line`, joined: a declaration's documentation."""
        start = line - 1
        while start > 0 and self.lines[start - 1].lstrip().startswith(tuple(_HASHES)):
            start -= 1
        return " ".join(
            text.strip().lstrip(_HASHES).strip() for text in self.lines[start : line - 1]
        )


class Span(NamedTuple):
    """A stretch of a file. Lines and columns count characters from 1; the end is exclusive."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def place(self) -> str:
        return f"{self.source.path}:{self.line}"

    @property
    def line_text(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if self.line <= len(lines) else ""

    @property
    def text(self) -> str:
        """The text covered, cut at the end of the first line."""
        end = self.end_column - 1 if self.end_line == self.line else None
        return self.line_text[self.column - 1 : end]

    def through(self, last: "Span") -> "Span":
        """From the start of this span to the end of `last`."""
        return self._replace(end_line=last.end_line, end_column=last.end_column)


def source_from_text(path: str, text: str) -> Source:
    """A Source for `text`, without its byte-order mark and whatever its line ends."""
    return Source(path, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
