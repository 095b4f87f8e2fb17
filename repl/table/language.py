"""The language of one console: the interface's own words, and the game's."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from attrs import Factory, frozen

from interpreter.project.bundle import SUFFIX, Bundle
from interpreter.project.discovery import unknown
from interpreter.runtime import Voice
from interpreter.translation.reading import (
    TranslationFile,
    language_code,
    phrasebooks,
    translation_files,
)
from repl import terminal

_BLANK: Final = re.compile(r"\{(\w+)\}")
_INTERFACE: Final = Path(__file__).parents[1] / "lang"


@frozen(eq=False)
class Language:
    """`translations` maps wording, exactly as the code or a rule file writes it, to its own.

    `others` are those of all the game's languages.
    """

    code: str = "en"
    translations: Mapping[str, str] = Factory(dict)
    others: tuple[Mapping[str, str], ...] = ()

    def t(self, written: str, /, **values: object) -> str:
        """Every word of the interface comes through here, as a literal with {blanks}."""
        wording = self.translations.get(written, written)
        return _BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), wording)

    def spellings(self, written: str) -> list[str]:
        """A name in every language. It reads them all, so it is a last resort."""
        return [written, *(one[written] for one in self.others if written in one)]

    def command(self, name: str) -> str:
        """The word that can be typed in place of a command's name, if there is one."""
        return self.translations.get(command_key(name), "")

    def voice(self, seat_names: tuple[str, ...] = ()) -> Voice:
        return Voice(self.translations, seat_names)


ENGLISH: Final = Language()


def command_key(name: str) -> str:
    """Kept apart from the same word in a game."""
    return f"{name} (command)"


@cache
def interface_sheets() -> tuple[TranslationFile, ...]:
    """The translations of all that the program says for itself."""
    paths = sorted(_INTERFACE.glob(f"*{SUFFIX}"))
    return tuple(TranslationFile(str(path), path.read_text(encoding="utf-8")) for path in paths)


@lru_cache(maxsize=8)
def languages(bundle: Bundle | None) -> Mapping[str, Language]:
    """Those that a game can be played in; with None, those of the interface alone."""
    books = phrasebooks([*interface_sheets(), *(translation_files(bundle) if bundle else ())])
    every: dict[str, Mapping[str, str]] = {ENGLISH.code: {}, **books}
    return {code: Language(code, book, tuple(books.values())) for code, book in every.items()}


def language_named(code: str | None, bundle: Bundle | None) -> Language:
    """Also as a locale spells it, such as zh_TW.UTF-8, or by its first part alone."""
    known = languages(bundle)
    wanted = ENGLISH.code if code is None else language_code(code.partition(".")[0]) or ""
    if wanted in known:
        return known[wanted]
    regions = [one for name, one in known.items() if name.startswith(f"{wanted}-")]
    if len(regions) == 1:
        return regions[0]
    raise unknown(code or "", known, "language")


def language_asked(code: str | None, bundle: Bundle) -> Language:
    """For a command line: it also says if a mistake keeps some of the translation out."""
    language = language_named(code, bundle)
    sheets = (sheet for sheet in translation_files(bundle) if language.code in sheet.codes)
    mistakes = (one for sheet in sheets for one in sheet.problems if one.severity == "error")
    if first := next(mistakes, None):
        terminal.show(
            f"{first.span.place}: {first.message}. Lines with mistakes are left untranslated; "
            '"cardwright check" lists them.',
            "warning",
            file=sys.stderr,
        )
    return language
