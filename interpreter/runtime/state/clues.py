"""What the rules write in the players' notebooks."""

from __future__ import annotations

from typing import Final

from attrs import Factory, define

from interpreter import limits
from interpreter.runtime.data import Text, Thing
from interpreter.runtime.state import log, visibility
from interpreter.runtime.state.game_state import State

_LINE_LENGTH: Final = 200


@define(eq=False)
class Clue:
    """`position` is the game as it stood, on which roles can be tried later.

    `kept` counts the values in all such positions so far. Past the limit there is none, and the
    clue rules nothing out. `ruled_out` caches the result for each set of observers.
    """

    said: log.Said
    subject: Thing
    source: Thing
    answer: bool
    position: State | None
    kept: int
    ruled_out: dict[int, frozenset[Thing]] = Factory(dict)


def record(
    state: State,
    words: Text,
    subject: Thing,
    source: Thing,
    answer: bool,
    audience: tuple[Thing, ...],
) -> None:
    if not state.keeps_log or state.log_room <= 0 or not visibility.mask_of(state, subject):
        return
    state.log_room -= 1 + words.size // _LINE_LENGTH
    kept = (state.clues[0].kept if state.clues else 0) + sum(map(len, state.columns))
    position = state.fork() if kept <= limits.KEPT_ITEMS else None
    secrets = log.secrets_in(state, (words, source))
    said = log.Said(words, visibility.mask_of_all(state, audience), secrets, state.turn_number)
    state.clues = Clue(said, subject, source, answer, position, kept), state.clues


def read_by(state: State, observers: int) -> list[Clue]:
    """Oldest first."""
    found, chain = [], state.clues
    while chain is not None:
        clue, chain = chain
        if clue.said.audience & observers == observers:
            found.append(clue)
    return found[::-1]
