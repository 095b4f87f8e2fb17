"""Checking what a guest writes for the others to read."""

from collections.abc import Iterable
from typing import Final

from interpreter import UsageError
from interpreter.referee.seating import LONGEST_NAME
from interpreter.syntax.excerpt import printable
from repl.table.input import matching
from repl.table.language import Language

_LONGEST_REMARK: Final = 300


def checked_remark(words: str, language: Language) -> str:
    if not 0 < len(words) <= _LONGEST_REMARK:
        raise UsageError(language.t("Say 1 to {most} characters.", most=_LONGEST_REMARK))
    return printable(words)


def checked_name(typed: str, others: Iterable[str], language: Language) -> str:
    """One that cannot be taken for the host's, or for any of the others."""
    t, wanted = language.t, " ".join(typed.split())
    if not matching.folded(wanted) or not wanted.isprintable():
        raise UsageError(t("Give a name in plain letters."))
    if len(wanted) > LONGEST_NAME:
        raise UsageError(t("A name has at most {most} characters.", most=LONGEST_NAME))
    if matching.folded(wanted) in map(matching.folded, (t("The host"), *others)):
        raise UsageError(t("That name is taken."))
    return wanted
