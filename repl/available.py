"""The games, packs and bots that a menu can offer, without loading any rules."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from interpreter import CardwrightError
from interpreter.bots import LEVELS
from interpreter.project import discovery
from interpreter.project.archives import is_file
from interpreter.project.folders import Reader, children
from interpreter.project.headers import header_in
from interpreter.translation.inventory import summary_of
from repl.table.language import Language

_MOST_NEIGHBOURS = 200


def bots(language: Language) -> dict[str, str]:
    """A few words on each, from the default one down."""
    t = language.t
    strengths = t("thinks ahead"), t("quick, and easier to beat"), t("makes mistakes")
    return dict(zip(reversed(LEVELS), strengths, strict=True))


def _texts(path: Path) -> list[str]:
    """The rule files at a path, with a pack's header first. An unreadable one has none."""
    with suppress(CardwrightError, OSError):
        folder = Reader(None).folder(path, path.name, False, (discovery.TEMPLATES,))
        return sorted((file.text for file in folder.files), key=lambda one: not header_in(one))
    return []


def title_of(game: str) -> str:
    titles = (re.search(r'^game "(.+)"', one, re.M) for one in _texts(discovery.find_game(game)))
    return next((title[1] for title in titles if title), game)


def summary_at(path: Path) -> str:
    return summary_of("".join(_texts(path)[:1]))


def packs_for(game: str) -> Iterator[tuple[str, Path]]:
    """The shipped ones, and any that `cardwright new` has made in this folder, zipped or not."""
    found = discovery.shipped_packs()
    with suppress(CardwrightError, OSError):
        for path in islice(children(Path()), _MOST_NEIGHBOURS):
            if is_file(path / "pack.rules"):
                found[f"./{path.name}"] = path
    for name, path in found.items():
        header = header_in("".join(_texts(path)[:1]))
        if header is not None and header.game.text == game:
            yield name, path
