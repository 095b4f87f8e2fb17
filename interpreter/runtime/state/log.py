"""The log. A line keeps its audience, and who could see each thing in it when it was said."""

from __future__ import annotations

from typing import Literal, NamedTuple

from interpreter.runtime.compiled.layout import ZONE
from interpreter.runtime.data import Text, Thing
from interpreter.runtime.state import labels, visibility
from interpreter.runtime.state.game_state import Chain, State
from interpreter.runtime.state.labels import Veiled

Secrets = tuple[tuple[Thing | Veiled, int], ...]


class Said(NamedTuple):
    text: Text
    audience: int
    secrets: Secrets
    turn: int


# What marked a private moment: a line of the rules, or a hook or an offer that might ask.
Cause = Literal["rule", "hook", "offer"]


class PrivateMoment(NamedTuple):
    player: Thing
    cause: Cause


class KnowledgeCutoff(NamedTuple):
    """In a resampled game: what came before is known only as these observers knew it."""

    observers: int


def secrets_in(state: State, value: object) -> Secrets:
    """The things in secret zones and the veiled parts of a value, each with who knows it."""
    zones, secret = state.columns[ZONE], state.compiled.layout.secret
    found: list[tuple[Thing | Veiled, int]] = []
    pending = [value]
    while pending:
        part = pending.pop()
        if type(part) is Thing and (zones[part] in secret or part in state.boxed):
            found.append((part, visibility.viewers_of(state, part)))
        elif type(part) is Veiled:
            found.append((part, labels.knowers(state, part.label)))
            pending.append(part.value)
        elif isinstance(part, Text | tuple):
            inside = part if isinstance(part, tuple) else part.arguments
            pending += inside
            state.fuel -= len(inside) >> 1
    return tuple(found)


def latest_private_moments(state: State) -> list[Thing]:
    """The player of each since the last line that everyone read, newest first."""
    everyone, log, players = visibility.mask_for(state, None), state.log, []
    while log is not None:
        entry, log = log
        if isinstance(entry, PrivateMoment):
            players.append(entry.player)
        elif isinstance(entry, Said) and entry.audience & everyone == everyone:
            break
    return players


def keep_private(state: State, player: Thing, cause: Cause) -> None:
    """Mark a private moment, unless the player has just had one."""
    if latest_private_moments(state)[:1] != [player]:
        mark_private_moment(state, player, cause)


def mark_private_moment(state: State, player: Thing, cause: Cause = "rule") -> None:
    if state.keeps_log and visibility.mask_of(state, player):
        state.log = PrivateMoment(player, cause), state.log


def read_log(
    log: Chain, observers: int, until: Chain = None
) -> list[tuple[Said | PrivateMoment, int]]:
    """What these observers may read, oldest first, each with the observers to read it through."""
    found = []
    while log is not None and log is not until:
        entry, log = log
        if isinstance(entry, KnowledgeCutoff):
            observers |= entry.observers
        elif isinstance(entry, PrivateMoment) or entry.audience & observers == observers:
            found.append((entry, observers))
    return found[::-1]
