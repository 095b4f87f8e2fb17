import random
import re
from pathlib import Path

import pytest

from interpreter import RulesError, limits, load
from interpreter.describe import card_text, derive, derived_text
from interpreter.project.discovery import shipped_games
from tests.check import nonsense
from tests.check.support import check
from tests.shipped import rules_of
from tests.snapshots import each_case

ROGUES = Path(__file__).parents[2] / "rules/fan/three-rogues"


def derived(folder, name="It"):
    program = load(folder).program
    return derive(program, program.definitions.first(name))


@each_case(Path(__file__).with_name("derived.txt"))
def test_wording(case, bazaar):
    found = derived(bazaar(case.source))
    unworded = [f"No wording: {', '.join(found.unworded)}"] if found.unworded else []
    case.check("\n".join([*found.lines, *unworded]))


@pytest.mark.parametrize("game", shipped_games())
def test_no_template_shows_through_on_a_shipped_card(game):
    program = rules_of(game).program
    texts = [derived_text(program, thing) for thing in program.definitions]
    assert [text for text in texts if re.search(r"[][{}|_\0]|\(s\)|  | [,.]", text)] == []


def test_a_shipped_card_in_full():
    program = rules_of("shadow-hunters").program
    bat = program.definitions.first("Vampire Bat")
    assert derived_text(program, bat) == (
        "When you play this card, choose another player, and deal 2 damage to that player. "
        "Then heal 1 damage from yourself."
    )
    assert card_text(program, bat) == "Another player takes 2 damage, and you heal 1."


def test_players_read_the_derived_text_of_a_card_that_has_none(bazaar):
    game = load(bazaar('card "It":\n  on play: earn 2\n')).new_game(players=2, seed=1)
    while game.decision:
        game.choose(0)
    assert "plays It. When you play this card, earn 2 coins." in str(game.view(0).to_dict())


def test_an_empty_text_keeps_a_card_blank(bazaar):
    program = load(bazaar('card "It":\n  text: ""\n  on play: earn 2\n')).program
    assert card_text(program, program.definitions.first("It")) == ""


def test_wording_that_doubles_and_doubles_is_cut_short(bazaar):
    verbs = "".join(f"verb step{n}:\n  step{n + 1}\n  step{n + 1}\n" for n in range(40))
    found = derived(bazaar(f'{verbs}verb step40: earn 1\ncard "It":\n  on play: step0\n'))
    assert found.lines == ("The rest of its rules are too long to put into words.",)


def test_derived_text_keeps_to_the_limit_on_texts(bazaar):
    hooks = "".join(f"  after earn {n}: earn {n + 1000}\n" for n in range(600))
    found = derived(bazaar(f'card "It":\n{hooks}'))
    assert len(found.text) <= limits.TEXT_CHARACTERS
    assert found.text.endswith("too long to put into words.")


def test_any_rules_can_be_worded_even_with_mistakes():
    chance = random.Random(7)
    cards = "".join(nonsense.card(number, chance) for number in range(150))
    program, _ = check(nonsense.WORDS + cards, lints=False)
    texts = [derived_text(program, thing) for thing in program.definitions]
    assert sum(text.startswith("When you play this card, ") for text in texts) > 100


def test_a_misspelt_role_is_explained(bazaar):
    with pytest.raises(RulesError, match='did you mean "event"'):
        load(bazaar('verb nap:\n  reads "somebody is napping" as evnet\n'))


def test_a_role_is_worded_once(bazaar):
    with pytest.raises(RulesError, match=r"more\.rules:3"):
        load(bazaar('verb nap:\n  reads "one" as event\n  reads "two" as event\n'))


def test_a_name_keeps_what_it_meant_before_a_later_step_changed_it(tmp_path):
    swap = """pack "M" for shadow-hunters
white "It":
  on play:
    choose target from others
    let mine = you.area
    move you to target.area
    move target to mine
"""
    (tmp_path / "swap.rules").write_text(swap)
    program = load("shadow-hunters", packs=[tmp_path / "swap.rules"]).program
    text = derived_text(program, program.definitions.first("It"))
    assert "let X be your area" in text and text.endswith("move that player to X.")


def villainous_text(tmp_path, rules, name):
    (tmp_path / "m.rules").write_text(f'pack "M" for villainous\n{rules}')
    program = load("villainous", packs=[tmp_path / "m.rules"]).program
    return derived_text(program, program.definitions.first(name))


def test_a_villain_with_no_text_says_when_it_wins(tmp_path):
    rules = """
villain "It":
  objective: "Be rich."
  locations: "Den"
  win when you.power >= 9
location "Den"
"""
    assert villainous_text(tmp_path, rules, "It") == (
        "You win at the start of your turn if your Power is at least 9."
    )


def test_a_wording_that_ends_in_of_says_it_once(tmp_path):
    rules = """
each card:
  worth_of: number = 1
  weight: number = 1, reads "the weight of"
value size of (card: card): number = 1, reads "the size of"
effect "It":
  deck: "Jafar"
  on play:
    choose hero from heroes
    gain hero.worth_of
    gain hero.weight
    gain (size of hero)
    gain printed(hero.strength)
"""
    found = re.findall(r"X is (.*?)\.", villainous_text(tmp_path, rules, "It"))
    assert found == [
        f"the {x} of that Hero" for x in ("worth", "weight", "size", "printed Strength")
    ]


def test_only_a_stored_number_is_printed(bazaar):
    with pytest.raises(RulesError, match="needs a number that is written on a thing"):
        load(bazaar('card "It":\n  on play: earn printed(2)\n'))


def test_a_resource_is_worded_as_an_amount_of_it():
    program = load("villainous", packs=[ROGUES]).program
    texts = [
        derived_text(program, program.definitions.first(one)) for one in ("Kraken", "Salvager")
    ]
    assert texts[0] == "This card also costs 2 Pearls." and texts[1].endswith("remove 1 Pearl.")


def test_what_a_card_does_to_another_player_is_not_said_to_happen_to_you():
    program = rules_of("tidewater").program
    text = derived_text(program, program.definitions.first("Press Gang"))
    assert "When a player is struck by this card" in text
