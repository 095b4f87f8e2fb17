"""Information-set Monte Carlo tree search over the rest of the turn.

An iteration plays one option in one guess at the secrets, follows the tree through the seat's own
later choices, and finishes the turn greedily. One node serves every guess that asks the same.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import log, sqrt
from statistics import fmean
from typing import Final

from interpreter.bots.bot import Situation
from interpreter.bots.playout import Playout
from interpreter.bots.thinking import ThinkingBot, leaders
from interpreter.errors import PlayError
from interpreter.runtime import Game

USUAL_ITERATIONS: Final = 200

_VISITS_AN_OPTION: Final = 3  # before a node is opened
_FEWEST_GUESSES: Final = 8  # before an option is given up as plainly worse


class Node:
    """One of the seat's choices, and what each option has gained from there."""

    __slots__ = ("children", "counts", "totals", "visits")

    def __init__(self, options: int) -> None:
        self.visits = 0
        self.counts, self.totals = [0] * options, [0.0] * options
        self.children: dict[object, Node] = {}

    def mean(self, index: int) -> float:
        return self.totals[index] / self.counts[index]

    def favourite(self) -> int:
        return max((at for at, count in enumerate(self.counts) if count), key=self.mean)

    def select(self) -> int:
        """UCB1, scaled to the spread of the options, since a score has no set range."""
        if 0 in self.counts:
            return self.counts.index(0)
        means = list(map(self.mean, range(len(self.counts))))
        reach = (max(means) - min(means)) * sqrt(log(sum(self.counts))) / 3
        bounds = [mean + reach / sqrt(n) for mean, n in zip(means, self.counts, strict=True)]
        return bounds.index(max(bounds))


class SearchBot(ThinkingBot):
    def __init__(self, seed: int, iterations: int = USUAL_ITERATIONS) -> None:
        super().__init__(seed)
        self.iterations = iterations

    def think(self, situation: Situation, guesses: Iterator[Game], playout: Playout) -> int:
        """The options race through the same guesses, so that luck favours none of them."""
        root, spent = Node(situation.count), 0
        results: dict[int, list[float]] = {index: [] for index in range(situation.count)}
        while spent < self.iterations and len(results) > 1:
            game = next(guesses)
            for index, worths in results.items():
                worths.append(_iterate(root, index, game.fork(), playout))
            spent += len(results)
            places = max(2, round(situation.count * (1 - spent / self.iterations)))
            results = self._still_running(situation, results, places)
        return self.best(situation, leaders({at: sum(worths) for at, worths in results.items()}))

    def _still_running(
        self, situation: Situation, results: dict[int, list[float]], places: int
    ) -> dict[int, list[float]]:
        totals = {index: sum(worths) for index, worths in results.items()}
        leader = self.best(situation, leaders(totals))
        rivals = sorted((at for at in results if at != leader), key=lambda at: -totals[at])
        kept = [at for at in rivals if _could_catch_up(results[at], results[leader])]
        return {at: results[at] for at in (leader, *kept[: places - 1])}


def _could_catch_up(worths: list[float], leading: list[float]) -> bool:
    if len(worths) < _FEWEST_GUESSES:
        return True
    gaps = [ahead - behind for ahead, behind in zip(leading, worths, strict=True)]
    gap = fmean(gaps)
    error = sqrt(sum((one - gap) ** 2 for one in gaps)) / len(gaps)
    return gap < 2.5 * error


def _iterate(node: Node, index: int, game: Game, playout: Playout) -> float:
    """The worth at the end of the turn, after taking one of the node's options."""
    try:
        playout.answer(game, index)
        decision = playout.next_choice(game)
    except PlayError:
        decision = None
    if decision is None:
        return playout.worth(game)
    seen = index, decision.source, decision.keys
    child = node.children.get(seen) or node.children.setdefault(seen, Node(len(decision.options)))
    child.visits += 1
    if child.visits <= _VISITS_AN_OPTION * len(child.counts):
        return playout.finish_turn(game).worth
    standing, option = playout.worth(game), child.select()
    worth = _iterate(child, option, game, playout)
    child.counts[option] += 1
    child.totals[option] += worth - standing
    # Trying a poor option here says nothing against the choices that led here.
    favourite = child.favourite()
    if 0 in child.counts:
        return standing + child.mean(favourite)
    return worth if option == favourite else standing + child.mean(favourite)
