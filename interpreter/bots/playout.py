"""Playing ahead in one guess at the game, taking whatever raises the score most."""

from __future__ import annotations

from math import inf
from typing import Final, NamedTuple

from interpreter.errors import PlayError
from interpreter.runtime import Chance, Decision, Game, inspection

WIN: Final = 1000

_MOST_ANSWERS: Final = 60  # in one action, and actions in one turn
_MOST_BRANCHES: Final = 64  # of one action

Route = tuple[tuple[object, int], ...]


class Pick(NamedTuple):
    """A question of the seat's own, by its options' keys, and the answer."""

    keys: tuple[str, ...]
    answer: int


class Outcome(NamedTuple):
    """Where an option leads, and the later picks on the way that no luck can change.

    `game` is None if a rule failed on the way.
    """

    worth: float
    game: Game | None
    picks: tuple[Pick, ...] = ()


class Playout:
    """One seat's look at the rest of one turn. `effort` counts the answers it has tried.

    If it `is_brief`, an action is judged at the next pause, even one that is for another seat.
    """

    def __init__(self, seat: int, turn: int, chance: Chance) -> None:
        self.seat, self.turn, self._chance = seat, turn, chance
        self.effort, self.is_brief = 0, False
        self.breadth = _MOST_BRANCHES  # the options tried of each later question of an action
        self._branches, self._standing = 0, 0.0
        self._dice, self._secrets = 0, 0  # as the guess began
        # The same question, reached the same way from the same score, has the same best answer.
        self._answers: dict[object, int] = {}

    def begin(self, guess: Game) -> None:
        inspection.prime_memo(guess)
        if not self.is_brief:
            self._dice = inspection.dice_position(guess)
            self._secrets = inspection.count_hidden(guess, self.seat)

    def _is_foreseen(self, game: Game) -> bool:
        """Whether the real game would come to just this point, whatever the secrets."""
        if self.is_brief or inspection.dice_position(game) != self._dice:
            return False
        return inspection.count_hidden(game, self.seat) == self._secrets

    def worth(self, game: Game) -> float:
        score = game.score(self.seat)
        if not inspection.is_over(game) or game.hit_turn_cap:
            return score
        return score + WIN if self.seat in game.winners else score - WIN

    def next_choice(self, game: Game) -> Decision | None:
        """Play on to the seat's next real choice of this turn. Others pass where they can."""
        for _ in range(_MOST_ANSWERS):
            decision = game.decision
            if decision is None or game.turn != self.turn:
                break
            if decision.seat == self.seat and not decision.quiet and len(decision.options) > 1:
                return decision
            self._answer_idly(game, decision)
        return None

    def _answer_idly(self, game: Game, decision: Decision) -> None:
        count = len(decision.options)
        self.answer(game, count - 1 if decision.can_pass else self._chance.below(count))

    def answer(self, game: Game, index: int) -> None:
        self.effort += 1
        game.choose(index)

    def outcomes(self, game: Game, decision: Decision) -> list[Outcome]:
        """Of each option, with the best answers to the questions that it raises."""
        route, standing = decision.route, self.worth(game)
        found = [self._outcome(game, decision, at, standing) for at in range(len(decision.options))]
        if decision.can_pass:
            # Pass goes on with the turn, and an action that leads back here has that still to come.
            to_come = found[-1].worth - standing
            for index, outcome in enumerate(found[:-1]):
                if _is_at(outcome.game, route):
                    found[index] = outcome._replace(worth=outcome.worth + to_come)
        return found

    def _outcome(self, game: Game, decision: Decision, index: int, standing: float) -> Outcome:
        self._branches, self._standing = 0, standing
        return self._follow(game.fork(), index, (decision.route,), (decision.keys[index],))

    def _follow(
        self, game: Game, index: int, asked: tuple[Route, ...], path: tuple[str, ...]
    ) -> Outcome:
        """The game is used up."""
        try:
            self.answer(game, index)
            decision = self._next_part(game, asked)
        except PlayError:
            # Neither sought nor shunned: if the rule fails in the real game too, that is reported.
            return Outcome(self._standing, None)
        if decision is None:
            return Outcome(self.worth(game), game)
        asked, keys = (*asked, decision.route), decision.keys
        question = self._standing, path, asked[-1][-1], keys
        is_foreseen = self._is_foreseen(game)
        known = self._answers.get(question) if is_foreseen else None
        indexes = self._worth_trying(decision) if known is None else [known]
        outcomes = {}
        for at in indexes:
            branch = game if at == indexes[-1] else game.fork()
            outcomes[at] = self._follow(branch, at, asked, (*path, keys[at]))
        best = _best(keys, outcomes)
        if not is_foreseen:
            return best._replace(picks=())
        self._answers[question] = best.picks[0].answer
        return best

    def _worth_trying(self, decision: Decision) -> list[int]:
        """In the order that settles a tie: Pass first, and the rest at random."""
        indexes = list(range(len(decision.options)))
        passing = [indexes.pop()] if decision.can_pass else []
        self._branches += len(indexes)
        return [*passing, *self._chance.shuffled(indexes)[: self.breadth]]

    def _next_part(self, game: Game, asked: tuple[Route, ...]) -> Decision | None:
        """Play on to the next question of the same action that is worth branching at."""
        for _ in range(_MOST_ANSWERS):
            decision = game.decision
            if decision is None or game.turn != self.turn:
                break
            is_own, route = decision.seat == self.seat, decision.route
            if decision.can_pass and (is_own or self.is_brief) and not _is_within(route, asked[0]):
                break
            if not is_own:
                self._answer_idly(game, decision)
                continue
            count = len(decision.options)
            # A question asked again is a list being picked: its last option ends it soonest.
            is_open = count > 1 and not decision.quiet and route not in asked
            if is_open and self._branches < _MOST_BRANCHES:
                return decision
            self.answer(game, count - 1)
        return None

    def finish_turn(self, game: Game) -> Outcome:
        """Play the turn out, one best action after another. The game is used up."""
        picks: tuple[Pick, ...] = ()
        gains: dict[tuple[Route, str], float] = {}
        for _ in range(_MOST_ANSWERS):
            try:
                decision = self.next_choice(game)
            except PlayError:
                break
            if decision is None:
                break
            action = self._best_action(game, decision, gains)
            if action.game is None:
                break
            if action.picks and self._is_foreseen(game):
                picks += action.picks
            game = action.game
        return Outcome(self.worth(game), game, picks)

    def _best_action(
        self, game: Game, decision: Decision, gains: dict[tuple[Route, str], float]
    ) -> Outcome:
        """An action seldom gains more for being put off, so what it gained before bounds it."""
        if not decision.can_pass:
            return _best(decision.keys, dict(enumerate(self.outcomes(game, decision))))
        route, keys = decision.route, decision.keys
        names = keys[:-1]
        standing, best, most = self.worth(game), None, 0.0
        passed: Outcome | None = None
        bounds = [gains.get((route, name), inf) for name in names]
        for index in sorted(range(len(names)), key=lambda index: -bounds[index]):
            if bounds[index] <= most:
                break
            outcome = self._outcome(game, decision, index, standing)
            if _is_at(outcome.game, route):
                gain = outcome.worth - standing
            else:
                passed = passed or self._outcome(game, decision, len(names), standing)
                gain = outcome.worth - passed.worth
            gains[route, names[index]] = gain
            if gain > most:
                best, most = _best(keys, {index: outcome}), gain
        return best or passed or self._outcome(game, decision, len(names), standing)


def _best(keys: tuple[str, ...], outcomes: dict[int, Outcome]) -> Outcome:
    """The first of the best, with the pick that leads to it."""
    index = max(outcomes, key=lambda index: outcomes[index].worth)
    worth, game, picks = outcomes[index]
    return Outcome(worth, game, (Pick(keys, index), *picks))


def _is_at(game: Game | None, route: Route) -> bool:
    decision = game.decision if game else None
    return decision is not None and decision.route == route


def _is_within(route: Route, start: Route) -> bool:
    """Whether the verb or ability that asked at `start` is still at work, further on."""
    last = len(start) - 1
    return (
        len(route) > last
        and route[last][0] is start[last][0]
        and route[:last] == start[:last]
        and route != start
    )
