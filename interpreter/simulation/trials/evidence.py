"""From the trials of one card or role to a verdict that may be looked at after every trial."""

from __future__ import annotations

from enum import StrEnum
from math import sqrt
from statistics import NormalDist
from typing import Final, NamedTuple

from attrs import Factory, define

from interpreter.simulation.gains import Gain
from interpreter.simulation.statistics import Moments, student, wilson, z_at_any_time
from interpreter.simulation.trials.pairs import Outcome, Trial
from interpreter.simulation.trials.subjects import Subject

FEWEST_PAIRS: Final = 20
FEWEST_USES: Final = 10
# A worth beyond a line is out of line. Within SLACK of one, either verdict is allowed.
# A card's lower line is further out, as trained bots lose a little by any card that is new to them.
CARD_LINES: Final = (-0.15, 0.10)
ROLE_LINES: Final = (-0.15, 0.15)
SLACK: Final = 0.05

_HARDLY: Final = 0.2  # of the games in which somebody had it
_PATIENCE: Final = 60  # trials, for a card that never gets played
_PASSED_OVER: Final = 1 / 3  # of the games in which it could have been used
_NEARLY_ALWAYS: Final = 0.9
_MOSTLY: Final = 0.7
_FEWEST_GAMES_OF_A_PEER: Final = 5
_FAR_ABOVE: Final = 1.5  # times the best gain of its peers


class Verdict(StrEnum):
    TOO_STRONG = "too-strong"
    USELESS = "useless"
    HARMLESS = "harmless"
    NOT_SURE = "not-sure"
    NOT_TESTED = "not-tested"


class Ruling(NamedTuple):
    """`grounds` are "worth", "gain", "later-gain" or "no-effect", for a verdict that has any."""

    verdict: Verdict
    grounds: str = ""


class Worth(NamedTuple):
    """A change in the chance of winning, with a range that holds whenever the trials stop."""

    value: float
    low: float
    high: float


@define
class Evidence:
    """`among` is how many subjects share the risk of a false verdict."""

    subject: Subject
    among: int = 1
    trials: int = 0
    offered: int = 0
    taken: int = 0  # of those offered
    used: int = 0
    silenced: int = 0
    did_nothing: int = 0
    failures: list[str] = Factory(list)
    wins: Moments = Factory(Moments)  # of the differences
    wins_without: float = 0.0
    leads: Moments = Factory(Moments)  # of the differences
    leads_with: Moments = Factory(Moments)
    leads_without: Moments = Factory(Moments)
    goes_by_scores: bool = True
    later_gains: Moments = Factory(Moments)
    gains: dict[str, Gain] = Factory(dict)

    def add(self, trial: Trial) -> None:
        self.trials += 1
        self.offered += trial.was_offered
        self.taken += trial.was_offered and trial.was_used
        self.used += trial.was_used
        self.failures += [trial.failure] * bool(trial.failure)
        if trial.did_nothing is not None and self.may_do_nothing:
            self.silenced += 1
            self.did_nothing += trial.did_nothing
        for name, gain in trial.gains.items():
            self.gains[name] = gain.merged(self.gains.get(name, Gain()))
        if trial.later_gain is not None:
            self.later_gains.add(trial.later_gain)
        if trial.pair:
            self._add_pair(*trial.pair)

    def _add_pair(self, own: Outcome, twin: Outcome) -> None:
        self.wins.add(own.share - twin.share)
        self.wins_without += twin.share
        self.goes_by_scores &= _is_decided_by_score(own) and _is_decided_by_score(twin)
        if own.lead is not None and twin.lead is not None:
            self.leads.add(own.lead - twin.lead)
            self.leads_with.add(own.lead)
            self.leads_without.add(twin.lead)

    @property
    def pairs(self) -> int:
        return self.wins.count

    @property
    def lines(self) -> tuple[float, float]:
        return ROLE_LINES if self.subject.is_role else CARD_LINES

    @property
    def is_by_scores(self) -> bool:
        """Final scores tell more than wins, if they are what decides the game."""
        return self.goes_by_scores and self.leads_without.spread > 0

    @property
    def worth(self) -> Worth:
        z = z_at_any_time(self.pairs, self.among)
        if not self.is_by_scores:
            # One more game's worth of variance, since a few pairs can all end alike by luck.
            mean, reach = self.wins.mean, z * self.wins.error(prior=1)
            return Worth(mean, max(mean - reach, -1), min(mean + reach, 1))
        spread = sqrt((self.leads_with.spread**2 + self.leads_without.spread**2) / 2)
        chance = NormalDist(-self.leads_without.mean, spread).cdf
        mean, reach = self.leads.mean, z * self.leads.error(prior=spread**2)
        return Worth(*(chance(one) - chance(0) for one in (mean, mean - reach, mean + reach)))

    @property
    def may_do_nothing(self) -> bool:
        """Until it has been seen to do something too often for that."""
        did_something = self.silenced - self.did_nothing
        return self.subject.is_only_abilities and did_something < 3 + self.silenced / 10

    @property
    def is_passed_over(self) -> bool:
        return self.offered >= FEWEST_USES and self.taken < _PASSED_OVER * self.offered

    @property
    def peer_gains(self) -> list[float]:
        gains = (gain for name, gain in self.gains.items() if name in self.subject.peers)
        return sorted(gain.mean for gain in gains if gain.games >= _FEWEST_GAMES_OF_A_PEER)

    @property
    def ruling(self) -> Ruling:
        is_tested = self.used >= max(FEWEST_USES, _HARDLY * self.pairs)
        if self.pairs >= FEWEST_PAIRS:
            worth, (lowest, highest) = self.worth, self.lines
            found = self._by_worth(worth) or self._by_effect(worth) or self._by_gain(worth)
            may_be_useless = is_tested and not self.subject.is_named
            if found and (may_be_useless or found.verdict is Verdict.TOO_STRONG):
                return found
            is_within = lowest - SLACK < worth.low and worth.high < highest + SLACK
            is_doubted = self.may_do_nothing and self.silenced > 0
            if is_tested and is_within and lowest < worth.value < highest and not is_doubted:
                return Ruling(Verdict.HARMLESS, "worth")
        return Ruling(Verdict.NOT_SURE if is_tested else Verdict.NOT_TESTED)

    def _by_worth(self, worth: Worth) -> Ruling | None:
        lowest, highest = self.lines
        if worth.value >= highest and worth.low > highest - SLACK and self.wins.mean > 0:
            return Ruling(Verdict.TOO_STRONG, "worth")
        if worth.value <= lowest and worth.high < lowest + SLACK and self.wins.mean < 0:
            return Ruling(Verdict.USELESS, "worth")
        return None

    def _by_effect(self, worth: Worth) -> Ruling | None:
        share, games = self.did_nothing / max(self.silenced, 1), self.silenced
        least, _ = wilson(share, games, z_at_any_time(games, self.among))
        is_idle = share >= _NEARLY_ALWAYS and least > _MOSTLY and worth.low < 0
        return Ruling(Verdict.USELESS, "no-effect") if is_idle else None

    def _by_gain(self, worth: Worth) -> Ruling | None:
        """A gain answers sooner than wins, but sees less. So the wins must lean the same way."""
        gain, peers = self.gains.get(self.subject.name), self.peer_gains
        if len(peers) < 2:
            return None

        def is_far_above(mean: float, low: float) -> bool:
            is_above = low > peers[-1] > 0 and mean > _FAR_ABOVE * peers[-1]
            return is_above and worth.value >= self.lines[1]

        later = self.later_gains
        reach = student(z_at_any_time(later.count, self.among), later.count - 1) * later.error()
        is_later_above = not self.is_by_scores and is_far_above(later.mean, later.mean - reach)
        otherwise = Ruling(Verdict.TOO_STRONG, "later-gain") if is_later_above else None
        if gain is None or gain.games < FEWEST_PAIRS:
            return otherwise
        low, high = gain.interval(z_at_any_time(gain.games, self.among))
        if is_far_above(gain.mean, low):
            return Ruling(Verdict.TOO_STRONG, "gain")
        is_all_seen = 2 * max(gain.lasting, gain.indirect, gain.wins) < gain.plays
        if is_all_seen and high < 0 and gain.mean < peers[0] and worth.value <= 0:
            return Ruling(Verdict.USELESS, "gain")
        return otherwise

    @property
    def is_settled(self) -> bool:
        """Whether more trials would be wasted."""
        verdict = self.ruling.verdict
        if verdict is Verdict.NOT_TESTED:
            may_be_strong = self.pairs >= FEWEST_PAIRS and self.worth.value >= self.lines[1]
            return self.trials >= _PATIENCE and 20 * self.used <= self.trials and not may_be_strong
        return verdict is not Verdict.NOT_SURE


def _is_decided_by_score(outcome: Outcome) -> bool:
    return outcome.lead is not None and (
        not outcome.lead or (outcome.lead > 0) == (outcome.share > 0)
    )
