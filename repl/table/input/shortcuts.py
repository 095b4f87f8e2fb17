"""Naming a card one question early: `play lantern`, or just `lantern`, from a list of actions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Final

from interpreter import Game, Option
from interpreter.explain import why_not
from interpreter.referee import Update
from interpreter.runtime import Voice
from repl.table.input import matching
from repl.table.language import Language

_MOST_TRIED: Final = 16
_MOST_LINES: Final = 8


def two_steps(
    line: str, update: Update, options: Sequence[Option], language: Language
) -> list[tuple[Option, Option]]:
    """Each option, with one of the next question's, that the line could mean."""
    words = line.split()
    for cut in range(min(len(words) - 1, 5), -1, -1):
        start, rest = " ".join(words[:cut]), " ".join(words[cut:])
        firsts = matching.options_meant(start, options, language) if cut else range(len(options))
        picks = [options[at] for at in firsts if options[at].kind == "pick"][:_MOST_TRIED]
        pairs = [(first, then) for first in picks for then in update.options_after(first.key)]
        if found := matching.best(rest, (matching.names_of(then, language) for _, then in pairs)):
            return [pairs[at] for at in found]
    return []


def what_blocks(line: str, game: Game, seat: int, voice: Voice) -> str:
    """A short `why not`. It is empty unless the line names a play of this question's."""
    reasons = why_not(game, seat, partial(matching.best, line), voice, only_blocked=True)
    outline = (one for reason in reasons for one in reason.outline())
    return "\n".join(
        [f"{'  ' * depth}{one.text}" for depth, one in outline if depth < 2][:_MOST_LINES]
    )
