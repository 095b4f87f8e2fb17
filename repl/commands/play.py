"""`cardwright play`: a new game at this terminal."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from interpreter import Rules, UsageError, limits
from interpreter.bots import BOT_NAMES, DEFAULT_OPPONENT, check_bot
from interpreter.project.discovery import pack_headers
from interpreter.referee import Autosave, Table
from interpreter.referee.seating import Seating
from interpreter.runtime import Chance, has_guide, known_of_players
from interpreter.runtime.state.chance import seed_or_fresh
from repl.arguments import add_game_arguments, bundle_from, name_list
from repl.table.console import local
from repl.table.fullscreen.opening import add_plain_argument, open_table
from repl.table.input import matching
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
    add("--first", metavar="SEAT", help="who starts: a seat's number, name or role, or random")
    add("--guide", action="store_true", help="explain each sort of question the first time")
    bots = f"{', '.join(BOT_NAMES)}; one for all, or by seat (default: {DEFAULT_OPPONENT})"
    add("--bot", type=name_list, default=[], metavar="NAME,...", help=bots)
    add("--save", type=Path, metavar="FILE", help="autosave to this new file")
    local.add_language_argument(parser)
    add_plain_argument(parser)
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
    players = rules.seat_count(players, args.cast)
    cast = args.cast or _own_roles(rules, args.named_pack, players)[: max(args.humans, 1)]
    seating = Seating.of(players, args.humans, [bot.lower() for bot in args.bot], args.names)
    for bot in filter(None, seating.bots):
        check_bot(bot, rules)
    seed = seed_or_fresh(args.seed)
    first = None if args.first is None else _first(args.first, rules, seating, cast, seed)
    game = rules.new_game(players, seed, cast, first=first, turn_cap=cap)
    table = Table(game, seating, autosave)
    if args.guide and not has_guide(game):
        raise UsageError(f'{rules.title} has no guide: its rules have no "show_guide".')
    for seat in seating.humans if args.guide else ():
        table.guide(seat, True)
    language = language_named(args.lang, rules.bundle)
    table.notes["language"], game.voice = language.code, language.voice(seating.names)
    if args.sandbox:
        table.notes[SOURCES] = Sources.named(args.game, args.packs, args.variants).to_notes()
    return table


def roles_are_open(rules: Rules, players: int) -> bool:
    """Whether everyone sees from the start who plays as whom."""
    role = rules.roles[0]
    game = rules.new_game(players, 0, [rules.full_name(role)])
    return known_of_players(game, None, game.voice)[0].is_seen


def _own_roles(rules: Rules, named_pack: str | None, players: int) -> list[str]:
    """Those of a pack that was named in place of the game. Secret roles are left to the deal."""
    if named_pack is None or not rules.roles:
        return []
    titles = {header.title.text for header in pack_headers(rules.bundle.packs[:1])}
    own = [rules.full_name(one) for one in rules.roles if one.author.pack.name in titles]
    return own if own and roles_are_open(rules, players) else []


def _first(typed: str, rules: Rules, seating: Seating, cast: list[str], seed: int) -> int:
    players = len(seating.bots)
    roles = [role.name if role else "" for role in rules.cast_of(cast)]
    names = [
        [
            str(at + 1),
            f"p{at + 1}",
            *seating.names[at : at + 1],
            *cast[at : at + 1],
            *roles[at : at + 1],
        ]
        for at in range(players)
    ]
    found = matching.best(typed, [*names, ["random"]], exactly=True) or matching.best(typed, names)
    if len(found) != 1:
        raise UsageError(
            f"--first takes a seat from 1 to {players}, one of --names or --cast, or random; "
            f'not "{typed}".'
        )
    return found[0] if found[0] < players else Chance.seeded(~seed).below(players)


def run(args: Namespace) -> int:
    table = table_from(args)
    language = language_asked(args.lang, table.game.rules.bundle)
    # An author's traces and tests are for reading back and copying.
    with open_table(is_plain=args.plain or args.sandbox) as console:
        return LocalGame(table, console, language, args.pace).play()
