"""`cardwright host`: a table that guests join with `ssh`."""

import asyncio
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Final

from interpreter import UsageError
from interpreter.extras import require_extra
from interpreter.referee import Table, autosave
from repl import terminal
from repl.commands import play
from repl.table import opening
from repl.table.fullscreen.opening import add_plain_argument
from repl.table.language import Language, language_asked

_PORT: Final = 2323
_PEOPLE: Final = 2
_FOR_NEW_GAMES: Final = (
    "players",
    "humans",
    "seed",
    "cast",
    "names",
    "first",
    "bot",
    "save",
    "packs",
    "variants",
)


def add_arguments(parser: ArgumentParser) -> None:
    play.add_table_arguments(parser)
    add_plain_argument(parser)
    parser.set_defaults(humans=None)
    add = parser.add_argument
    add("--play", action="store_true", help="take the first person's seat, at this terminal")
    add_server_arguments(parser, _PORT)


def add_server_arguments(parser: ArgumentParser, port: int) -> None:
    add = parser.add_argument
    add("--resume", action="store_true", help="GAME is a save to carry on with")
    summary = "where to listen; 0.0.0.0 lets in your network (default: this computer alone)"
    add("--listen", type=_address, default="127.0.0.1", metavar="ADDRESS", help=summary)
    add("--port", type=_port, default=port, help=f"0 picks a free one (default: {port})")
    summary = "stop only for real choices, though a pause can then give a secret one away"
    add("--brisk", action="store_true", help=summary)


def _address(typed: str) -> str:
    if not typed.strip("[] "):
        raise ArgumentTypeError("it takes an address, such as 0.0.0.0")
    return typed.strip("[] ")


def _port(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) <= 5 and int(typed) < 1 << 16):
        raise ArgumentTypeError("it takes 0 to 65535")
    return int(typed)


def run(args: Namespace) -> int:
    require_extra("Hosting", "host")
    from repl.ssh.hosting import HostOptions, serve

    table, language = _reopen(args) if args.resume else _deal(args)
    if table.game.rules.sandbox:
        raise UsageError("A sandbox game cannot be hosted.")
    seat = table.notes["host"] = _own_seat(table) if args.play else None
    table.private_stops = not args.brisk
    return asyncio.run(
        serve(table, language, HostOptions(args.listen, args.port, seat, args.plain))
    )


def _own_seat(table: Table) -> int:
    """The one they had before, or else the first person's."""
    before = table.notes.get("host")
    if type(before) is int and 0 <= before < table.game.players:
        return before
    if not table.seating.humans:
        raise UsageError("Bots have every seat in that game. Host it without --play.")
    return table.seating.humans[0]


def _deal(args: Namespace) -> tuple[Table, Language]:
    if args.humans == 0:
        raise UsageError("A hosted table needs a person. To watch bots: cardwright play --humans 0")
    args.humans = _PEOPLE if args.humans is None else args.humans
    table = play.table_from(args)
    return table, language_asked(args.lang, table.game.rules.bundle)


def refuse_options_for_new_games(args: Namespace) -> None:
    for name in _FOR_NEW_GAMES:
        if getattr(args, name) not in (None, []):
            flag = name.removesuffix("s") if name in ("packs", "variants") else name
            raise UsageError(f"--{flag} is for a new game, so it cannot go with --resume.")


def _reopen(args: Namespace) -> tuple[Table, Language]:
    refuse_options_for_new_games(args)
    path = autosave.find(args.game)
    table, language = opening.reopen(path, args.lang)
    if table.game.decision is None:
        raise UsageError(f"That game is over. To see it again: cardwright replay {args.game}")
    if salvage := table.game.salvage:
        terminal.show(opening.salvage_notice(salvage, language), "warning")
    return table, language
