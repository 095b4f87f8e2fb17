"""Playing one seat by a network, and by looking ahead where that is wanted or needed."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from interpreter.bots.bot import Bot, Situation
from interpreter.bots.guessing import Guesser
from interpreter.bots.learned.lookahead import Lookahead
from interpreter.bots.learned.network import Network
from interpreter.bots.quiet_offers import QuietOffers
from interpreter.program.model import Definition, Goal
from interpreter.runtime import Chance, Features, Rules, fingerprints, inspection

TURNS_EACH: Final = 30  # in a game of training, and so as far as the weights know a game

_STEPS_FOR_THE_UNFAMILIAR: Final = 30
_MOST_TRIED: Final = 12
_LONG_TURN: Final = 100  # decisions
# Training keeps some chance on poor options, to explore. Play leaves out those far below the best.
_LEAST_ODDS: Final = 0.125
_QUIET_ODDS: Final = 0.05  # below which an offer is declined without looking ahead
_GRAIN: Final = 1 << 30


@lru_cache(maxsize=16)
def _unfamiliar(rules: Rules, network: Network) -> frozenset[Definition]:
    met = network.weights.met
    known = fingerprints(rules.program).items()
    return frozenset(model for model, digest in known if digest not in met and model.copies)


class Player:
    """With a `budget` of steps it looks ahead at every decision, and without, at unfamiliar ones.

    `plain` is a bot that needs no weights. It takes over where they would be no guide.
    """

    def __init__(self, first: Situation, seed: int, network: Network, plain: Bot, budget: int = 0):
        self._seed, self._network, self._plain, self._budget = seed, network, plain, budget
        self._unfamiliar = unfamiliar = _unfamiliar(first.rules, network)
        self._new_roles = unfamiliar.intersection(first.rules.roles)
        self._reader = first.reader(unfamiliar, network.weights.unread)
        self._lookahead = Lookahead(first.rules, first.seat, network, unfamiliar)
        self._quiet, self._chance = QuietOffers(), Chance(0)
        self._guesser = Guesser(self._chance)
        self._turn, self._decisions_this_turn = -1, 0
        self._is_lost, self._has_new_goal, self._is_threatened = False, False, False

    def choose(self, situation: Situation) -> int:
        if self._is_lost or situation.turn > TURNS_EACH * situation.players:
            return self._plain.choose(situation)
        count = situation.count
        if not situation.quiet:
            return self._considered(situation)
        if not self._quiet.is_due(situation.turn, situation.is_own_turn, count):
            return count - 1
        index = self._considered(situation)
        if index == count - 1:
            self._quiet.decline(count)
        return index

    def _considered(self, situation: Situation) -> int:
        is_first = self._turn < 0
        is_new_turn, self._turn = situation.turn != self._turn, situation.turn
        self._decisions_this_turn = 1 if is_new_turn else self._decisions_this_turn + 1
        # Afresh for each decision, so that two games that are nearly alike are played alike.
        moment = (self._seed << 32 | self._turn) << 32 | self._decisions_this_turn
        self._chance.position = Chance.seeded(moment).position
        if self._decisions_this_turn // _LONG_TURN % 2:
            return self._chance.below(situation.count)  # it may favour a free action for ever
        if is_first or (is_new_turn and situation.is_own_turn):
            self._take_stock(situation)
        if self._is_lost or (self._is_threatened and situation.is_own_turn):
            return self._plain.choose(situation)
        features = situation.features(self._reader)
        return self._answer(situation, features, self._network.judge(features).chances)

    def _take_stock(self, situation: Situation) -> None:
        """A new role in the open makes a new game, which all sides then play without weights.

        If only its own side did, a report would blame the role for the difference in skill.
        """
        if not (self._new_roles or self._budget):
            return
        guess, seat = situation.resample(self._chance.below(_GRAIN)), situation.seat
        self._is_lost = not self._new_roles.isdisjoint(inspection.open_roles(guess))
        role = inspection.roles_held(guess, ())[seat]
        abilities = role.abilities if role in self._new_roles and role else ()
        self._has_new_goal = any(isinstance(one, Goal) for one in abilities)
        self._is_threatened = bool(self._budget and inspection.about_to_win(guess) - {seat})

    def _answer(self, situation: Situation, features: Features, chances: list[float]) -> int:
        most, rows = max(chances), self._network.weights.rows
        new = {at for at, bag in enumerate(features.options) if bag[0] not in rows}
        new.update(range(len(chances)) if self._has_new_goal else features.unfamiliar)
        is_routine = situation.quiet and 1 - chances[-1] < _QUIET_ODDS
        if not new and (is_routine or not self._budget):
            return self._sampled(chances, most)
        tried = dict(enumerate(chances)) if self._budget else {self._sampled(chances, most): most}
        # The network's view of an option that it never met counts for nothing.
        tried.update(dict.fromkeys(sorted(new), most))
        if situation.can_pass:
            tried.setdefault(len(chances) - 1, chances[-1])
        order = sorted(self._chance.shuffled(tried), key=lambda index: -tried[index])
        if len(order) == 1:
            return order[0]
        likeliest = {index: tried[index] for index in order[:_MOST_TRIED]}
        budget = self._budget or _STEPS_FOR_THE_UNFAMILIAR
        return self._lookahead.best(likeliest, self._guesser.guesses(situation), budget)

    def _sampled(self, chances: list[float], most: float) -> int:
        kept = [(at, chance) for at, chance in enumerate(chances) if chance >= _LEAST_ODDS * most]
        left = sum(chance for _, chance in kept) * self._chance.below(_GRAIN) / _GRAIN
        for index, chance in kept[:-1]:
            left -= chance
            if left < 0:
                return index
        return kept[-1][0]
