"""From what a person types to the thing they mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Final

from interpreter import Option
from repl.table.language import Language

_NUMBER: Final = re.compile(r"[#(]?(\d{1,3000})[.)]?")
SEPARATOR: Final = re.compile("[,;，；、]")


def words_of(typed: str) -> list[str]:
    """Letter case, accents, punctuation and full-width forms make no difference."""
    bare = unicodedata.normalize("NFKD", re.sub("['’]", "", typed).casefold())
    kept = "".join(char for char in bare if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", kept)


def folded(typed: str) -> str:
    return " ".join(words_of(typed))


def number_in(typed: str) -> int | None:
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", typed).strip())
    return int(found[1]) if found else None


def _starts_words(typed: str, name: str) -> bool:
    rest = iter(name.split())
    return all(
        any(word == part if part.isdigit() else word.startswith(part) for word in rest)
        for part in typed.split()
    )


_TESTS: Final[tuple[Callable[[str, str], bool], ...]] = (
    lambda typed, name: typed.replace(" ", "") == name.replace(" ", ""),
    lambda typed, name: name.startswith(typed),
    _starts_words,
    # Scripts that are written without spaces.
    lambda typed, name: not typed.isascii() and typed in name,
)


def best(typed: str, names: Iterable[Iterable[str]], *, exactly: bool = False) -> list[int]:
    """Which entries fit best, where each entry has several names."""
    wanted, known = folded(typed), [[folded(name) for name in entry] for entry in names]
    for fits in _TESTS[: 1 if exactly else None] if wanted else ():
        if found := [at for at, one in enumerate(known) if any(fits(wanted, n) for n in one)]:
            return found
    return []


def loosely(typed: str, names: Iterable[str]) -> bool:
    """Whether a completion is worth listing."""
    wanted = folded(typed)
    return any(fits(wanted, name) for name in map(folded, names) for fits in _TESTS[1:])


def nearest(typed: str, names: Iterable[str]) -> str | None:
    known = {folded(name): name for name in names}
    close = get_close_matches(folded(typed)[:100], known, n=1, cutoff=0.7)
    return known[close[0]] if close else None


def title_of(option: Option) -> str:
    """A label without the details that follow its name."""
    end = 0
    for role, words, *_ in option.spans:
        detail = re.search(r":|：| [(\[]|（", words) if role == "words" and end else None
        if detail:
            return option[: end + detail.start()]
        end += len(words)
    return str(option)


def names_of(option: Option, language: Language) -> list[str]:
    """Its own title, and the name of its card or player in either language."""
    names = [title_of(option), re.sub(r"\{.*?\}", "", option.key)]
    names += [span.text for span in option.spans if span.role == "player"][:1]
    if seat := re.search(r"\bp\d+$", option.key):
        names.append(seat[0])
    if option.about:
        names += [option.about, language.t(option.about)]
    if option.kind != "pick":
        names.append(language.t("Pass") if option.kind == "pass" else language.t("Done"))
    return [name for name in names if name]


def options_meant(typed: str, options: Sequence[Option], language: Language) -> list[int]:
    """By name. Titles are tried first, so that a word in a card's text is a last resort."""
    labels, wanted = [[str(option)] for option in options], folded(typed)
    if whole := best(typed, labels, exactly=True):
        return whole
    if options and options[-1].kind == "pass":
        if wanted in ("n", "no", folded(language.t("no"))):
            return [len(options) - 1]
        if wanted in ("y", "yes", folded(language.t("yes"))):
            return list(range(len(options) - 1))
    found = best(typed, [names_of(option, language) for option in options])
    found = found or (best(typed, labels) if len(wanted) > 2 or not wanted.isascii() else [])
    if found or wanted.isascii():
        return found
    return best(typed, (language.spellings(one.about or one.key) for one in options))


def is_list(typed: str, options: Iterable[Option], language: Language) -> bool:
    """Whether a line is several answers. A comma parts them, unless an option's name has it too."""
    *whole, last = map(folded, SEPARATOR.split(typed))
    if not whole:
        return bool(re.fullmatch(r"[\d\s]+", typed))
    for name in (name for one in options for name in (one, *names_of(one, language))):
        parts = [folded(part) for part in SEPARATOR.split(name)]
        if (
            len(parts) > len(whole)
            and parts[: len(whole)] == whole
            and parts[len(whole)].startswith(last)
        ):
            return False
    return True
