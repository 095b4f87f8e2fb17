"""`cardwright new`: copy a template, which is a small working pack or game with a test."""

import os
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from interpreter import shell
from interpreter.errors import UsageError
from interpreter.files import write_folder
from interpreter.project import discovery
from interpreter.project.archives import is_subfolder
from interpreter.project.bundle import Folder
from interpreter.project.folders import Reader, children, refuse_link_out
from repl import terminal
from repl.arguments import folder_as_typed, title_for
from repl.status import FINE

_TITLE = re.compile(r'^(?:pack|game) +"(.+?)"', re.MULTILINE)
_HEADER = re.compile(r'^(pack +".+?" +for +)[\w-]+', re.MULTILINE)


def add_arguments(parser: ArgumentParser) -> None:
    sorts = {sort for game in (None, *discovery.shipped_games()) for sort in _templates(game)}
    parser.add_argument("sort", metavar="WHAT", help=", ".join(sorted(sorts)))
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the folder to make")
    parser.add_argument("--for", "--game", dest="game", help="the game that it adds to")
    parser.add_argument("--title", help="its name in the game (default: from the folder's name)")


def run(args: Namespace) -> int:
    folder: Path = args.folder
    game, path = _choose(args.sort.casefold(), args.game, folder)
    if os.path.lexists(folder) and (not folder.is_dir() or children(folder)):
        raise UsageError(f"{folder} already exists. Choose another name; nothing was changed.")
    title = title_for(folder, args.title)
    refuse_link_out(path, path.parents[1])
    template = Reader().folder(path, path.name, tests=True)
    home = discovery.name_of(discovery.find_game(game) if game else folder)
    files = _retitled(template, title, home)
    write_folder(folder, {name: text.encode() for name, text in files.items()})
    # A template named after a kind declares one of it, under the title: a role to play as.
    is_role = game and any(f'\n{path.name} "{title}":' in text for text in files.values())
    cast = f" --cast {shell.quote(title)}" if is_role and path.name != "pack" else ""
    _say_what_next(template, folder, game, cast)
    return FINE


def _templates(game: str | None) -> dict[str, Path]:
    """A game's own templates; or, for None, those that need no game."""
    home = discovery.find_game(game) if game else discovery.shipped_rules()
    return {path.name: path for path in children(home / discovery.TEMPLATES) if is_subfolder(path)}


def _choose(sort: str, game: str | None, folder: Path) -> tuple[str | None, Path]:
    offers = {
        one: _templates(one) for one in ([game] if game else [None, *discovery.shipped_games()])
    }
    fitting = [one for one, templates in offers.items() if sort in templates]
    if len(fitting) == 1:
        return fitting[0], offers[fitting[0]][sort]
    if fitting:
        command = f"  cardwright new {sort} {shell.quote(str(folder))} --for"
        raise UsageError("\n".join(["For which game?", *(f"{command} {one}" for one in fitting)]))
    known = sorted({name for templates in offers.values() for name in templates})
    error = discovery.unknown(sort, known, f"template for {game}" if game else "template")
    advice = "\nCards, and whatever else a game has, go in a pack." if "pack" in known else ""
    raise UsageError(f"{error}{advice}")


def _retitled(template: Folder, title: str, game: str) -> dict[str, str]:
    """The template's files, with its title replaced throughout and its headers naming the game."""
    outermost = sorted(template.files, key=lambda file: file.name.count("/"))
    old = next((found[1] for file in outermost if (found := _TITLE.search(file.text))), title)
    return {
        file.name: _HEADER.sub(rf"\g<1>{game}", file.text.replace(old, title))
        for file in template.files
    }


def _say_what_next(template: Folder, folder: Path, game: str | None, cast: str) -> None:
    terminal.show(f"Made {folder}:", "good")
    for file in template.files:
        terminal.show(f"  {folder / file.name}")
    here = folder_as_typed(folder)
    played = f"{shell.quote(game)} --pack {here}" if game else here
    steps = {
        f"cardwright check {here}": "explains any mistake",
        f"cardwright test {here}": "runs its tests",
        f"cardwright words {played}": "lists the words you can use",
        f"cardwright play {played}{cast}": "plays it",
    }
    terminal.show("\nOpen those files in any text editor and make them your own. Then:")
    for command, purpose in steps.items():
        terminal.show(f"  {command:{max(map(len, steps))}}  # {purpose}")
