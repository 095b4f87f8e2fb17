"""What a play does to its player's `score`. A few games tell that, where a win rate needs many."""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from math import hypot, sqrt
from operator import add
from typing import Final, NamedTuple

from interpreter.errors import PlayError
from interpreter.program.model import Definition, Verb
from interpreter.runtime import Game, Observer, Play, inspection
from interpreter.simulation.statistics import Interval, student, z_for

FEWEST_GAMES_WITH_A_PLAY: Final = 10


class Gain(NamedTuple):
    """Sums over the games in which a card was played. The plays of one game are not independent.

    `lasting` counts the plays that left the card, or an effect, at work, and `wins` those that
    ended the game with a win for their player. `indirect` are those whose point the score may
    miss: they moved another card, or changed a field that a pack adds.
    """

    games: int = 0
    plays: int = 0
    points: int = 0
    plays_squared: int = 0
    points_squared: int = 0
    products: int = 0
    lasting: int = 0
    wins: int = 0
    indirect: int = 0

    @classmethod
    def of_one_game(cls, plays: int, points: int, **counts: int) -> Gain:
        return cls(1, plays, points, plays * plays, points * points, plays * points, **counts)

    def merged(self, other: Gain) -> Gain:
        return Gain(*map(add, self, other))

    @property
    def mean(self) -> float:
        return self.points / self.plays

    @property
    def error(self) -> float:
        """The standard error of a ratio of two sums."""
        mean = self.mean
        squares = self.points_squared - 2 * mean * self.products + mean * mean * self.plays_squared
        return sqrt(max(0.0, squares) * self.games / max(self.games - 1, 1)) / self.plays

    def interval(self, z: float = z_for()) -> Interval:
        reach = student(z, self.games - 1) * self.error
        return self.mean - reach, self.mean + reach


class Standing(NamedTuple):
    """How far a card's gain lies outside the range of its peers'. It is judged as a Contrast is."""

    gain: Gain
    lowest: Gain
    highest: Gain

    @property
    def has_enough_games(self) -> bool:
        return self.gain.games >= FEWEST_GAMES_WITH_A_PLAY

    @property
    def difference(self) -> float:
        mean = self.gain.mean
        return mean - min(max(mean, self.lowest.mean), self.highest.mean)

    def interval(self, z: float = z_for()) -> Interval:
        (least_above, most_above), (least_below, most_below) = (
            self._lead_over(peer, z) for peer in (self.highest, self.lowest)
        )
        low = least_above if least_above > 0 else min(least_below, 0)
        return low, most_below if most_below < 0 else max(most_above, 0)

    @property
    def leans(self) -> bool:
        """Whether it is outside the range by more than one standard error."""
        low, high = self.interval(1)
        return low > 0 or high < 0

    def _lead_over(self, peer: Gain, z: float) -> Interval:
        lead = self.gain.mean - peer.mean
        reach = hypot(*(one.interval(z)[1] - one.mean for one in (self.gain, peer)))
        return lead - reach, lead + reach


class GainMeter:
    """Sets the score at the last decision before a play against that at the first one after it.

    So a play's gain takes in its cost, and any cards that it goes on to play.
    """

    def __init__(self, verb: Verb | None, observer: Observer) -> None:
        self._verb, self._plays = verb, observer.plays
        self._before: Game | None = None
        self._seen = 0
        self._sums: dict[Definition, Counter[str]] = defaultdict(Counter)

    def look(self, game: Game) -> None:
        """At each decision, and at the end. It reads forks, which the census does not watch."""
        if inspection.is_under_way(game, self._verb):
            return
        before, self._before = self._before, game.fork()
        plays, self._seen = self._plays[self._seen :], len(self._plays)
        if before is not None and plays:
            with suppress(PlayError):  # a score that fails is for the bots to report
                self._note(plays[0], before, self._before)

    def _note(self, play: Play, before: Game, after: Game) -> None:
        card, _, seat = play
        if seat not in range(after.players):
            return
        points = after.score(seat) - before.score(seat)
        lasts = inspection.has_lasted(play, before, after)
        has_won, indirect = seat in after.winners, inspection.is_indirect(play, before, after)
        sums = self._sums[card]
        sums.update(plays=1, points=points, lasting=lasts, wins=has_won, indirect=indirect)

    def gains(self) -> dict[Definition, Gain]:
        return {card: Gain.of_one_game(**sums) for card, sums in self._sums.items()}
