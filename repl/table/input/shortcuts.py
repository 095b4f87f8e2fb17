"""Naming a card one question early: `play lantern`, or just `lantern`, from a list of actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Final

from interpreter import Game, Option, PlayError
from interpreter.referee import hindsight
from repl.table.input import matching
from repl.table.language import Language

_MOST_TRIED: Final = 16


def two_steps(
    line: str, game: Game, seat: int, options: Sequence[Option], language: Language
) -> list[tuple[Option, Option]]:
    """Each option, with one of the next question's, that the line could mean."""
    words = line.split()
    for cut in range(min(len(words) - 1, 5), -1, -1):
        start, rest = " ".join(words[:cut]), " ".join(words[cut:])
        firsts = matching.options_meant(start, options, language) if cut else range(len(options))
        picks = [at for at in firsts if options[at].kind == "pick"][:_MOST_TRIED]
        pairs = [(options[at], then) for at in picks for then in _follow(game, seat, at, language)]
        if found := matching.best(rest, (matching.names_of(then, language) for _, then in pairs)):
            return [pairs[at] for at in found]
    return []


def _follow(game: Game, seat: int, index: int, language: Language) -> Iterator[Option]:
    """Only what the seat could see anyway, by choosing and then backing out."""
    trial = game.fork()
    with suppress(PlayError):
        trial.choose(index)
        decision = trial.decision
        is_own = decision is not None and decision.seat == seat and not decision.quiet
        if decision and is_own and hindsight.has_told_nothing(game.state, trial.state, seat):
            labels = decision.in_voice(language.voice()).labels()
            yield from (one for one in labels if one.kind == "pick")
