"""What `check` says about translations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Final

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.excerpt import shortened
from interpreter.translation.coverage import Coverage
from interpreter.translation.inventory import Wording
from interpreter.translation.phrasebook import Entry, plain

_MOST_PLACES: Final = 3
_MOST_LINES: Final = 20
_MOST_COMPARED: Final = 200


def review(coverage: Coverage, asked: Sequence[str] = ()) -> Iterator[Diagnostic]:
    """A pack's gaps are one warning, and only once it has begun the language.

    For the `asked` languages, every gap is a warning of its own.
    """
    for file in coverage.files:
        yield from file.problems
    for pack in coverage.subjects if coverage.files or asked else ():
        for code in dict.fromkeys([*coverage.codes(pack), *asked]):
            gaps = coverage.gaps(pack, code)
            yield from _repeats(coverage.entries(pack, code))
            yield from _stale(coverage.stale(pack, code), gaps)
            if code in asked:
                yield from (_gap(one, code) for one in gaps)
            elif gaps and (blocks := coverage.blocks(pack, code)):
                yield Diagnostic(
                    "untranslated",
                    f"{_texts(len(gaps))} no {code} translation, and will be shown as written",
                    blocks[0].span,
                    hint=f"To list them, add --lang {code} to this command.\n{_how(code)}",
                    related=tuple((one.span, "not translated") for one in gaps[:_MOST_PLACES]),
                    severity="warning",
                )


def _texts(count: int) -> str:
    return "1 text has" if count == 1 else f"{count} texts have"


def _how(code: str) -> str:
    return f"To get lines to fill in: cardwright translate PATH --lang {code}"


def _gap(wording: Wording, code: str) -> Diagnostic:
    message = f"{shortened(wording.quoted, 70)} has no {code} translation"
    return Diagnostic("untranslated", message, wording.span, severity="warning")


def _repeats(entries: list[Entry]) -> Iterator[Diagnostic]:
    seen: dict[str, Entry] = {}
    for entry in (one for one in entries if one.parts):
        if (first := seen.setdefault(plain(entry.original), entry)) is not entry:
            yield Diagnostic(
                "translated-twice",
                "this is translated twice",
                entry.span,
                "the later one wins",
                "Delete one of the two lines.",
                related=((first.span, "first translated here"),),
                severity="warning",
            )


def _stale(entries: list[Entry], gaps: list[Wording]) -> Iterator[Diagnostic]:
    """A stale line is usually the old spelling of a gap."""
    lacking = {one.text[:_MOST_COMPARED]: one for one in gaps[:_MOST_COMPARED]}
    for at, entry in enumerate(entries[:_MOST_LINES], 1):
        close = get_close_matches(entry.original[:_MOST_COMPARED], lacking, n=1, cutoff=0.7)
        meant = lacking[close[0]] if close else None
        hint = "Copy the original exactly, or delete the line."
        if meant:
            hint = f"If it is this one, copy it and check the translation:\n{meant.quoted}"
        if at == _MOST_LINES < len(entries):
            hint += f"\n{len(entries) - at:,} more lines like this are not shown."
        yield Diagnostic(
            "stale-translation",
            "nothing says this, so its translation is never used",
            entry.span,
            hint=hint,
            fix=meant.quoted if meant else None,
            related=((meant.span, "this is like it"),) if meant else (),
            severity="warning",
        )
