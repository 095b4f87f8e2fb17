"""What `check` and `test` work on: from the paths on a command line to bundles."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve, frozen

from interpreter.errors import RulesError
from interpreter.files import absolute
from interpreter.project import archives, discovery
from interpreter.project.bundle import Bundle
from interpreter.project.locate import Location, locate, projects_in
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span
from repl.arguments import add_pack_arguments


@frozen
class Target:
    """A game with packs and variants to load together, and the paths in it that were asked for."""

    location: Location
    focus: tuple[Path, ...]
    with_game_tests: bool

    def read(self) -> Bundle:
        where = self.location
        if self.with_game_tests:
            return discovery.read_bundle(where.game, where.packs, where.variants, tests=True)
        return where.read()

    def covers(self, span: Span) -> bool:
        """Whether a place is in a path that was asked for, or in the tests beside one."""
        file = absolute(span.source.path)
        subject = file.with_name(file.name.casefold().replace(".test.", "."))
        return any(
            file.is_relative_to(path) or subject == path.with_name(path.name.casefold())
            for path in self.focus
            if path.name
        )


def add_path_arguments(parser: ArgumentParser) -> None:
    summary = "a game, a pack, or a file or folder of either (default: this folder)"
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH", help=summary)
    add_pack_arguments(parser)
    parser.add_argument("--watch", action="store_true", help="run again whenever a file is saved")


def targets_from(args: Namespace) -> tuple[list[Target], list[Diagnostic]]:
    """Also gives the mistakes that kept a path from being placed."""
    return find_targets(args.paths, args.packs, args.variants)


def find_targets(
    names: Sequence[str], packs: Sequence[str] = (), variants: Sequence[str] = ()
) -> tuple[list[Target], list[Diagnostic]]:
    """Packs named side by side are loaded together; those found in a folder, one at a time."""
    found = [(path, path == named) for named in map(_path, names) for path in projects_in(named)]
    games = [path for path, _ in found if _is_game(path)]
    extra = tuple(map(discovery.find_pack, packs))
    groups: dict[object, Target] = {}
    problems: list[Diagnostic] = []
    for path, was_named in found:
        try:
            where = locate(path, games=games)
        except RulesError as error:
            problems += error.diagnostics
            continue
        key = (absolute(where.game), bool(where.packs), where.variants, was_named or path)
        earlier = groups.get(key, Target(Location(where.game), (), not where.packs))
        groups[key] = Target(
            evolve(where, packs=(*earlier.location.packs, *where.packs)),
            (*earlier.focus, absolute(path)),
            not (where.packs or where.variants),
        )
    targets = [one for group in groups.values() for one in _spread(group, extra, tuple(variants))]
    return targets, problems


def _spread(target: Target, packs: tuple[Path, ...], variants: tuple[str, ...]) -> Iterator[Target]:
    """A game on its own stands for each of its variants too."""
    where = target.location
    if packs or variants:
        both = Location(where.game, (*packs, *where.packs), (*where.variants, *variants))
        focus = (*target.focus, *map(absolute, packs)) if target.with_game_tests else target.focus
        yield evolve(target, location=both, focus=focus)
        return
    yield target
    if target.with_game_tests:
        for name, path in discovery.variants_of(where.game).items():
            if any(absolute(path).is_relative_to(asked) for asked in target.focus):
                yield Target(Location(where.game, (), (name,)), (absolute(path),), False)


def _path(name: str) -> Path:
    if (
        os.path.lexists(name) or archives.zip_around(Path(name))
    ) and name not in discovery.shipped_games():
        return Path(name)
    games = {game: discovery.find_game(game) for game in discovery.shipped_games()}
    return discovery.named(name, games | discovery.shipped_packs(), "file, folder, game or pack")


def _is_game(path: Path) -> bool:
    try:
        return absolute(locate(path).game) == absolute(path)
    except RulesError:
        return False
