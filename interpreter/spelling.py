"""Finding the name that a misspelt or loosely typed word was meant to be."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from attrs import define

_LONGEST_WORD = 100
_COST_OF_LIKENESS = 10


def is_typo(word: str, name: str) -> bool:
    """Whether the two differ by one letter, or by two letters swapped."""
    if abs(len(word) - len(name)) > 1:
        return False
    is_long = max(len(word), len(name)) > 2
    at = next((at for at, (a, b) in enumerate(zip(word, name, strict=False)) if a != b), None)
    if at is None:
        return is_long
    word, name = word[at:], name[at:]
    if word[2:] == name[2:] and word[:2] == name[1::-1]:
        return True
    return is_long and (word[1:] in (name, name[1:]) or word == name[1:])


@define
class Speller:
    """Each search reads every name, so there is an allowance, after which nothing is suggested."""

    _allowance: int = 1_000_000

    def typo(self, word: str, known: Iterable[str]) -> str | None:
        """The name that differs only in letter case or, failing that, by one typo of the hand."""
        return _typo(word.casefold(), self._fold(word, known, 1))

    def nearest(self, word: str, known: Iterable[str]) -> str | None:
        names, word = self._fold(word, known, _COST_OF_LIKENESS), word.casefold()
        if typo := _typo(word, names):
            return typo
        # The letters of a short name turn up in many words by chance: "art" in "target".
        likely = [name for name in names if len(name) > 3 or len(word) <= 4]
        close = get_close_matches(word, likely, n=1, cutoff=0.65)
        close = close or [name for name in names if word in name.split()]
        return names[close[0]] if close else None

    def _fold(self, word: str, known: Iterable[str], cost: int) -> dict[str, str]:
        if len(word) > _LONGEST_WORD:
            return {}
        names = list(islice(known, self._allowance // cost))
        self._allowance -= len(names) * cost
        return {name.casefold(): name for name in names if name != word}


def _typo(word: str, names: dict[str, str]) -> str | None:
    return names.get(word) or next((names[name] for name in names if is_typo(word, name)), None)


def fold(name: str) -> str:
    """Letter case, spacing, hyphens and Unicode form do not matter in a typed name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
