"""Filling places with things at random, where each place allows only some of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from interpreter.runtime.data import Thing

Allowed = frozenset[Thing]
# Puts things in a random order. Another number gives another order.
Shuffle = Callable[[Iterable[Thing], int], list[Thing]]


def fill(
    wanted: Mapping[Allowed, int], free: set[Thing], shuffle: Shuffle
) -> dict[Allowed, list[Thing]]:
    """So many things from each set, taken out of `free`. Some get fewer only if they must."""
    taken: dict[Allowed, list[Thing]] = {}
    changed: dict[Allowed, None] = {}
    for allowed in sorted(wanted, key=len):
        left = allowed & free
        # Those that were passed over come late in the first order, so they get a new one.
        taken[allowed] = picks = shuffle(left, len(allowed) - len(left))[: wanted[allowed]]
        free.difference_update(picks)
        while len(picks) < wanted[allowed] and (path := _path(allowed, taken, free)):
            _shift(path, taken, free, shuffle)
            changed.update(dict.fromkeys(path))
    for allowed in changed:
        taken[allowed] = shuffle(taken[allowed], -1)
    return taken


def _path(start: Allowed, taken: Mapping[Allowed, list[Thing]], free: set[Thing]) -> list[Allowed]:
    """An augmenting path: each set allows a thing of the next one's, and the last a free one."""
    paths, reached = [[start]], {start}
    for path in paths:  # it grows as it is read
        if not path[-1].isdisjoint(free):
            return path
        for other, things in taken.items():
            if other not in reached and not path[-1].isdisjoint(things):
                reached.add(other)
                paths.append([*path, other])
    return []


def _shift(
    path: list[Allowed], taken: Mapping[Allowed, list[Thing]], free: set[Thing], shuffle: Shuffle
) -> None:
    source: set[Thing] | list[Thing] = free
    for allowed in reversed(path):
        item = shuffle(allowed.intersection(source), -2 - len(free))[0]
        source.remove(item)
        source = taken[allowed]
        source.append(item)
