"""`why` and `why not` at the prompt, in both games."""

import re

import pytest

from interpreter import Rules
from interpreter.explain import Reason, abridged, why_line
from interpreter.project.discovery import read_bundle
from tests.explain.support import Desk


def sentences(answer):
    return [re.sub(r"  \S+:\d+$", "", line) for line in answer.split("\n")]


@pytest.fixture
def fight():
    return Desk("shadow-hunters", 'players.area = "Church"', "players.damage = 0")


@pytest.fixture
def jail():
    return Desk(
        "villainous",
        'place "Robin Hood" at "The Jail"',
        'place "Wolf Archers" at "The Jail"',
        'attach "Bow and Arrows" to "Wolf Archers"',
        "put you.hand into you.deck.cards",
        'put "Rhino Guards" into you.hand',
    )


def test_a_strength_is_traced_to_its_cards(jail):
    answer = jail.type("why wolf archers' strength")
    assert sentences(answer)[1:] == ["  2 is printed on Wolf Archers.", "  +1 from Bow and Arrows."]
    assert re.search(r"Bow and Arrows\.  \S*prince-john\S+\.rules:\d+", answer)
    assert jail.type("why 3") == answer


def test_a_name_that_ends_in_s_takes_the_apostrophe_alone(jail):
    said = sentences(jail.type("why wolf archers"))
    assert said[:2] == ["Wolf Archers' Cost is 2.", "  That is as printed."]


def test_a_card_is_named_once(fight):
    fight.type('play "Flare of Judgement"')
    answer = fight.type("why")
    assert re.search(r"Player 1 draws Flare of Judgement.*white-cards\.rules:\d+", answer)
    assert answer.count("Flare of Judgement") == 1 and "is part of" not in answer


def test_a_hit_is_traced_to_its_dice_and_equipment(fight):
    for line in ('put "Chainsaw" into p1.gear', "rolls 6, 2", "attack p2"):
        fight.type(line)
    said = [line.strip() for line in sentences(fight.type("why takes 5"))]
    assert said[0] == "Player 2 takes 5 damage, and now has 5."
    assert {"5 is 4 + 1.", "+1 from Chainsaw."} <= set(said)
    assert any(line.startswith("4 is the difference between 6 and 2") for line in said)


def test_a_hook_that_changes_an_amount_is_named(jail):
    jail.type("gain 3 by p1")
    assert "2 is 3 - 1, by Robin Hood." in jail.type("why")


def test_a_stored_number_lists_its_changes(fight):
    fight.type("deal 2 to p3")
    fight.type("heal 1 from p3")
    answer = fight.type("why p3 damage")
    assert re.search(
        'is 1.*0 to 2, by Player 1, through the rule "deal".*2 to 1', answer, re.DOTALL
    )


def test_a_hidden_players_numbers_are_not_told(fight):
    assert fight.type("why p2 hp") == "That depends on something you cannot see."
    assert "12" in fight.type("why my hp")


def test_cards_drawn_by_another_are_not_named(jail):
    jail.type("draw 2 by p2")
    hand = re.findall('"(.*?)"', jail.type("p2.hand"))
    answer = jail.type("why")
    assert answer.startswith("Ursula draws 2") and not any(name in answer for name in hand)


def test_a_hidden_card_is_named_only_to_those_who_saw_it(fight):
    fight.type("""show "Hermit's Spell" to [p2, p3]""")
    fight.game.execute("""recipient = p2\nmatch "Hermit's Spell" """)
    told = [str(why_line(fight.game, seat, len(fight.game.view(seat).log) - 1)) for seat in (0, 1)]
    assert all(one.startswith("Player 2 takes 1 damage") for one in told)
    assert "Hermit" not in told[0] and "hermit" not in told[0] and "cannot see" in told[0]
    assert "Because of Hermit's Spell" in told[1]


def test_why_not_gives_the_requirement_of_a_later_question(jail):
    jail.type("Rob the Rich")
    jail.type("Friar Tuck's Church")
    answer = sentences(jail.type("why not rhino"))
    assert answer == ["Play a Card > Rhino Guards: It costs 3 Power, and you have 0."]
    jail.type("you.power = 3")
    assert "Nothing stops that" in jail.type("why not rhino")


def test_why_not_takes_a_cards_whole_name_before_the_start_of_an_actions(tmp_path):
    pack = tmp_path / "van.rules"
    pack.write_text('pack "V" for villainous\nitem "Van" x2:\n  deck: "Prince John"\n  cost: 9\n')
    rules = Rules.from_bundle(read_bundle("villainous", [pack]), sandbox=True)
    desk = Desk("villainous", 'put (all(item) where it == "Van") into you.hand', rules=rules)
    assert "It costs 9 Power" in desk.type("why not van")
    desk.type("Friar Tuck's Church")
    assert "Play a Card > Van: It costs 9 Power" in desk.type("why not van")
    assert "Vanquish is not among" in desk.type("why not vanq")


def test_a_can_with_no_reason_gives_the_one_inside_it(jail):
    jail.type('attach "Clever Disguise" to "Robin Hood"')
    assert "forbidden by Clever Disguise" in jail.type("why not vanquish")


def test_why_not_an_ability_or_a_target(fight):
    fight.type("p2.area = nothing")
    assert "in your range" in fight.type("why not attack p2")
    assert "Nothing stops that" in fight.type("why not lightning")
    for line in ("lightning", "p3"):
        fight.type(line)
    assert "once in a game" in fight.type("why not lightning")


@pytest.mark.parametrize("line", ["why xyzzy", "why not xyzzy", "why 987", "why \x1b[2J", "why ,"])
def test_nonsense_gets_advice(fight, line):
    answer = fight.type(line)
    assert "Name a card" in answer and "\x1b" not in answer


def with_pack(tmp_path, rules, *lines):
    pack = tmp_path / "more.rules"
    pack.write_text(f'pack "More" for villainous\neach card below:\n  deck: "Prince John"\n{rules}')
    loaded = Rules.from_bundle(read_bundle("villainous", [pack]), sandbox=True)
    return Desk("villainous", *lines, rules=loaded)


def test_a_modifier_that_reads_what_it_changes_is_told_once(tmp_path):
    cap = 'hero "Cap":\n  strength: 3\n  modify allies.strength to min(it.strength, 2)\n'
    desk = with_pack(tmp_path, cap, 'place ["Rhino Guards", "Cap"] at "The Jail"')
    assert sentences(desk.type("why rhino strength")) == [
        "Rhino Guards' Strength is 2.",
        "  4 is printed on Rhino Guards.",
        "  It is changed from 4 to 2 by Cap.",
    ]


def test_a_long_answer_keeps_its_outermost_reasons():
    inner = [Reason(f"inner {at}") for at in range(30)]
    whole = Reason("top", None, [Reason(f"outer {at}", None, inner) for at in range(5)])
    lines = "\n".join(map(str, abridged([whole], "More."))).split("\n")
    assert (len(lines), lines[-2:]) == (40, ["  outer 4", "More."])
    assert abridged(inner, "More.") == inner


def test_why_not_leaves_out_facts_that_the_game_has_no_words_for(tmp_path):
    owl = 'hero "Owl":\n  deck: "Ursula"\n  fate_cost: 2\n  strength: 5\n'
    desk = with_pack(tmp_path, owl, 'put ["Ariel", "Owl"] into p2.fate_deck.cards at top')
    for line in ("Nottingham", "Fate"):
        desk.type(line)
    assert sentences(desk.type("why not owl")) == ["Owl: It costs 2 Power, and you have 0."]


def test_why_not_a_card_says_that_the_action_is_spent(jail):
    for line in ('put "Warrant" into you.hand', "you.power = 9", "Nottingham"):
        jail.type(line)
    for line in ("play a card", "Warrant", "1"):
        jail.type(line)
    assert "Play a Card is ruled out, as one of the actions that you have used" in jail.type(
        "why not rhino"
    )


def test_why_score():
    desk = Desk("tidewater", "you.trophies = 3")
    assert re.match(r"Your score is \d+\.\n.*Your Trophies are 3\.", desk.type("why score"), re.S)
