"""What the prompt says of a pack's cards, and the sandbox's board."""

import pytest

from interpreter import Rules
from interpreter.project.discovery import read_bundle
from tests.explain.support import Desk
from tests.shipped import rules_of

PACK = """pack "More" for villainous
each player:
  vault: zone of card
  crypt: zone of card, seen by nobody
item "Horn":
  deck: "Prince John"
  other_side: "Cracked Horn"
  after start_turn of you: gain 7
  may use "Blow" during pause for you at acting: draw 1
  may use "Horn" during pause for you at acting: gain 1
flip_side "Cracked Horn":
  text: "It makes no sound."
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    (pack := tmp_path_factory.mktemp("pack") / "more.rules").write_text(PACK)
    return Rules.from_bundle(read_bundle("villainous", [pack]), sandbox=True)


def test_an_option_to_use_an_ability_has_only_its_text_and_names_its_card_once(rules):
    desk = Desk("villainous", 'place "Horn" at "The Jail"', "Nottingham", rules=rules)
    options = {str(one): desk.seat.text_of(one) for one in desk.seat.options}
    assert options["Blow (Horn)"] == "Any time between actions, you may draw 1 card."
    assert options["Horn"] == "Any time between actions, you may gain 1 Power."


def test_a_card_is_shown_with_its_other_side(rules):
    assert "It makes no sound." in Desk("villainous", rules=rules).type('card "Horn"')


def test_a_card_that_is_set_aside_is_named_if_it_can_be_seen(rules):
    desk = Desk(
        "villainous", 'put "Horn" into you.deck.cards', "shuffle you.deck.cards", rules=rules
    )
    for line in ('set_aside "Horn" into you.crypt', 'set_aside "Horn" into you.vault'):
        desk.type(line)
    assert [line.text for line in desk.game.view(1).log[-2:]] == [
        "A hidden card is set aside, in the crypt.",
        "Horn is set aside, in the vault.",
    ]


def test_the_sandbox_draws_the_board_as_play_does(rules):
    for one in (rules, rules_of("villainous")):
        board = one.new_game(seed=3, cast=["Prince John", "Jafar"]).view(0).board
        assert "Lamp: no" in str(board)
