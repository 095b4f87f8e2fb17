"""The language of one console: the interface's own words, and the game's."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Final

from attrs import Factory, frozen

from interpreter.check.bundle import Bundle
from interpreter.check.discovery import unknown
from interpreter.runtime.wording import Voice

_BLANK: Final = re.compile(r"\{(\w+)\}")


@frozen(eq=False)
class Language:
    """`translations` maps wording, exactly as the code or a rule file writes it, to its own."""

    code: str = "en"
    translations: Mapping[str, str] = Factory(dict)

    def t(self, written: str, /, **values: object) -> str:
        """Every word of the interface comes through here, as a literal with {blanks}."""
        wording = self.translations.get(written, written)
        return _BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), wording)

    def voice(self, seat_names: tuple[str, ...] = ()) -> Voice:
        return Voice(self.translations, seat_names)


ENGLISH: Final = Language()


def later(written: str) -> str:
    """Marks wording that goes through `t` when it is shown."""
    return written


def languages(bundle: Bundle | None) -> dict[str, Language]:
    """Those that a game can be played in; with None, those of the interface alone."""
    return {ENGLISH.code: ENGLISH}


def language_named(code: str | None, bundle: Bundle | None) -> Language:
    if code is None:
        return ENGLISH
    known = languages(bundle)
    for name, language in known.items():
        if name.casefold() == code.strip().casefold().replace("_", "-"):
            return language
    raise unknown(code, known, "language")
