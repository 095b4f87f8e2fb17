"""Entries in the user's cache folder. They are pickles, so only the user's own, whole, are read."""

import hashlib
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_cache_path

_MOST_BYTES = 30_000_000
_WRITES_BETWEEN_TRIMS = 100
_writes = count()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def folder() -> Path:
    return user_cache_path("cardwright", appauthor=False)


def read(key: str) -> bytes | None:
    """None if the entry is missing or damaged, or another user could have written it."""
    with suppress(OSError), _path(key).open("rb") as file:
        status = os.fstat(file.fileno())
        # Windows has no such owner or mode. There, the folder is in the user's own profile.
        if os.name == "posix" and (status.st_uid != os.geteuid() or status.st_mode & 0o022):
            return None
        checksum, _, data = file.read().partition(b"\n")
        if checksum == _checksum(key, data):
            return data
    return None


def write(key: str, data: bytes) -> None:
    """This need not be atomic, since a half-written file fails its checksum."""
    path = _path(key)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(_checksum(key, data) + b"\n" + data)
        if next(_writes) % _WRITES_BETWEEN_TRIMS == 0:
            _trim()


def _path(key: str) -> Path:
    return folder() / f"parser-{key[:32]}.pickle"


def _checksum(key: str, data: bytes) -> bytes:
    return digest(key.encode() + data).encode()


def _trim() -> None:
    """Keep the newest entries that fit."""
    entries = [(path.stat(), path) for path in folder().glob("parser-*.pickle")]
    room = _MOST_BYTES
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        room -= status.st_size
        if room < 0:
            path.unlink(missing_ok=True)
