"""What a seat has learned about each of the other players."""

from __future__ import annotations

from typing import NamedTuple

from interpreter.runtime.aids import roles
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import Thing
from interpreter.runtime.game import Game
from interpreter.runtime.state import clues, visibility
from interpreter.runtime.state.box import pools_of
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import wording
from interpreter.runtime.text.wording import Page, Phrase, Reader, Voice
from interpreter.runtime.vm.fault_reports import Reading


class Role(NamedTuple):
    """`pool` is what the game groups it under, such as its side. It may be empty."""

    name: Phrase
    pool: Phrase


class Clue(NamedTuple):
    """`card` is the name, as declared, of the thing that it came from, if the reader saw that."""

    turn: int
    text: Phrase
    card: str = ""


class Known(NamedTuple):
    """Of one player. If `is_seen`, `roles` are what they hold; otherwise what they could hold."""

    roles: tuple[Role, ...]
    is_seen: bool
    clues: tuple[Clue, ...]


def known_of_players(game: Game, seat: int | None, voice: Voice) -> list[Known]:
    """By seat."""
    state = game.state.fork()
    observers, page, found = visibility.mask_for(state, seat), Page(), []
    with Reading(state):
        possible, written = roles.possible_roles(state, observers), clues.read_by(state, observers)
        for player in state.players:
            held = possible.get(player, roles.seen_roles(state, player, observers))
            about = (one for one in written if one.subject is player)
            worded = (_worded(state, one, observers, voice, page) for one in about)
            is_seen = player not in possible
            found.append(
                Known(named(state, held, voice), is_seen, tuple(one for one in worded if one.text))
            )
    return found


def named(state: State, things: list[Thing], voice: Voice) -> tuple[Role, ...]:
    """Each card once, as printed."""
    layout, models = state.compiled.layout, state.columns[MODEL]
    firsts = list(dict.fromkeys(layout.copy(models[one]) for one in things))
    read = Reader(state, voice, lambda subject: True)
    pools = pools_of(state, firsts)
    return tuple(
        Role(read(one), read(pool) if pool else Phrase.of(()))
        for one, pool in zip(firsts, pools, strict=True)
    )


def _worded(state: State, clue: clues.Clue, observers: int, voice: Voice, page: Page) -> Clue:
    viewers = dict(clue.said.secrets).get(clue.source, observers)
    is_seen = clue.source and viewers & observers == observers
    card = state.columns[MODEL][clue.source].name if is_seen else ""
    return Clue(clue.said.turn, wording.line(state, voice, clue.said, observers, page), card)
