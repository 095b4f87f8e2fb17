"""A beginner's mistakes, made against a real game."""

import pytest

HEADER = 'pack "Mine" for shadow-hunters\n'


@pytest.mark.parametrize(
    ("rules", "code", "line"),
    [
        ('white "Tea":\n  text: "Heal 2."', "does-nothing", 2),
        ('white "Tea":\n  modify you.armour by +1', "never-triggers", 3),
        ('character "Zed":\n  faction: neutral\n  hp: 9', "game-warning", 2),
        ('remove "Dynamite"', "game-warning", 1),
    ],
)
def test_a_warning_points_into_the_pack(write, cardwright, rules, code, line):
    run = cardwright("check", write("mine.rules", HEADER + rules))
    assert run.status == 0
    assert run.out.startswith(f"warning[{code}]")
    assert run.out.splitlines()[1].startswith(f"  mine.rules:{line}:")
    assert run.out.endswith("Found 1 warning.\n")


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ('equipment "Boots":\n  deck: White', 'write "White deck"'),
        ('white "Map":\n  on play: draw from black', 'Write: "Black deck"'),
        ('white "Hex":\n  on play: heal you.health from you', " damage,"),
        ('white "Zap":\n  on play: damage others', "deal AMOUNT to VICTIM"),
    ],
)
def test_advice_uses_the_games_own_words(write, cardwright, rules, advice):
    assert advice in cardwright("check", write("mine.rules", HEADER + rules)).out


def test_a_failed_test_names_the_part_that_failed_and_the_answer_it_lacks(write, cardwright):
    tests = (
        'test "A":\n  players: 4\n  expect p1.damage == 0 and p2.damage == 3\n'
        'test "B":\n  players: 4\n  play "Vampire Bat"\n'
    )
    out = cardwright("test", write("mine.rules", HEADER + tests)).out
    assert "expected p2.damage == 3\n" in out
    assert "p1.damage is" not in out
    assert "such as: p1 chooses p2\n" in out


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (["check", "mypack"], 'Did you mean "my-pack"?'),
        (["check", "house.rule"], 'Did you mean "house.rules"?'),
        (["words", "shadow-hunters", "--pack", "house"], 'Did you mean "house.rules"?'),
        (["check", "sent.zip"], "Unzip it"),
        (["check", "rich.rules"], "Make Plain Text"),
        (["words", "shadow-hunters", "damage"], "See also:"),
    ],
)
def test_a_slip_on_the_command_line_gets_the_way_out(write, cardwright, typed, advice):
    for name in ("my-pack/pack.rules", "house.rules", "sent.zip"):
        write(name, HEADER)
    write("rich.rules", "{\\rtf1\\ansi " + HEADER + "}")
    run = cardwright(*typed)
    assert advice in run.out + run.err
    assert "no-header" not in run.out
