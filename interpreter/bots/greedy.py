"""The bot that takes the action that raises its score most."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Final

from interpreter.bots.bot import Situation
from interpreter.bots.playout import Outcome, Pick, Playout
from interpreter.bots.thinking import ThinkingBot, Trial, leaders, totals, trial_in
from interpreter.runtime import Game

_MOST_GUESSES: Final = 4
_BREADTH_IN_THE_DARK: Final = 2
_DECISIONS_ON_WATCH: Final = 5  # for a score that varies from guess to guess

# Answers tried, after which no further guess is begun.
_EFFORT: Final = 12
_EFFORT_IN_THE_DARK: Final = 60


class GreedyBot(ThinkingBot):
    """In the dark it plans nothing."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._decisions = 0
        self._plan: tuple[Pick, ...] = ()
        self._planned_on = 0

    def choose(self, situation: Situation) -> int:
        if not situation.quiet:
            plan, self._plan = self._plan, ()
            if plan and situation.turn == self._planned_on and plan[0].keys == situation.keys:
                self._plan = plan[1:]
                return plan[0].answer
        return super().choose(situation)

    def think(self, situation: Situation, guesses: Iterator[Game], playout: Playout) -> int:
        self._decisions += 1
        playout.breadth = _BREADTH_IN_THE_DARK if self.is_in_the_dark else playout.breadth
        trials, standings = [], []
        for game in islice(guesses, _MOST_GUESSES):
            trials.append(trial_in(game, playout))
            standings.append(playout.worth(game))
            if self._has_seen_enough(trials, playout.effort):
                break
        worths = totals(trials)
        best = leaders(worths)
        if self.is_in_the_dark:
            return self.best(situation, best)
        if worths[best[0]] == sum(standings) and not situation.can_pass:
            trials = _to_end_of_turn(trials, playout)
            best = leaders(totals(trials))
        index = self.best(situation, best)
        self._note_plan(situation, [trial[index].picks for trial in trials])
        return index

    def _has_seen_enough(self, trials: list[Trial], effort: int) -> bool:
        if self.is_in_the_dark:
            favourites = {tuple(leaders(totals([trial]))) for trial in trials}
            is_settled = len(trials) > 1 and len(favourites) == 1
            return is_settled or effort >= _EFFORT_IN_THE_DARK
        if len(trials) == 1:
            is_idle = len({outcome.worth for outcome in trials[0].values()}) == 1
            return (effort >= _EFFORT or is_idle) and self._decisions > _DECISIONS_ON_WATCH
        one, other = (
            [each.worth - trial[0].worth for each in trial.values()] for trial in trials[:2]
        )
        return one == other or effort >= 2 * _EFFORT

    def _note_plan(self, situation: Situation, lines: list[tuple[Pick, ...]]) -> None:
        """Keep the picks that every guess agrees on, so as not to work them out again."""
        agreed = takewhile(lambda picks: len(set(picks)) == 1, zip(*lines, strict=False))
        self._plan, self._planned_on = tuple(picks[0] for picks in agreed), situation.turn


def _to_end_of_turn(trials: list[Trial], playout: Playout) -> list[Trial]:
    """A choice that gains nothing yet, such as where to go, is judged by what it allows."""
    finished: list[Trial] = []
    limit = playout.effort + _EFFORT
    for trial in trials:
        finished.append({index: _finished(outcome, playout) for index, outcome in trial.items()})
        if playout.effort >= limit:
            break
    return finished


def _finished(outcome: Outcome, playout: Playout) -> Outcome:
    if outcome.game is None:
        return outcome
    rest = playout.finish_turn(outcome.game)
    return rest._replace(picks=outcome.picks + rest.picks)
