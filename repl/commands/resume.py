"""`cardwright resume`: carry on with a saved game."""

from argparse import ArgumentParser, Namespace

from interpreter.referee import autosave
from repl import terminal
from repl.status import FINE
from repl.table import opening
from repl.table.console import local
from repl.table.console.base import Console, Prompt
from repl.table.fullscreen.opening import add_plain_argument, open_table
from repl.table.language import Language
from repl.table.local_game import LocalGame
from repl.table.render import text


def add_arguments(parser: ArgumentParser) -> None:
    summary = "a save's file or name (default: the last game that was left unfinished)"
    parser.add_argument("save", nargs="?", metavar="SAVE", help=summary)
    parser.add_argument("--list", action="store_true", help="list the unfinished games")
    local.add_language_argument(parser)
    local.add_pace_argument(parser)
    add_plain_argument(parser)


def run(args: Namespace) -> int:
    if args.list:
        games, known = list(opening.kept(finished=False)), autosave.known_saves()
        for one in games:
            name = autosave.name_to_type(one.path, known)
            terminal.show(f"{name}  {one.title}, turn {one.turn}, {one.when}")
        if not games:
            terminal.show("There is no unfinished game.")
        return FINE
    table, language = opening.reopen(opening.save_named(args.save, finished=False), args.lang)
    with open_table(is_plain=args.plain or table.game.rules.sandbox) as console:
        if salvage := table.game.salvage:
            console.say(opening.salvage_notice(salvage, language), "warning")
            if console.is_screen and not _goes_on(console, language):
                return FINE
        return LocalGame(table, console, language, args.pace).play()


def _goes_on(console: Console, language: Language) -> bool:
    """The board would push a warning off the screen before it was read."""
    try:
        typed = console.read(Prompt(text.styled(f"{language.t('Press Enter to go on')}> ")))
    except EOFError:
        return False
    return typed.strip().casefold() != "quit"
