"""Answers in lists, numbers, cards and costs; the notebook, the guide, hints and rematches."""

import re
from argparse import ArgumentParser

import pytest

from interpreter import UsageError
from repl.commands import play as play_command
from tests.explain.support import Desk, sandbox_rules
from tests.table.support import play

JOHN = {"game": "villainous", "cast": ["Prince John", "Ursula"], "seed": 3}


def asked(desk):
    desk.console.replies.append([])
    desk.seat.ask_again()
    return desk.console.last


@pytest.fixture
def john():
    return Desk("villainous", "put you.hand into you.deck.cards")


def test_a_list_is_not_taken_for_the_words_of_one_label():
    assert "gains 3 Power" in play("jail, gain", **JOHN).last


def test_a_shortcut_works_inside_a_list():
    assert (
        "plays King Richard's Crown to The Jail"
        in play("jail, gain, play crown, jail", **JOHN).last
    )


def test_a_card_that_cannot_be_paid_for_says_so():
    assert "It costs 1 Power, and you have 0." in play("jail", "crown", **JOHN).last
    assert "It costs 1 Power, and you have 0." in play("jail, play crown", **JOHN).last


def test_card_shows_the_one_in_hand_and_no_advice_for_bots():
    shown = play("card crown", **JOHN).last
    assert shown.startswith("King Richard's Crown") and 'card "Crown"' in shown
    other = play('card "Crown"', **JOHN).last
    assert other.startswith("Crown item") and "cost: 4" in other and "keep" not in other


def test_the_hand_gives_what_would_be_paid(john):
    john.type('put "Rhino Guards" into you.hand')
    john.type("""place "King Richard's Crown" at you.mover""")
    assert re.search("cost 2.*for now; printed cost 3", john.type("board hand"))


def test_a_cost_that_depends_on_the_place_or_target_is_a_range():
    game = sandbox_rules("villainous").new_game(2, 1, ["Jafar", "Ursula"])
    game.execute('place "Razoul" at "Oasis"\nput "Palace Guard" into you.hand')
    assert "cost 0 to 1" in str(game.view(0).to_dict()["board"])


def test_an_ability_for_any_time_stops_nothing(john):
    for line in ('place "Robin Hood" at "The Jail"', 'attach "Clever Disguise" to "Robin Hood"'):
        john.type(line)
    for line in ("you.power = 5", "jail", "end"):
        john.type(line)
    assert re.match("Where do you move.*by name: Pay 2 Power", asked(john))
    john.type("pay 2 power to")
    assert "You have 3 Power" in asked(john)


def test_with_one_rival_nobody_asks_which_and_undo_passes_over_it():
    for lines in (["nottingham", "fate"], ["nottingham", "fate ursula"]):
        shown = play(*lines, **JOHN).last
        assert "Ursula's Fate deck" in shown and "Whose" not in shown and "Stopped" not in shown
    assert "What do you do?" in play("nottingham", "fate", "undo", "yes", **JOHN).last


def test_an_option_has_its_players_number():
    desk = Desk("shadow-hunters")
    assert "Lightning (Franklin) (reveals you)" in asked(desk)
    desk.type("lightning")
    assert re.findall(r"(\d)\. Player (\d)", asked(desk)) == [("2", "2"), ("3", "3"), ("4", "4")]
    assert desk.type("1") == "Choose one of these numbers: 2, 3, 4."
    desk.type("3")
    assert "Player 3 takes" in desk.type("log")


def test_the_notebook_shows_clues_roles_and_marks():
    desk = Desk("shadow-hunters", """play "Hermit's Spell" """, "p4", "mark player 4 likely wolf")
    shown = desk.type("notebook 4")
    assert "your mark: likely wolf" in shown and "Hermit's Spell: it fitted" in shown
    assert "Could be shadow: Unknown" in shown and "hunter" not in shown
    assert "A Shadow takes 1 damage." in shown
    assert "Name one of the other players" in desk.type("mark p1 me")


def test_the_guide_explains_each_question_once():
    console = play("guide", "jail", "gain", **JOHN)
    assert console.all.count("Tip: Each turn starts") == console.all.count("Tip: Take each") == 1
    assert "has no guide" in play("guide").last


def test_a_hint_names_an_option():
    assert re.fullmatch(r"A bot would choose \d: .+", play("hint", game="crazy-eights").last)


def test_the_ending_offers_a_rematch():
    def answer(prompt):
        return "1" if prompt.history else next(replies)

    replies = iter(["yes", ""])
    console = play(*[answer] * 500, game="crazy-eights", players=2, is_screen=True)
    assert console.all.count("Game over") == console.all.count("A rematch") == 2
    assert "Turning points" in console.all and "The last card has been played." in console.all
    assert re.search(r"Turn \d+, Player \d: a gain for Player \d", console.all)


def table_for(*words, named_pack=None):
    parser = ArgumentParser()
    play_command.add_arguments(parser)
    args = parser.parse_args(words)
    args.named_pack = named_pack
    return play_command.table_from(args)


@pytest.mark.parametrize("first", ["2", "p2", "bo", "Ursula"])
def test_first_takes_a_number_a_name_or_a_role(first):
    table = table_for("villainous", "--first", first, "--names", "Al,Bo", "--cast", ",Ursula")
    assert table.game.view(None).active == 1


def test_first_refuses_a_seat_that_is_not_there():
    with pytest.raises(UsageError, match="from 1 to 2"):
        table_for("villainous", "--first", "3")


def test_a_pack_that_is_played_by_name_gives_its_role():
    table = table_for("villainous", "--pack", "snow-queen", named_pack="snow-queen")
    assert "Snow Queen" in table.game.setup.cast[0]


def test_why_names_the_attacker_and_what_changed_the_dice():
    lines = 'players.area = "Church"', 'put "Masamune" into p1.gear', "rolls 3", "attack p2"
    desk = Desk("shadow-hunters", *lines)
    answer = desk.type("why takes")
    assert "Player 1 attacks Player 2!" in answer and "Because of Masamune" in answer
    assert "by Player 1" in desk.type("why p2 damage")


def test_why_not_does_not_rule_out_what_is_offered(john):
    john.type("jail")
    assert "Gain 3 Power" not in john.type("why not")
