"""Collecting diagnostics, and the messages that many checks share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Literal

from interpreter.check.model import Field, Verb
from interpreter.check.names import Declared, Symbol
from interpreter.check.types import ListOf, Type
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

# Suggestions compare against every name, so a file of thousands of mistakes stops getting them.
_MOST_SUGGESTIONS = 200


class Report:
    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        # Names whose declarations did not parse; their uses are not mistakes of their own.
        self.broken: set[str] = set()

    def error(
        self,
        code: str,
        span: Span,
        message: str,
        *,
        label: str = "",
        hint: str = "",
        fix: str | None = None,
        related: Sequence[tuple[Span, str]] = (),
        severity: Literal["error", "warning"] = "error",
    ) -> None:
        self.diagnostics.append(
            Diagnostic(code, message, span, label, hint, fix, tuple(related), severity)
        )

    def suggest(self, word: str, known: Iterable[str]) -> str | None:
        if len(self.diagnostics) > _MOST_SUGGESTIONS:
            return None
        folded = {name.casefold(): name for name in known}
        matches = get_close_matches(word.casefold(), folded, n=1, cutoff=0.6)
        return folded[matches[0]] if matches else None

    def unknown(
        self, span: Span, word: str, message: str, known: Iterable[str], hint: str = ""
    ) -> None:
        """Report a name that nothing declares, with the nearest one that something does."""
        if word in self.broken:
            return
        match = self.suggest(word, known)
        fix = f'"{match}"' if match and span.text.startswith('"') else match
        label = f'did you mean "{match}"?' if match else ""
        self.error("unknown-name", span, message, label=label, hint=hint, fix=fix)

    def duplicate(self, span: Span, earlier: Symbol, hint: str = "") -> None:
        self.error(
            "duplicate-name",
            span,
            f'"{earlier.name}" is declared twice',
            label="declared again here",
            related=[(earlier.span, "first declared here")],
            hint=hint or "Give one of them another name.",
        )

    def ambiguous(self, span: Span, found: Sequence[Declared], hint: str) -> None:
        self.error(
            "ambiguous-name",
            span,
            f'"{found[0].name}" could mean more than one thing',
            related=[(one.span, f"declared here, in {one.author.pack.name}") for one in found],
            hint=hint,
        )

    def conflict(self, span: Span, earlier: Span, what: str) -> None:
        self.error(
            "pack-conflict",
            span,
            f"two packs both change {what}",
            label="this one comes later, so it wins",
            related=[(earlier, "also changed here")],
            hint='If that is intended, add needs "the other pack" to the later pack\'s header.',
            severity="warning",
        )


def usage(word: Verb | Field) -> str:
    """How a verb or value is written: "heal AMOUNT from PLAYER [by PLAYER]"."""
    parts = [word.name]
    for parameter in word.parameters:
        blank = _blank(parameter.name, parameter.type)
        part = f"{parameter.preposition} {blank}" if parameter.preposition else blank
        parts.append(f"[{part}]" if parameter.optional else part)
    return " ".join(parts)


def _blank(name: str, type_: Type) -> str:
    if name == "you" and not isinstance(type_, ListOf):
        return "PLAYER"
    return name.upper()
