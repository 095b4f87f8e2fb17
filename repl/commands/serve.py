"""`cardwright serve`: tables that people play at in their browsers."""

import asyncio
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Final

from attrs import evolve

from interpreter import Rules, UsageError
from interpreter.bots import DEFAULT_OPPONENT, make_bot
from interpreter.project import discovery
from interpreter.referee import autosave
from repl.arguments import bundle_from
from repl.commands import host, play
from repl.status import FINE
from repl.table.console import local
from repl.table.dealing import autosave_to, deal
from repl.table.language import ENGLISH, language_asked, language_named

if TYPE_CHECKING:
    from repl.web.records import Record
    from repl.web.site import Site

_PORT: Final = 8323
_FOR_A_GAME: Final = (
    *("players", "humans", "seed", "cast", "names", "first"),
    *("save", "variants", "resume", "brisk"),
)


def add_arguments(parser: ArgumentParser) -> None:
    play.add_table_arguments(parser, needs_game=False)
    local.add_pace_argument(parser, "as each player sets it")
    parser.set_defaults(humans=None, pace=None)
    host.add_server_arguments(parser, _PORT)
    add = parser.add_argument
    summary = "the page's address as guests reach it, through a proxy or by a name"
    add("--url", type=_url, metavar="PUBLIC-URL", help=summary)
    add("--plain", action="store_true", help="print no QR code")
    add("--no-browser", action="store_true", help="do not open a browser")


def _url(typed: str) -> str:
    name = r"(?:[a-z0-9][a-z0-9.-]*|\[[0-9a-f:.]+\])"
    found = re.fullmatch(rf"(https?://{name}(?::\d{{1,5}})?)((?:/[\w.~-]+)*)/?", typed, re.A | re.I)
    if found is None:
        raise ArgumentTypeError("it takes an address such as https://example.org/games/")
    return f"{found[1].lower()}{found[2]}/"


def run(args: Namespace) -> int:
    from repl.web.front import guard, server
    from repl.web.shelf import Shelf
    from repl.web.site import Site, language_or, private_key

    if args.game is None:
        _check_lobby_options(args)
    folder, bots = autosave.home() / "web", set(args.bot)
    with server.listen(args.listen, args.port) as listener:
        own_url, url = server.urls_of(listener)
        is_local = args.url is None and guard.is_loopback(listener.getsockname()[0])
        bot = bots.pop() if len(bots) == 1 else ""
        key = private_key(folder)
        site = Site(folder, key, args.url or url, is_local, bot or DEFAULT_OPPONENT, args.pace)
        table = None if args.game is None else _open_table(site, args)
        games = () if args.game is None or args.resume else (args.game,)
        options = server.Options(
            own_url=own_url,
            shelf=Shelf(games, tuple(args.packs)),
            language=language_or(args.lang, None, ENGLISH),
            table=table,
            is_guided=args.guide,
            is_plain=args.plain,
            opens_browser=not args.no_browser,
        )
        asyncio.run(server.serve(listener, site, options))
    return FINE


def _check_lobby_options(args: Namespace) -> None:
    for name in _FOR_A_GAME:
        if (given := getattr(args, name)) is not False and given not in (None, []):
            flag = "variant" if name == "variants" else name
            raise UsageError(f"--{flag} is for one table, so it needs a GAME.")
    if len(args.bot) > 1:
        raise UsageError("With no GAME, --bot takes one name.")
    for name in args.bot:
        make_bot(name, 0)
    for pack in args.packs:
        discovery.find_pack(pack)
    language_named(args.lang, None)


def _open_table(site: "Site", args: Namespace) -> "Record":
    """A host who is the only person sits down at once. Among others, they give a name as all do."""
    from repl.web import new_tables

    if args.resume:
        host.refuse_options_for_new_games(args)
        path = autosave.find(args.game)
        return new_tables.resume(site, path, None, args.lang, is_brisk=args.brisk)
    keeping, rules = autosave_to(args.save), Rules.from_bundle(bundle_from(args))
    language_asked(args.lang, rules.bundle)
    wanted = play.new_game_from(args)
    if args.humans is None:
        seats, listed = rules.seat_count(args.players, args.cast), list(filter(None, args.bot))
        wanted = evolve(wanted, humans=max(seats - len(listed), 0) if args.bot[1:] else seats)
    table = deal(rules, wanted, keeping)
    return new_tables.register(site, table, "" if wanted.humans == 1 else None, is_brisk=args.brisk)
