"""From the choices for a new game to a table."""

from __future__ import annotations

from pathlib import Path

from attrs import Factory, frozen

from interpreter import Rules, UsageError, limits
from interpreter.bots import as_bot_name, check_bot
from interpreter.project.discovery import pack_headers
from interpreter.referee import Autosave, Seating, Table
from interpreter.runtime import Chance, has_guide, known_of_players
from interpreter.runtime.state.chance import seed_or_fresh
from repl.table.input import matching
from repl.table.language import language_named


@frozen
class NewGame:
    """The options of `play`, by their names. `named_pack` is a pack that stood for the game."""

    players: int | None = None
    humans: int = 1
    seed: int | None = None
    cast: list[str] | None = None
    names: list[str] = Factory(list)
    first: str | None = None
    guide: bool = False
    bot: list[str] = Factory(list)
    lang: str | None = None
    named_pack: str | None = None


def autosave_to(path: Path | None) -> Autosave:
    """With no path, it is in the data folder."""
    if path and not path.parent.is_dir():
        raise UsageError(f"Cannot save to {path}: there is no such folder.")
    return Autosave(path)


def deal(rules: Rules, wanted: NewGame, autosave: Autosave | None) -> Table:
    _, usual, most = rules.players
    players, humans = wanted.players, wanted.humans
    if players is None and not wanted.cast and usual < humans <= most:
        players = humans
    cap = None if humans else limits.BOT_TURNS
    players = rules.seat_count(players, wanted.cast)
    cast = wanted.cast or _own_roles(rules, wanted.named_pack, players)[: max(humans, 1)]
    seating = Seating.of(players, humans, list(map(as_bot_name, wanted.bot)), wanted.names)
    for bot in filter(None, seating.bots):
        check_bot(bot, rules)
    seed = seed_or_fresh(wanted.seed)
    first = None if wanted.first is None else _first(wanted.first, rules, seating, cast, seed)
    game = rules.new_game(players, seed, cast, first=first, turn_cap=cap)
    table = Table(game, seating, autosave)
    if wanted.guide and not has_guide(game):
        raise UsageError(f'{rules.title} has no guide: its rules have no "show_guide".')
    for seat in seating.humans if wanted.guide else ():
        table.guide(seat, True)
    language = language_named(wanted.lang, rules.bundle)
    table.notes["language"], game.voice = language.code, language.voice(seating.names)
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
