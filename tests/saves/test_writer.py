"""What a save holds, however the game came to it."""

import json
import random
from pathlib import Path

import pytest

from interpreter import Voice, limits, resume
from interpreter.runtime import timeline
from interpreter.runtime.resuming import open_save
from interpreter.runtime.saves.reader import read_save
from interpreter.runtime.view import View
from tests.saves.support import TOUR, answer, content_of, logs_of, played, saved_logs
from tests.shipped import rules_of

# Written when format 2 was new. It is never made again: a change that needs that breaks saves.
PINNED = Path(__file__).with_name("format-2.json")


def test_the_pinned_save_of_format_2_is_read_and_written_as_it_was():
    save, game = open_save(PINNED)
    assert game.salvage is None and logs_of(game) == saved_logs(save)
    assert game.fork().to_save(save.notes) == save


@pytest.mark.parametrize("name", ["shadow-hunters", "villainous"])
def test_a_save_after_every_answer_and_undo_is_the_same_as_one_made_at_once(name, path):
    game, chance = rules_of(name).new_game(4, seed=2), random.Random(2)
    for _ in range(60):
        for _ in range(chance.choice([1, 1, 5])):
            if game.decision:
                game.choose(chance.randrange(len(game.decision.options)))
        if chance.random() < 0.15:
            game.undo(min(game.moment.count, chance.randrange(12)))
        kept = game.to_save({})
    assert kept == game.fork().to_save({})
    game.save(path)
    assert saved_logs(read_save(path)) == logs_of(game)


def test_a_resumed_game_can_be_taken_back_and_saved_again(path):
    played(*TOUR).save(path)
    game = resume(path)
    game.undo(9)
    answer(game, "3 Rest")
    assert game.to_save({}) == game.fork().to_save({})


def test_saving_again_plays_nothing_again_and_words_only_the_last_turn(monkeypatch):
    game, worded, log_since = played(*TOUR), [], View.log_since
    game.to_save({})
    game.choose(len(game.decision.options) - 1)

    def noting(view, start):
        worded.extend(lines := log_since(view, start))
        return lines

    monkeypatch.setattr(View, "log_since", noting)
    monkeypatch.setattr(timeline, "apply", lambda *_: pytest.fail("an answer was played again"))
    game.to_save({})
    assert {line.turn for line in worded} == {game.turn}


def test_a_line_that_several_read_alike_is_kept_once():
    assert content_of(played("1 Buy", "2 Rest"))["log"][-4:] == [
        [1, "Player 1 takes Figs.", 0b0010, True],
        [1, "You like it.", 0b0010, True],
        [1, "Player 1 takes a hidden ware.", 0b1101, False],
        [2, "Player 2 rests."],
    ]


def test_the_log_is_in_the_games_voice():
    game = played("1 Rest")
    game.to_save({})
    game.voice = Voice({"{you} rests.": "{you}休息。"}, ("小明",))
    texts = [line.text for line in game.to_save({}).log]
    assert "小明休息。" in texts and not any("Player 1" in text for text in texts)


def test_a_game_is_saved_without_its_log_if_only_that_is_too_large(path, monkeypatch):
    game = played(*TOUR)
    monkeypatch.setattr(limits, "SAVE_BYTES", len(json.dumps(content_of(game))) - 1)
    game.save(path)
    assert read_save(path).log == () and logs_of(resume(path)) == logs_of(game)


def test_notes_come_back_as_json_gives_them(path):
    played().save(path, {"counts": {10: "a", 9: ("b",)}, "name": "\ud800小"})
    assert read_save(path).notes == {"counts": {"10": "a", "9": ["b"]}, "name": "\ud800小"}
