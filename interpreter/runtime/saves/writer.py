"""Writing saves."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, Final

from attrs import evolve

from interpreter.errors import SaveError, WriteError
from interpreter.files import FileType, write_file
from interpreter.runtime import timeline
from interpreter.runtime.saves import logs, reader
from interpreter.runtime.saves.format import (
    MARK,
    VERSION,
    LogLine,
    Save,
    Statement,
    Step,
    Transcript,
    digest,
    excess,
)
from interpreter.runtime.saves.steps import Steps
from interpreter.runtime.state.game_state import State
from interpreter.runtime.timeline import Moment


class Recorder:
    """Keeps one game's steps and log between saves, so that each costs only what is new.

    `steps` are those that led to `moment`, if they are known already.
    """

    def __init__(self, state: State, moment: Moment, steps: Iterable[Step] = ()) -> None:
        self._describe, self._steps = Steps(state), list(steps)
        self._moments = moment.path()[: len(self._steps) + 1]
        self._latest = (moment, state.fork())
        self._log: list[LogLine] = []
        self._voice: object = None
        self._log_holds_before = 0  # a turn

    def transcript(self, state: State, moment: Moment) -> Transcript:
        """The game may have been taken back, and played on, since the last call."""
        added, shared = [], moment
        while shared.count >= len(self._moments) or self._moments[shared.count] is not shared:
            assert shared.previous is not None
            added.append(shared)
            shared = shared.previous
        past = self._latest[1].fork() if self._latest[0] is shared else shared.rebuild()
        self._log_holds_before = min(self._log_holds_before, past.turn_number)
        describe, steps = self._describe, self._steps[: shared.count]
        for one in reversed(added):
            answer = describe.name_answer(past, one.answer)
            steps.append(describe.asked(past)._replace(answer=answer))
            if one is not moment:
                timeline.apply(past, one.answer)
        self._steps, self._moments = steps, self._moments[: shared.count + 1] + added[::-1]
        self._latest = (moment, state.fork())
        return Transcript(tuple(steps), describe.asked(state))

    def log(self, state: State, voice: object, since: logs.LogSince) -> tuple[LogLine, ...]:
        """Call it after `transcript`. `since` words lines in `voice`."""
        turn = self._log_holds_before if voice is self._voice else 0
        self._log = logs.updated(self._log, turn, len(state.players), since)
        self._voice, self._log_holds_before = voice, state.turn_number
        return tuple(self._log)


def to_dict(save: Save) -> dict[str, Any]:
    assert isinstance(save.answers, Transcript)
    setup, questions = save.setup, dict[tuple[str, str], int]()
    *answers, end = [_row(step, questions) for step in (*save.answers.steps, save.answers.end)]
    shared = logs.everyone(setup.players), False
    content = {
        "format": MARK,
        "version": VERSION,
        "players": setup.players,
        "seed": setup.seed,
        "cast": list(setup.cast),
        "turn_cap": setup.turn_cap,
        **({} if setup.first is None else {"first": setup.first + 1}),
        "sandbox": save.sandbox,
        "notes": _as_read_back(save.notes),
        "questions": [list(question) for question in questions],
        "answers": answers,
        "end": end[:-1],
        "winners": [seat + 1 for seat in save.winners],
        "log": [list(line[:2] if line[2:] == shared else line) for line in save.log],
        "rules": save.bundle.to_dict(),
    }
    return {**content, "digest": digest(content)}


def _row(step: Step, questions: dict[tuple[str, str], int]) -> Sequence[object]:
    turn, seat, place, route, position, answer = step
    question = questions.setdefault((place, route), len(questions))
    written = {"do": answer.text} if isinstance(answer, Statement) else answer
    return [turn, seat, question, position, written]


def _as_read_back(notes: Mapping[str, Any]) -> Any:
    """JSON turns keys into strings, which changes their order in the digest."""
    return json.loads(json.dumps(notes))


def _can_be_opened(file: BinaryIO) -> bool:
    """A damaged or newer save may still be recovered, so it is kept like any other file."""
    try:
        reader.parse(file)
    except SaveError:
        return False
    return True


SAVE: Final = FileType("a save that this version can open", _can_be_opened, private=True)


def write(save: Save, path: str | PathLike[str], force: bool) -> None:
    data, target = json.dumps(to_dict(save)).encode(), Path(path)
    if excess(data):  # the game matters more than its log, which playing it again gives back
        data = json.dumps(to_dict(evolve(save, log=()))).encode()
    if too_much := excess(data):
        raise SaveError(f"Cannot save to {target}: {too_much}.")
    try:
        write_file(target, data, SAVE, force=force)
    except WriteError as error:
        raise SaveError(f"Cannot save to {target}: {error.reason}.") from None
