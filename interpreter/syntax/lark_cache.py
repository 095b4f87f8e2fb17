"""Lark's parser for a grammar, saved in the user's cache folder so that it is built only once.

This uses `Lark.save` and `Lark.load`. Lark's `cache` option would unpickle whatever is in the
file, so a damaged one could parse wrongly, and one that somebody else wrote could run their code.
"""

import hashlib
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_cache_path

if TYPE_CHECKING:
    from lark import Lark

_OPTIONS: dict[str, Any] = {
    "parser": "lalr",
    "lexer": "basic",  # never run, and the cheapest to set up: the tokens come from our scanner
    "start": ["file", "sandbox", "expression"],
    "propagate_positions": True,
}


def build_lark(grammar: str) -> "Lark":
    from lark import Lark

    return Lark(grammar, **_OPTIONS)


def cached_lark(grammar: str) -> "Lark":
    """The same as `build_lark`, whatever state the cache is in."""
    import lark

    key = _digest(repr((grammar, _OPTIONS, lark.__version__, sys.version_info[:2])).encode())
    path = user_cache_path("cardwright", appauthor=False) / f"parser-{key[:16].decode()}.pickle"
    with suppress(OSError):
        checksum, _, data = _read_private(path).partition(b"\n")
        if checksum == _digest(key + data):
            return lark.Lark.load(io.BytesIO(data))
    parser, saved = build_lark(grammar), io.BytesIO()
    parser.save(saved)
    with suppress(OSError):
        _write_private(path, _digest(key + saved.getvalue()) + b"\n" + saved.getvalue())
    return parser


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _read_private(path: Path) -> bytes:
    """The file's bytes, or none if another user could have written them."""
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        # Windows has no such owner or mode. There, the folder is in the user's own profile.
        if os.name == "posix" and (status.st_uid != os.geteuid() or status.st_mode & 0o022):
            return b""
        return file.read()


def _write_private(path: Path, data: bytes) -> None:
    """This need not be atomic, since a half-written file fails its checksum."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
