"""What a save holds, and the rules that its reader and writer share."""

from __future__ import annotations

import json
from hashlib import sha256
from typing import Any, Final, NamedTuple

from attrs import frozen

from interpreter import limits
from interpreter.project.bundle import Bundle
from interpreter.runtime.timeline import Setup

MARK: Final = "cardwright-save"
VERSION: Final = 2


@frozen
class Statement:
    """Typed in the sandbox, in place of an answer."""

    text: str


class Step(NamedTuple):
    """A decision and its answer: an option's name, or None for Pass and Done.

    `seat` counts from 1, and is 0 once the game is over. `place` is the line that asks, `route`
    a hash of the lines that led there, and `position` the checksum before the answer.
    """

    turn: int
    seat: int
    place: str
    route: str
    position: str
    answer: str | Statement | None = None


@frozen
class Transcript:
    """`end` is the decision that the game was saved at."""

    steps: tuple[Step, ...]
    end: Step


@frozen
class KeyList:
    """All that format 1 has of a game: each answer's key, and a checksum at the end."""

    keys: tuple[str | Statement, ...]
    checksum: str


class LogLine(NamedTuple):
    """`readers` has bit 0 for an onlooker, and bit N for seat N."""

    turn: int
    text: str
    readers: int
    private: bool


@frozen
class Save:
    """`winners` are seats, from 0. Format 1 has neither those nor a `log`."""

    bundle: Bundle
    setup: Setup
    sandbox: bool
    notes: dict[str, Any]
    answers: Transcript | KeyList
    is_over: bool
    winners: tuple[int, ...] = ()
    log: tuple[LogLine, ...] = ()


def digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def excess(data: bytes) -> str:
    """Why a save is too large, if it is. Each entry of JSON takes far more memory than text."""
    if len(data) > limits.SAVE_BYTES:
        return f"it is larger than {limits.SAVE_BYTES // 1_000_000} MB"
    if len(data) > limits.SAVE_ENTRIES and sum(map(data.count, b",[{")) > limits.SAVE_ENTRIES:
        return f"it has more than {limits.SAVE_ENTRIES:,} entries"
    return ""
