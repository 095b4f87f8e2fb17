"""A beginner's mistakes, made against a real game."""

import pytest

pytestmark = pytest.mark.usefixtures("no_trial_games")

HEADER = 'pack "Mine" for shadow-hunters\n'


@pytest.mark.parametrize(
    ("rules", "code", "line"),
    [
        ('white "Tea":\n  text: "Heal 2."', "does-nothing", 2),
        ('white "Tea":\n  modify you.armour by +1', "never-triggers", 3),
        ('character "Zed":\n  faction: neutral\n  hp: 9\n  initial: Z', "game-warning", 2),
        ('character "Zed":\n  faction: hunter\n  hp: 9', "game-warning", 2),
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
        (["check", "sent.zip"], "not a zip file, or it is damaged"),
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


def checked(write, cardwright, game, rules):
    return cardwright("check", write("mine.rules", f'pack "Mine" for {game}\n{rules}')).out


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("you heal 2", "It is written: heal AMOUNT from PATIENT"),
        ("target heals 2", 'a step starts with its verb, and "target" comes later'),
        ("heal everyone 1", "It is written: heal AMOUNT from PATIENT"),
        ("deal 1 damage to all other players", "It is written: deal AMOUNT to VICTIM"),
        ("draw a white card", "It is written: draw from DECK"),
        ("steal you.gear", "take ITEM"),
        ("give this to you", "cardwright words shadow-hunters give"),
        ("deal 1 to hunters", "players where it.faction == hunter"),
        ("roll d6", "let rolled = d6"),
        ("choose x from others with damage <= 3", "write where it.damage"),
        ("you.attack_bonus += 2", "modify you.attack_bonus by +2"),
        ("you.attack_bonus = 2", "as in: until start_turn of you"),
        ("if you.faction == shadow or hunter: pass", "THING.faction == hunter"),
    ],
)
def test_a_step_in_plain_english_is_shown_its_phrase(write, cardwright, step, advice):
    rules = f'white "Tea":\n  on play:\n    {step}'
    assert advice in checked(write, cardwright, "shadow-hunters", rules)


RING = 'equipment "Ring":\n  deck: "Black deck"\n  '
JAFARS = 'each card below:\n  deck: "Jafar"\n'
HERO, ITEM = f'{JAFARS}hero "Thief":\n  strength: 3\n  ', f'{JAFARS}item "Wand":\n  cost: 1\n  '


@pytest.mark.parametrize(
    ("game", "rules", "slip", "cure"),
    [
        ("shadow-hunters", RING + "{}: heal 1 from you", "after attack", "attack by you"),
        ("shadow-hunters", RING + "{}: heal 1 from you", "after end_turn", "end_turn of players"),
        ("shadow-hunters", RING + "{}: heal 1 from you", "when you attack", "attack by you"),
        ("shadow-hunters", 'hermit "H":\n  {}: deal 1 to recipient', "on play", "on match"),
        (
            "shadow-hunters",
            'hermit "H":\n  fits: {}\n  on match: deal 1 to you',
            "you.faction == hunter",
            "recipient.faction == hunter",
        ),
        ("shadow-hunters", 'equipment "Ring":\n  {}', "modify you.hp by 1", '"White deck"'),
        ("shadow-hunters", '{} "Tea":\n  on play: heal 1 from you', "white card", 'white "Tea"'),
        ("villainous", HERO + "on play: {}", "lose 2", "lose 2 by villain"),
        ("villainous", HERO + "on defeated: {}", "gain 2", "gain 2 by you"),
        ("villainous", HERO + "{}: gain 1 by villain", "when defeated", "on defeated"),
        ("villainous", ITEM + "{}on activate: gain 2", "", "activation: "),
        ("villainous", ITEM + "{}modify host.strength by +2", "", "attaches: "),
        ("villainous", 'ally "A":\n  strength: 1\n  deck: {}', '"Hook"', "Captain Hook"),
    ],
)
def test_a_natural_guess_is_told_what_to_write(write, cardwright, game, rules, slip, cure):
    said = checked(write, cardwright, game, rules.format(slip)).splitlines()
    assert any(cure in line for line in said[3:])
    if said[0].startswith("warning"):
        assert said[0].startswith(("warning[unsaid-player]", "warning[unlike-the-rest]"))


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("shadow-hunters", RING + "after attack by you: heal 1 from you"),
        ("shadow-hunters", RING + "after end_turn of players: heal 1 from you"),
        ("shadow-hunters", 'hermit "H":\n  fits: you.hp > recipient.hp\n  on match: mend you'),
        ("villainous", HERO + "on play: lose 2 by villain\n  on defeated: gain 2 by you"),
        ("villainous", HERO + "on play: move_nearby this"),
        ("villainous", ITEM + "activation: 0\n  on activate: gain 2"),
        ("villainous", ITEM + "attaches: ally\n  modify host.strength by +2"),
    ],
)
def test_saying_what_is_meant_ends_the_warning(write, cardwright, game, rules):
    assert checked(write, cardwright, game, rules) == "No mistakes found.\n"


@pytest.mark.parametrize(
    ("line", "advice"), [("p1 rolls 3", "rolls 4, 1"), ('p1 plays "Dynamite"', "play CARD [by")]
)
def test_a_test_that_starts_with_the_player(write, cardwright, line, advice):
    assert advice in checked(write, cardwright, "shadow-hunters", f'test "A":\n  {line}')
