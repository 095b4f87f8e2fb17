"""Packing a game's or pack's folder into one zip file, which `archives` can read."""

import io
import os
import stat
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Final

from interpreter import limits
from interpreter.errors import RulesError
from interpreter.files import FileType, absolute
from interpreter.project.archives import ZIP, file_problem
from interpreter.project.bundle import SUFFIX
from interpreter.project.folders import children, refuse_link_out

_MARK: Final = b"Made by cardwright zip"


def _is_ours(file: BinaryIO) -> bool:
    file.seek(max(0, file.seek(0, os.SEEK_END) - len(_MARK)))
    return file.read() == _MARK


PACK_ZIP: Final = FileType("a zip that this command made", _is_ours)


def files_to_zip(folder: Path) -> list[Path]:
    """Every file but hidden ones and other zips. Raises RulesError."""
    found, size = list[Path](), 0
    for path in _under(folder, folder):
        found.append(path)
        size += path.stat().st_size
        if len(found) > limits.PACK_FILES:
            raise _refusal(path, "too-many", f"has more than {limits.PACK_FILES:,} files")
        if size > limits.ARCHIVE_BYTES:
            raise _refusal(path, "too-big", f"is larger than {limits.ARCHIVE_BYTES:,} bytes")
    rule_files = [path for path in found if path.name.casefold().endswith(SUFFIX)]
    if sum(path.stat().st_size for path in rule_files) > limits.PACK_BYTES:
        raise _refusal(rule_files[-1], "too-big", f"has over {limits.PACK_BYTES:,} bytes of rules")
    return found


def _under(folder: Path, root: Path) -> Iterator[Path]:
    for path in children(folder):
        refuse_link_out(path, root)
        if os.path.isdir(path):
            yield from () if path.is_symlink() else _under(path, root)
        elif not os.path.isfile(path):
            message = "this is not an ordinary file"
            raise RulesError([file_problem(path, "unreadable-file", message)])
        elif path.suffix.casefold() != ZIP:
            yield path


def _refusal(path: Path, code: str, what: str) -> RulesError:
    hint = "Move what players do not need out of the folder."
    return RulesError([file_problem(path, code, f"with this file, the folder {what}", hint)])


def zipped(folder: Path, files: list[Path]) -> bytes:
    """Inside one folder, so that it unzips tidily. The same files give the same bytes."""
    data, top = io.BytesIO(), absolute(folder).name.lstrip(".#~") or "rules"
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = _MARK
        for path in files:
            name = f"{top}/{path.relative_to(folder).as_posix()}"
            info = zipfile.ZipInfo(
                unicodedata.normalize("NFC", name.encode(errors="replace").decode())
            )
            info.create_system, info.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(info, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()
