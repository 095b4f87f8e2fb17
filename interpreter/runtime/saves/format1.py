"""Playing a save of format 1, whose keys do not say which seat or question they answered.

One question more or fewer would move every later key to the wrong question, and a Pass fits
nearly anywhere. So a way of reading the keys is trusted only if it ends at the save's checksum.
These are tried in turn:

1. Each key goes to the next question that version 0.1.0 could have asked.
2. The same, but all the questions of some lines are taken to be new.
3. A beam search, which prefers to pass about as often as the save did between two picks.

If none ends there, the game opens where 1 or 2 stopped, less any last picks that may be misplaced.
"""

from __future__ import annotations

from collections.abc import Iterator, Set
from operator import attrgetter
from typing import Final, NamedTuple

from interpreter.errors import PlayError
from interpreter.runtime.questions import options
from interpreter.runtime.saves.cursor import Cause, Cursor, Outcome, Salvage, salvaged
from interpreter.runtime.saves.format import KeyList, Statement
from interpreter.runtime.saves.format1_checksum import checksum
from interpreter.runtime.saves.steps import BUILT_IN, Steps
from interpreter.runtime.timeline import Moment
from interpreter.runtime.vm import fault_reports

_PASS: Final = "Pass"
_NEW_IN_A_ROW: Final = 1_000
_PICKS_AS_PROOF: Final = 3  # that a line is new: so many more must fit
_PICKS_LEFT_OUT: Final = 3  # in a row
_BEAM: Final = 12
_SLACK: Final = 12  # passes more or fewer than the best reading needs

_COST: Final = attrgetter("cost")
_Key = str | Statement


def play(start: Cursor, saved: KeyList) -> Outcome:
    return _Migration(start, saved).play()


class _Run(NamedTuple):
    """Keys given in order. `met` has the decision of each that fitted, and of the one after."""

    cursor: Cursor
    new_places: Set[str]
    met: list[tuple[Moment, str]]
    has_arrived: bool

    @property
    def fitted(self) -> int:
        return len(self.met) - 1


class _Reading(NamedTuple):
    """`cost` counts passes more or fewer than were saved.

    It is not sure once it has moved a pick that several questions offer, or another reading has
    come to the same position.
    """

    cost: int
    cursor: Cursor
    is_sure: bool


class _Migration:
    def __init__(self, start: Cursor, saved: KeyList) -> None:
        self._start, self._keys, self._checksum = start, saved.keys, saved.checksum
        self._describe = Steps(start.state)

    def play(self) -> Outcome:
        run = self._run(self._start.fork(), {BUILT_IN}, [])
        while not run.has_arrived and (better := self._with_a_new_place(run)):
            run = better
        if run.has_arrived:
            return Outcome(run.cursor.state, run.cursor.moment)
        stopped = self._last_that_holds(run)
        if found := self._search(run.new_places):
            state, moment = found.cursor.state, found.cursor.moment
            doubt = None if found.is_sure else Salvage(Cause.UNSURE, state.turn_number, 0)
            return Outcome(state, moment, doubt)
        return stopped

    def _is_new(self, cursor: Cursor, new_places: Set[str]) -> bool:
        """Version 0.1.0 never offered Pass alone, and its prelude asked nothing."""
        if cursor.can_only_pass:
            return True
        return self._describe.place(cursor.state) in new_places and cursor.default is not None

    def _never_met(self, cursor: Cursor, key: _Key | None) -> bool:
        """Version 0.1.0 seldom asked for an order of hooks, so each time is judged by itself."""
        if not cursor.asks_order:
            return False
        if key is None:
            return checksum(cursor.state) != self._checksum
        return _answer(cursor, key) is None

    def _run(self, cursor: Cursor, new_places: Set[str], met: list[tuple[Moment, str]]) -> _Run:
        for key in (*self._keys[len(met) :], None):
            for _ in range(_NEW_IN_A_ROW):
                is_new = self._is_new(cursor, new_places) or self._never_met(cursor, key)
                if not (is_new and cursor.answer(cursor.default)):
                    break
            met.append((cursor.moment, self._describe.place(cursor.state)))
            if cursor.has_failed or key is None or not cursor.answer(_answer(cursor, key)):
                break
        is_through = len(met) > len(self._keys) and not cursor.has_failed
        has_arrived = is_through and checksum(cursor.state) == self._checksum
        return _Run(cursor, new_places, met, has_arrived)

    def _with_a_new_place(self, run: _Run) -> _Run | None:
        first_met = {place: at for at, (_, place) in reversed(list(enumerate(run.met)))}
        for place, at in sorted(first_met.items(), key=lambda one: -one[1]):
            cursor = self._start.at(run.met[at][0])
            if place not in run.new_places and cursor.default is not None:
                other = self._run(cursor, {*run.new_places, place}, run.met[:at])
                gained = sum(key != _PASS for key in self._keys[run.fitted : other.fitted])
                if other.has_arrived or gained >= _PICKS_AS_PROOF:
                    return other
        return None

    def _ahead(self, start: Cursor, most: int, new: Set[str]) -> Iterator[tuple[int, Cursor]]:
        """Each decision that passing leads to, with how many saved passes that would take."""
        cursor, passes = start.fork(), 0
        for _ in range(most + _NEW_IN_A_ROW):
            yield passes, cursor
            passes += not (self._is_new(cursor, new) or cursor.asks_order)
            # A branch of the game's own may be called Pass.
            default = _answer(cursor, _PASS) if cursor.default is None else cursor.default
            if passes > most or not cursor.answer(default):
                return

    def _search(self, new_places: Set[str]) -> _Reading | None:
        beam, passes, left_out = [_Reading(0, self._start, True)], 0, 0
        for key in (*self._keys, None):
            if key == _PASS:
                passes += 1
            elif found := self._extended(beam, passes, key, new_places):
                beam, passes, left_out = found, 0, 0
            elif key is None or (left_out := left_out + 1) > _PICKS_LEFT_OUT:
                return None
        return beam[0]

    def _extended(
        self, beam: list[_Reading], passes: int, key: _Key | None, new_places: Set[str]
    ) -> list[_Reading]:
        """The best readings once the key is given or, with None, that end at the checksum."""
        found: list[_Reading] = []
        most_cost = beam[0].cost + passes + 2 * _SLACK
        for cost, start, is_sure in beam:
            own = []
            for count, cursor in self._ahead(start, passes + most_cost - cost, new_places):
                total = cost + abs(count - passes)
                if total > most_cost and count >= passes:
                    break
                if total <= most_cost and (after := self._after(cursor, key)):
                    own.append(_Reading(total, after, is_sure))
                    most_cost = min(most_cost, total + _SLACK)
            if key is None:
                own = sorted(own, key=_COST)[:1]
            elif len(own) > 1:
                own = [one._replace(is_sure=is_sure and one.cost == cost) for one in own]
            found += own
        best: dict[object, _Reading] = {}
        for reading in sorted(found, key=_COST):
            if reading.cost <= most_cost:
                where = None if key is None else self._describe.asked(reading.cursor.state)
                rival = best.get(where)
                best[where] = rival._replace(is_sure=False) if rival else reading
        return list(best.values())[:_BEAM]

    def _after(self, cursor: Cursor, key: _Key | None) -> Cursor | None:
        if key is None:
            return cursor.fork() if checksum(cursor.state) == self._checksum else None
        if (answer := _answer(cursor, key)) is None:
            return None
        after = cursor.fork()
        return after if after.answer(answer) else None

    def _last_that_holds(self, run: _Run) -> Outcome:
        """A pick that only one question nearby offers shows that the keys were in step so far."""
        at, total = run.fitted, len(self._keys)
        if at == total and not run.cursor.has_failed:
            return salvaged(run.cursor.moment, Cause.ENDS_ELSEWHERE, 0)
        picks = [number for number in range(at) if self._keys[number] != _PASS]
        while picks and self._could_be_misplaced(run, picks):
            at = picks.pop()
        cause = Cause.FAILS if run.cursor.has_failed and at == run.fitted else Cause.STOPS_FITTING
        return salvaged(run.met[at][0], cause, total - at)

    def _could_be_misplaced(self, run: _Run, picks: list[int]) -> bool:
        last = picks[-1]
        first = max(last - _SLACK, picks[-2] + 1 if len(picks) > 1 else 0)
        start = self._start.at(run.met[first][0])
        nearby = self._ahead(start, last - first + _SLACK, run.new_places)
        return sum(_answer(cursor, self._keys[last]) is not None for _, cursor in nearby) > 1


def _answer(cursor: Cursor, key: _Key) -> int | str | None:
    if isinstance(key, Statement):
        return key.text
    if cursor.state.question is None:
        return None
    try:
        with fault_reports.Reading(cursor.state):
            keys = options.keys(cursor.state)
    except PlayError:
        return None
    return keys.index(key) if key in keys else None
