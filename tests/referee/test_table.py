"""Answers, offers, undo and seats."""

from contextlib import nullcontext

import pytest

from interpreter import CardwrightError, PlayError, UsageError, limits, load
from interpreter.referee import Seating, StaleAnswerError, Table
from tests.referee.support import log, question, table_of, take


def everything(table):
    return table.game.moment, [table.updates(seat).to_dict() for seat in (0, 1, None)]


def test_only_the_seat_that_is_asked_has_a_question():
    table = table_of()
    assert [bool(table.updates(seat).question) for seat in (0, 1, None)] == [True, False, False]
    assert table.updates(1).view.decision is None


def test_a_repeated_answer_is_refused_though_the_same_question_has_come_round():
    table = table_of(humans=1)
    first = question(table)
    take(table, "Rest")
    before = everything(table)
    assert question(table).prompt == first.prompt
    with pytest.raises(StaleAnswerError):
        table.answer(0, first.id, "Rest")
    assert everything(table) == before


@pytest.mark.parametrize(
    ("seat", "id_", "key", "error"),
    [
        (1, ..., "Rest", StaleAnswerError),
        (None, ..., "Rest", StaleAnswerError),
        (0, "", "Rest", StaleAnswerError),
        (0, [], "Rest", StaleAnswerError),
        (0, ..., "Fly", UsageError),
        (0, ..., {}, UsageError),
        (0, ..., "Stumble", PlayError),
    ],
)
def test_a_refused_answer_changes_nothing(seat, id_, key, error):
    table = table_of()
    before, asked = everything(table), question(table)
    with pytest.raises(error):
        table.answer(seat, asked.id if id_ is ... else id_, key)
    assert everything(table) == before
    table.answer(0, asked.id, "Rest")


@pytest.mark.parametrize("seat", [-1, 2, "0", True, []])
def test_there_is_no_such_seat(seat):
    with pytest.raises(UsageError, match="no seat"):
        table_of().updates(seat)


def test_a_question_asked_again_after_undo_has_a_new_id():
    table = table_of()
    first = question(table)
    take(table, "Eat")
    point = table.undo_point(0)
    table.undo(point)
    table.advance()
    assert point.is_half_made and question(table).prompt == first.prompt
    for stale in (lambda: table.answer(0, first.id, "Rest"), lambda: table.undo(point)):
        with pytest.raises(StaleAnswerError):
            stale()


def test_an_undo_point_says_what_it_would_cross():
    table = table_of()
    assert table.undo_point(0) is None
    take(table, "Rest", "Rest")
    assert not (table.undo_point(0).is_half_made or table.undo_point(0).reveals)
    take(table, "Rest", "Gamble")
    assert table.undo_point(0).reveals
    table.undo(table.undo_point(0, 2))
    assert log(table) == ["Player 1 looks up."]


def test_backing_out_leaves_the_others_queued_offers_alone():
    table = table_of()
    assert not table.take_offer(1, None, "Sing")
    take(table, "Eat")
    table.undo(table.undo_point(0))
    table.advance()
    assert table.updates(1).queued == ("Sing",)
    take(table, "Rest")
    assert "Player 2 sings." in log(table) and table.updates(1).queued == ()


def test_an_offer_is_taken_once_and_only_if_it_was_made():
    table = table_of()
    asked = question(table)
    with pytest.raises(UsageError, match="not on offer"):
        table.take_offer(0, asked.id, "Gamble")
    assert table.take_offer(0, asked.id, "Sing")
    table.advance()
    with pytest.raises(StaleAnswerError):
        table.take_offer(0, asked.id, "Sing")
    assert log(table).count("Player 1 sings.") == 1 and table.updates(0).offers == ()


def test_quiet_offers_never_stop_play_on_a_shared_screen():
    for is_shared, prompt in ((False, "Anything else?"), (True, "What do you do?")):
        table = table_of(shared_screen=is_shared)
        table.stop_at_offers(0, True)
        take(table, "Rest")
        assert question(table).prompt == prompt


def test_a_seat_that_goes_to_a_bot_loses_its_question():
    table = table_of()
    asked = question(table)
    with pytest.raises(UsageError, match="no bot"):
        table.reseat(0, "oracle")
    assert question(table).id == asked.id
    table.reseat(0, "random")
    assert table.updates(0).question is None
    table.reseat(0, None)
    table.advance()
    with pytest.raises(StaleAnswerError):
        table.answer(0, asked.id, "Rest")
    take(table, "Rest")


def test_a_new_name_reaches_every_reader():
    table = table_of()
    before = table.updates(None)
    table.rename(0, "Ann")
    assert not table.updates(None).same_as(before) and log(table) == ["Ann looks up."]
    with pytest.raises(UsageError, match="must differ"):
        table.rename(1, "Ann")


@pytest.mark.parametrize(("cap", "ending"), [(None, "3 turns with no end"), (3, "")])
def test_bots_alone_never_play_on_for_ever(monkeypatch, cap, ending):
    monkeypatch.setattr(limits, "BOT_TURNS", 3)
    game = load("crazy-eights").new_game(2, seed=1, turn_cap=cap)
    table = Table(game, Seating.of(2, 0, ["random"]), None)
    with pytest.raises(CardwrightError, match=ending) if ending else nullcontext():
        while table.step():
            pass
    assert game.hit_turn_cap == (not ending)
