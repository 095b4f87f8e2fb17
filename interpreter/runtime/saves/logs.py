"""Every seat's log as one list, in which a line that several read alike is kept once."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Final, Protocol

from interpreter.runtime.saves.format import LogLine

_LOOK_AHEAD: Final = 64  # a line that is further on than this is merely kept twice
_TURN: Final = attrgetter("turn")


class Line(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def turn(self) -> int: ...
    @property
    def private(self) -> bool: ...


# Gives a seat's log, or with None an onlooker's, from a line number on.
LogSince = Callable[[int | None, int], Sequence[Line]]


def everyone(players: int) -> int:
    return (2 << players) - 1


def _bit(seat: int | None) -> int:
    return 1 if seat is None else 2 << seat


def read_by(log: Iterable[LogLine], seat: int | None) -> list[LogLine]:
    """`seat` counts from 0, and is None for an onlooker."""
    bit = _bit(seat)
    return [line for line in log if line.readers & bit]


def updated(log: Sequence[LogLine], turn: int, players: int, since: LogSince) -> list[LogLine]:
    """The log with all from that turn on worded afresh."""
    kept = list(log[: bisect_left(log, turn, key=_TURN)])
    counts = Counter(line.readers for line in kept)
    turns: dict[int, list[LogLine]] = {}
    for seat in (None, *range(players)):
        bit = _bit(seat)
        known = sum(count for readers, count in counts.items() if readers & bit)
        for number, lines in groupby(since(seat, known), _TURN):
            turns[number] = _merged(turns.get(number, []), lines, bit)
    return kept + [line for number in sorted(turns) for line in turns[number]]


def _merged(others: list[LogLine], lines: Iterable[Line], bit: int) -> list[LogLine]:
    """Both keep their order."""
    merged, start = [], 0
    for line in lines:
        text, readers = str(line.text), bit
        for at in range(start, min(start + _LOOK_AHEAD, len(others))):
            if others[at].text == text and others[at].private == line.private:
                merged += others[start:at]
                start, readers = at + 1, others[at].readers | bit
                break
        merged.append(LogLine(line.turn, text, readers, line.private))
    return merged + others[start:]
