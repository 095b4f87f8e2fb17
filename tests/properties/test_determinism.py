"""The same rules, seed and answers give the same game in any process."""

import sys
from collections import Counter
from functools import cache
from itertools import pairwise

from interpreter import load
from interpreter.runtime.compiled.layout import lot_for
from interpreter.runtime.state.chance import Chance
from tests.properties.fingerprints import fingerprints, fingerprints_under
from tests.properties.sampling import SCALE
from tests.shipped import GAMES

LOTS = {name: lot_for(name) for name in "abcdefgh"}
own_fingerprints = cache(lambda: fingerprints(SCALE))


def test_games_do_not_depend_on_the_hash_seed():
    """This process has a hash seed, and addresses, of its own."""
    assert len(own_fingerprints()) == SCALE * len(GAMES)
    assert fingerprints_under(sys.executable, "271828", SCALE) == own_fingerprints()


def test_a_shuffle_that_goes_by_hashes_is_caught():
    prologue = """
from interpreter.runtime.state.chance import Chance
import tests.shipped
tests.shipped.GAMES[:] = ["crazy-eights"]
Chance.by_lot = lambda _, items, lots: tuple(sorted(items, key=lambda item: hash(str(item))))
"""
    one, other = (fingerprints_under(sys.executable, seed, 1, prologue) for seed in "12")
    assert len(one) == len(other) == 1
    assert one != other


def test_dice_and_shuffles_are_fixed_for_good():
    """Every save depends on these, on every Python and platform."""
    chance = Chance.seeded(1)
    assert [chance.below(6) for _ in range(8)] == [4, 1, 0, 4, 5, 0, 5, 3]
    assert chance.shuffled(list(range(8))) == (4, 1, 5, 0, 6, 2, 3, 7)
    assert "".join(chance.by_lot(LOTS, LOTS)) == "acehgbfd"


def test_every_order_of_a_pile_is_as_likely_whatever_the_order_before():
    chance, lots = Chance.seeded(2), {name: LOTS[name] for name in "abcd"}
    shuffles = [chance.by_lot("abcd", lots) for _ in range(12_000)]
    for drawn, kinds in ((shuffles, 24), (pairwise(order[0] for order in shuffles), 16)):
        counts, even = Counter(drawn), 12_000 / kinds
        assert sum((count - even) ** 2 / even for count in counts.values()) < 2 * kinds
        assert len(counts) == kinds
    assert Chance(5).by_lot("abcd", lots) == Chance(5).by_lot("dcab", lots)


def test_a_new_card_leaves_the_rest_of_a_deal_as_it_was(tmp_path):
    pack = tmp_path / "more.rules"
    pack.write_text('pack "More" for shadow-hunters\nwhite "Balm":\n  on play: heal 1 from you\n')
    both = load("shadow-hunters"), load("shadow-hunters", [pack])
    for seed in range(3):
        games = [rules.new_game(6, seed) for rules in both]
        one, other = ([str(line.text) for line in game.view(0).log] for game in games)
        assert one == other
        assert games[0].state.chance.position == games[1].state.chance.position
