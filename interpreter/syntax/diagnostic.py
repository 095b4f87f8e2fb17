"""The one record for everything that can be wrong with rule files."""

from typing import Literal

from attrs import frozen

from interpreter.syntax.source import Span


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
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        for span, label in ((self.span, self.label), *self.related):
            lines += _excerpt(span, label)
        lines += [f"  {line}" for line in self.hint.splitlines()]
        return "\n".join(lines)


def _excerpt(span: Span, label: str) -> list[str]:
    underline = " " * (span.column - 1) + "^" * max(1, len(span.text))
    return [
        f"  {span.place}:{span.column}",
        f"  {span.line} | {span.line_text}",
        f"  {' ' * len(str(span.line))} | {underline} {label}".rstrip(),
    ]
