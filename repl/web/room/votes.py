"""What the whole table must agree to: an undo, and a rematch."""

from __future__ import annotations

from typing import Literal

from interpreter import UsageError
from interpreter.referee import StaleAnswerError, UndoPoint
from repl.web.messages import Json, Request
from repl.web.room.chat import later
from repl.web.room.requests import request, seat_of
from repl.web.room.room import Client, Room, Vote


@request("undo", "move")
def undo(room: Room, client: Client, asked: Request) -> Json:
    seat, question = seat_of(client), room.update_for(client).question
    # With it, a double tap cannot take back two answers.
    if asked.has("question") and asked.optional("question", str) != (question and question.id):
        raise StaleAnswerError("That question is no longer open.")
    if (point := room.table.undo_point(seat)) is None:
        raise UsageError(client.language.t("You have no answer to take back."))
    if point.is_half_made:
        room.table.undo(point)
        room.answered[seat] = room.answered.get(seat, [])[:-1]
        return {"is_done": True}
    return _propose(room, "undo", seat, point)


@request("rematch", "game")
def rematch(room: Room, client: Client, asked: Request) -> Json:
    if room.record.phase != "over":
        raise StaleAnswerError("The game is not over.")
    if client.access.is_host:
        _deal_again(room)
        return {"is_done": True}
    if client.seat is None:
        raise UsageError(client.language.t("You have no seat at this table."))
    if room.vote is not None and room.vote.about == "undo":
        raise UsageError(client.language.t("Play waits until everyone has voted."))
    if room.vote is None:
        return _propose(room, "rematch", client.seat)
    room.vote.agreed.add(client.seat)
    return {"is_done": settle(room)}


def _propose(
    room: Room, about: Literal["undo", "rematch"], seat: int, point: UndoPoint | None = None
) -> Json:
    room.votes_held += 1
    room.vote = Vote(about, seat, room.votes_held, {seat}, point)
    return {"is_done": settle(room)}


@request("vote", "seat")
def vote(room: Room, client: Client, asked: Request) -> None:
    seat, agrees = seat_of(client), asked.get("agree", bool)
    if room.vote is None or room.vote.number != asked.get("number", int):
        raise StaleAnswerError("That vote is over.")
    if seat not in (room.vote.by, *room.table.seating.humans):
        raise UsageError(
            client.language.t("A bot is playing your seat. The host can give it back.")
        )
    if agrees:
        room.vote.agreed.add(seat)
    else:
        if seat != room.vote.by:
            room.say(seat, later("{player} does not agree."))
        room.vote = None


def settle(room: Room) -> bool:
    """Carry out the vote if nobody is left to ask. Gives whether it did."""
    vote = room.vote
    if vote is None or room.voters:
        return False
    room.vote = None
    if vote.point is None:
        _deal_again(room)
        return True
    room.table.undo(vote.point)
    room.record.phase, room.halt, room.replay, room.answered = "playing", None, None, {}
    room.say(vote.by, later("{player} took an answer back."))
    return True


def _deal_again(room: Room) -> None:
    table = room.table.rematch()
    table.save()
    room.set_table(table)
    room.record.phase = "playing"
    room.record.game_number += 1
