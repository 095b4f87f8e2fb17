"""What a checksum covers, and that each format's stays the same for ever."""

import random

import pytest

from interpreter.runtime.saves import format1_checksum
from interpreter.runtime.saves.checksum import Checksums, checksum
from tests.saves.support import TOUR, played
from tests.shipped import rules_of


def test_format_1_is_spelt_as_the_release_spelt_it():
    """The value is the one that version 0.1.0 wrote."""
    expected = "7bfd3af0a23602ac21beafb9a25159d4c71b3ff1e2b47423563393f481803d7e"
    assert format1_checksum.checksum(played(*TOUR).state) == expected


@pytest.mark.parametrize(
    "statement",
    [
        "p1.coins = 1",
        "p2.waving = yes",
        "sky = heavy_rain",
        "put first(stall) into stall",
        "put first(p1.bag) into p2.bag",
        'create "Lamp" into bin',
        'recast "Lamp" as relic',
        '"Lamp".price = 2',
        "let _rolled = d6",
        "give_turn to p1",
        "win p1",
    ],
)
def test_a_change_of_position_changes_it(statement):
    game = played(sandbox=True)
    before = checksum(game.state)
    game.execute(statement)
    assert checksum(game.state) != before


@pytest.mark.parametrize(
    "statement",
    ['p1.motto = "Hello"', 'say "Hello"', "show first(stall)", "p1.coins = 5\np1.coins = 0"],
)
def test_wording_and_what_was_put_back_do_not(statement):
    game = played(sandbox=True)
    before = checksum(game.state)
    game.execute(statement)
    assert checksum(game.state) == before


def test_what_is_kept_between_positions_changes_no_checksum():
    game, chance = rules_of("shadow-hunters").new_game(seed=1), random.Random(1)
    kept = Checksums(game.state)
    while game.decision and game.moment.count < 60:
        game.choose(chance.randrange(len(game.decision.options)))
        if chance.random() < 0.1:
            game.undo(min(3, game.moment.count))
        assert kept.of(game.state) == checksum(game.state)
    game.undo(game.moment.count)
    assert kept.of(game.state) == checksum(game.state)
