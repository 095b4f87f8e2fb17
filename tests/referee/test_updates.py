"""Cursors, and updates as data."""

import json
import random
import re
from pathlib import Path

import pytest

from interpreter import Voice, load
from interpreter.referee import Seating, Table, autosave
from interpreter.runtime import has_same_board
from tests.referee.support import Client, log, question, table_of, take
from tests.shipped import rules_of
from tests.table.support import ORCHARD

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


def test_the_example_client_plays_a_whole_game(monkeypatch, capsys, tmp_path):
    (example,) = [one for one in re.findall(r"(?s)```python\n(.*?)```", PAGE) if "input(" in one]
    typed = iter(["nonsense"])
    monkeypatch.setattr(autosave, "home", lambda: tmp_path)
    exec(example, {"__name__": "__main__", "input": lambda _: next(typed, "1")})
    assert re.search(r"(?s)  1\. .*\[.*You (won|lost)\.\n$", capsys.readouterr().out)
    assert len(example.splitlines()) <= 30 and len(autosave.known_saves()) == 1


def test_a_cursor_gets_only_the_new_lines():
    table = table_of()
    first = table.updates(1)
    assert table.updates(1, first.cursor).lines == () and table.updates(1).same_as(first)
    take(table, "Rest")
    later = table.updates(1, first.cursor)
    assert [line.text for line in later.lines] == ["Player 1 rests.", "Player 2 looks up."]
    assert later.start == len(first.lines) == len(first.view.log)


def test_a_cursor_that_is_not_this_seats_gets_the_whole_log():
    table = table_of()
    own, other_table = table.updates(0).cursor, table_of().updates(0).cursor
    later_epoch = re.sub(r"-0-(\d+)$", r"-7-\1", own)
    for cursor in (table.updates(1).cursor, other_table, later_epoch, own + "9" * 5_000, "", 3):
        assert table.updates(0, cursor).start == 0


def test_a_client_that_slept_through_an_undo_has_its_log_put_right():
    table = table_of()
    client = Client(table, None)
    take(table, "Rest", "Rest")
    client.poll()
    table.undo(table.undo_point(0))
    table.advance()
    take(table, "Pick", "Pick", "Pick")
    assert client.poll().start == 1
    assert client.lines == log(table) and "Player 1 rests." not in client.lines


@pytest.mark.parametrize(("game", "players"), [("shadow-hunters", 4), ("crazy-eights", 3)])
def test_every_clients_log_stays_true_whatever_is_taken_back(game, players):
    table, chance = table_of(game, players - 1, players), random.Random(1)
    clients = [Client(table, seat) for seat in (0, 0, 1, players - 1, None)]
    ids, cuts = [], 0
    while (seat := table.waiting_for) is not None and len(ids) < 100:
        update, roll = table.updates(seat), chance.random()
        ids.append(update.question.id)
        if roll < 0.2 and (point := table.undo_point(seat, chance.choice((1, 1, 2)))):
            table.undo(point)
        elif not (
            roll < 0.3 and update.offers and table.take_offer(seat, ids[-1], update.offers[0].key)
        ):
            table.answer(seat, ids[-1], chance.choice(update.question.options).key)
        table.advance()
        client = chance.choice(clients)
        held = len(client.lines)
        cuts += client.poll().start < held
        assert client.lines == log(table, client.seat)
    assert cuts and len(set(ids)) == len(ids)


def test_an_update_is_json_whose_options_name_things_in_the_status():
    table = table_of()
    take(table, "Eat")
    data = table.updates(0, voice=Voice({"Red Apple": "Pomme"})).to_dict()
    assert json.loads(json.dumps(data)) == data
    option = data["question"]["options"][0]
    (id_,) = option["things"]
    span = {"role": "thing", "text": "Pomme", "id": id_, "card": "Red Apple"}
    assert option["label"] == [span] and span in data["status"]
    assert data["lines"][-1]["text"][0] == {"role": "player", "text": "Player 1", "id": "p1"}
    assert [offer["key"] for offer in data["offers"]] == ["Sing"]
    assert "Apple" not in json.dumps([table.updates(seat).to_dict() for seat in (1, None)])
    assert [name for name in data if f"`{name}`" not in PAGE] == []


def test_a_board_that_fails_is_reported_without_its_folder(tmp_path):
    pack = tmp_path / "broken.rules"
    pack.write_text('pack "Broken" for orchard\nafter show_board:\n  repeat: pass\n')
    table = Table(load(ORCHARD, [pack]).new_game(2, 1), Seating.of(2, 2))
    table.advance()
    data = table.updates(0).to_dict()
    (error,) = data["errors"]
    assert data["board"] == [] and data["question"]["id"] == question(table).id
    assert " broken.rules:" in error and str(tmp_path) not in error


@pytest.mark.parametrize("game", ["shadow-hunters", "villainous"])
def test_a_board_that_is_not_drawn_again_is_the_one_that_would_be(game):
    played, chance = rules_of(game).new_game(seed=3), random.Random(3)
    same = 0
    while played.decision and played.moment.count < 60:
        before = played.fork()
        played.choose(chance.randrange(len(played.decision.options)))
        if has_same_board(before, played):
            same += 1
            then, now = (one.view(same % played.players) for one in (before, played))
            assert (then.sections, then.status) == (now.sections, now.status)
    assert 0 < same < 60
