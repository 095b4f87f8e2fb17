"""A file of weights: a line that marks it, then a compressed line of JSON and the numbers.

Reading this far needs no NumPy, so weights that no bot will use cost little to start with.
"""

from __future__ import annotations

import json
import zlib
from functools import lru_cache
from typing import Final, NamedTuple

from interpreter import limits
from interpreter.errors import UsageError
from interpreter.files import FileType
from interpreter.project.bundle import WeightsFile

_MARK: Final = b"Cardwright weights "
_FIRST_LINE: Final = _MARK + b"1\n"
_MOST_UNPACKED: Final = 3 * limits.WEIGHTS_BYTES
_MOST_HEADER_MARKS: Final = 4 * (limits.FEATURES + limits.THINGS)

WEIGHTS: Final = FileType("a file of weights", lambda file: file.read(len(_MARK)) == _MARK)


class Header(NamedTuple):
    """See `Weights`."""

    game: str
    games: int
    proven: bool
    scale: float
    met: list[str]
    unread: list[str]
    features: list[str]


def packed(header: Header, numbers: bytes) -> bytes:
    return _FIRST_LINE + zlib.compress(json.dumps(header._asdict()).encode() + b"\n" + numbers)


def unpacked(data: bytes, path: str) -> tuple[Header, bytes]:
    """Raises UsageError. Nothing in the file is run, and none of its sizes is trusted."""
    if not data.startswith(_MARK):
        raise UsageError(f"{path} is not a file of weights. `cardwright train` makes one.")
    if not data.startswith(_FIRST_LINE):
        raise UsageError(f"{path} is from another version of Cardwright. Train it again.")
    if len(data) > limits.WEIGHTS_BYTES:
        raise UsageError(f"{path} is larger than {limits.WEIGHTS_BYTES:,} bytes.")
    line, _, numbers = _decompressed(data[len(_FIRST_LINE) :], path).partition(b"\n")
    return _header(line, path), numbers


@lru_cache(maxsize=8)
def header_for(title: str, file: WeightsFile) -> Header:
    """Raises UsageError if the file is damaged, or is not for the game of that title."""
    header, _ = unpacked(file.data, file.path)
    if header.game != title:
        game = header.game[: limits.SHORTENED_TO]
        raise UsageError(f"{file.path} was trained on {game}, so it cannot play {title}.")
    return header


def damaged(path: str, cause: str) -> UsageError:
    return UsageError(f"{path} is damaged: {cause}. Get it again, or train anew.")


def _decompressed(data: bytes, path: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        whole = unpacker.decompress(data, _MOST_UNPACKED)
    except zlib.error:
        raise damaged(path, "it does not unpack") from None
    if len(whole) == _MOST_UNPACKED:
        raise damaged(path, f"it unpacks to more than {_MOST_UNPACKED:,} bytes")
    if not unpacker.eof or unpacker.unused_data:
        raise damaged(path, "it has more after its end" if unpacker.eof else "it is cut short")
    return whole


def _header(line: bytes, path: str) -> Header:
    if sum(map(line.count, (b",", b"[", b"{"))) > _MOST_HEADER_MARKS:
        raise damaged(path, "its header is too long")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {
            "game": str(game),
            "games": int(games),
            "proven": bool(proven),
            "scale": float(scale),
            "met": list(met),
            "unread": list(unread),
            "features": list(features),
        } if all(type(one) is str for one in (*met, *unread, *features)):
            if len(features) > limits.FEATURES:
                raise damaged(path, f"it has more than {limits.FEATURES:,} features")
            return Header(game, games, proven, scale, met, unread, features)
    raise damaged(path, "its header cannot be read")
