"""The requests that a table knows, and who may make each."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, Literal, NamedTuple, TypeAlias

from interpreter import UsageError
from interpreter.referee import BotTurn
from repl.web.messages import BadMessageError, Json, Request
from repl.web.room.room import Client, Room


class AfterThinking(NamedTuple):
    """A reply that has to wait for a bot. `result` is given the index of its answer."""

    turn: BotTurn
    result: Callable[[int], Json]


Handler: TypeAlias = Callable[[Room, Client, Request], Json | AfterThinking | None]
Need: TypeAlias = Literal["host", "seat", "game", "move"]

_HANDLERS: Final[dict[str, tuple[Handler, tuple[Need, ...]]]] = {}


def request(name: str, *needs: Need) -> Callable[[Handler], Handler]:
    """A `game` has started. A `move` needs that, a seat that no bot plays, and no undo pending."""

    def register(handler: Handler) -> Handler:
        _HANDLERS[name] = handler, needs
        return handler

    return register


def handle(room: Room, client: Client, asked: Request) -> Json | AfterThinking | None:
    if asked.type not in _HANDLERS:
        raise BadMessageError("There is no such request.")
    (handler, needs), t = _HANDLERS[asked.type], client.language.t
    if "host" in needs and not client.access.is_host:
        raise UsageError(t("Only the host can do that."))
    if {"seat", "move"}.intersection(needs) and client.seat is None:
        raise UsageError(t("You have no seat at this table."))
    if {"game", "move"}.intersection(needs) and room.record.phase == "waiting":
        raise UsageError(t("The game has not started."))
    if "move" in needs and seat_of(client) not in room.table.seating.humans:
        raise UsageError(t("A bot is playing your seat. The host can give it back."))
    if "move" in needs and room.vote is not None and room.vote.about == "undo":
        raise UsageError(t("Play waits until everyone has voted."))
    return handler(room, client, asked)


def seat_of(client: Client) -> int:
    assert client.seat is not None
    return client.seat


def seat_named(room: Room, asked: Request) -> int:
    seat = asked.get("seat", int)
    if not 0 <= seat < room.table.game.players:
        raise BadMessageError("There is no such seat.")
    return seat
