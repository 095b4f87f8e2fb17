"""Reading a save of any format, which may have come from anyone. Nothing is played here."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, Final

from interpreter import limits
from interpreter.errors import CardwrightError, SaveError
from interpreter.project.bundle import Bundle
from interpreter.runtime.saves import logs
from interpreter.runtime.saves.format import (
    MARK,
    VERSION,
    KeyList,
    LogLine,
    Save,
    Statement,
    Step,
    Transcript,
    digest,
    excess,
)
from interpreter.runtime.timeline import Setup

_DAMAGED: Final = "it has been edited or damaged since it was saved"
_MARK_WITHIN: Final = 400  # bytes, in any encoding that an editor may have used


def read_save(path: str | PathLike[str]) -> Save:
    """A save's contents, found to be whole. Raises SaveError."""
    with opening(path), Path(path).open("rb") as file:
        return parse(file)


@contextmanager
def opening(path: str | PathLike[str], advice: str = "") -> Iterator[None]:
    """Turns any failure into a SaveError that names the file."""
    if "\0" in str(path):
        raise SaveError(f"Cannot open {path}: no file can have that name.")
    try:
        yield
    except OSError as error:
        raise SaveError(f"Cannot open {path}: {error.strerror}.") from None
    except CardwrightError as error:
        message = f"Cannot open {path}: {str(error).rstrip('.')}.\n{advice}"
        raise SaveError(message.rstrip()) from None


def parse(file: BinaryIO) -> Save:
    """Raises SaveError with the bare reason."""
    content = _intact_content(file.read(limits.SAVE_BYTES + 1))
    setup = Setup(
        _typed(content, "players", int),
        _typed(content, "seed", int),
        tuple(_typed(content, "cast", list)),
        _typed(content, "turn_cap", int, type(None)),
        _seat(content["first"], content["players"]) if "first" in content else None,
    )
    if not 0 < setup.players <= limits.SEATS:
        raise SaveError(_DAMAGED)
    if not all(isinstance(name, str | None) for name in setup.cast):
        raise SaveError(_DAMAGED)
    sandbox, notes = _typed(content, "sandbox", bool), _typed(content, "notes", dict)
    bundle = Bundle.from_dict(_typed(content, "rules", dict))
    if content["version"] == 1:
        keys = tuple(_answer(key, sandbox) for key in _typed(content, "answers", list))
        answers = KeyList(keys, _typed(content, "checksum", str))
        return Save(bundle, setup, sandbox, notes, answers, bool(notes.get("over")))
    transcript = _transcript(content, sandbox)
    winners = tuple(_seat(one, setup.players) for one in _typed(content, "winners", list))
    log = tuple(_line(row, setup.players) for row in _typed(content, "log", list))
    return Save(bundle, setup, sandbox, notes, transcript, not transcript.end.seat, winners, log)


def _intact_content(data: bytes) -> dict[str, Any]:
    if too_much := excess(data):
        raise SaveError(too_much)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        if MARK.encode() in data[:_MARK_WITHIN].replace(b"\0", b""):
            raise SaveError("it is cut short or damaged") from None
        raise SaveError("it is not a save" if data else "it is empty, and not a save") from None
    if not isinstance(content, dict) or content.get("format") != MARK:
        raise SaveError("it is not a save")
    version = _typed(content, "version", int)
    if version > VERSION:
        raise SaveError("it was written by a newer Cardwright, so upgrade to open it")
    try:
        is_intact = version >= 1 and content.pop("digest", None) == digest(content)
    except RecursionError:
        is_intact = False
    if not is_intact:
        raise SaveError(_DAMAGED)
    return content


def _typed(content: dict[str, Any], name: str, *types: type) -> Any:
    if type(content.get(name, ())) not in types:
        raise SaveError(_DAMAGED)
    return content[name]


def _answer(written: object, sandbox: bool) -> str | Statement:
    match written:
        case str():
            return written
        case {"do": str(text)} if sandbox:
            return Statement(text)
    raise SaveError(_DAMAGED)


def _transcript(content: dict[str, Any], sandbox: bool) -> Transcript:
    questions = _typed(content, "questions", list)
    if not all(type(one) is list and [*map(type, one)] == [str, str] for one in questions):
        raise SaveError(_DAMAGED)

    def step(row: object) -> Step:
        if type(row) is not list or [*map(type, row[:-1])] != [int, int, int, str]:
            raise SaveError(_DAMAGED)
        turn, seat, question, position, answer = row
        if not 0 <= question < len(questions):
            raise SaveError(_DAMAGED)
        place, route = questions[question]
        answer = None if answer is None else _answer(answer, sandbox)
        return Step(turn, seat, place, route, position, answer)

    end = step([*_typed(content, "end", list), None])
    return Transcript(tuple(map(step, _typed(content, "answers", list))), end)


def _seat(number: object, players: int) -> int:
    if type(number) is not int or not 1 <= number <= players:
        raise SaveError(_DAMAGED)
    return number - 1


def _line(row: object, players: int) -> LogLine:
    match row:
        case [int(turn), str(text)]:
            return LogLine(turn, text, logs.everyone(players), False)
        case [int(turn), str(text), int(readers), bool(private)]:
            return LogLine(turn, text, readers, private)
    raise SaveError(_DAMAGED)
