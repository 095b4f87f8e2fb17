"""The arguments that several commands share."""

import os
import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from interpreter import limits, shell
from interpreter.errors import UsageError
from interpreter.files import absolute
from interpreter.project.bundle import Bundle
from interpreter.project.discovery import read_bundle, shipped_games

_MOST_JOBS = 256


def add_game_arguments(parser: ArgumentParser, *, needs_game: bool = True) -> None:
    """GAME, --pack and --variant, as `args.game`, `args.packs` and `args.variants`."""
    games = ", ".join(shipped_games())
    summary = f"{games}, a game's folder, or a pack"
    parser.add_argument("game", nargs=None if needs_game else "?", metavar="GAME", help=summary)
    parser.set_defaults(named_pack=None)
    add_pack_arguments(parser)


def add_pack_arguments(parser: ArgumentParser) -> None:
    for flag, metavar, summary in (
        ("pack", "PATH", "add a pack: a file, a folder or a shipped pack's name"),
        ("variant", "NAME", "add one of the game's variants"),
    ):
        parser.add_argument(
            f"--{flag}",
            dest=f"{flag}s",
            action="append",
            default=[],
            metavar=metavar,
            help=f"{summary} (can be repeated)",
        )


def add_format_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="how to print")


def add_force_argument(parser: ArgumentParser) -> None:
    summary = "replace a file even if it is not an earlier output of this kind"
    parser.add_argument("--force", action="store_true", help=summary)


def add_worker_arguments(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "--jobs",
        type=whole_number(1, _MOST_JOBS),
        metavar="J",
        help="processes (default: one a core)",
    )
    where("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")


def whole_number(least: int, most: int = limits.NUMBER) -> Callable[[str], int]:
    def read(typed: str) -> int:
        text = unicodedata.normalize("NFKC", typed).strip()
        is_number = re.fullmatch(r"\d{1,12}|\d{1,3}([,_ ]\d{3}){1,3}", text)
        if is_number and least <= (number := int(re.sub(r"\D", "", text))) <= most:
            return number
        raise ArgumentTypeError(f'it takes a whole number from {least} to {most:,}, not "{typed}"')

    return read


def name_list(typed: str) -> list[str]:
    """The `type` of an argument such as NAME,NAME."""
    return [name.strip() for name in re.split("[,，、]", typed)]


def bundle_from(args: Namespace) -> Bundle:
    return read_bundle(args.game, args.packs, args.variants)


def title_for(folder: Path, given: str | None) -> str:
    """The title of a new pack or game: --title, or else one made from its folder's name."""
    words = re.split(r"[-_\s]+", absolute(folder).name)
    title = given or " ".join(word[:1].upper() + word[1:] for word in words if word)
    if not re.search(r"\w", title) or re.search(r'["“”＂{}\\/]', title) or not title.isprintable():
        raise UsageError(
            f"{title!r} cannot be a title: it needs a letter, and no quotes, braces or slashes.\n"
            'Give one with --title "Another Name".'
        )
    return title


def folder_as_typed(folder: Path) -> str:
    """For a suggested command. A bare name that a shipped game also has would mean that game."""
    is_taken = str(folder) in shipped_games()
    return shell.quote(os.path.join(os.curdir, folder) if is_taken else str(folder))
