"""What training learns."""

from __future__ import annotations

import sys
from functools import cached_property
from itertools import count
from typing import Any, Final

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from interpreter import limits
from interpreter.bots.learned.file_format import Header, damaged, packed, unpacked

Array = NDArray[Any]

WIDTH: Final = 64
OUTPUTS: Final = 2 * WIDTH + 1
LARGEST: Final = 1000.0

_HALF: Final = np.dtype("<f2")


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
        names = sorted(self.met), sorted(self.unread), list(self.features)
        header = Header(self.game, self.games, self.proven, self.scale, *names)
        numbers = np.concatenate([self.table.ravel(), self.head.ravel()]).astype(_HALF)
        # All the low bytes and then all the high ones, which compress far better apart.
        return packed(header, numbers.view(np.uint8).reshape(-1, 2).T.tobytes())

    @classmethod
    def from_bytes(cls, data: bytes, path: str) -> Weights:
        """Raises UsageError."""
        (game, games, proven, scale, met, unread, features), planes = unpacked(data, path)
        split = len(features) * WIDTH
        if len(planes) != _HALF.itemsize * (split + (WIDTH + 1) * OUTPUTS):
            raise damaged(path, "it has too few numbers, or too many")
        numbers = np.frombuffer(planes, np.uint8).reshape(2, -1).T.copy().view(_HALF).ravel()
        is_sane = 1 <= scale <= limits.NUMBER * LARGEST and 0 <= games <= limits.NUMBER**2
        if not (is_sane and np.isfinite(numbers).all() and np.abs(numbers).max() <= LARGEST):
            raise damaged(path, "a number in it is out of range")
        table, head = numbers[:split].reshape(-1, WIDTH), numbers[split:].reshape(-1, OUTPUTS)
        known = frozenset(met), frozenset(unread)
        return cls(game, tuple(features), table, head, *known, scale, games, proven)
