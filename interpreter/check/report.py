"""Collecting diagnostics, and the messages that many checks share."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NoReturn

from interpreter import limits
from interpreter.check.completion import BLANK, Blank
from interpreter.program.model import Field, Verb
from interpreter.program.names import Author, Declared, Symbol
from interpreter.spelling import Speller
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

LONGEST_LISTING = 30


class LimitError(Exception):
    """Checking cannot go on. The reason has been reported."""


class Report:
    """`fatal` is for rules that cannot run, `error` for those that could but should not.

    For `stored` rules, such as a save's, only the fatal ones are kept. The helpers for unknown,
    duplicate and ambiguous names are fatal.
    """

    def __init__(self, *, stored: bool = False) -> None:
        self.stored = stored
        self.diagnostics: list[Diagnostic] = []
        # Names whose declarations did not parse; their uses are not mistakes of their own.
        self.unparsed_names: set[str] = set()
        self.has_parse_errors = False  # whether anything did not parse
        self.speller = Speller()
        # New names that, if nothing reads them, may be typos for one of these words.
        self.possible_typos: list[tuple[Symbol, Iterable[str]]] = []
        self.blank = Blank()
        self._mistakes = 0
        self._shared_lines = 0

    @property
    def is_clean(self) -> bool:
        return not (self._mistakes or self.has_parse_errors)

    def fatal(
        self,
        code: str,
        span: Span,
        message: str,
        *,
        label: str = "",
        hint: str = "",
        fix: str | None = None,
        related: Sequence[tuple[Span, str]] = (),
    ) -> None:
        self.add(Diagnostic(code, message, span, label, hint, fix, tuple(related)))

    def add(self, mistake: Diagnostic) -> None:
        """A fatal error that is already worded."""
        self.diagnostics.append(mistake)
        self.count_mistake(mistake.span)

    def error(
        self,
        code: str,
        span: Span,
        message: str,
        *,
        hint: str = "",
        fix: str | None = None,
        related: Sequence[tuple[Span, str]] = (),
    ) -> bool:
        """Whether it counts. If not, the caller must carry on as though all were well."""
        if not self.stored:
            self.fatal(code, span, message, hint=hint, fix=fix, related=related)
        return not self.stored

    def warning(
        self,
        code: str,
        span: Span,
        message: str,
        hint: str,
        related: Sequence[tuple[Span, str]] = (),
        label: str = "",
    ) -> None:
        if not self.stored:
            found = Diagnostic(code, message, span, label, hint, None, tuple(related), "warning")
            self.diagnostics.append(found)

    def count_mistake(self, span: Span) -> None:
        """Those that only follow from another are counted too, though they are not reported."""
        self._mistakes += 1
        if self._mistakes == limits.MISTAKES:
            message = f"checking stops here, after {limits.MISTAKES:,} mistakes"
            self.give_up(span, message, "Mend the ones above, and check again.")

    def give_up(self, span: Span, message: str, hint: str) -> NoReturn:
        self.diagnostics.append(Diagnostic("too-many", message, span, hint=hint))
        raise LimitError

    def count_copies(self, lines: int, span: Span) -> None:
        """Count lines that are written once but copied to something else."""
        self._shared_lines += lines
        if self._shared_lines > limits.SHARED_LINES:
            message = f"with this, things share more than {limits.SHARED_LINES:,} lines in all"
            hint = 'A line of a kind, or of a thing that others are "like", counts once for each.'
            self.give_up(span, message, hint)

    def unknown(
        self, span: Span, word: str, message: str, known: Iterable[str], hint: str = ""
    ) -> None:
        """Report a name that nothing declares, with the nearest one that something does."""
        if word == BLANK:
            known = list(known)
            self.blank.words += known
        self.misspelt(span, word, message, self.speller.nearest(word, known), hint)

    def misspelt(self, span: Span, word: str, message: str, match: str | None, hint: str) -> None:
        if word in self.unparsed_names:
            self.count_mistake(span)
            return
        fix = f'"{match}"' if match and span.text.startswith('"') else match
        label = f'did you mean "{match}"?' if match else ""
        if match and match.casefold() == word.casefold():
            label = f'capital letters matter: write "{match}"'
        self.fatal("unknown-name", span, message, label=label, hint=hint, fix=fix)

    def duplicate(self, span: Span, earlier: Symbol, hint: str = "") -> None:
        self.fatal(
            "duplicate-name",
            span,
            f'"{earlier.name}" is declared twice',
            label="declared again here",
            related=[(earlier.span, "first declared here")],
            hint=hint or "Give one of them another name.",
        )

    def ambiguous(self, span: Span, found: Sequence[Declared], hint: str) -> None:
        self.fatal(
            "ambiguous-name",
            span,
            f'"{found[0].name}" could mean more than one thing',
            related=[(one.span, f"declared here, in {one.author.pack.name}") for one in found],
            hint=hint,
        )

    def conflict(
        self, span: Span, earlier: tuple[Author, Span], what: str, why: str = "comes later"
    ) -> None:
        other, place = earlier
        self.warning(
            "pack-conflict",
            span,
            f"two packs both change {what}",
            label=f"this one {why}, so it wins",
            related=[(place, "also changed here")],
            hint=f'If that is intended, add needs "{other.pack.name}" to the winner\'s header.',
        )


def listing(names: Iterable[str]) -> str:
    """Names for a hint, cut short if there are very many."""
    shown = list(islice(names, LONGEST_LISTING + 1))
    return ", ".join(shown[:LONGEST_LISTING]) + ", ..." * (len(shown) > LONGEST_LISTING)


def usage(word: Verb | Field) -> str:
    """How a verb or value is written: "heal AMOUNT from PLAYER [by PLAYER]"."""
    return " ".join([word.name, *usage_parts(word)])


def usage_parts(word: Verb | Field) -> list[str]:
    parts = []
    for parameter in word.parameters:
        blank = _blank(parameter.name)
        part = f"{parameter.preposition} {blank}" if parameter.preposition else blank
        parts.append(f"[{part}]" if parameter.optional else part)
    return parts


def _blank(name: str) -> str:
    return "PLAYER" if name == "you" else name.upper()
