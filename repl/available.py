"""The games, packs and bots that a menu can offer, without loading any rules."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from interpreter import CardwrightError
from interpreter.bots import LEVELS
from interpreter.project import discovery
from interpreter.project.archives import is_file
from interpreter.project.folders import Reader, children
from interpreter.project.headers import game_in, header_in
from interpreter.translation.inventory import summary_of
from repl.table.language import Language

_MOST_NEIGHBOURS = 200


def bots(language: Language) -> dict[str, str]:
    """A few words on each, from the default one down."""
    t = language.t
    strengths = t("thinks ahead"), t("quick, and easier to beat"), t("makes mistakes")
    return dict(zip(reversed(LEVELS), strengths, strict=True))


def _texts(path: Path) -> list[str]:
    """The rule files at a path, with the one that heads it first. An unreadable one has none."""
    with suppress(CardwrightError, OSError):
        skipped = discovery.TEMPLATES, discovery.VARIANTS
        texts = (file.text for file in Reader(None).folder(path, path.name, False, skipped).files)
        return sorted(texts, key=lambda one: (game_in(one) is None, not header_in(one)))
    return []


def title_of(path: Path) -> str:
    """Of the game or pack there."""
    titles = (re.search(r'^(?:game|pack) "(.+?)"', one, re.M) for one in _texts(path))
    return next((title[1] for title in titles if title), path.stem)


def summary_at(path: Path) -> str:
    return summary_of("".join(_texts(path)[:1]))


def _neighbours(marker: str) -> Iterator[Path]:
    """What `cardwright new` has made in this folder, zipped or not."""
    with suppress(CardwrightError, OSError):
        for path in islice(children(Path()), _MOST_NEIGHBOURS):
            if is_file(path / marker):
                yield path


def games_here() -> Iterator[Path]:
    return _neighbours("game.rules")


def packs_for(game: str, named: Iterable[str] = ()) -> Iterator[tuple[str, Path]]:
    """The shipped ones, those in this folder, and those `named` as on a command line."""
    found = discovery.shipped_packs() | {f"./{one.name}": one for one in _neighbours("pack.rules")}
    for name in named:
        path = discovery.find_pack(name)
        if path.resolve() not in [one.resolve() for one in found.values()]:
            found[name] = path
    for name, path in found.items():
        header = header_in("".join(_texts(path)[:1]))
        if header is not None and header.game.text == game:
            yield name, path
