"""The prompt's commands at a hosted table: everyone's, then the host's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from interpreter import UsageError
from interpreter.bots import BOT_NAMES
from interpreter.referee.seating import DEFAULT_BOT
from interpreter.syntax.excerpt import printable
from repl.ssh.guest import Guest
from repl.table.console.base import Suggestion
from repl.table.input import matching
from repl.table.input.registry import command
from repl.table.language import language_named, languages
from repl.table.render import text
from repl.table.render.boards import table
from repl.table.seat import Seat

_LONGEST_REMARK: Final = 300


def _guest(seat: Seat) -> Guest:
    assert isinstance(seat, Guest)
    return seat


@command("say WORDS", "talk to everyone at the table", needs=["company"])
def say(seat: Seat, words: str) -> None:
    if not 0 < len(words) <= _LONGEST_REMARK:
        raise UsageError(seat.t("Say 1 to {most} characters.", most=_LONGEST_REMARK))

    def remark(reader: Guest) -> str:
        name = reader.t("The host") if seat.number is None else reader.view.names[seat.number]
        return reader.t('{player} says "{words}"', player=name, words=printable(words))

    _guest(seat).table.announce(remark, "heading")


@command("name NAME", "choose what you are called", needs=["company", "play"])
def name(seat: Seat, wanted: str) -> None:
    assert seat.number is not None
    wanted, names = " ".join(wanted.split()), seat.view.names
    if not matching.folded(wanted) or not wanted.isprintable():
        raise UsageError(seat.t("Give a name in plain letters, like this: name Kit"))
    taken = [seat.t("The host"), *(one for at, one in enumerate(names) if at != seat.number)]
    if matching.folded(wanted) in map(matching.folded, taken):
        raise UsageError(seat.t("That name is taken."))
    hosted, old = _guest(seat).table, names[seat.number]
    hosted.rename(seat.number, wanted)
    hosted.announce(lambda one: one.t("{player} is now called {name}.", player=old, name=wanted))


def _languages(seat: Seat) -> Iterator[Suggestion]:
    return (Suggestion(code, code) for code in languages(seat.referee.game.rules.bundle))


@command(
    "language CODE", "read the game in another language", needs=["company"], arguments=_languages
)
def language(seat: Seat, code: str) -> None:
    _guest(seat).speak(language_named(code, seat.referee.game.rules.bundle))
    seat.say(seat.t("Your language is now {code}.", code=seat.language.code), "good")
    seat.ask_again()


@command("seats", "show who is here", needs=["company"], aliases=("who",))
def seats(seat: Seat, _: str) -> None:
    _list_seats(_guest(seat))


def _list_seats(reader: Guest, *, with_codes: bool = False) -> None:
    hosted, t, names = reader.table, reader.t, reader.view.names
    rows = []
    for at, bot in enumerate(hosted.referee.seating.bots):
        state = t("here") if at in hosted.guests else t("not here")
        state = t("you") if at == reader.number else state
        state = t("a bot ({name})", name=bot) if bot else state
        code = hosted.codes.of(at) if with_codes else None
        cells = [text.styled(str(at + 1), "key"), text.styled(names[at], players=names)]
        cells += [text.styled(state), *([text.styled(code or "", "strong")] if with_codes else [])]
        rows.append([[cell] for cell in cells])
    reader.console.write(table(rows, reader.console.width))


@command("codes", "show how to join, and each seat's code", needs=["host"])
def codes(seat: Seat, _: str) -> None:
    hosted = _guest(seat).table
    seat.say(seat.t("Each guest runs this, then types the code of their seat:"))
    seat.console.write([text.styled(f"  {hosted.way_in}", "strong"), []])
    _list_seats(_guest(seat), with_codes=True)
    seat.say("\n" + seat.t("The first time, ssh shows them this fingerprint:"), "faint")
    seat.console.write([text.styled(f"  {hosted.codes.fingerprint}", "faint")])


def _seats(seat: Seat) -> Iterator[Suggestion]:
    return (Suggestion(name, name) for name in seat.view.names)


def _seat_named(seat: Seat, typed: str) -> int:
    names, number = seat.view.names, matching.number_in(typed)
    found = matching.best(typed, [(one,) for one in names]) if number is None else [number - 1]
    if not typed or len(found) != 1 or not 0 <= found[0] < len(names):
        raise UsageError(seat.t("Give a seat's name, or its number: 1 to {last}.", last=len(names)))
    return found[0]


@command("bot SEAT [BOT]", "give a seat to a bot", needs=["host"], arguments=_seats)
def bot(seat: Seat, typed: str) -> None:
    start, _, last = typed.rpartition(" ")
    typed, kind = (start, last.lower()) if last.lower() in BOT_NAMES else (typed, DEFAULT_BOT)
    at, hosted = _seat_named(seat, typed.strip()), _guest(seat).table
    hosted.reseat(at, kind)
    hosted.announce(lambda one: one.t("A bot now plays for {player}.", player=one.view.names[at]))


@command("invite SEAT", "give a bot's seat to a person", needs=["host"], arguments=_seats)
def invite(seat: Seat, typed: str) -> None:
    at, hosted = _seat_named(seat, typed), _guest(seat).table
    if at != seat.number and hosted.codes.of(at) is None:
        hosted.codes.renew(at)
    if hosted.referee.seating.bots[at] is not None:
        hosted.reseat(at, None)
        hosted.announce(lambda one: one.t("{player} is a person again.", player=one.view.names[at]))
    if at != seat.number:
        _tell_code(_guest(seat), at)


@command("kick SEAT", "send a guest away, and change their code", needs=["host"], arguments=_seats)
def kick(seat: Seat, typed: str) -> None:
    at, hosted = _seat_named(seat, typed), _guest(seat).table
    if hosted.codes.of(at) is None:
        raise UsageError(seat.t("That is not a guest's seat."))
    hosted.codes.renew(at)
    hosted.keep()
    if at in hosted.guests:
        hosted.dismiss(at, lambda one: one.t("The host has taken your seat back."))
        hosted.announce(lambda one: one.t("{player} has left.", player=one.view.names[at]))
    _tell_code(_guest(seat), at)


def _tell_code(host: Guest, at: int) -> None:
    name, code = host.view.names[at], host.table.codes.of(at)
    host.say(host.t("The code for {player} is {code}", player=name, code=code), "strong")
