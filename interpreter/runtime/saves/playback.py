"""Playing a save's steps under a version that may ask other questions, or give other results.

Usually every step meets its own question, and the checksum at the end agrees. If not, the game is
played again more slowly. Each answer that picks something is looked for among the questions ahead,
and those are passed on the way. So a new question is passed, and a Pass that is not needed is left
out. A decision *holds* if it has a step's question and position.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import Final, NamedTuple

from interpreter.runtime.saves.cursor import Cause, Cursor, Outcome, salvaged
from interpreter.runtime.saves.format import Step, Transcript
from interpreter.runtime.saves.steps import Steps, seat_asked
from interpreter.runtime.timeline import Moment

_NEW_QUESTIONS: Final = 1_000  # between two picks
_PICKS_LEFT_OUT: Final = 3  # in a row


def play(start: Cursor, transcript: Transcript) -> Outcome:
    describe, cursor = Steps(start.state), start.fork()
    if _plays_unchanged(cursor, transcript, describe):
        return Outcome(cursor.state, cursor.moment, steps=transcript.steps)
    return _Alignment(start, transcript, describe).play()


def _plays_unchanged(cursor: Cursor, transcript: Transcript, describe: Steps) -> bool:
    state = cursor.state

    def is_asked(step: Step) -> bool:
        return step.seat == seat_asked(state) and step.place == describe.place(state)

    for step in transcript.steps:
        if not (is_asked(step) and cursor.answer(describe.find_answer(state, step.answer))):
            return False
    return is_asked(transcript.end) and describe.position(state) == transcript.end.position


class _Likeness(IntEnum):
    """How sure it is that a question is a step's own, surest first.

    All have the step's turn, seat and place. A route that the save never met may be the step's own,
    changed by a later version. Any other route is another question's.
    """

    SAME = 0
    NEW_ROUTE = 1
    OTHER_POSITION = 2
    NEW_ROUTE_AND_POSITION = 3


class _Held(NamedTuple):
    moment: Moment
    step: int
    cause: Cause


class _Alignment:
    def __init__(self, start: Cursor, transcript: Transcript, describe: Steps) -> None:
        self._start, self._describe = start, describe
        self._steps, self._end = (*transcript.steps, transcript.end), len(transcript.steps)
        self._routes = {(step.place, step.route) for step in self._steps}
        self._held = _Held(start.moment, 0, Cause.DIFFERS)

    def play(self) -> Outcome:
        cursor, first, left_out = self._start, 0, 0
        for at, step in enumerate(self._steps):
            if step.answer is None and at < self._end:
                continue
            found = self._find(cursor.fork(), first, at)
            if found is None:
                # Nothing is lost by leaving out an answer if the game comes to hold again.
                left_out += 1
                if left_out > _PICKS_LEFT_OUT:
                    break
                continue
            if at == self._end:
                return Outcome(found.state, found.moment)
            answer = self._describe.find_answer(found.state, step.answer)
            if self._describe.position(found.state) == step.position:
                cause = Cause.NOT_OFFERED if answer is None else Cause.DIFFERS
                self._hold(found.moment, at, cause)
            if not found.answer(answer):
                self._note_failure(found)
                break
            cursor, first, left_out = found, at + 1, 0
        moment, at, cause = self._held
        return salvaged(moment, cause, self._end - at)

    def _hold(self, moment: Moment, step: int, cause: Cause = Cause.DIFFERS) -> None:
        if step >= self._held.step and moment.count >= self._held.moment.count:
            self._held = _Held(moment, step, cause)

    def _note_failure(self, cursor: Cursor) -> None:
        if cursor.has_failed and cursor.moment.count == self._held.moment.count:
            self._held = self._held._replace(cause=Cause.FAILS)

    def _find(self, cursor: Cursor, first: int, at: int) -> Cursor | None:
        """The question of step `at`, reached by passing. The steps from `first` lead up to it."""
        wanted, before = self._steps[at], self._steps[first:at]
        passes: dict[Step, list[int]] = defaultdict(list)
        for number, step in enumerate(before, first):
            passes[step].append(number)
        repeats = len(passes.get(wanted._replace(answer=None), ()))
        candidates: dict[_Likeness, list[Cursor]] = defaultdict(list)
        holding: list[tuple[Moment, int, Cause]] = []
        upcoming, same_position = first, None
        for _ in range(len(before) + _NEW_QUESTIONS):
            here = self._describe.asked(cursor.state)
            if here.turn > wanted.turn:
                break
            likeness = self._likeness(here, wanted)
            if likeness is _Likeness.SAME or not (likeness is None or cursor.can_only_pass):
                assert likeness is not None
                is_due = likeness is _Likeness.SAME and len(candidates[likeness]) >= repeats
                if is_due and self._offers(cursor, at):
                    return cursor
                candidates[likeness].append(cursor.fork())
            passed = next((one for one in passes.get(here, ()) if one >= upcoming), None)
            if passed is not None:
                holding.append((cursor.moment, passed, Cause.DIFFERS))
                upcoming, same_position = passed + 1, None
            elif here.position == self._steps[upcoming].position and cursor.default is None:
                holding.append((cursor.moment, upcoming, Cause.NEW_QUESTION))
            if at == self._end and passed is None and here.position == wanted.position:
                same_position = same_position or cursor.fork()
            if not cursor.answer(cursor.default):
                break
        # A game whose waiting question is no longer asked waits at the next, if nothing changed.
        found = self._likeliest(candidates, before, at) or same_position
        for moment, number, cause in holding:
            if found is None or moment.count < found.moment.count:
                self._hold(moment, number, cause)
        if found is None:
            self._note_failure(cursor)
        return found

    def _likeness(self, here: Step, wanted: Step) -> _Likeness | None:
        if (here.turn, here.seat, here.place) != (wanted.turn, wanted.seat, wanted.place):
            return None
        is_same_route = here.route == wanted.route
        if not is_same_route and (here.place, here.route) in self._routes:
            return None
        if here.position == wanted.position:
            return _Likeness.SAME if is_same_route else _Likeness.NEW_ROUTE
        if wanted is self._steps[self._end]:
            return None
        return _Likeness.OTHER_POSITION if is_same_route else _Likeness.NEW_ROUTE_AND_POSITION

    def _offers(self, cursor: Cursor, at: int) -> bool:
        answer = self._steps[at].answer
        return at == self._end or self._describe.find_answer(cursor.state, answer) is not None

    def _likeliest(
        self, candidates: dict[_Likeness, list[Cursor]], before: Sequence[Step], at: int
    ) -> Cursor | None:
        """Among equals, the one that comes after as many of them as the save passed."""
        if not candidates:
            return None
        likeness, wanted = min(candidates), self._steps[at]
        repeats = sum(
            (step.turn, step.seat, step.place) == (wanted.turn, wanted.seat, wanted.place)
            and (step.route == wanted.route or likeness not in _BY_ROUTE)
            and (step.position == wanted.position or likeness not in _BY_POSITION)
            for step in before
        )
        return min(
            enumerate(candidates[likeness]),
            key=lambda one: (not self._offers(one[1], at), abs(one[0] - repeats)),
        )[1]


_BY_ROUTE: Final = (_Likeness.SAME, _Likeness.OTHER_POSITION)
_BY_POSITION: Final = (_Likeness.SAME, _Likeness.NEW_ROUTE)
