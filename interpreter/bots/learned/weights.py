"""What training learns, and its file: a line that marks it, then compressed JSON and numbers."""

from __future__ import annotations

import json
import sys
import zlib
from functools import cached_property
from itertools import count
from typing import Any, Final

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from interpreter import limits
from interpreter.errors import UsageError
from interpreter.files import FileType

Array = NDArray[Any]

WIDTH: Final = 64
OUTPUTS: Final = 2 * WIDTH + 1
LARGEST: Final = 1000.0

_MARK: Final = b"Cardwright weights "
_FIRST_LINE: Final = _MARK + b"1\n"
_MOST_UNPACKED: Final = 3 * limits.WEIGHTS_BYTES
_MOST_HEADER_MARKS: Final = 4 * (limits.FEATURES + limits.THINGS)
_HALF: Final = np.dtype("<f2")

WEIGHTS: Final = FileType("a file of weights", lambda file: file.read(len(_MARK)) == _MARK)


@frozen(eq=False, slots=False)
class Weights:
    """`table` has a row for each of `features`, and `head` one for each hidden unit and a bias.

    `met` are the fingerprints of the things that training met, and `games` how many it played.
    `unread` are the fields that tell nothing, and `scale` is the score that counts as one unit of
    reward. They are `proven` once they have clearly beaten `greedy`.
    """

    game: str
    features: tuple[str, ...]
    table: Array
    head: Array
    met: frozenset[str]
    unread: frozenset[str]
    scale: float
    games: int
    proven: bool = False

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(map(sys.intern, self.features), count()))

    def to_bytes(self) -> bytes:
        header = {
            "game": self.game,
            "games": self.games,
            "proven": self.proven,
            "scale": self.scale,
            "met": sorted(self.met),
            "unread": sorted(self.unread),
            "features": self.features,
        }
        numbers = np.concatenate([self.table.ravel(), self.head.ravel()]).astype(_HALF)
        # All the low bytes and then all the high ones, which compress far better apart.
        planes = numbers.view(np.uint8).reshape(-1, 2).T.tobytes()
        return _FIRST_LINE + zlib.compress(json.dumps(header).encode() + b"\n" + planes)

    @classmethod
    def from_bytes(cls, data: bytes, path: str) -> Weights:
        """Raises UsageError. Nothing in the file is run, and none of its sizes is trusted."""
        if not data.startswith(_MARK):
            raise UsageError(f"{path} is not a file of weights. `cardwright train` makes one.")
        if not data.startswith(_FIRST_LINE):
            raise UsageError(f"{path} is from another version of Cardwright. Train it again.")
        if len(data) > limits.WEIGHTS_BYTES:
            raise UsageError(f"{path} is larger than {limits.WEIGHTS_BYTES:,} bytes.")
        try:
            return _parsed(_unpacked(data[len(_FIRST_LINE) :]))
        except ValueError as error:
            raise UsageError(f"{path} is damaged: {error}. Get it again, or train anew.") from None


def _unpacked(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, _MOST_UNPACKED)
    except zlib.error:
        raise ValueError("it does not unpack") from None
    if len(data) == _MOST_UNPACKED:
        raise ValueError(f"it unpacks to more than {_MOST_UNPACKED:,} bytes")
    if not unpacker.eof or unpacker.unused_data:
        raise ValueError("it has more after its end" if unpacker.eof else "it is cut short")
    return data


def _parsed(data: bytes) -> Weights:
    line, _, planes = data.partition(b"\n")
    if sum(map(line.count, (b",", b"[", b"{"))) > _MOST_HEADER_MARKS:
        raise ValueError("its header is too long")
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    match header:
        case {
            "game": str(game),
            "games": int(games),
            "scale": float(scale),
            "met": list(met),
            "unread": list(unread),
            "features": list(features),
        } if all(type(one) is str for one in (*met, *unread, *features)):
            pass
        case _:
            raise ValueError("its header cannot be read")
    if len(features) > limits.FEATURES:
        raise ValueError(f"it has more than {limits.FEATURES:,} features")
    split = len(features) * WIDTH
    if len(planes) != _HALF.itemsize * (split + (WIDTH + 1) * OUTPUTS):
        raise ValueError("it has too few numbers, or too many")
    numbers = np.frombuffer(planes, np.uint8).reshape(2, -1).T.copy().view(_HALF).ravel()
    is_sane = 1 / LARGEST <= scale <= limits.NUMBER * LARGEST and 0 <= games <= limits.NUMBER**2
    if not (is_sane and np.isfinite(numbers).all() and np.abs(numbers).max() <= LARGEST):
        raise ValueError("a number in it is out of range")
    table, head = numbers[:split].reshape(-1, WIDTH), numbers[split:].reshape(-1, OUTPUTS)
    title, proven = game[: limits.SHORTENED_TO], header.get("proven") is True
    return Weights(
        title, tuple(features), table, head, frozenset(met), frozenset(unread), scale, games, proven
    )
