"""Trying options in guesses at the secrets: the network plays on, and judges the turn's end."""

from __future__ import annotations

from collections.abc import Iterator, Set
from math import log, sqrt
from statistics import fmean
from typing import Final

from interpreter.bots.learned.network import Judgement, Network
from interpreter.bots.learned.rewards import Rewards
from interpreter.errors import PlayError
from interpreter.program.model import Definition
from interpreter.runtime import FeatureReader, Game, Rules, inspection

# All in units of reward, of which a win is about one.
_TRUST: Final = 0.01  # in the network's own preference, for each factor of e
_DOUBT: Final = 0.12  # by which one guess can mislead
_CURIOSITY: Final = 0.15  # for owning an unfamiliar thing, whose worth may come after this turn

_COPIES_TO_TRY: Final = 2
_LEAST_CHANCE: Final = 0.002
_MOST_STEPS: Final = 60  # after one option


class Lookahead:
    """One seat's. `steps` counts the answers that it has tried."""

    def __init__(self, rules: Rules, seat: int, network: Network, unfamiliar: Set[Definition]):
        self._seat, self._network, self._unfamiliar = seat, network, unfamiliar
        self._rewards = Rewards(rules, network.weights.scale)
        self._readers: dict[int, FeatureReader] = {}
        self.steps = 0

    def best(self, chances: dict[int, float], guesses: Iterator[Game], budget: int) -> int:
        """The options race through the same guesses, and one that is plainly worse drops out."""
        priors = {at: _TRUST * log(max(chance, _LEAST_CHANCE)) for at, chance in chances.items()}
        worths: dict[int, list[float]] = {index: [] for index in chances}
        self.steps = 0
        while True:
            guess = next(guesses)
            inspection.prime_memo(guess)
            for index, found in worths.items():
                found.append(self._worth(guess, index) + priors[index])
            leader = max(worths, key=lambda index: sum(worths[index]))
            leading = worths[leader]
            worths = {at: own for at, own in worths.items() if _is_close(own, leading)}
            if len(worths) == 1 or self.steps >= budget:
                return leader

    def _worth(self, guess: Game, index: int) -> float:
        game = guess.fork()
        try:
            self._play_on(game, index)
        except PlayError:
            # Neither sought nor shunned: if the rule fails in the real game too, that is reported.
            game = guess
        worth = self._rewards.so_far(game, self._seat)
        if (decision := game.decision) is None:
            return worth
        is_asked = decision.seat == self._seat and len(decision.options) > 1 and not decision.quiet
        owned = inspection.count_owned(game, self._seat, self._unfamiliar)
        worth += _CURIOSITY * sum(min(copies, _COPIES_TO_TRY) for copies in owned)
        return worth + self._judge(game, self._seat, is_asked).value

    def _play_on(self, game: Game, index: int) -> None:
        turn = game.turn
        for _ in range(_MOST_STEPS):
            game.choose(index)
            self.steps += 1
            if (decision := game.decision) is None or game.turn != turn:
                return
            index = len(decision.options) - 1
            if index and not decision.quiet:
                chances = self._judge(game, decision.seat, True).chances
                index = chances.index(max(chances))

    def _judge(self, game: Game, seat: int, is_asked: bool) -> Judgement:
        if seat not in self._readers:
            unread = self._network.weights.unread
            self._readers[seat] = FeatureReader(game, seat, self._unfamiliar, unread)
        return self._network.judge(self._readers[seat].read(game, asked=is_asked))


def _is_close(worths: list[float], leading: list[float]) -> bool:
    if worths is leading:
        return True
    gaps = [ahead - behind for ahead, behind in zip(leading, worths, strict=True)]
    gap = fmean(gaps)
    error = sqrt(sum((one - gap) ** 2 for one in gaps)) / len(gaps)
    return gap < _DOUBT / len(gaps) + 2 * error
