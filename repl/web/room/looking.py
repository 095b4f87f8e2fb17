"""Requests that change nothing: explanations, the notebook, the rules and the replay."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from interpreter import UsageError, Voice
from interpreter.explain import Reason, why_line
from repl.table.additions import additions
from repl.table.input.explaining import explain, explain_blocked
from repl.table.replaying import Replay
from repl.web.messages import Json, Request
from repl.web.room.requests import request, seat_named, seat_of
from repl.web.room.room import Client, Room


def _voice(room: Room, client: Client) -> Voice:
    return room.update_for(client).view.voice


def _outline(reasons: Iterable[Reason]) -> Json:
    lines = [
        {
            "depth": depth,
            "text": str(one.text),
            "place": f"{Path(one.span.source.path).name}:{one.span.line}" if one.span else "",
        }
        for whole in dict.fromkeys(reasons)
        for depth, one in whole.outline()
    ]
    return {"reasons": lines}


@request("why", "game")
def why(room: Room, client: Client, asked: Request) -> Json:
    seat, voice, line = client.seat, _voice(room, client), asked.optional("line", int)
    game = room.table.game_seen_by(seat)
    if line is None:
        about = asked.optional("about", str) or ""
        return _outline(explain(game, seat, about, voice, client.language))
    # During a private stop the seat's own log runs ahead of this game.
    if not 0 <= line < min(game.view(seat).log_length, room.update_for(client).view.log_length):
        raise UsageError(client.language.t("That line cannot be explained yet."))
    return _outline([why_line(game, seat, line, voice)])


@request("why_not", "seat", "game")
def why_not(room: Room, client: Client, asked: Request) -> Json:
    seat, about = seat_of(client), asked.optional("about", str) or ""
    game = room.table.game_seen_by(seat)
    return _outline(explain_blocked(game, seat, about, _voice(room, client), client.language))


@request("notebook", "game")
def notebook(room: Room, client: Client, asked: Request) -> Json:
    view = room.update_for(client).view
    sightings = [
        {
            "holder": one.holder,
            "zone": one.zone,
            "name": view.voice.word(one.name),
            "card": one.name,
        }
        for one in view.sightings
    ]
    rivals = room.table.notebook(client.seat, view.voice)
    return {"rivals": [one.to_dict() for one in rivals], "sightings": sightings}


@request("rules")
def rules(room: Room, client: Client, asked: Request) -> Json:
    text = room.table.updates(None, voice=room.voice(client)).view.rules_text
    return {"text": text, "additions": list(additions(room.table.game.rules, client.language))}


@request("replay")
def replay(room: Room, client: Client, asked: Request) -> Json:
    """A spectator gets the public table, as in play."""
    if room.record.phase != "over":
        raise UsageError(client.language.t("The replay opens when the game is over."))
    seat = None if asked.optional("seat", int) is None else seat_named(room, asked)
    if seat is not None and client.seat is None and not client.access.is_host:
        raise UsageError(client.language.t("You have no seat at this table."))
    table, voice = room.table, room.voice(client)
    past = room.replay = room.replay or Replay(table.game.to_save({}), table.game, table.seating)
    turn, after = asked.optional("turn", int), asked.optional("after", int)
    if after is not None:
        past.seek_next_line(after, seat)
    else:
        past.seek(asked.get("at", int) if turn is None else past.start_of(turn))
    update = {"type": "update", **past.updates(seat, voice=voice).to_dict(), "can_back": False}
    return {"at": past.at, "length": past.length, "last_turn": past.last_turn, "update": update}
