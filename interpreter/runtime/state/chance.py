"""Dice and shuffles that are the same on every Python and platform."""

import secrets
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Final, TypeVar

T = TypeVar("T")

# A 128-bit linear congruential generator, of which only the top half is used.
_MULTIPLIER: Final = 0x2360ED051FC65DA44385DF649FCCF645
_MASK: Final = (1 << 128) - 1


class Chance:
    __slots__ = ("position",)

    def __init__(self, position: int) -> None:
        self.position = position

    @classmethod
    def seeded(cls, seed: int) -> "Chance":
        return cls(int.from_bytes(sha256(f"{seed:x}".encode()).digest()[:16], "big"))

    def below(self, bound: int) -> int:
        self.position = position = (self.position * _MULTIPLIER + 1) & _MASK
        return (position >> 64) * bound >> 64

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        order, position = list(items), self.position
        for last in range(len(order) - 1, 0, -1):
            position = (position * _MULTIPLIER + 1) & _MASK  # `below`, written out
            other = (position >> 64) * (last + 1) >> 64
            order[last], order[other] = order[other], order[last]
        self.position = position
        return tuple(order)

    def by_lot(self, items: Iterable[T], lots: Mapping[T, int]) -> tuple[T, ...]:
        """A shuffle that takes no account of the order before, or of what else is in the pile.

        So a card that a pack adds changes neither the order of the others nor the dice to come.
        """
        self.position = position = (self.position * _MULTIPLIER + 1) & _MASK
        return tuple(sorted(items, key=lambda item: lots[item] * position & _MASK))


def seed_or_fresh(seed: int | None) -> int:
    """A seed that is not given must be one that no player can guess."""
    return secrets.randbits(63) if seed is None else seed
