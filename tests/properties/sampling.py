"""The games that the properties are tried on. PROPERTY_SCALE=100 tries a hundred times as many."""

import os
import random

import pytest

from tests.invariants import discreet_answer
from tests.shipped import GAMES, Edition, additions, with_every_pack

SCALE = int(os.environ.get("PROPERTY_SCALE", "1"))
TURN_CAP = 24

# CI takes each game with its fan packs. A larger run takes it bare, and every variant too.
EDITIONS = dict.fromkeys(
    edition
    for game in GAMES
    for edition in (
        with_every_pack(game),
        *((Edition(game), *additions(game)) if SCALE > 1 else ()),
    )
)
each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=str)


def seeds(edition, count):
    """Variants share a game's worth of seeds between them."""
    share = len(additions(edition.game)) if edition.variants else 1
    return range(max(count, count * SCALE // share))


def started(rules, seed):
    fewest, _, most = rules.players
    players = random.Random(f"table {seed}").randint(fewest, most)
    return rules.new_game(players, seed, turn_cap=TURN_CAP * (1 + seed // 20 % 4))


def answer_at_random(game, chance):
    game.choose(discreet_answer(game, chance))


def positions(game, seed):
    """The game itself, at each decision and at its end."""
    chance = random.Random(seed)
    yield game
    while game.decision is not None:
        answer_at_random(game, chance)
        yield game


def played(rules, seed):
    *_, game = positions(started(rules, seed), seed)
    return game


def some_positions(rules, seed, count):
    """Forks of one game, at so many of its decisions."""
    length = played(rules, seed).moment.count
    stops = random.Random(seed).sample(range(length + 1), min(count, length + 1))
    for game in positions(started(rules, seed), seed):
        if game.moment.count in stops:
            yield game.fork()
