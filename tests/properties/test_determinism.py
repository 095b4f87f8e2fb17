"""The same rules, seed and answers give the same game in any process."""

import sys
from functools import cache

from interpreter.runtime.chance import Chance
from tests.properties.fingerprints import fingerprints, fingerprints_under
from tests.properties.sampling import SCALE
from tests.shipped import GAMES

own_fingerprints = cache(lambda: fingerprints(SCALE))


def test_games_do_not_depend_on_the_hash_seed():
    """This process has a hash seed, and addresses, of its own."""
    assert len(own_fingerprints()) == SCALE * len(GAMES)
    assert fingerprints_under(sys.executable, "271828", SCALE) == own_fingerprints()


def test_a_shuffle_that_goes_by_hashes_is_caught():
    prologue = """
from interpreter.runtime.chance import Chance
import tests.shipped
tests.shipped.GAMES[:] = ["crazy-eights"]
Chance.shuffled = lambda _, items: tuple(sorted(items, key=lambda item: hash(str(item))))
"""
    one, other = (fingerprints_under(sys.executable, seed, 1, prologue) for seed in "12")
    assert len(one) == len(other) == 1
    assert one != other


def test_dice_and_shuffles_are_fixed_for_good():
    """Every save depends on these, on every Python and platform."""
    chance = Chance.seeded(1)
    assert [chance.below(6) for _ in range(8)] == [4, 1, 0, 4, 5, 0, 5, 3]
    assert chance.shuffled(list(range(8))) == (4, 1, 5, 0, 6, 2, 3, 7)
