"""Random play of every game, variant and pack in rules/."""

import random
from functools import cache
from itertools import combinations

import pytest

from interpreter import load
from interpreter.check import discovery
from interpreter.runtime.rules import Rules
from interpreter.runtime.tracer import Tracer
from repl.targets import find_targets
from tests.invariants import play_checked

GAMES = list(discovery.shipped_games())
TURN_CAP = 60  # random players seldom reach a goal that takes planning


@cache
def rules_of(name):
    return load(name)


def tables(rules):
    """Every number of players and, where two can play, every pair of roles."""
    fewest, _, most = rules.players
    yield from ((count, None) for count in range(fewest, most + 1))
    if fewest == 2:
        yield from ((2, pair) for pair in combinations([role.name for role in rules.roles], 2))


def ending(game):
    views = [game.view(seat).to_dict() for seat in range(game.players)]
    return game.winners, game.turn, views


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


def additions():
    names = [*GAMES, *map(str, discovery.shipped_packs().values())]
    for target in find_targets(names)[0]:
        where = target.location
        if added := [*where.variants, *(pack.name for pack in where.packs)]:
            yield pytest.param(target, id="+".join([where.game.name, *added]))


@pytest.mark.parametrize("target", list(additions()))
def test_every_variant_and_pack_plays(target):
    rules = Rules.from_bundle(target.read())
    for seed, players in enumerate(rules.players):
        play_checked(rules.new_game(players, seed, turn_cap=TURN_CAP), seed, check_every=11)


@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("name", GAMES)
def test_short_cuts_change_nothing(name, log):
    """A thorough tracer turns off remembered values and the skipping of idle verbs."""
    for seed, players in enumerate(rules_of(name).players):
        quick, plain = (
            rules_of(name).new_game(players, seed, turn_cap=TURN_CAP, log=log) for _ in range(2)
        )
        plain.trace(Tracer())
        chance = random.Random(seed)
        while quick.decision:
            assert quick.decision.keys == plain.decision.keys
            index = chance.randrange(len(quick.decision.options))
            quick.choose(index)
            plain.choose(index)
        assert ending(quick) == ending(plain)
