"""Finding games, variants and packs by name or path, and reading them into a bundle."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from interpreter.errors import UsageError
from interpreter.files import absolute
from interpreter.project import archives
from interpreter.project.bundle import SUFFIX, Bundle, Folder, WeightsFile, is_test
from interpreter.project.folders import Overlay, Reader, children, is_rule_name, refuse_link_out
from interpreter.project.headers import game_in, has_header, header_in, short_name
from interpreter.resources import resource
from interpreter.syntax.nodes import PackHeader

Place: TypeAlias = str | os.PathLike[str]

VARIANTS = "variants"
TEMPLATES = "templates"
_FAN = "fan"
_MOST_NEIGHBOURS = 500
_MOST_LISTED = 30


def shipped_rules() -> Path:
    """The folder of shipped games, by a short path when it is below the working folder."""
    folder, here = resource("rules"), Path.cwd()
    return folder.relative_to(here) if folder.is_relative_to(here) else folder


def shipped_games() -> list[str]:
    folders = (path for path in children(shipped_rules()) if path.is_dir())
    return [path.name for path in folders if path.name not in (_FAN, TEMPLATES)]


def shipped_packs() -> dict[str, Path]:
    return _packs_in(shipped_rules() / _FAN)


def variants_of(game: Place) -> dict[str, Path]:
    """A game's variants, by name."""
    return _packs_in(find_game(game) / VARIANTS)


def _packs_in(folder: Path) -> dict[str, Path]:
    return {
        path.name if archives.is_subfolder(path) else path.stem: path
        for path in children(folder)
        if archives.is_subfolder(path) or (is_rule_name(path.name) and not is_test(path.name))
    }


def find_game(game: Place) -> Path:
    """A shipped game's name means that game, even beside a folder of the same name."""
    games = shipped_games()
    if isinstance(game, str) and game in games:
        return shipped_rules() / game
    if archives.exists(Path(game)) and game != "":
        return Path(game)
    return named(game, {name: shipped_rules() / name for name in games}, "game or folder")


def find_pack(pack: Place) -> Path:
    return (
        Path(pack)
        if pack != "" and archives.exists(Path(pack))
        else named(pack, shipped_packs(), "pack")
    )


def named(name: Place, known: dict[str, Path], sort: str) -> Path:
    text = os.fspath(name)
    by_short_name = {short_name(key): path for key, path in known.items()}
    if Path(text).name == text and short_name(text) in by_short_name:
        return by_short_name[short_name(text)]
    raise unknown(text, known, sort, _beside(Path(text)))


def _beside(missing: Path) -> list[str]:
    """The rule files, and folders of them, where a mistyped path points."""
    try:
        paths = list(islice(missing.parent.iterdir(), _MOST_NEIGHBOURS))
        return [
            str(one)
            for one in paths
            if one.suffix in (SUFFIX, archives.ZIP) or any(one.glob(f"*{SUFFIX}"))
        ]
    except (OSError, ValueError):
        return []


def unknown(name: str, known: Iterable[str], sort: str, paths: Iterable[str] = ()) -> UsageError:
    """The error for a name on a command line that means nothing."""
    names = list(known)
    message = f'There is no {sort} called "{name}".'
    stems = {short_name(Path(path).stem): path for path in sorted(paths)}
    nearby = [stems[stem] for stem in get_close_matches(short_name(Path(name).stem), stems, n=1)]
    if close := get_close_matches(short_name(name), names, n=1) or nearby:
        message += f' Did you mean "{close[0]}"?'
    if 0 < len(names) <= _MOST_LISTED:
        message += f"\nTo choose from: {', '.join(names)}"
    return UsageError(message)


def name_of(path: Path) -> str:
    """The short name of the game or pack at a path."""
    whole = absolute(path)
    if archives.is_zip(whole):
        return short_name(archives.top_folder(whole) or whole.stem) or "rules"
    return short_name(whole.name if archives.is_subfolder(whole) else whole.stem) or "rules"


def read_bundle(
    game: Place,
    packs: Iterable[Place] = (),
    variants: Iterable[str] = (),
    *,
    tests: bool = False,
    overlay: Overlay | None = None,
) -> Bundle:
    """Read a game, some of its variants and some packs, and the variants that those need.

    Raises UsageError for a name that means nothing, and RulesError for an unreadable file.
    """
    reader = Reader(overlay)

    def read(path: Path, skipped: tuple[str, ...] = (TEMPLATES,)) -> Folder:
        folder = reader.folder(path, name_of(path), tests, skipped)
        if not folder.files:
            raise UsageError(f"{path} holds no .rules files.")
        return folder

    home = find_game(game)
    own = read(home, (TEMPLATES, VARIANTS))
    _refuse_pack_as_game(home, own)
    offered = variants_of(home)
    for path in offered.values():
        refuse_link_out(path, home)
    packs, variants = list(packs), list(variants)
    _refuse_mix_up(packs, variants, offered)
    chosen = [read(path) for path in _once(named(name, offered, "variant") for name in variants)]
    paths = (Path(pack) if reader.exists(Path(pack)) else find_pack(pack) for pack in packs)
    added = [folder for path in _once(paths) if (folder := read(path)) not in chosen]
    while missing := _missing_needs([own, *chosen, *added]):
        spare = (folder for folder in map(read, offered.values()) if folder not in chosen)
        found = [one for one in spare if any(h.title.text in missing for h in pack_headers([one]))]
        if not found:
            break
        chosen += found
    return Bundle(own, tuple(chosen), tuple(added))


def weights_for(bundle: Bundle) -> WeightsFile | None:
    """Those of the last pack that has any, or else the game's.

    A save holds none, so it gets those of the shipped game with its name and title.
    """
    found = [folder.weights for folder in bundle.folders if folder.weights]
    if found or bundle.game.is_on_disk:
        return found[-1] if found else None
    return _shipped_weights(bundle.name, _title(bundle.game))


@lru_cache(maxsize=16)
def _shipped_weights(name: str, title: str | None) -> WeightsFile | None:
    game = read_bundle(name).game if name in shipped_games() else None
    return game.weights if game and _title(game) == title else None


def _title(game: Folder) -> str | None:
    return next(filter(None, (game_in(file.text) for file in game.files)), None)


def _refuse_mix_up(packs: list[Place], variants: list[str], offered: Iterable[str]) -> None:
    own = set(map(short_name, offered))

    def is_pack(name: str) -> bool:
        return os.path.exists(name) or short_name(name) in map(short_name, shipped_packs())

    for name in variants:
        if short_name(Path(name).stem) not in own and is_pack(name):
            raise UsageError(f'"{name}" is not a variant of the game. For a pack: --pack {name}')
    for name in map(str, packs):
        if short_name(name) in own and not is_pack(name):
            raise UsageError(f'"{name}" is a variant, not a pack. Write: --variant {name}')


def _once(paths: Iterable[Path]) -> list[Path]:
    return list({os.path.realpath(path): path for path in paths}.values())


def pack_headers(folders: Iterable[Folder]) -> Iterator[PackHeader]:
    for folder in folders:
        yield from filter(None, (header_in(file.text) for file in folder.files))


def _missing_needs(folders: list[Folder]) -> set[str]:
    headers = list(pack_headers(folders))
    needed = {need.text for header in headers for need in header.needs}
    return needed - {header.title.text for header in headers}


def _refuse_pack_as_game(home: Path, folder: Folder) -> None:
    texts = [file.text for file in folder.files]
    if all(game_in(text) is None for text in texts) and any(map(has_header, texts)):
        header = next(pack_headers([folder]), None)
        game = header.game.text if header else "GAME"
        raise UsageError(f"{home} is a pack, not a game. Name it like this: {game} --pack {home}")
