"""Cards written as a fan would write them. Each file is a pack, with tests of the right values."""

from pathlib import Path

import pytest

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
def test_a_text_with_no_rule_is_warned_of(card, is_warned_of, cardwright, write):
    pack = f'pack "Idle" for villainous\n{card}\n  deck: "Prince John"\n'
    run = cardwright("check", write("idle/pack.rules", pack))
    assert run.status == 0 and ("does-nothing" in run.out) == is_warned_of
