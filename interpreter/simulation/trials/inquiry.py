"""Which trials to play next, and when there have been enough."""

from __future__ import annotations

from collections import Counter
from typing import Final

from interpreter.simulation.tally import Matchup
from interpreter.simulation.trials.evidence import Evidence
from interpreter.simulation.trials.pairs import Order, Tester, Trial
from interpreter.simulation.trials.subjects import Subject

_GAMES_A_MATCHUP: Final = 30


class Case:
    """One subject's trials. They count in the order of their numbers, whenever they come back.

    So a verdict does not depend on the workers, and short games do not count before long ones.
    `unurged` is the evidence so far, once the bots have been found to pass the card over.
    """

    def __init__(self, subject: Subject, among: int, fewest: int, most: int) -> None:
        self.evidence, self._fewest, self._most = Evidence(subject, among), fewest, most
        self.unurged: Evidence | None = None
        self.matchups = Counter[Matchup]()
        self.ordered, self.is_closed = 0, False
        self._early: dict[int, Trial] = {}

    @property
    def is_urged(self) -> bool:
        return self.unurged is not None

    @property
    def room(self) -> int:
        """How many more trials may be ordered."""
        return 0 if self.is_closed else self._most - self.ordered

    def add(self, order: Order, trials: list[Trial]) -> None:
        if order.urged == self.is_urged:
            self._early.update(zip(order.numbers, trials, strict=True))
        while not self.is_closed and (trial := self._early.pop(self.evidence.trials, None)):
            evidence = self.evidence
            evidence.add(trial)
            self.matchups.update(trial.matchups)
            has_trials_left = evidence.trials < self._most
            if evidence.is_passed_over and not self.is_urged and has_trials_left:
                self.unurged, self.evidence = evidence, Evidence(evidence.subject, evidence.among)
                self.ordered, self._early = 0, {}
            else:
                is_enough = not 0 < evidence.pairs < self._fewest and evidence.is_settled
                self.is_closed = is_enough or not has_trials_left


class Inquiry:
    """`most` trials are shared among the subjects, unless these are one thing at several values."""

    def __init__(self, tester: Tester, most: int, *, is_tuning: bool = False) -> None:
        subjects = tester.subjects
        each = most if is_tuning else -(-most // max(len(subjects), 1))
        self.cases = [
            Case(one, len(subjects), 0 if is_tuning else _fewest(tester, one), each)
            for one in subjects
        ]

    @property
    def played(self) -> int:
        return sum(
            evidence.trials
            for one in self.cases
            for evidence in (one.evidence, one.unurged)
            if evidence
        )

    @property
    def is_done(self) -> bool:
        return all(one.is_closed for one in self.cases)

    def order(self, size: int) -> Order | None:
        """For the subject that has had the fewest."""
        waiting = [(one.ordered, at) for at, one in enumerate(self.cases) if one.room]
        if not waiting:
            return None
        start, at = min(waiting)
        case = self.cases[at]
        case.ordered += min(size, case.room)
        return Order(at, case.is_urged, range(start, case.ordered), case.evidence.may_do_nothing)

    def add(self, order: Order, trials: list[Trial]) -> None:
        self.cases[order.subject].add(order, trials)


def _fewest(tester: Tester, subject: Subject) -> int:
    """A role's trials in a game for two also fill in its matchups."""
    tables = tester.dealers[subject.arm].tables(subject.name) if subject.is_role else []
    return _GAMES_A_MATCHUP * len(tables) if tables[1:] and len(tables[0]) == 2 else 0
