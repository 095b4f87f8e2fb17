"""`cardwright replay`: step through a saved game. It writes nothing."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from interpreter import CardwrightError, UsageError
from interpreter.referee.seating import Seating
from interpreter.runtime.resuming import play_save
from interpreter.runtime.saves import reader
from interpreter.runtime.saves.format import Save
from repl.status import FINE
from repl.table import opening
from repl.table.commands.replay import mark_end
from repl.table.console import local
from repl.table.fullscreen.opening import add_plain_argument, open_table
from repl.table.language import Language
from repl.table.prompting import prompt_for
from repl.table.replaying import Replay, keeps_secrets, show_saved_log
from repl.table.screen import Screen
from repl.table.seat import Seat


def add_arguments(parser: ArgumentParser) -> None:
    summary = "a save's file or name (default: the last game that was finished)"
    parser.add_argument("save", nargs="?", metavar="SAVE", help=summary)
    summary = "see it as this seat did; 0 is an onlooker (default: yours, if you played alone)"
    parser.add_argument("--seat", type=int, metavar="N", help=summary)
    parser.add_argument("--all", action="store_true", help="print the whole game, and stop")
    summary = "print the log that the save holds, without playing the game again"
    parser.add_argument("--log", action="store_true", help=summary)
    local.add_language_argument(parser)
    add_plain_argument(parser)


def run(args: Namespace) -> int:
    path = opening.save_named(args.save, finished=True)
    save = reader.read_save(path)
    seating = Seating.from_notes(save.notes, save.setup.players)
    language = opening.language_of(save, args.lang)
    if args.log:
        if not save.log:
            raise CardwrightError(f"{path} holds no log. To play it again, use --all.")
        return _print_log(save, seating, language, args.seat)
    with reader.opening(path):
        try:
            game = play_save(save)
        except CardwrightError as error:
            if not save.log:
                raise
            game, reason = None, str(error)
    if game is None:
        return _print_log(save, seating, language, args.seat, reason)
    replay = Replay(save, game, seating)
    viewer = _viewer(seating, replay.keeps_secrets, args.seat)
    with open_table(is_plain=args.plain or args.all) as console, suppress(EOFError):
        seat = Seat(replay, viewer, console, language, ["replay"])
        t, title, last = language.t, language.t(game.rules.title), game.turn
        console.follow(seat)
        console.tell(t("{game}, for {count} players.", game=title, count=game.players), "title")
        if not args.all:
            console.tell(t("Enter plays on by a turn, up to turn {last}. Or type help.", last=last))
            if not console.is_full_screen:
                seat.screen.board(seat.view)
        seat.screen.news(seat.view)
        if not replay.length:
            mark_end(seat)
        elif args.all:
            seat.handle(f"next {last + 1}")
        while not (args.all or seat.has_left):
            seat.handle(console.read(prompt_for(seat)))
    return FINE


def _print_log(
    save: Save, seating: Seating, language: Language, asked: int | None, reason: str = ""
) -> int:
    viewer = _viewer(seating, keeps_secrets(save, seating), asked)
    with local.open_console() as console:
        if reason:
            warning = language.t("This game cannot be played again: {reason}", reason=f"\n{reason}")
            console.say(warning, "warning")
        show_saved_log(Screen(console, language), save, viewer)
    return FINE


def _viewer(seating: Seating, is_closed: bool, asked: int | None) -> int | None:
    humans, players = seating.humans, len(seating.bots)
    own = humans[0] if len(humans) == 1 else None
    if asked is None:
        return own
    if not 0 <= asked <= players:
        raise UsageError(f"--seat is 0 to {players}, not {asked}.")
    if asked and asked - 1 != own and is_closed:
        raise UsageError("This game is not over, so the other seats keep their secrets.")
    return asked - 1 if asked else None
