"""`cardwright play`: a new game at this terminal."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import fields

from interpreter import Rules
from interpreter.bots import BOT_NAMES, DEFAULT_OPPONENT
from interpreter.referee import Table
from repl.arguments import add_game_arguments, bundle_from, name_list
from repl.table.console import local
from repl.table.dealing import NewGame, autosave_to, deal
from repl.table.fullscreen.opening import add_plain_argument, open_table
from repl.table.language import language_asked
from repl.table.local_game import LocalGame
from repl.table.sources import SOURCES, Sources


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    add_plain_argument(parser)
    local.add_pace_argument(parser)
    summary = "for authors: type statements, trace events, reload the rules and record tests"
    parser.add_argument("--sandbox", action="store_true", help=summary)


def add_table_arguments(parser: ArgumentParser, *, needs_game: bool = True) -> None:
    """Those that `table_from` reads."""
    add_game_arguments(parser, needs_game=needs_game)
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="how many seats there are")
    add("--humans", type=int, default=1, metavar="K", help="how many are people; 0 watches bots")
    add("--seed", type=int, metavar="S", help="deal and roll the same way every time")
    add("--cast", type=name_list, metavar="NAME,...", help="who plays as whom, by seat")
    add("--names", type=name_list, default=[], metavar="NAME,...", help="what to call the seats")
    add("--first", metavar="SEAT", help="who starts: a seat's number, name or role, or random")
    add("--guide", action="store_true", help="explain each sort of question the first time")
    bots = f"{', '.join(BOT_NAMES)}; one for all, or by seat (default: {DEFAULT_OPPONENT})"
    add("--bot", type=name_list, default=[], metavar="NAME,...", help=bots)
    add("--save", type=Path, metavar="FILE", help="autosave to this new file")
    local.add_language_argument(parser)
    parser.set_defaults(sandbox=False)


def new_game_from(args: Namespace) -> NewGame:
    return NewGame(**{one.name: getattr(args, one.name) for one in fields(NewGame)})


def table_from(args: Namespace) -> Table:
    autosave = autosave_to(args.save) if args.humans or args.save else None
    rules = Rules.from_bundle(bundle_from(args), sandbox=args.sandbox)
    table = deal(rules, new_game_from(args), autosave)
    if args.sandbox:
        table.notes[SOURCES] = Sources.named(args.game, args.packs, args.variants).to_notes()
    return table


def run(args: Namespace) -> int:
    table = table_from(args)
    language = language_asked(args.lang, table.game.rules.bundle)
    # An author's traces and tests are for reading back and copying.
    with open_table(is_plain=args.plain or args.sandbox) as console:
        return LocalGame(table, console, language, args.pace).play()
