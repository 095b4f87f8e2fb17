"""The words of the language: which are keywords, since when, and which are reserved."""

import re

from interpreter.resources import resource

GRAMMAR = resource("grammar.lark").read_text(encoding="utf-8")


def keywords_in(grammar: str) -> frozenset[str]:
    return frozenset(re.findall(r'"([a-z_]+)"', re.sub(r"(?m)^//.*", "", grammar)))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


KEYWORDS = keywords_in(GRAMMAR)
PREPOSITIONS = ("to", "from", "by", "at", "as", "on", "with", "of", "into", "for")

# Nothing can be declared with one of these names. Adding one would break files and saves.
RESERVED = _words(
    "after and any as at before by can choose chooses during each else expect for from give given "
    "happened if in instead into is let may not of offer on or pass repeat require resolve say "
    "since stop then to until where with"
)

# The scanner marks only these as keywords. For all later ones, see soft_keywords.py.
ORIGINAL_KEYWORDS = RESERVED | _words(
    "add also asking below change early enum forbid gives ignore kind late like modify must needs "
    "next note once one ordered pack per quietly reads remove replace rolls rule seen showing "
    "test times translation up use value verb warn when while win"
)

# What each release added, oldest first. Making a release appends to this, and nothing else does.
KEYWORDS_BY_RELEASE: tuple[frozenset[str], ...] = (ORIGINAL_KEYWORDS,)

NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def quoted(text: str) -> str:
    """The text as a rule file would write it."""
    return '"' + re.sub(r'["{\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'
