"""Playing games by a network, and noting how much better than expected each decision went."""

from __future__ import annotations

from collections.abc import Sequence
from math import log
from random import Random
from typing import Final, NamedTuple

import numpy as np
from attrs import define

from interpreter import limits
from interpreter.bots.learned.network import Network, flattened
from interpreter.bots.learned.player import TURNS_EACH
from interpreter.bots.learned.rewards import Rewards
from interpreter.bots.learned.weights import Array
from interpreter.bots.quiet_offers import QuietOffers
from interpreter.errors import PlayError
from interpreter.program.model import Definition
from interpreter.runtime import FeatureReader, Game, Rules, inspection


class _Credit(NamedTuple):
    """How far back a reward counts. A `trace` is the lambda of generalised advantage estimation."""

    discount: float
    trace: float
    trace_past_the_turn: float


# A race rewards haste, and what rivals do in their turns is mostly noise.
_IN_A_RACE: Final = _Credit(0.98, 0.9, 0.4)
_ON_POINTS: Final = _Credit(1, 0.9, 0.8)
# Until it has learned what a position is worth, it would grab points and never invest.
_ON_POINTS_AT_FIRST: Final = _Credit(1, 0.97, 0.97)
_FIRST_GAMES: Final = 1_200
# In some games a few things go by their kind, which teaches what an unfamiliar one is worth.
_DISGUISED_GAMES: Final = 0.3
_DISGUISED_THINGS: Final = 0.1
_MOST_OPTIONS: Final = 200


@define
class Sample:
    """`rows` are the features of all its bags, and `sizes` how many each bag has.

    One with no options has an `answer` of -1, and teaches only the value.
    """

    rows: Array
    sizes: list[int]
    rivals: int
    answer: int
    log_chance: float
    value: float
    advantage: float = 0


class Experience(NamedTuple):
    """Rows from the end of the weights' table on stand for the `new` features, in order."""

    samples: list[Sample]
    new: list[str]
    games: int
    finished: int
    failed: int
    failure: str
    present: set[str]


class _Rows(dict[str, int]):
    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self))


class _Seat:
    def __init__(self, reader: FeatureReader) -> None:
        self.reader, self.quiet = reader, QuietOffers()
        self.samples: list[Sample] = []
        self.earned: list[float] = []

    def with_advantages(self, in_the_end: float, to_come: float, credit: _Credit) -> list[Sample]:
        advantage, later, discount = 0.0, in_the_end, credit.discount
        for sample, earned in zip(self.samples[::-1], self.earned[::-1], strict=True):
            surprise = later - earned + discount * to_come - sample.value
            trace = credit.trace if sample.answer >= 0 else credit.trace_past_the_turn
            sample.advantage = advantage = surprise + discount * trace * advantage
            later, to_come = earned, sample.value
        return self.samples


class SelfPlay:
    def __init__(self, rules: Rules, network: Network, players: Sequence[int]) -> None:
        self._rules, self._network, self._players = rules, network, players
        self._rewards = Rewards(rules, network.weights.scale)
        on_points = _ON_POINTS if network.weights.games > _FIRST_GAMES else _ON_POINTS_AT_FIRST
        self._credit = on_points if self._rewards.is_on_points else _IN_A_RACE
        self._rows, self._known = _Rows(network.weights.rows), len(network.weights.features)

    def play(self, seeds: Sequence[int]) -> Experience:
        samples, finished, failures, present = [], 0, [], set[Definition]()
        for seed in seeds:
            dice = Random(seed)
            try:
                game = new_game(self._rules, dice.choice(self._players), seed)
                samples += self._play(game, dice)
            except PlayError as error:
                failures.append(str(error))
                continue
            finished += bool(game.winners)
            present |= inspection.cards_present(game)
        names = {model.name for model in present}
        new, failure = list(self._rows)[self._known :], next(iter(failures), "")
        return Experience(samples, new, len(seeds), finished, len(failures), failure, names)

    def _play(self, game: Game, dice: Random) -> list[Sample]:
        share = _DISGUISED_THINGS * (dice.random() < _DISGUISED_GAMES)
        disguised = {one for one in self._rules.program.definitions if dice.random() < share}
        unread = self._network.weights.unread
        seats = [_Seat(FeatureReader(game, at, disguised, unread)) for at in range(game.players)]
        turn, active = game.turn, inspection.active_seat(game)
        for _ in range(limits.BOT_DECISIONS * 2):
            if (decision := game.decision) is None:
                break
            if game.turn != turn:
                if active >= 0:  # where looking ahead stops
                    self._note(game, active, seats[active], None)
                turn, active = game.turn, inspection.active_seat(game)
            at, count = decision.seat, len(decision.options)
            seat, answer = seats[at], count - 1
            if count > _MOST_OPTIONS:
                answer = dice.randrange(count)
            elif count > 1 and (not decision.quiet or seat.quiet.is_due(turn, at == active, count)):
                answer = self._note(game, at, seat, dice)
                if decision.quiet and answer == count - 1:
                    seat.quiet.decline(count)
            game.choose(answer)
        return [one for at, seat in enumerate(seats) for one in self._finished(game, at, seat)]

    def _finished(self, game: Game, at: int, seat: _Seat) -> list[Sample]:
        """A game that was cut off is worth what it seemed to be at the seat's last look."""
        if game.hit_turn_cap and seat.samples:
            return seat.with_advantages(seat.earned.pop(), seat.samples.pop().value, self._credit)
        return seat.with_advantages(self._rewards.so_far(game, at), 0, self._credit)

    def _note(self, game: Game, at: int, seat: _Seat, dice: Random | None) -> int:
        """With `dice`, the seat answers the question."""
        features = seat.reader.read(game, asked=dice is not None)
        names, sizes = flattened(features)
        rows = np.fromiter(map(self._rows.__getitem__, names), np.int32, len(names))
        rivals = len(features.rivals)
        chances, value = self._network.judge_rows(np.minimum(rows, self._known), sizes, rivals)
        answer = dice.choices(range(len(chances)), chances)[0] if dice else -1
        log_chance = log(chances[answer]) if dice else 0
        seat.samples.append(Sample(rows, sizes, rivals, answer, log_chance, value))
        seat.earned.append(self._rewards.so_far(game, at))
        return answer


def new_game(rules: Rules, players: int, seed: int) -> Game:
    game = rules.new_game(players, seed, turn_cap=TURNS_EACH * players, log=False)
    inspection.stop_labelling(game)
    return game
