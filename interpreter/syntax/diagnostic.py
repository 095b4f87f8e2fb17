"""The one record for everything that can be wrong with rule files."""

from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from interpreter.syntax.excerpt import excerpt, printable, shortened
from interpreter.syntax.source import Span

_MOST_CHARACTERS = 500


@frozen
class Diagnostic:
    """A problem at a place.

    `label` goes beside the underline, `hint` below the excerpt, and `fix` is text that can
    replace the span. `related` holds other places involved, each with its own label.
    """

    code: str
    message: str
    span: Span
    label: str = ""
    hint: str = ""
    fix: str | None = None
    related: tuple[tuple[Span, str], ...] = ()
    severity: Literal["error", "warning"] = "error"

    def to_dict(self) -> dict[str, str | int]:
        return {
            "file": self.span.source.path,
            "line": self.span.line,
            "column": self.span.column,
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": " ".join(part for part in (self.label, self.hint) if part),
        }

    def __str__(self) -> str:
        """As a terminal should show it. Text from rule files cannot act on the terminal."""
        lines = [f"{self.severity}[{self.code}]: {_shown(self.message)}"]
        for span, label in ((self.span, self.label), *self.related):
            lines += excerpt(span, _shown(label))
        lines += [f"  {_shown(line)}" for line in self.hint.split("\n") if self.hint]
        return "\n".join(lines)


def _shown(text: str) -> str:
    return printable(shortened(text, _MOST_CHARACTERS))


def distinct(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The first of each: a mistake in a game is found again with each of its variants."""
    first: dict[object, Diagnostic] = {}
    for one in diagnostics:
        first.setdefault((one.span.place, one.span.column, one.code, one.message), one)
    return list(first.values())
