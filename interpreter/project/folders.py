"""Reading one game or pack from a folder or a zip, within the limits and without leaving it."""

import os
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from interpreter import limits
from interpreter.errors import RulesError
from interpreter.project import archives
from interpreter.project.archives import file_problem, is_ignored
from interpreter.project.bundle import (
    SUFFIX,
    TEST_SUFFIX,
    WEIGHTS_SUFFIX,
    Folder,
    RuleFile,
    WeightsFile,
    is_test,
    reading_order,
)
from interpreter.project.decoding import decode
from interpreter.syntax import source_from_text
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Source

# The unsaved text of open editor buffers, by path.
Overlay: TypeAlias = Mapping[Path, str] | Mapping[str, str]

_WRONG_SUFFIXES = (SUFFIX + ".txt", SUFFIX + ".rtf")


def is_rule_name(name: str) -> bool:
    return name.casefold().endswith(SUFFIX) and not is_ignored(name)


def children(folder: Path) -> list[Path]:
    """What a folder holds, in reading order; nothing if it cannot be listed."""
    try:
        names = archives.names_in(folder)
    except (OSError, RulesError):
        return []
    return [folder / name for name in sorted(names, key=reading_order) if not is_ignored(name)]


def weights_of(path: Path) -> WeightsFile | None:
    """The first weights file at the top of a folder, or that beside a rule file with its name."""
    is_folder = archives.is_folder(path)
    root = path if is_folder else path.parent
    for found in children(root) if is_folder else [path.with_suffix(WEIGHTS_SUFFIX)]:
        if found.suffix.casefold() == WEIGHTS_SUFFIX and archives.is_file(found):
            refuse_link_out(found, root)
            try:
                data = archives.read_start(found, limits.WEIGHTS_BYTES + 1)
            except OSError as error:
                raise _unreadable(error) from error
            return WeightsFile(str(found), data)
    return None


class Reader:
    """Reads rule files, preferring an editor's unsaved text. Its methods raise RulesError."""

    def __init__(self, overlay: Overlay | None = None) -> None:
        self._unsaved = {os.path.realpath(path): text for path, text in (overlay or {}).items()}

    def exists(self, path: Path) -> bool:
        return archives.exists(path) or os.path.realpath(path) in self._unsaved

    def source(self, path: Path) -> Source:
        if (text := self._unsaved.get(os.path.realpath(path))) is not None:
            return source_from_text(str(path), text)
        return decode(str(path), self.data(path))

    def data(self, path: Path) -> bytes:
        """What is on disk, up to one byte past the limit."""
        try:
            if not archives.is_file(path):
                raise _refusal(path, "unreadable-file", "this is not an ordinary file")
            return archives.read_start(path, limits.FILE_BYTES + 1)
        except OSError as error:
            raise _unreadable(error) from error

    def folder(self, path: Path, name: str, tests: bool, skipped: tuple[str, ...] = ()) -> Folder:
        """Read a folder except its `skipped` sub-folders, or one file and the tests beside it."""
        is_folder = archives.is_folder(path)
        root = path if is_folder else path.parent
        files, problems, size = [], list[Diagnostic](), 0
        listed = self._walk(root, skipped) if is_folder else _with_tests(path)
        for count, found in enumerate(listed, 1):
            if count > limits.PACK_FILES:
                message = f"with this file, {name} has more than {limits.PACK_FILES:,} files"
                raise _refusal(found, "too-many", message, "Put many cards in each file.")
            inner = found.relative_to(root).as_posix()
            if found != path and not tests and is_test(inner):
                continue
            try:
                if found != path:
                    refuse_link_out(found, root)
                _refuse_wrong_suffix(found)
                text = self.source(found).text
            except RulesError as error:
                problems += error.diagnostics
                continue
            files.append(RuleFile(inner, text))
            size += len(text.encode(errors="replace"))
            if size > limits.PACK_BYTES:
                message = f"with this file, {name} is larger than {limits.PACK_BYTES:,} bytes"
                raise _refusal(found, "too-big", message, "Split it into several packs.")
        if problems:
            raise RulesError(problems)
        files.sort(key=lambda file: reading_order(unicodedata.normalize("NFC", file.name)))
        return Folder(name, tuple(files), str(root), weights=weights_of(path))

    def _walk(self, root: Path, skipped: tuple[str, ...]) -> Iterator[Path]:
        pending = [root]
        while pending:
            folder = pending.pop()
            try:
                names = set(archives.names_in(folder))
            except OSError as error:
                raise _unreadable(error) from error
            real = os.path.realpath(folder)
            names |= {name for at, name in map(os.path.split, self._unsaved) if at == real}
            for name in sorted(names):
                path = folder / name
                if is_ignored(name) or (folder == root and name.casefold() in skipped):
                    continue
                if not archives.is_subfolder(path):
                    if name.casefold().endswith((SUFFIX, *_WRONG_SUFFIXES)):
                        yield path
                elif not path.is_symlink():
                    pending.append(path)
                elif _leaves(path, root):
                    yield path


def _with_tests(file: Path) -> list[Path]:
    wanted = file.stem.casefold() + TEST_SUFFIX
    return [file, *(path for path in children(file.parent) if path.name.casefold() == wanted)]


def _leaves(path: Path, root: Path) -> bool:
    return not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root))


def refuse_link_out(path: Path, root: Path) -> None:
    if _leaves(path, root):
        message = "this is a link to something outside its pack"
        raise _refusal(path, "outside-pack", message, "Put a copy here in place of the link.")


def _refuse_wrong_suffix(path: Path) -> None:
    if path.name.casefold().endswith(_WRONG_SUFFIXES):
        message = f'an editor has added "{path.suffix}" to this file\'s name'
        raise _refusal(path, "wrong-file-name", message, f"Save it as plain text: {path.stem}")


def _unreadable(error: OSError) -> RulesError:
    return _refusal(error.filename, "unreadable-file", f"this cannot be read: {error.strerror}")


def _refusal(path: Path, code: str, message: str, hint: str = "") -> RulesError:
    return RulesError([file_problem(path, code, message, hint)])
