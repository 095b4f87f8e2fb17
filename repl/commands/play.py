"""`cardwright play`: a new game at this terminal."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from interpreter import Rules, UsageError, limits
from interpreter.bots import BOT_NAMES
from interpreter.referee import Autosave, Table
from interpreter.referee.seating import DEFAULT_BOT, Seating
from repl.arguments import add_game_arguments, bundle_from, name_list
from repl.table.console import local
from repl.table.language import language_asked, language_named
from repl.table.local_game import LocalGame
from repl.table.sources import SOURCES, Sources


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    local.add_pace_argument(parser)
    summary = "for authors: type statements, trace events, reload the rules and record tests"
    parser.add_argument("--sandbox", action="store_true", help=summary)


def add_table_arguments(parser: ArgumentParser) -> None:
    """Those that `table_from` reads."""
    add_game_arguments(parser)
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="how many seats there are")
    add("--humans", type=int, default=1, metavar="K", help="how many are people; 0 watches bots")
    add("--seed", type=int, metavar="S", help="deal and roll the same way every time")
    add("--cast", type=name_list, metavar="NAME,...", help="who plays as whom, by seat")
    add("--names", type=name_list, default=[], metavar="NAME,...", help="what to call the seats")
    bots = f"{', '.join(BOT_NAMES)}; one for all, or by seat (default: {DEFAULT_BOT})"
    add("--bot", type=name_list, default=[], metavar="NAME,...", help=bots)
    add("--save", type=Path, metavar="FILE", help="autosave to this new file")
    local.add_language_argument(parser)
    parser.set_defaults(sandbox=False)


def table_from(args: Namespace) -> Table:
    autosave = Autosave(args.save) if args.humans or args.save else None
    if args.save and not args.save.parent.is_dir():
        raise UsageError(f"Cannot save to {args.save}: there is no such folder.")
    rules = Rules.from_bundle(bundle_from(args), sandbox=args.sandbox)
    _, usual, most = rules.players
    players = args.players
    if players is None and not args.cast and usual < args.humans <= most:
        players = args.humans
    cap = None if args.humans else limits.BOT_TURNS
    game = rules.new_game(players, args.seed, args.cast, turn_cap=cap)
    seating = Seating.of(game.players, args.humans, [bot.lower() for bot in args.bot], args.names)
    table = Table(game, seating, autosave)
    language = language_named(args.lang, rules.bundle)
    table.notes["language"], game.voice = language.code, language.voice(seating.names)
    if args.sandbox:
        table.notes[SOURCES] = Sources.named(args.game, args.packs, args.variants).to_notes()
    return table


def run(args: Namespace) -> int:
    table = table_from(args)
    language = language_asked(args.lang, table.game.rules.bundle)
    with local.open_console() as console:
        return LocalGame(table, console, language, args.pace).play()
