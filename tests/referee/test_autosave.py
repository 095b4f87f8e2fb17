"""A table's save, and the table that is made from it."""

import pytest

from interpreter import UsageError, resume
from interpreter.referee import Autosave, StaleAnswerError, Table, autosave
from tests.referee.support import Client, log, question, table_of, take


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "home", lambda: tmp_path / "home")
    return tmp_path / "game.json"


def test_an_autosave_takes_no_file_that_is_there(path):
    path.write_text("mine")
    with pytest.raises(UsageError, match="exists already"):
        Autosave(path)


def test_an_autosave_changed_by_someone_else_is_left_to_them(path):
    table = table_of(autosave=Autosave(path))
    path.write_text("theirs")
    take(table, "Rest")
    assert path.read_text() == "theirs"
    assert autosave.known_saves() == [table.autosave.path]


def test_a_resumed_table_has_its_seats_offers_and_notes(path):
    table = table_of(players=3, autosave=Autosave(path))
    table.notes["room"] = 7
    table.rename(1, "Bo")
    table.take_offer(1, None, "Sing")
    table.advance()
    again = Table.resume(path)
    again.advance()
    assert (again.seating, again.notes) == (table.seating, {"room": 7})
    assert again.updates(1).queued == ("Sing",)
    take(again, "Rest")
    assert "Bo sings." in log(again) and resume(path).turn == again.game.turn


def test_cursors_and_ids_from_before_a_resume_do_no_harm(path):
    table = table_of(autosave=Autosave(path))
    client, old = Client(table, 0), question(table)
    table.save_copy(copy := path.with_name("copy.json"))
    take(table, "Rest", "Rest")
    client.poll()
    client.table = again = Table.resume(copy)
    again.advance()
    with pytest.raises(StaleAnswerError):
        again.answer(0, old.id, "Rest")
    take(again, "Pick", "Pick", "Pick")
    assert client.poll().start == 0 and client.lines == log(again, 0)
    assert resume(copy).turn == 1


def test_an_answer_is_saved_before_a_bot_thinks(path):
    table = table_of(humans=1, players=2, autosave=Autosave(path))
    table.answer(0, question(table).id, "Rest")
    while not table.bot_turn():
        table.step()
    assert "Player 1 rests." in [line.text for line in resume(path).view(0).log]
