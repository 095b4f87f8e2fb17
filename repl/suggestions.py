"""Near misses on a command line: a pack named as a game, stray words, a command's synonym."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from interpreter import shell
from interpreter.errors import CardwrightError
from interpreter.project import discovery
from interpreter.project.locate import locate

_OTHER_NAMES = {
    "print": "cards GAME -o cards.html",
    "list": "cards GAME",
    "sandbox": "play GAME --sandbox",
    "run": "play GAME",
    "start": "play GAME",
    "load": "resume",
    "continue": "resume",
    "join": "help host",
    "balance": "simulate GAME",
    "create": "new pack NAME --for GAME",
    "init": "new pack NAME --for GAME",
}


def command_meant(word: str) -> str:
    """A line to add to the error for a word that is no command."""
    meant = f"play {word}" if word in discovery.shipped_games() else _OTHER_NAMES.get(word.lower())
    return f"\nTry: cardwright {meant}" if meant else ""


def stray_words_meant(args: Namespace, stray: list[str]) -> str:
    """A line to add to the error for words that no argument took."""
    if not (game := getattr(args, "game", None)) or not hasattr(args, "packs"):
        return ""
    if (whole := "-".join([game, *stray]).lower()) in discovery.shipped_games():
        return f"\nA game's name is one word: {whole}"
    if os.path.exists(stray[0]) or stray[0] in discovery.shipped_packs():
        return f"\nTo add a pack, write: --pack {shell.quote(stray[0])}"
    if getattr(args, "cast", None) and not stray[0].startswith("-"):
        return (
            '\nWrite --cast as one piece, with commas between the seats: --cast "ONE NAME,ANOTHER"'
        )
    return ""


def take_pack_as_game(args: Namespace) -> None:
    """A pack's header names its game, so a pack can stand where GAME does."""
    typed = getattr(args, "game", None)
    if not (typed and hasattr(args, "packs")) or getattr(args, "resume", False):
        return
    # Whatever is wrong with the name is reported as the game is read.
    with suppress(CardwrightError):
        if typed in discovery.shipped_games():
            return
        path = discovery.find_pack(typed)
        place = locate(path)
        if len(place.packs) == 1 and os.path.samefile(place.packs[0], path):
            args.game, args.packs = _as_typed(place.game), [typed, *args.packs]
            args.named_pack = typed


def _as_typed(game: Path) -> str:
    return game.name if game.parent == discovery.shipped_rules() else os.path.abspath(game)
