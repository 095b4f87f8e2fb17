"""The features, the network that plays by them, and the derivative that trains it."""

from math import log

import numpy as np
import pytest
from attrs import evolve

from interpreter.bots.learned.network import Network
from interpreter.bots.learned.weights import WIDTH
from interpreter.runtime import FeatureReader
from interpreter.training.gradients import gradients
from interpreter.training.learner import untrained
from interpreter.training.selfplay import Sample
from tests.properties.sampling import positions
from tests.shipped import GAMES, rules_of


@pytest.fixture
def weights():
    table = np.random.default_rng(0).normal(0, 0.3, (20, WIDTH))
    return evolve(
        untrained("", frozenset(), 1.0, 0), features=tuple(map(str, range(20))), table=table
    )


def samples_of(weights, advantage):
    """With several numbers of rivals and of options, as the network judges them."""
    dice, network, found = np.random.default_rng(1), Network(weights), []
    for rivals, options in [(1, 2), (0, 3), (3, 0), (2, 40)]:
        sizes = dice.integers(1, 6, 1 + rivals + options).tolist()
        rows = dice.integers(0, 20, sum(sizes))
        chances, value = network.judge_rows(rows, sizes, rivals)
        answer, log_chance = (1, log(chances[1])) if options else (-1, 0)
        found.append(Sample(rows, sizes, rivals, answer, log_chance, value, advantage))
    return found


def test_training_works_out_the_same_values_and_chances_as_play(weights):
    found = gradients(samples_of(weights, 1), weights.table, weights.head, 1, 0)
    # Each value is off by just its advantage, and each of three chances is as it was.
    assert found.loss == pytest.approx((4 * 0.7 / 2 - 3) / 4, abs=1e-5)


def test_the_gradient_is_the_slope_of_the_loss(weights):
    samples, dice = samples_of(weights, -0.4), np.random.default_rng(2)
    table, head = (dice.normal(0, 1e-7, one.shape) for one in (weights.table, weights.head))
    here = gradients(samples, weights.table, weights.head, 0.5, 0.1)
    there = gradients(samples, weights.table + table, weights.head + head, 0.5, 0.1)
    expected = (here.table * table[here.rows]).sum() + (here.head * head).sum()
    assert there.loss - here.loss == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("title", GAMES)
def test_what_a_reader_has_cached_never_goes_stale(title):
    game = rules_of(title).new_game(seed=3, turn_cap=12, log=False)
    reader, compared = FeatureReader(game, 0), 0
    for _ in positions(game, 3):
        if game.decision and game.decision.seat == 0 and not game.decision.quiet:
            assert reader.read(game) == FeatureReader(game, 0).read(game)
            reader.read(game.resample(1, compared), asked=False)
            compared += 1
    assert compared > 2
