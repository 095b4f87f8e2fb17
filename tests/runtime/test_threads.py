"""One loaded `Rules` serves games in several threads, while its code is still being generated."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from interpreter import load


def played(rules, seed):
    game, chance = rules.new_game(4, seed, turn_cap=8), random.Random(seed)
    while decision := game.decision:
        if chance.random() < 0.1:
            game.resample(decision.seat, seed).choose(0)
        game.choose(chance.randrange(len(decision.options)))
    return game.view(0).to_dict()


@pytest.mark.parametrize("name", ["shadow-hunters", "villainous"])
def test_games_in_threads_are_those_played_one_by_one(name):
    shared, alone, interval = load(name), load(name), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as threads:
            together = list(threads.map(played, [shared] * 6, range(6)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [played(alone, seed) for seed in range(6)]
