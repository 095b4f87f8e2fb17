"""Answering, backing out and queueing, at a scripted console."""

import pytest

from repl.table.input import registry
from repl.table.language import ENGLISH
from repl.table.local_game import LocalGame
from repl.table.render import text
from tests.table.support import Script, play, table_of


def said(console):
    return [str(line.text) for line in console.game.view(0).log]


@pytest.mark.parametrize(
    "lines",
    [
        ["1", "3"],
        [" 1. ", "#3"],
        ["１", "３"],
        ["EAT", "pêche"],
        ["e", "PECHE"],
        ["eat", "pe\u0302che"],
        ["ｅａｔ", "pe"],
        ["eat, peche"],
        ["eat peche"],
    ],
)
def test_an_answer_is_understood_however_it_is_typed(lines):
    assert "Player 1 eats Pêche." in said(play(*lines))


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("0", "Choose a number from 1 to 4."),
        ("5", "Choose a number from 1 to 4."),
        ("1 9", "Choose a number from 1 to 4."),
        ("-1", "is not an option"),
        ("9" * 1_000, "number from 1 to 4"),
        ("apple", "That could mean: 1. Red Apple 2. Crab Apple"),
        ("red aple", 'Did you mean "Red Apple"?'),
        ("hlep", 'Did you mean "help"?'),
        ("quince", "is not an option"),
        (",,,", "is not an option"),
        ("{0} \x1b[2J", r'"{0} \x1b[2J" is not an option'),
        ("x" * 5_000, "too long"),
        ("undo many", "Say how many"),
        ("undo 7", "not given that many"),
        ("wave", "Only an offer that you may pass"),
        ("", "Eat what?"),
    ],
    ids=lambda value: value[:12],
)
def test_a_wrong_answer_changes_nothing(line, reply):
    console = play("eat", line)
    assert reply in console.last
    assert console.game.moment.count == play("eat").game.moment.count


def test_a_card_named_like_a_command_can_be_chosen():
    assert "Player 1 eats Board Bean." in said(play("eat", "board bean"))
    assert "Scores" in play("eat", "board").last


def test_a_card_that_two_actions_could_use_is_not_guessed():
    assert "Eat, Pêche Throw out, Pêche" in play("peche").last


def test_several_numbers_are_those_on_the_screen():
    console = play("throw", "1 2 4")
    assert "Player 1 throws out Red Apple, Crab Apple, Board Bean." in said(console)


def test_answers_typed_ahead_stop_at_a_roll():
    console = play("gamble, rest", "rest", humans=2)
    assert 'Stopped before "rest"' in console.last


def test_back_leaves_a_half_made_play():
    console = play("throw", "red", "back", "back")
    assert console.game.decision.prompt == "What do you do?"
    assert said(console) == said(play())


def test_back_refuses_what_the_table_has_seen():
    console = play("rest", "back")
    assert "has taken effect. Type undo" in console.last
    assert "Player 1 rests." in said(console)


@pytest.mark.parametrize("action", ["gamble", "pick"])
def test_undo_asks_before_crossing_something_revealed(action):
    assert "Undo anyway?" in play(action, "undo").last
    assert play(action, "undo", "1").game.turn == 3
    assert play(action, "undo", "y").game.turn == 1


def test_undo_of_a_harmless_answer_does_not_ask_and_the_log_is_told_afresh():
    console = play("eat", "undo", "rest")
    assert "anyway" not in console.all
    assert "Player 1 rests." in console.last


def test_at_a_pace_each_thing_that_a_bot_does_is_flashed():
    console, flashed = Script(["rest"]), []
    console.flash = lambda line: flashed.append(text.plain(line))
    table = table_of(players=3)
    LocalGame(table, console, ENGLISH, pace=1e-6).play()
    turns = [line.text for line in table.game.view(0).log if line.turn in (2, 3)]
    assert len(turns) >= 4 and flashed[-len(turns) :] == turns


def test_quiet_offers_do_not_interrupt():
    console = play("rest", "rest")
    assert "Anything else?" not in console.all
    assert "At any time, by name: Sing" in console.all


def test_a_quiet_offer_is_taken_at_once_if_nothing_has_happened_since():
    console = play("sing", humans=2)
    assert "Player 1 sings." in console.last
    assert "At any time" not in console.last
    assert (console.game.turn, console.game.decision.prompt) == (1, "What do you do?")


def test_a_quiet_offer_is_otherwise_queued():
    assert "Queued" in play("eat", "sing").last
    log = said(play("eat", "sing", "red"))
    assert log[log.index("Player 1 eats Red Apple.") + 1] == "Player 1 sings."
    assert "Player 1 sings." not in said(play("eat", "sing", "unqueue", "red"))


def test_stops_on_asks_the_quiet_offers():
    assert "Anything else?" in play("stops on", "rest").last


def test_an_offer_is_waved_off_for_one_turn():
    assert play("heckle", "n", "pass", "2", humans=2).all.count("Answer back?") == 3
    assert play("heckle", "wave", humans=2).all.count("Answer back?") == 1
    assert play("heckle", "wave", "rest", "heckle", humans=2).all.count("Answer back?") == 2


def test_a_rule_that_fails_names_its_lines_and_play_goes_on():
    console = play("stumble", "rest", humans=2)
    assert "game.rules:" in console.all
    assert "Player 1 rests." in said(console)
    assert console.status == 1


def test_the_end_says_who_won_and_why():
    console = play(*["gamble", "rest"] * 9, humans=2)
    assert console.game.winners == [0]
    assert "Player 1 wins. A full stomach." in console.last


@pytest.mark.parametrize(
    ("line", "wanted", "unwanted"),
    [
        ("card peche", "Pêche fruit · worth: 3 Soft.", "Crisp"),
        ("card damson", "6 copies", "Crisp"),
        ("card medler", 'Did you mean "Medlar"?', "Odd"),
        ("board comp", "Compost", "Scores"),
        ("board x", "Scores, Compost", "Points"),
        ("log start", "You start with Red Apple", "Quince"),
        ("log 1", "Player 1 looks up.", "rests"),
        ("recap", "Player 2 looks up.", "rests"),
        ("secrets", "basket Red Apple, Crab Apple", "Quince"),
        ("rules", "Eat fruit until you have 9 points.", "Scores"),
        ("help", "undo [N]", "turn N"),
    ],
)
def test_looking(line, wanted, unwanted):
    console = play("rest", "gamble", line, humans=2)
    assert wanted in console.last
    assert unwanted not in console.last


def test_completion_shows_card_text_and_the_toolbar_previews():
    def look(prompt):
        found = {one.text: one.meaning for one in prompt.suggest("app")}
        assert found == {"Red Apple": "Crisp.", "Crab Apple": "Sour."}
        assert [one.text for one in prompt.suggest("card qu")] == ["card Quince"]
        assert {one.text for one in prompt.suggest("un")} == {"undo", "unqueue"}
        assert list(prompt.suggest("1")) == []
        status, preview = map(text.plain, prompt.toolbar("3"))
        assert status.startswith("0 points. Basket: Red Apple")
        assert preview == "Enter: Pêche · Soft."
        return "3"

    assert "Player 1 eats Pêche." in said(play("eat", look))


def test_a_guest_has_no_command_that_reaches_the_disk_or_the_past():
    assert not {"save", "undo", "turn", "seat"} & {one.name for one in registry.commands({"play"})}
