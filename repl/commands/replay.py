"""`cardwright replay`: step through a saved game. It writes nothing."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from interpreter import UsageError
from interpreter.referee.seating import Seating
from interpreter.runtime.saves.reader import open_save
from repl.status import FINE
from repl.table import opening
from repl.table.console import local
from repl.table.input.prompting import prompt_for
from repl.table.replaying import Reel
from repl.table.seat import Seat


def add_arguments(parser: ArgumentParser) -> None:
    summary = "a save's file or name (default: the last game that was finished)"
    parser.add_argument("save", nargs="?", metavar="SAVE", help=summary)
    summary = "see it as this seat did; 0 is an onlooker (default: yours, if you played alone)"
    parser.add_argument("--seat", type=int, metavar="N", help=summary)
    parser.add_argument("--all", action="store_true", help="print the whole game, and stop")
    local.add_language_argument(parser)


def run(args: Namespace) -> int:
    save, game = open_save(opening.save_named(args.save, finished=True))
    seating = Seating.from_notes(save.notes, game.players)
    reel = Reel(game, seating, str(save.notes.get("mishap", "")))
    language, viewer = opening.language_of(save, args.lang), _viewer(reel, args.seat)
    with local.open_console() as console, suppress(EOFError):
        seat = Seat(reel, viewer, console, language, ["replay"])
        t, title, last = language.t, language.t(game.rules.title), game.turn
        seat.say(t("{game}, for {count} players.", game=title, count=game.players), "title")
        if not args.all:
            seat.say(t("Enter plays on by a turn, up to turn {last}. Or type help.", last=last))
            seat.screen.board(seat.view)
        seat.screen.news(seat.view)
        if args.all:
            seat.handle(f"next {last + 1}")
        while not (args.all or seat.has_left):
            seat.handle(console.read(prompt_for(seat)))
    return FINE


def _viewer(reel: Reel, asked: int | None) -> int | None:
    humans = reel.seating.humans
    own = humans[0] if len(humans) == 1 else None
    if asked is None:
        return own
    if not 0 <= asked <= reel.game.players:
        raise UsageError(f"--seat is 0 to {reel.game.players}, not {asked}.")
    if asked and asked - 1 != own and reel.keeps_secrets:
        raise UsageError("This game is not over, so the other seats keep their secrets.")
    return asked - 1 if asked else None
