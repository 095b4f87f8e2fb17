"""A save under a later version, which asks other questions or gives other results."""

import pytest

from interpreter import resume
from interpreter.runtime.questions import options
from interpreter.runtime.saves.checksum import checksum
from interpreter.runtime.saves.cursor import Cause
from tests.saves.support import (
    TOUR,
    answer,
    content_of,
    logs_of,
    played,
    reopened,
    table_of,
    write_save,
)

WAVE = '"Wave" if not you.waving:'
PAUSE = "for each you in players:\n    offer"
WORKING = ("1 Work", "2 Wave", "2 Rob {victim}: p1", "3 Work", "1 Rest", "3 Wave", "2 Work")


def at_dawn(statement):
    return "# dawn", statement


def is_whole(game, version):
    """Format 1 may have had to guess at which pause a seat waved."""
    return game.salvage is None or (version, game.salvage.cause) == (1, Cause.UNSURE)


def test_a_game_opens_where_it_was_left(path, version):
    game = played(*TOUR)
    opened = reopened(path, game, version)
    assert opened.salvage is None and table_of(opened) == table_of(game)
    opened.undo(opened.moment.count)
    assert table_of(opened) == table_of(played())


@pytest.mark.parametrize(
    "change",
    [
        at_dawn('may "Yawn": you.coins += 50'),
        at_dawn('may "Wave": you.coins += 50'),
        at_dawn("choose up to 1 extras from you.bag"),
        at_dawn("choose _only from [1]"),
        (WAVE, '"Wave" if not you.waving or turn_number == 3:'),
        ('"Rest": say', '"Rest" for each _n in [1, 2] if turn_number == 2: say'),
    ],
    ids=["offer", "offer with a saved key", "list", "one option", "asked more often", "options"],
)
def test_a_question_that_the_save_never_met_is_passed(path, version, change):
    game = played(*(move.replace("Rest", "Work") for move in WORKING))
    opened = reopened(path, game, version, change)
    assert is_whole(opened, version) and logs_of(opened) == logs_of(game)
    assert (opened.decision.seat, opened.decision.keys) == (game.decision.seat, game.decision.keys)


@pytest.mark.parametrize("gone", ["you.seat != 1", "turn_number != 1 or you.seat == 2"])
def test_a_pass_to_a_question_that_is_gone_is_left_out(path, version, gone):
    game = played(*WORKING, "3 Stow")
    opened = reopened(path, game, version, (WAVE, f'"Wave" if not you.waving and ({gone}):'))
    assert is_whole(opened, version) and checksum(opened.state) == checksum(game.state)
    assert logs_of(opened) == logs_of(game) or opened.salvage


def test_a_pick_that_is_no_longer_asked_for_is_left_out_if_nothing_changes(path, version):
    game = played("1 Stow", "1 1", "2 Work", "3 Rest")
    change = ("choose count from 0 to 1", "let count = 1")
    opened = reopened(path, game, version, change)
    assert opened.salvage is None and table_of(opened) == table_of(game)


def test_a_new_stop_at_the_same_line_does_not_take_a_later_answer(path):
    game = played("1 Rest", "2 Wave", "2 Rest")
    opened = reopened(path, game, 2, ("# dawn", "pause"))
    assert opened.salvage is None and logs_of(opened) == logs_of(game)


def test_an_answer_whose_question_is_gone_is_not_given_to_the_next_like_it(path):
    game = played("2 Wave", "1 Rest", "2 Rest")
    opened = reopened(path, game, 2, ("# dawn\n  pause", "\n  if turn_number > 1: pause"))
    assert opened.salvage.lost and "waves" not in str(logs_of(opened))


def test_format_1_says_when_it_cannot_tell_which_question_was_answered(path):
    game = played("2 Wave", "1 Rest", "2 Rest", "3 Pass", "3 Wave")
    opened = reopened(path, game, 1, (PAUSE, "for each you in players + players:\n    offer"))
    assert (opened.salvage.cause, opened.salvage.lost) == (Cause.UNSURE, 0)
    assert sorted(text for _, text, _ in logs_of(opened)[-1] if "waves" in text) == [
        "Player 2 waves.",
        "Player 3 waves.",
    ]


def test_a_route_that_has_changed_is_still_followed(path):
    game = played(*WORKING)
    change = ("repeat: take_turn by active.left\n\n", "repeat:\n    take_turn by active.left\n")
    opened = reopened(path, game, 2, change)
    assert opened.salvage is None and table_of(opened) == table_of(game)


def test_a_result_that_comes_sooner_changes_nothing(path):
    game = played(*WORKING, "3 Rest", "1 Rest")
    sooner = at_dawn("if turn_number == 2: you.coins += 7")
    back = ("  check_goals", "  if turn_number == 2: you.coins -= 7")
    opened = reopened(path, game, 2, sooner, back)
    assert opened.salvage is None and table_of(opened) == table_of(game)


def test_a_game_whose_waiting_question_is_gone_waits_at_the_next(path):
    game = played(*WORKING)
    assert game.decision.seat == 0 and game.decision.quiet
    change = (WAVE, '"Wave" if not you.waving and (turn_number != 5 or you.seat != 1):')
    opened = reopened(path, answer(game, "1 Pass"), 2, change)
    assert opened.salvage is None and logs_of(opened) == logs_of(game)
    change = (WAVE, '"Wave" if not you.waving and turn_number != 6:')
    opened = reopened(path, game, 2, change)
    assert opened.salvage is None and "Work" in opened.decision.keys and opened.turn == 6


def test_the_last_answer_is_taken_back_if_play_now_runs_past_the_saved_position(path):
    change = (WAVE, '"Wave" if not you.waving and turn_number != 5:')
    opened = reopened(path, played(*WORKING), 2, change)
    assert (opened.salvage.lost, opened.turn) == (1, 5) and "Work" in opened.decision.keys


def test_a_hidden_card_is_still_the_one_picked_when_the_options_change(path):
    game = played("1 Rest", "2 Buy", "3 Rest", "1 Pinch", "1 ? #2", "2 Rest")
    change = ("from you.left.bag", 'from ["Lamp"] + you.left.bag')
    opened = reopened(path, game, 2, change)
    assert opened.salvage is None and table_of(opened) == table_of(game)


def test_format_2_does_not_depend_on_keys(path, monkeypatch):
    game = played(*TOUR)
    game.save(path)
    monkeypatch.setattr(options, "keys", lambda state: pytest.fail("keys were read"))
    assert logs_of(resume(path)) == logs_of(game)


@pytest.mark.parametrize(
    ("change", "cause", "before"),
    [
        (("# wages", "if turn_number == 3: you.coins += 1"), Cause.DIFFERS, 3),
        (('"Rest":', '"Rest" if turn_number != 4:'), Cause.NOT_OFFERED, 4),
        (("# wages", "if turn_number == 3: you.coins += (roll 0)"), Cause.FAILS, 3),
        (("# wages", "if turn_number == 3: win you"), Cause.DIFFERS, 3),
    ],
)
def test_it_opens_at_the_last_decision_that_holds(path, change, cause, before):
    game = played(*WORKING)
    opened = reopened(path, game, 2, change)
    assert (opened.salvage.cause, opened.salvage.turn) == (cause, before)
    assert "Work" in opened.decision.keys
    game.undo(opened.salvage.lost)
    assert game.moment.count == opened.moment.count and logs_of(opened) == logs_of(game)


def test_it_opens_at_a_new_question_that_cannot_be_passed(path, version):
    change = at_dawn("if turn_number == 3: choose _n from [1, 2]")
    opened = reopened(path, played(*WORKING), version, change)
    assert opened.salvage.cause is (Cause.NEW_QUESTION if version == 2 else Cause.STOPS_FITTING)
    assert (opened.turn, opened.decision.keys) == (3, ("1", "2"))


def test_it_opens_at_the_start_if_the_deal_differs(path):
    game = played(*WORKING)
    opened = reopened(path, game, 2, ("shuffle stall", "sky = heavy_rain"))
    assert (opened.moment.count, opened.salvage.lost) == (0, game.moment.count)


def test_format_1_opens_at_its_end_when_only_the_checksum_differs(path):
    game = played(*WORKING)
    opened = reopened(path, game, 1, ("# wages", "you.coins += 1"))
    assert (opened.salvage.cause, opened.salvage.lost) == (Cause.ENDS_ELSEWHERE, 0)
    assert opened.moment.count == game.moment.count


def test_format_1_takes_back_a_pick_that_may_have_gone_to_another_seat(path):
    game = played("1 Work", "1 Pass", "2 Pass", "3 Pass", "2 Wave", "2 Work")
    fewer = (WAVE, '"Wave" if not you.waving and (turn_number != 2 or you.seat != 1):')
    opened = reopened(path, game, 1, fewer, ("# wages", "you.coins += 1"))
    assert opened.salvage.cause is Cause.STOPS_FITTING
    assert opened.turn == 2 and "waves" not in str(logs_of(opened))


def test_sandbox_statements_are_played_in_their_place(path, version):
    game = played("1 Work", sandbox=True)
    game.execute("p2.coins = 40")
    answer(game, "2 Work")
    opened = reopened(path, game, version, at_dawn('may "Yawn": you.coins += 50'))
    assert opened.salvage is None and table_of(opened) == table_of(game)


def test_passing_for_ever_is_given_up(path, version):
    endless = ("  # dawn\n  pause", "  repeat while turn_number == 3: pause\n  pause")
    assert reopened(path, played(*WORKING), version, endless).salvage.lost > 0


def test_resume_warns_and_leaves_the_file(path):
    write_save(path, content_of(played(*WORKING)), ('"Rest":', '"Rest" if no:'))
    before = path.read_bytes()
    with pytest.warns(UserWarning, match="opens in turn 4, earlier .* no longer offered"):
        game = resume(path)
    assert path.read_bytes() == before
    answer(game, "1 Work").save(path.with_name("on.json"))
    assert table_of(resume(path.with_name("on.json"))) == table_of(game)
