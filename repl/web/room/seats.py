"""Requests about the table and its people: sitting down, talking, and the host's powers."""

from __future__ import annotations

from interpreter import UsageError
from interpreter.referee import autosave
from repl.table.input.guests import checked_name, checked_remark
from repl.web import limits
from repl.web.messages import BadMessageError, Json, Request
from repl.web.room.chat import later
from repl.web.room.requests import request, seat_named, seat_of
from repl.web.room.room import Client, Room, qr_code
from repl.web.site import language_or


@request("ping")
def ping(room: Room, client: Client, asked: Request) -> None:
    pass


@request("language")
def language(room: Room, client: Client, asked: Request) -> None:
    bundle = room.table.game.rules.bundle
    client.language = language_or(asked.get("lang", str), bundle, room.language)
    client.start_afresh()


@request("say")
def say(room: Room, client: Client, asked: Request) -> None:
    if client.seat is None and not client.access.is_host:
        raise UsageError(client.language.t("You have no seat at this table."))
    room.say(client.seat, checked_remark(asked.get("text", str).strip(), client.language))


@request("sit")
def sit(room: Room, client: Client, asked: Request) -> Json:
    t, typed = client.language.t, (asked.optional("name", str) or "").strip()
    if client.seat is not None:  # a double tap
        return {"seat": client.seat}
    if not client.access.is_invited:
        raise UsageError(t("Ask the host for an invitation."))
    free, wanted = room.free_seats, asked.optional("seat", int)
    if not free or wanted not in (None, *free):
        raise UsageError(t("That seat is taken."))
    own = (seat for seat in free if room.name_of(seat).casefold() == typed.casefold())
    seat = next(own, free[0]) if wanted is None else wanted
    if typed:
        _rename(room, client, seat, typed)
    room.record.renew(seat)
    if client.access.is_host:
        room.record.host_seat = seat
    token = room.record.seat_token(room.site, seat)
    client.tokens = [token, *client.tokens][: limits.TOKENS]
    room.send(client, {"type": "token", "token": token})
    room.check_access()
    room.say(seat, later("{player} is here."))
    return {"seat": seat}


@request("stand", "seat")
def stand(room: Room, client: Client, asked: Request) -> None:
    """Never once play has begun, or one person could look at every seat in turn."""
    if room.record.phase != "waiting":
        raise UsageError(client.language.t("The game has started."))
    seat = seat_of(client)
    client.tokens.append(room.record.token(room.site, "invite"))
    room.say(seat, later("{player} has left."))
    room.rename(seat, "")
    _withdraw_link(room, seat)


@request("name", "seat")
def name(room: Room, client: Client, asked: Request) -> None:
    seat = seat_of(client)
    wanted = _checked_name(room, client, seat, asked.get("name", str))
    if wanted != room.name_of(seat):
        room.say(seat, later("{player} is now called {name}.", name=wanted))
        room.rename(seat, wanted)


def _rename(room: Room, client: Client, seat: int, typed: str) -> None:
    room.rename(seat, _checked_name(room, client, seat, typed))


def _checked_name(room: Room, client: Client, seat: int, typed: str) -> str:
    others = (at for at in range(room.table.game.players) if at != seat)
    names = (room.name_of(at) or room.voice(client).seat_name(at) for at in others)
    return checked_name(typed, names, client.language)


def _withdraw_link(room: Room, seat: int, *, is_kept: bool = False) -> None:
    room.record.salts[seat] = None
    if is_kept:
        room.record.renew(seat)
    if room.record.host_seat == seat:
        room.record.host_seat = None
    room.check_access()


@request("start", "host")
def start(room: Room, client: Client, asked: Request) -> None:
    for seat in room.free_seats if room.record.phase == "waiting" else ():
        room.table.reseat(seat, room.site.bot)


@request("bot", "host")
def bot(room: Room, client: Client, asked: Request) -> None:
    seat, wanted = seat_named(room, asked), asked.optional("bot", str)
    if wanted is not None and wanted not in room.site.bots(client.language):
        raise BadMessageError("There is no such bot.")
    new = room.site.bot_named(wanted) if wanted else None if asked.has("bot") else room.site.bot
    _reseat(room, seat, new)


def _reseat(room: Room, seat: int, new: str | None) -> None:
    if new != room.table.seating.bots[seat]:
        room.table.reseat(seat, new)
        room.halt = None
        room.say(
            seat,
            later("A bot now plays for {player}.") if new else later("{player} is a person again."),
        )


@request("new_link", "host")
def new_link(room: Room, client: Client, asked: Request) -> Json:
    seat = seat_named(room, asked)
    _withdraw_link(room, seat, is_kept=True)
    room.say(seat, later("The host has made a new link for {player}."))
    return {"link": (link := room.seat_link(seat)), "qr": qr_code(link)}


@request("free", "host")
def free(room: Room, client: Client, asked: Request) -> None:
    seat = seat_named(room, asked)
    _withdraw_link(room, seat)
    _reseat(room, seat, None)
    room.say(seat, later("The seat of {player} is free."))


@request("retry", "host")
def retry(room: Room, client: Client, asked: Request) -> None:
    room.halt = None


@request("close", "host")
def close(room: Room, client: Client, asked: Request) -> None:
    room.send(client, asked.reply(None))
    room.close()


@request("save", "host")
def save(room: Room, client: Client, asked: Request) -> Json:
    table = room.table
    table.save()
    if table.save_error is not None:
        raise table.save_error
    assert table.autosave is not None and table.autosave.path is not None
    verb = "replay" if room.record.phase == "over" else "resume"
    return {"command": f"cardwright {verb} {autosave.name_to_type(table.autosave.path)}"}
