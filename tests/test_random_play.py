"""Random play of every game, variant and pack in rules/."""

from itertools import combinations

import pytest

from interpreter import load
from interpreter.runtime.state.game_state import Tracer
from tests.invariants import check_short_cuts, ending, play_checked
from tests.shipped import GAMES, additions, rules_of

TURN_CAP = 24  # random players seldom reach a goal that takes planning


def tables(rules):
    """Every number of players and, where two can play, every pair of roles."""
    fewest, _, most = rules.players
    yield from ((count, None) for count in range(fewest, most + 1))
    if fewest == 2:
        yield from ((2, pair) for pair in combinations([role.name for role in rules.roles], 2))


@pytest.mark.parametrize("name", GAMES)
def test_every_table_plays_to_an_end(name):
    rules = rules_of(name)
    for seed, (players, cast) in enumerate(tables(rules)):
        play_checked(rules.new_game(players, seed, cast, turn_cap=TURN_CAP), seed, check_every=7)


@pytest.mark.parametrize("name", GAMES)
def test_the_same_seed_gives_the_same_game(name):
    first, second, other = (
        rules.new_game(seed=seed, turn_cap=TURN_CAP)
        for rules, seed in ((rules_of(name), 5), (load(name), 5), (rules_of(name), 6))
    )
    assert play_checked(first, 1, check_every=3) == play_checked(second, 1, check_every=1000)
    assert ending(first) == ending(second)
    play_checked(other, 1, check_every=1000)
    assert ending(other) != ending(first)


@pytest.mark.parametrize("edition", [one for name in GAMES for one in additions(name)], ids=str)
def test_every_variant_and_pack_plays(edition):
    rules = edition.rules
    fewest, _, most = rules.players
    for seed, players in enumerate((fewest, most)):
        play_checked(rules.new_game(players, seed, turn_cap=TURN_CAP), seed, check_every=11)


@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("name", GAMES)
def test_short_cuts_change_nothing(name, log):
    for seed, players in enumerate(rules_of(name).players):
        game = rules_of(name).new_game(players, seed, turn_cap=TURN_CAP, log=log)
        play_checked(game, seed, check_every=1000)
        check_short_cuts(game, Tracer())
