"""Cards as a fan would guess them: each is told what to write, and that then checks clean."""

import pytest

from interpreter.authoring.trial import Trial

pytestmark = pytest.mark.usefixtures("no_trial_games")

SH, V = "shadow-hunters", "villainous"
TEA = 'white "Tea":\n  on play:\n    choose target from others\n    deal 1 to target\n    '
JAFARS = 'each card below:\n  deck: "Jafar"\n'
HERO, ITEM = f'{JAFARS}hero "Thief":\n  strength: 3\n  ', f'{JAFARS}item "Wand":\n  '
SPELL, CURSE = f'{JAFARS}effect "Zap":\n  ', f'{JAFARS}fate_effect "Woe":\n  on play:\n    '
ZED = 'character "Zed":\n  hp: 9\n  faction: neutral\n  goal: "Last."\n  '
WINS = "initial: Z\n  win when you.dead\n  "
IF = TEA + "if {}: heal 1 from you"


@pytest.fixture(autouse=True)
def _no_trial_games(monkeypatch):
    """These cases are about the checker's advice, and games would take most of their time."""
    monkeypatch.setattr("repl.commands.check._try_out", lambda target: Trial([], 0, []))


@pytest.mark.parametrize(
    ("game", "rules", "slip", "cure"),
    [
        (V, CURSE + "discard {}", "you.hand", "villain.hand"),
        (V, CURSE + "discard {}.hand", "you", "controller"),
        (V, HERO + "modify {} by -1", "you.hand_size", "villain.hand_size"),
        (V, HERO + "after start_turn {}: lose 1 by villain", "of you", "of villain"),
        (V, HERO + "after {}: lose 1 by villain", "gain", "gain by villain"),
        (SH, 'hermit "H":\n  on match: deal 1 {}', "to you", "to recipient"),
        (V, ITEM + "activation: 1\n  {} gain 1", "on play:", "on activate:"),
        (V, ITEM + "attaches: ally\n  {}", "strength: +2", "modify host.strength by +2"),
        (V, ITEM + "attaches: ally\n  modify {} by +2", "strength", "host.strength"),
        (SH, ZED + "win when you.dead\n  {}", "", "initial: A"),
        (SH, ZED + "initial: Z\n  {} you.dead", "forbid attack by you if", "win when"),
        (SH, 'change "Chainsaw":\n  {} you.attack_bonus by +2', "modify", None),
        (SH, 'equipment "Saw" like "Chainsaw":\n  {} you.attack_bonus by +2', "modify", None),
        (V, SPELL + "on play: gain 1\n  cost: {}", "free", "0"),
        (V, SPELL + "on play: gain 1\n  cost: {}", "none", "0"),
        (V, SPELL + "on play:\n    choose hero from heroes\n    {} hero", "vanquish", "defeat"),
        (V, SPELL + "on play:\n    choose hero from heroes\n    {} hero", "move", "move_nearby"),
        (V, SPELL + "on play: {} 2", "discard", "discard_from_hand"),
        (V, SPELL + "on play: {} 3", "you.power +=", "gain"),
        (SH, TEA + "{} 1 from you", "you.damage = 0\n    heal", "heal"),
        (SH, TEA + "{}", "take another turn", "grant_turns 1 to you"),
        (SH, TEA + "heal {} from you", "two damage", "2"),
        (SH, ZED + WINS + "before deal any amount to you: amount {} 1", "-", "-="),
        (SH, IF, "you are a shadow", "you.faction == shadow"),
        (SH, IF, "target is not a Hunter", "target.faction != hunter"),
        (SH, IF, "you are revealed", "you.revealed"),
        (SH, IF, "target has no equipment", "not target.gear"),
        (SH, IF, "you have at least 3 equipment", "count(you.gear) >= 3"),
        (SH, IF, "you have less than 3 damage", "you.damage < 3"),
    ],
)
def test_the_advice_mends_the_guess(write, cardwright, game, rules, slip, cure):
    def checked(words):
        return cardwright(
            "check", write("mine.rules", f'pack "M" for {game}\n{rules}'.format(words))
        )

    said = checked(slip).out
    assert said.startswith(("warning", "error"))
    assert (cure or '"replace"') in said
    assert checked(cure or "replace modify").out == "No mistakes found.\n"


@pytest.mark.parametrize(
    ("game", "rules", "advice"),
    [
        (V, HERO + "cost: 2", "Nobody pays for a Fate card"),
        (V, SPELL + "attaches: ally\n  on play: gain 1", "never stays in the Realm"),
        (V, SPELL + "on play: defeat hero", "choose hero from LIST"),
        (V, SPELL + "on play: discard an ally", "It is written: discard CARD"),
        (SH, ZED + "ability: heal 2", "after EVENT:"),
        (SH, ZED + "win: you have 3 equipment", "win when CONDITION"),
        (SH, TEA + "otherwise heal 1 from you", 'Write "else:"'),
        (SH, TEA + "roll a die", "let rolled = d6"),
        (SH, TEA + "choose a player", "choose player from LIST"),
        (SH, TEA + "set you.damage to 5", "THING.FIELD = 5"),
        (SH, TEA + "target takes 2 damage", "deal 1 to recipient"),
        (SH, TEA + "target skips next turn", "A step is a verb and then its details"),
        (V, SPELL + "on play: defeat a hero with strength 3 or less", "it.strength <= 4"),
        (V, SPELL + "on play: return a card from your discard pile to your hand", "take card"),
        (SH, TEA + "heal all from you", "Say which number"),
        (SH, TEA + "grant_turns -1 to target", 'never gives "grant_turns" a number below 0'),
        (SH, TEA + "heal -2 from target", 'never gives "heal" a number below 0'),
        (SH, ZED + WINS + "after deal by you: result += 1", 'write "before"'),
        (SH, ZED + WINS + "hp += 2", "modify THING.FIELD by +2"),
        (SH, "each player:\n  score: number = 0", 'such as "my_score"'),
        (V, SPELL + "on play: gain count(you.fate_deck)", "you.fate_deck.cards"),
        (V, SPELL + 'on play: draw "Iago"', "Say how many"),
        (V, ITEM + "after defeat this: gain 1", '"defeat" takes a hero here, and this is an item'),
        (V, f'{JAFARS}ally "Imp":\n  strength: 1\n  after defeated this: gain 1', "discard"),
    ],
)
def test_a_guess_is_shown_the_way(write, cardwright, game, rules, advice):
    assert advice in cardwright("check", write("mine.rules", f'pack "M" for {game}\n{rules}')).out


def test_a_replaced_modifier_does_not_stack(write, cardwright):
    rules = f"""pack "M" for {SH}
change "Chainsaw":
  replace modify you.attack_bonus by +2
test "It is 2":
  players: 4
  given: put "Chainsaw" into p1.gear
  expect p1.attack_bonus == 2
  expect "modify you.attack_bonus" in abilities("Chainsaw")
  expect not abilities(nothing)
"""
    assert "1 passed, 0 failed" in cardwright("test", write("mine.rules", rules)).out


@pytest.mark.parametrize(
    ("turns", "line"),
    [
        ("for each one in players: rest", 11),
        ("for each one in players: nap", 11),
        ("rest by first(players)\n  you.naps += 1", 12),
        ("for each you in players: rest", None),
        ("for each one in players: rest by one", None),
    ],
)
def test_a_turn_for_nobody_is_pointed_out(write, cardwright, turns, line):
    rules = f"""game "Naps"
each player:
  naps: number = 0
  win when naps > 2
verb nap:
  may "Nap": you.naps += 1
verb rest by (you: player = you): nap
verb set_up: rest by first(players)
verb take_turns:
  check_goals
  {turns}
"""
    said = cardwright("check", write("naps/naps.rules", rules)).out
    if line is None:
        assert said == "No mistakes found.\n"
    else:
        assert 'nobody is "you" in take_turns' in said and f"naps.rules:{line}:" in said


def test_options_may_be_sorted_by_what_has_been_revealed(write, cardwright):
    rules = f"""pack "M" for {SH}
{TEA}choose foe from others where it.revealed and it.faction == shadow
    deal 1 to foe
"""
    assert cardwright("check", write("mine.rules", rules)).out == "No mistakes found.\n"


@pytest.mark.parametrize(("left_out", "line"), [("check_goals", 4), ("give_turn to you", 7)])
def test_a_game_that_cannot_end_is_pointed_out(write, cardwright, left_out, line):
    rules = """game "Naps"
each player:
  naps: number = 0
  win when naps > 2
verb set_up: pass
verb take_turns:
  repeat:
    for each you in players:
      give_turn to you
      you.naps += 1
      check_goals
"""
    assert cardwright("check", write("naps/naps.rules", rules)).out == "No mistakes found.\n"
    tested = rules.replace(left_out, "pass") + f'test "A":\n  {left_out}\n  expect not p1.naps > 2'
    said = cardwright("check", write("naps/naps.rules", tested)).out
    assert "warning[never-ends]" in said and f"naps.rules:{line}:" in said
