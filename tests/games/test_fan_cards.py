"""Cards written as a fan would write them. Each file is a pack, with tests of the right values."""

from pathlib import Path

import pytest

from interpreter.check.compose import check_bundle
from interpreter.project.discovery import read_bundle

PACKS = sorted(Path(__file__).parent.rglob("*.rules"))


@pytest.mark.parametrize("pack", PACKS, ids=lambda path: path.stem)
def test_it_does_what_it_says(pack, cardwright):
    run = cardwright("test", pack)
    assert (run.status, run.err) == (0, ""), run.out
    assert run.out.endswith(" passed, 0 failed.\n")


@pytest.mark.parametrize(
    ("card", "is_warned_of"),
    [
        ('ally "Idler":\n  strength: 2\n  text: "When he is played, gain 2 Power."', True),
        ('hero "Idler":\n  strength: 2\n  text: "Allies here have -1 Strength."', True),
        ('item "Idler":\n  cost: 2\n  text: "Your cards cost 1 less."', True),
        ('ally "Idler":\n  strength: 2\n  text: "No ability."', False),
        ('ally "Idler":\n  strength: 2', False),
        ('item "Idler":\n  adds: "Fate"\n  text: "It adds a Fate action."', False),
    ],
)
def test_a_text_with_no_rule_is_warned_of(card, is_warned_of, cardwright, write, no_trial_games):
    pack = f'pack "Idle" for villainous\n{card}\n  deck: "Prince John"\n'
    run = cardwright("check", write("idle/pack.rules", pack))
    assert run.status == 0 and ("does-nothing" in run.out) == is_warned_of


TOO_SOON = """
black "Execution":
  on play:
    choose target from others
    deal 2 to target
    {}
    if target.dead: heal 2 from you
"""
BELL = 'equipment "Bell":\n  deck: "White deck"\n  after kill others: heal 2 from you'
URN = 'item "Urn":\n  deck: "Prince John"\n  after discard allies: gain 1'
TOO_LATE = """
ally "Bomb":
  deck: "Prince John"
  strength: 1
  on play:
    choose ally from allies
    {}
    discard ally
    {}
"""
LATER = 'effect "Later":\n  deck: "Prince John"\n  on play:\n    choose ally from allies\n    {}'
TIMING = ("read-too-soon", "read-too-late", "ends-too-soon", "may-have-moved")


@pytest.mark.parametrize(
    ("game", "card", "code"),
    [
        ("shadow-hunters", TOO_SOON.format("pass"), "read-too-soon"),
        ("shadow-hunters", TOO_SOON.format("settle"), None),
        ("shadow-hunters", BELL, "read-too-late"),
        ("villainous", TOO_LATE.format("pass", "gain ally.strength"), "read-too-late"),
        ("villainous", TOO_LATE.format("pass", "defeat ally.location.heroes"), "read-too-late"),
        (
            "villainous",
            TOO_LATE.format("let might = ally.strength", "gain might + ally.cost"),
            None,
        ),
        ("villainous", URN, "read-too-late"),
        (
            "villainous",
            URN.replace("allies: gain 1", "this: discard location.allies"),
            "read-too-late",
        ),
        (
            "villainous",
            URN.replace("allies: gain 1", "this from any spot: discard spot.allies"),
            None,
        ),
        ("villainous", LATER.format("after next end_turn: discard ally"), "may-have-moved"),
        (
            "villainous",
            LATER.format("after next end_turn:\n      if ally in allies: discard ally"),
            None,
        ),
        ("villainous", LATER.format("after next move ally: discard ally"), None),
        (
            "villainous",
            LATER.format("until play any item: modify (price of any item) by -1"),
            "ends-too-soon",
        ),
        ("villainous", LATER.format("until end_turn: modify (price of any item) by -1"), None),
    ],
)
def test_reading_at_the_wrong_moment_is_warned_of(game, card, code, write):
    pack = write("timing/pack.rules", f'pack "Timing" for {game}\n{card}\n')
    _, found = check_bundle(read_bundle(game, [pack.parent], []), tests=True)
    assert [one.code for one in found if one.code in TIMING] == [code] * bool(code)
    assert not [one for one in found if one.severity == "error"]


@pytest.mark.parametrize(
    ("kind", "phrase", "advice"),
    [
        ("hero", "price of any ally", "(price of any ally for villain)"),
        ("ally", "price of any ally", "(price of any ally for you)"),
        ("ally", "price of any ally for players", None),
        ("ally", "price of any ally at location", None),
    ],
)
def test_a_price_for_every_player_is_warned_of(kind, phrase, advice, write):
    card = f'{kind} "Tax":\n  deck: "Prince John"\n  strength: 1\n  modify ({phrase}) by 1\n'
    pack = write("dear.rules", f'pack "Dear" for villainous\n{card}')
    _, found = check_bundle(read_bundle("villainous", [pack]), tests=True)
    hints = [one.hint for one in found if one.code == "unsaid-player"]
    assert [advice in hint for hint in hints] == [True] * bool(advice)
