"""The laws, on a few hundred generated cards. docs/limits.md says how to try many more."""

from collections import Counter
from functools import cache

import pytest

from interpreter import PlayError
from interpreter.runtime.state import ability_index, log
from tests.generated.cases import LAWS
from tests.generated.packs import PACKS, ShadowHunters

SEEDS = range(4)
# The packs that each law takes, what it counts, and the least that shows it at work.
TRIALS = {
    "secrets": ((0, 1), "answers", 20),
    "absent": ((2, 3), "decisions", 100),
    "declined": ((1, 3), "declined", 5),
    "impossible": ((0, 2), "positions", 20),
    "lasting": ((2, 3), "effects", 2),
    "errors": ((0, 1), "cards", 10),
}


@cache
def pack_of(game, seed):
    return PACKS[game](seed)


@pytest.mark.parametrize("game", PACKS)
def test_a_seed_gives_the_same_cards_and_check_passes_nearly_all(game):
    assert str(PACKS[game](0)) == str(PACKS[game](0)) != str(PACKS[game](1))
    for seed in SEEDS:
        assert pack_of(game, seed).rules
        assert len(pack_of(game, seed).cards) >= 27


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("game", PACKS)
def test_generated_cards_keep_the_law(game, law):
    """To see one again: python -m tests.generated LAW --seed N --packs 1 --games 1"""
    seeds, counted, least = TRIALS[law]
    tally = sum((LAWS[law](pack_of(game, seed), seed) for seed in seeds), Counter())
    assert tally[counted] >= least


LAWLESS = """
after start_turn of any who if is_left_out: say "{who} misses the others."
before heal from any who if who.dead: who.extra_turns += 1
before attack if turn_number == 3: active.damage += 1

white "Made 1" x9:
  on play:
    say "{first("Hermit deck".cards)} is next."
    until end_turn:
      modify you.armour by +1
    if has_options:
      offer:
        "Optional": pass
        else: deal 1 to you

kind chest is black:
  inside: zone of card
chest "Made 2" x9:
  on play:
    if count(players) == 6: put this into inside
"""


@cache
def lawless():
    pack = ShadowHunters(0)
    pack.cards = [LAWLESS]
    return pack


@pytest.mark.parametrize(
    ("law", "complaint"),
    [
        ("secrets", "'lines'"),
        ("absent", "'logs'"),
        ("declined", "'logs'"),
        ("impossible", "did something"),
        ("lasting", "never ends"),
    ],
)
def test_a_law_notices_when_it_is_broken(law, complaint, monkeypatch):
    monkeypatch.setattr(log, "secrets_in", lambda *_: ())
    if law == "lasting":
        monkeypatch.setattr(ability_index, "end_effects", lambda *_: None)
    with pytest.raises(AssertionError, match=complaint):
        LAWS[law](lawless(), 0)


def test_a_play_error_is_not_excused():
    with pytest.raises(PlayError, match="held-by-itself"):
        LAWS["errors"](lawless(), 2)
