"""The prompt's commands at a hosted table: everyone's, then the host's."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter import UsageError
from interpreter.bots import BOT_NAMES, DEFAULT_OPPONENT
from repl.ssh.guest import Guest
from repl.table.console.base import Suggestion
from repl.table.input import matching
from repl.table.input.guests import checked_name, checked_remark
from repl.table.input.registry import command
from repl.table.language import language_named, languages
from repl.table.render import text
from repl.table.render.boards import table


@command("say WORDS", "talk to everyone at the table", needs=["hosted"])
def say(seat: Guest, words: str) -> None:
    words = checked_remark(words, seat.language)

    def remark(reader: Guest) -> str:
        name = reader.t("The host") if seat.number is None else reader.view.names[seat.number]
        return reader.t('{player} says "{words}"', player=name, words=words)

    seat.announce(remark, "heading")


@command("name NAME", "choose what you are called", needs=["hosted", "play"])
def name(seat: Guest, wanted: str) -> None:
    assert seat.number is not None
    names = seat.view.names
    others = (one for at, one in enumerate(names) if at != seat.number)
    wanted = checked_name(wanted, others, seat.language)
    old = names[seat.number]
    seat.table.rename(seat.number, wanted)
    seat.announce(lambda one: one.t("{player} is now called {name}.", player=old, name=wanted))


def _languages(seat: Guest) -> Iterator[Suggestion]:
    return (Suggestion(code, code) for code in languages(seat.table.game.rules.bundle))


@command(
    "language CODE", "read the game in another language", needs=["hosted"], arguments=_languages
)
def language(seat: Guest, code: str) -> None:
    seat.set_language(language_named(code, seat.table.game.rules.bundle))
    seat.say(seat.t("Your language is now {code}.", code=seat.language.code), "good")
    seat.ask_again()


@command("seats", "show who is here", needs=["hosted"], aliases=("who",))
def seats(seat: Guest, _: str) -> None:
    _list_seats(seat)


def _list_seats(reader: Guest, *, with_codes: bool = False) -> None:
    room, t, names = reader.room, reader.t, reader.view.names
    rows = []
    for at, bot in enumerate(room.table.seating.bots):
        state = t("here") if at in room.guests else t("not here")
        state = t("you") if at == reader.number else state
        state = t("a bot ({name})", name=bot) if bot else state
        code = room.codes.of(at) if with_codes else None
        cells = [text.styled(str(at + 1), "key"), text.styled(names[at], players=names)]
        cells += [text.styled(state), *([text.styled(code or "", "strong")] if with_codes else [])]
        rows.append([[cell] for cell in cells])
    reader.console.write(table(rows, reader.console.width))


@command("codes", "show how to join, and each seat's code", needs=["host"])
def codes(seat: Guest, _: str) -> None:
    room = seat.room
    seat.say(seat.t("Each guest runs this, then types the code of their seat:"))
    seat.console.write([text.styled(f"  {room.ssh_command}", "strong"), []])
    _list_seats(seat, with_codes=True)
    seat.say("\n" + seat.t("The first time, ssh shows them this fingerprint:"), "faint")
    seat.console.write([text.styled(f"  {room.codes.fingerprint}", "faint")])


def _seats(seat: Guest) -> Iterator[Suggestion]:
    return (Suggestion(name, name) for name in seat.view.names)


def _seat_named(seat: Guest, typed: str) -> int:
    names, number = seat.view.names, matching.number_in(typed)
    found = matching.best(typed, [(one,) for one in names]) if number is None else [number - 1]
    if not typed or len(found) != 1 or not 0 <= found[0] < len(names):
        raise UsageError(seat.t("Give a seat's name, or its number: 1 to {last}.", last=len(names)))
    return found[0]


@command("bot SEAT [BOT]", "give a seat to a bot", needs=["host"], arguments=_seats)
def bot(seat: Guest, typed: str) -> None:
    start, _, last = typed.rpartition(" ")
    typed, kind = (start, last.lower()) if last.lower() in BOT_NAMES else (typed, DEFAULT_OPPONENT)
    at = _seat_named(seat, typed.strip())
    seat.table.reseat(at, kind)
    seat.announce(lambda one: one.t("A bot now plays for {player}.", player=one.view.names[at]))


@command("invite SEAT", "give a bot's seat to a person", needs=["host"], arguments=_seats)
def invite(seat: Guest, typed: str) -> None:
    at, room = _seat_named(seat, typed), seat.room
    if at != seat.number and room.codes.of(at) is None:
        room.codes.renew(at)
        seat.table.save()
    if room.table.seating.bots[at] is not None:
        seat.table.reseat(at, None)
        seat.announce(lambda one: one.t("{player} is a person again.", player=one.view.names[at]))
    if at != seat.number:
        _tell_code(seat, at)


@command("kick SEAT", "send a guest away, and change their code", needs=["host"], arguments=_seats)
def kick(seat: Guest, typed: str) -> None:
    at, room = _seat_named(seat, typed), seat.room
    if room.codes.of(at) is None:
        raise UsageError(seat.t("That is not a guest's seat."))
    room.codes.renew(at)
    seat.table.save()
    if guest := room.guests.get(at):
        guest.dismiss(guest.t("The host has taken your seat back."))
        seat.announce(lambda one: one.t("{player} has left.", player=one.view.names[at]))
    _tell_code(seat, at)


def _tell_code(host: Guest, at: int) -> None:
    name, code = host.view.names[at], host.room.codes.of(at)
    host.say(host.t("The code for {player} is {code}", player=name, code=code), "strong")
