"""Reading a zip file as if it were a folder: "pack.zip/cards.rules" is a path like any other.

Nothing is ever unzipped to disk. A single folder at the top of a zip is passed through.
"""

import io
import os
import re
import stat
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Final

from attrs import frozen

from interpreter import limits
from interpreter.errors import RulesError, UsageError
from interpreter.project.bundle import SUFFIX
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Source, Span

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

ZIP: Final = ".zip"

# Hidden files, editors' locks and backups, and what macOS adds to a zip file.
_IGNORED_PREFIXES: Final = (".", "#", "~", "__MACOSX")
_THUMBNAILS: Final = ("thumbs.db", "desktop.ini")
_INDEX_BYTES: Final = 5_000_000
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_STORED, _DEFLATED = 0, 8
_AGAIN: Final = 'Zip the folder again, with "cardwright zip".'

Parts = tuple[str, ...]


def is_ignored(name: str) -> bool:
    return name.startswith(_IGNORED_PREFIXES) or name.casefold() in _THUMBNAILS


def file_problem(path: Path | str, code: str, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, message, Span(Source(str(path), ""), 1, 1, 1, 1), hint=hint)


def is_zip(path: Path) -> bool:
    return path.suffix.casefold() == ZIP and os.path.isfile(path)


def zip_around(path: Path) -> Path | None:
    """The zip file that the path names or leads into."""
    if ZIP not in str(path).casefold():
        return None
    return next(filter(is_zip, (path, *path.parents)), None)


def refuse_zip(path: Path) -> None:
    """For a command that would edit the files at the path."""
    if file := zip_around(path):
        raise UsageError(f"{file} is a zip, whose files cannot be changed. Unzip it first.")


def is_folder(path: Path) -> bool:
    """For a path that somebody named. A zip that merely lies in a folder is no `is_subfolder`."""
    return is_subfolder(path) or is_zip(path)


def is_subfolder(path: Path) -> bool:
    if found := _inside(path):
        return bool(found[1]) and found[1] in found[0].folders
    return os.path.isdir(path)


def is_file(path: Path) -> bool:
    """An ordinary one, and no pipe or device."""
    found = _inside(path)
    return found[1] in found[0].files if found else os.path.isfile(path)


def exists(path: Path) -> bool:
    return os.path.exists(path) or is_file(path) or is_subfolder(path)


def names_in(folder: Path) -> list[str]:
    """Raises OSError, or RulesError for a zip that is damaged, unsafe or too large."""
    if (file := zip_around(folder)) is None:
        return os.listdir(folder)
    return list(_archive(file).folders.get(folder.relative_to(file).parts, ()))


def read_start(path: Path, most: int) -> bytes:
    """The first `most` bytes of a file that `is_file`. Raises as `names_in` does."""
    if (file := zip_around(path.parent)) is None:
        with path.open("rb") as opened:
            return opened.read(most)
    archive, parts = _archive(file), path.relative_to(file).parts
    if parts in archive.rules:
        return archive.rules[parts][:most]
    with _opened(file) as zipped, zipped.open(archive.files[parts]) as member:
        return member.read(most)


def top_folder(file: Path) -> str:
    """The name of the folder that was zipped, if the zip has it."""
    found = _inside(file)
    return found[0].top if found else ""


@frozen
class _Archive:
    """`rules` holds the rule files, which are read many times."""

    top: str
    files: "dict[Parts, ZipInfo]"
    folders: dict[Parts, dict[str, None]]
    rules: dict[Parts, bytes]


def _inside(path: Path) -> tuple[_Archive, Parts] | None:
    """None also for a zip that cannot be read. Listing it says why."""
    with suppress(RulesError, OSError):
        if file := zip_around(path):
            return _archive(file), path.relative_to(file).parts
    return None


def _archive(file: Path) -> _Archive:
    status = file.stat()
    version = (status.st_ino, status.st_size, status.st_mtime_ns)
    found = _read_index(file, version)
    if isinstance(found, Diagnostic):
        raise RulesError([found])
    return found


@lru_cache(maxsize=16)
def _read_index(file: Path, version: tuple[int, int, int]) -> _Archive | Diagnostic:
    try:
        with _opened(file) as zipped:
            top, files = _without_top(_files_in(zipped, file))
            rule_files = {
                parts: files[parts] for parts in files if parts[-1].casefold().endswith(SUFFIX)
            }
            for sized, most in ((files, limits.ARCHIVE_BYTES), (rule_files, limits.PACK_BYTES)):
                if sum(info.file_size for info in sized.values()) > most:
                    what = "its files are" if sized is files else "its rule files are"
                    raise _refusal(file, "too-big", f"unzipped, {what} larger than {most:,} bytes")
            rules = {}
            for parts, info in rule_files.items():
                with zipped.open(info) as member:
                    rules[parts] = member.read(limits.FILE_BYTES + 1)
    except RulesError as error:
        return error.diagnostics[0]
    folders: dict[Parts, dict[str, None]] = defaultdict(dict)
    for parts in files:
        for depth, name in enumerate(parts):
            folders[parts[:depth]][name] = None
    return _Archive(top, files, dict(folders), rules)


class _Bounded(io.BufferedReader):
    """Opening a zip reads its whole index in one call, however many files that lists."""

    is_opening = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.is_opening and (size or 0) > _INDEX_BYTES:
            raise _too_many(Path(self.name))
        return super().read(size)


@contextmanager
def _opened(file: Path) -> "Iterator[ZipFile]":
    import zipfile

    try:
        with _Bounded(io.FileIO(file)) as raw, zipfile.ZipFile(raw) as zipped:
            raw.is_opening = False
            yield zipped
    except PermissionError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError):
        message = "this is not a zip file, or it is damaged"
        raise _refusal(file, "unreadable-file", message, "Ask for it to be sent again.") from None


def _files_in(zipped: "ZipFile", file: Path) -> "dict[Parts, ZipInfo]":
    files: dict[Parts, ZipInfo] = {}
    for info in zipped.infolist():
        name = _name_of(info)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match("/.|[A-Za-z]:", name):
            raise _refusal(file, "outside-pack", f'"{name}" leads out of this zip', _AGAIN)
        if name.endswith("/") or not parts or any(map(is_ignored, parts)):
            continue
        if stat.S_ISLNK(info.external_attr >> 16):
            raise _refusal(file, "outside-pack", f'"{name}" is a link, and not a file', _AGAIN)
        if info.flag_bits & _ENCRYPTED:
            raise _refusal(file, "unreadable-file", "this zip has a password", _AGAIN)
        # The other methods cannot be stopped at a limit.
        if info.compress_type not in (_STORED, _DEFLATED):
            message = f'"{name}" is compressed by an unusual method'
            raise _refusal(file, "unreadable-file", message, _AGAIN)
        if len(parts) > limits.NESTING:
            raise _refusal(file, "too-big", f"its folders are more than {limits.NESTING} deep")
        if files.setdefault(parts, info) is not info:
            raise _refusal(file, "unreadable-file", f'"{name}" is in this zip twice', _AGAIN)
        if len(files) > limits.PACK_FILES:
            raise _too_many(file)
    return files


def _name_of(info: "ZipInfo") -> str:
    """macOS writes decomposed UTF-8 without saying so, and some Windows tools write backslashes."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _without_top(files: "dict[Parts, ZipInfo]") -> "tuple[str, dict[Parts, ZipInfo]]":
    """The rule files decide, so a note beside the folder makes no difference."""
    folders = [parts[:-1] for parts in files if parts[-1].casefold().endswith(SUFFIX)]
    top = tuple(os.path.commonprefix(folders))  # noqa: RUF071 (it is given whole names)
    inner = {parts[len(top) :]: files[parts] for parts in files if parts[:-1][: len(top)] == top}
    return top[-1] if top else "", inner


def _too_many(file: Path) -> RulesError:
    return _refusal(file, "too-many", f"this zip has more than {limits.PACK_FILES:,} files")


def _refusal(file: Path, code: str, message: str, hint: str = "") -> RulesError:
    return RulesError([file_problem(file, code, message, hint)])
