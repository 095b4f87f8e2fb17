"""Requests that answer a question, or change how a seat is asked."""

from __future__ import annotations

from interpreter import UsageError
from interpreter.referee import StaleAnswerError, Update
from interpreter.referee.update import options_as_json
from repl.web.messages import Json, Request
from repl.web.room.requests import AfterThinking, request, seat_named, seat_of
from repl.web.room.room import Client, Room


def _asking(room: Room, client: Client, asked: Request) -> tuple[Update, str]:
    """The client's update and its question's id, if that is the one that the request names."""
    update, named = room.update_for(client), asked.get("question", str)
    if update.question is None or update.question.id != named:
        raise StaleAnswerError("That question is no longer open.")
    return update, named


@request("answer", "move")
def answer(room: Room, client: Client, asked: Request) -> None:
    seat, (update, question) = seat_of(client), _asking(room, client, asked)
    earlier = room.answered[seat] if room.can_back(update) else []
    before = room.table.game_seen_by(seat)
    room.table.answer(seat, question, asked.get("key", str))
    room.answered[seat] = [] if update.view.decision is None else [*earlier, before]


@request("back", "move")
def back(room: Room, client: Client, asked: Request) -> None:
    seat, _ = seat_of(client), _asking(room, client, asked)
    point = room.table.undo_point(seat)
    if point is None or not point.is_half_made:
        raise UsageError(client.language.t("Your last answer has taken effect."))
    room.table.undo(point)
    room.answered[seat] = room.answered.get(seat, [])[:-1]


@request("wave", "move")
def wave(room: Room, client: Client, asked: Request) -> None:
    room.table.wave_off(seat_of(client), asked.get("question", str))
    room.answered.pop(seat_of(client), None)


@request("offer", "move")
def offer(room: Room, client: Client, asked: Request) -> Json:
    seat, update = seat_of(client), room.update_for(client)
    question, key = asked.optional("question", str), asked.get("key", str)
    if key in update.queued:  # a double tap
        return {"is_queued": True}
    is_taken = room.table.take_offer(seat, question, key)
    room.answered.pop(seat, None)
    return {"is_queued": not is_taken}


@request("unqueue", "move")
def unqueue(room: Room, client: Client, asked: Request) -> None:
    room.table.clear_offers(seat_of(client))


@request("stops", "seat")
def stops(room: Room, client: Client, asked: Request) -> None:
    room.table.stop_at_offers(seat_of(client), asked.get("on", bool))


@request("guide", "seat")
def guide(room: Room, client: Client, asked: Request) -> None:
    room.table.guide(seat_of(client), asked.get("on", bool))


@request("mark", "seat")
def mark(room: Room, client: Client, asked: Request) -> None:
    room.table.mark(seat_of(client), seat_named(room, asked), asked.get("text", str))


@request("preview", "seat", "game")
def preview(room: Room, client: Client, asked: Request) -> Json:
    update, _ = _asking(room, client, asked)
    return {"options": options_as_json(update.options_after(asked.get("key", str)), frozenset())}


@request("hint", "seat", "game")
def hint(room: Room, client: Client, asked: Request) -> Json | AfterThinking:
    _, question = _asking(room, client, asked)
    advice = room.table.hinter(seat_of(client), question)

    def result(index: int) -> Json:
        return {"question": question, "key": advice.keys[index]}

    return result(0) if advice.turn is None else AfterThinking(advice.turn, result)
