"""Whether the rules could ever show a text, so that a test can be told of a misspelt one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import Final

from interpreter.describe.english import plural
from interpreter.program import ir
from interpreter.program.ability_names import ability_names
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text.wording import STOCK_WORDING, plain

# What the runtime puts between texts, or in place of one.
_JOINTS: Final = (" | ", "\n", " #", "?", "-", "…", *"0123456789")
_BLANK: Final = re.compile(r"\{\w+\}")


class PossibleTexts:
    """Whatever is shown is a run of pieces: names, digits, and the wording between blanks.

    Any order of pieces is allowed, so a text that the rules can show is never refused.
    """

    def __init__(self, state: State, texts: Iterable[ir.Text]) -> None:
        found = {*_JOINTS, *_names(state)}
        found.update(part for one in STOCK_WORDING for part in _BLANK.split(one))
        found.update(part for one in texts for part in one.template.parts if isinstance(part, str))
        found.update([f"'{one[2:]}" for one in found if one.startswith("'s")])  # as in Charles'
        self._pieces = frozenset(found - {""})

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for piece in self._pieces:
            found.setdefault(piece[0], []).append(piece)
        return found

    def allows(self, text: str, *, whole: bool) -> bool:
        """As all that is shown or, unless `whole`, as a part of it."""
        starts = {0}
        if not whole:
            if any(text in piece for piece in self._pieces):
                return True
            cuts = (at for at in range(1, len(text)) if not _splits_word(text, at))
            starts.update(at for at in cuts if any(one.endswith(text[:at]) for one in self._pieces))
        for at in range(len(text)):
            for piece in self._by_initial.get(text[at], ()) if at in starts else ():
                if text.startswith(piece, at):
                    starts.add(at + len(piece))
                elif not (whole or _splits_word(text, at)) and piece.startswith(text[at:]):
                    return True
        return len(text) in starts

    def corrected(self, text: str, *, whole: bool) -> str | None:
        """A like text that is possible: with its unknown words mended, or else a whole piece."""
        words = sorted({word for piece in self._pieces for word in re.findall(r"\w+", piece)})
        folded = {word.casefold(): word for word in words}

        def mend(match: re.Match[str]) -> str:
            if match[0] in words or match[0].isdigit():
                return match[0]
            near = folded.get(match[0].casefold())
            return near or next(iter(get_close_matches(match[0], words, 1)), match[0])

        guesses = [re.sub(r"\w+", mend, text), *get_close_matches(text, sorted(self._pieces), 1)]
        return next((one for one in guesses if self.allows(one, whole=whole)), None)


def _splits_word(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalpha()


def _names(state: State) -> Iterator[str]:
    program, layout = state.compiled.program, state.compiled.layout
    for thing in program.definitions:
        yield thing.name
        yield from ability_names(thing)
    for word in (*program.types, *program.members, *program.fields):
        yield from (word.name, word.name.replace("_", " "))
    yield from (plural(kind.name.replace("_", " ")) for kind in program.kinds)
    # Among these are the texts that were made from a card's rules.
    yield from (plain(state, text) for text in set(state.printed[layout.column("text")]))
