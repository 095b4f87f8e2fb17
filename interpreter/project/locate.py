"""Working out which game and packs a file or folder belongs to."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import frozen

from interpreter import limits
from interpreter.errors import RulesError, UsageError
from interpreter.files import absolute
from interpreter.project import archives, discovery
from interpreter.project.archives import file_problem, is_folder
from interpreter.project.bundle import SUFFIX, TEST_SUFFIX, Bundle, is_test, is_translation
from interpreter.project.discovery import TEMPLATES, VARIANTS, Place
from interpreter.project.folders import Overlay, Reader, children, is_rule_name
from interpreter.project.headers import game_in, has_header, header_in, missing_header, short_name
from interpreter.project.prelude import PRELUDE_FILE
from interpreter.spelling import Speller
from interpreter.syntax import parse
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.nodes import PackHeader
from interpreter.syntax.source import Source

# A header in a file of this name speaks for its whole folder, even when only the file is named.
_PACK_FILE = "pack.rules"
_DEEPEST = 4


@frozen
class Location:
    """What has to be loaded for some rule files to make sense."""

    game: Path
    packs: tuple[Path, ...] = ()
    variants: tuple[str, ...] = ()

    def read(self, overlay: Overlay | None = None) -> Bundle:
        """The bundle with its tests: those of the packs and variants if it has any."""
        bundle = discovery.read_bundle(
            self.game, self.packs, self.variants, tests=True, overlay=overlay
        )
        return bundle.without_game_tests() if self.packs or self.variants else bundle


def locate(path: Place, *, games: Sequence[Path] = (), overlay: Overlay | None = None) -> Location:
    """Where a file or folder belongs. A pack's game is sought in `games` first.

    Raises UsageError if the path holds no rules, and RulesError if they name no game.
    """
    return _Locator(Reader(overlay), games).locate(Path(path))


def projects_in(path: Path) -> list[Path]:
    """The separate games and packs in a folder that only collects them; else the path itself."""
    return _Locator(Reader(), ()).projects(path, _DEEPEST) or [path]


class _Locator:
    def __init__(self, reader: Reader, games: Sequence[Path]) -> None:
        self.reader, self.games = reader, games

    def locate(self, path: Path) -> Location:
        if not self.reader.exists(path):
            raise UsageError(f'There is no file or folder called "{path}".')
        if not is_folder(path) and SUFFIX not in path.name.casefold():
            is_sheet = path.suffix.casefold() in (".csv", ".tsv", ".xlsx", ".ods")
            cure = ' "cardwright import" makes rules from a spreadsheet.' if is_sheet else ""
            raise UsageError(f'{path} is not a rule file: their names end in "{SUFFIX}".{cure}')
        if lang := next((one for one in (path, path.parent) if _is_lang_folder(one)), None):
            path = lang.parent
        pack = self._pack_around(path)
        game = self._game_around(path)
        if game and (inside := self._inside_game(path, game, pack)):
            return inside
        if pack:
            return Location(self._game_of(pack), (pack,))
        folder = self.reader.folder(path, discovery.name_of(path), tests=True)
        if not folder.files:
            raise UsageError(f"{path} holds no {SUFFIX} files.")
        if any(game_in(file.text) is not None for file in folder.files):
            return Location(path)
        if any(has_header(file.text) for file in folder.files):
            return Location(self._game_of(path), (path,))
        first = min(folder.files, key=lambda file: is_test(file.name))
        source = Source(folder.path_of(first), first.text)
        raise RulesError([missing_header(source, discovery.shipped_games()), *parse(source)[1]])

    def projects(self, path: Path, depth: int) -> list[Path]:
        if os.path.realpath(path) == os.path.realpath(PRELUDE_FILE.parent):
            return []
        if not is_folder(path) or self._declares_game(path):
            return [path]
        headed = self._headed(path)
        if len(headed) == 1 or any(one.name.casefold() == _PACK_FILE for one in headed):
            return [path]
        if not headed and (self._rule_files(path) or self._game_around(path)):
            return [path]
        inner = [one for one in children(path) if depth and _is_plain_folder(one)]
        inner = [one for one in inner if not _is_lang_folder(one)]
        loose = [one for one in self._rule_files(path) if not is_test(one.name)]
        return loose + [project for one in inner for project in self.projects(one, depth - 1)]

    def _inside_game(self, path: Path, game: Path, pack: Path | None) -> Location | None:
        parts = Path(os.path.relpath(path, game)).parts
        if len(parts) > 1 and parts[0].casefold() == VARIANTS:
            name = parts[1] if is_folder(game / parts[0] / parts[1]) else _topic(parts[1])
            return Location(game, variants=(name,))
        if len(parts) > 1 and parts[0].casefold() == TEMPLATES:
            return Location(game, (game / parts[0] / parts[1],))
        # A pack that merely lies near some other game is not a part of it.
        header = header_in(self._header_source(pack).text) if pack else None
        if header and not self._is_called(game, header.game.text):
            return None
        return Location(game)

    def _rule_files(self, folder: Path) -> list[Path]:
        named = [path for path in children(folder) if is_rule_name(path.name)]
        return list(filter(archives.is_file, named[: limits.PACK_FILES]))

    def _text(self, file: Path) -> str:
        """A neighbour that cannot be read is reported only if it turns out to matter."""
        try:
            return self.reader.source(file).text
        except RulesError:
            return ""

    def _headed(self, folder: Path) -> list[Path]:
        return [file for file in self._rule_files(folder) if has_header(self._text(file))]

    def _declares_game(self, folder: Path) -> bool:
        return any(game_in(self._text(file)) is not None for file in self._rule_files(folder))

    def _is_called(self, game: Path, name: str) -> bool:
        titles = (game_in(self._text(file)) for file in self._rule_files(game) or [game])
        return short_name(name) in (discovery.name_of(game), *titles)

    def _game_around(self, path: Path) -> Path | None:
        return next((folder for folder in _around(path) if self._declares_game(folder)), None)

    def _pack_around(self, path: Path) -> Path | None:
        if not is_folder(path):
            subject = (_topic(path.name) + SUFFIX).casefold()
            beside = (one for one in children(path.parent) if one.name.casefold() == subject)
            for file in (path, *beside):
                if file.name.casefold() != _PACK_FILE and has_header(self._text(file)):
                    return file
        for height, folder in enumerate(_around(path)):
            names = [file.name.casefold() for file in self._headed(folder)]
            if self._declares_game(folder):
                break
            if _PACK_FILE in names or (height == 0 and len(names) == 1):
                return folder
        return None

    def _header_source(self, pack: Path) -> Source:
        folder = self.reader.folder(pack, discovery.name_of(pack), tests=True)
        headed = (file for file in folder.files if has_header(file.text))
        file = min(headed, key=lambda file: file.name.count("/"))
        return Source(folder.path_of(file), file.text)

    def _game_of(self, pack: Path) -> Path:
        source = self._header_source(pack)
        if (header := header_in(source.text)) is None:
            raise RulesError(
                parse(source)[1] or [missing_header(source, discovery.shipped_games())]
            )
        shipped = [discovery.find_game(name) for name in discovery.shipped_games()]
        name = short_name(header.game.text)
        nearby = (
            path
            for folder in (*_upwards(pack), Path())
            for path in children(folder)
            if short_name(path.stem if archives.is_zip(path) else path.name) == name
            and self._declares_game(path)
        )
        for candidates in (self.games, shipped, nearby):
            for game in candidates:
                if self._is_called(game, name):
                    return game
        raise RulesError([_no_such_game(source, header)])


def _is_plain_folder(path: Path) -> bool:
    return not os.path.islink(path) and archives.is_subfolder(path)


def _is_lang_folder(path: Path) -> bool:
    return is_translation(f"{path.name}/file") and is_folder(path)


def _topic(name: str) -> str:
    """A file's name without its ending, whether it holds rules or their tests."""
    return name[: -len(TEST_SUFFIX)] if is_test(name) else Path(name).stem


def _around(path: Path) -> Iterator[Path]:
    """Those of `_upwards` that it can be a part of. A zip is whole, wherever it lies."""
    is_zipped = archives.zip_around(path) is not None
    return (one for one in _upwards(path) if not is_zipped or archives.zip_around(one))


def _upwards(path: Path) -> Iterator[Path]:
    """The folder at or around a path and those above it, written as the path was."""
    whole = absolute(path)
    folders = [whole, *whole.parents] if is_folder(whole) else list(whole.parents)
    for folder in folders[:_DEEPEST]:
        yield folder if path.is_absolute() else Path(os.path.relpath(folder))


def _no_such_game(source: Source, header: PackHeader) -> Diagnostic:
    name, games = header.game.text, discovery.shipped_games()
    message = f'there is no game called "{name}"'
    hint = (
        f"The games are: {', '.join(games)}\n"
        "For a game of your own, keep its folder beside this pack, or name both in the command."
    )
    for node in parse(source)[0].declarations:
        if isinstance(node, PackHeader):
            match = Speller().nearest(name, games)
            label = f'did you mean "{match}"?' if match else ""
            return Diagnostic("unknown-name", message, node.game.span, label, hint, match)
    return file_problem(source.path, "unknown-name", message, hint)
