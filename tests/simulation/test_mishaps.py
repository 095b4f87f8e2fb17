import json
from pathlib import Path

import pytest

from interpreter import PlayError, limits, resume

OVERFLOW = 'card "Echo":\n  on play: you.total = 999999999 + you.seat * 2'


def test_a_failed_game_is_saved_just_before_it_fails(report, pack):
    data = report("--pack", pack(OVERFLOW), games=20, status=1)
    (mishap,) = data["mishaps"]
    assert 0 < data["errors"] == mishap["games"] == len(mishap["saves"]) == 20 - data["finished"]
    assert data["seats"][0]["played"] == data["finished"]
    assert {card["name"]: card["plays"] for card in data["cards"]}["Echo"] == data["errors"]
    assert "extra.rules:3" in mishap["message"]
    with pytest.raises(PlayError):
        resume(mishap["saves"][0]).choose(0)


def test_a_game_that_fails_in_its_set_up_is_saved_too(report, simulate, pack):
    path = pack("after greet: greet")
    data = report("--pack", path, games=2, status=1)
    assert data["errors"] == 2
    assert all(Path(save).is_file() for save in data["mishaps"][0]["saves"])
    for form in ("text", "html"):
        assert "A rule failed in 2 games" in simulate("--pack", path, "--format", form, games=2).out


def test_games_at_the_turn_cap_are_not_finished(report):
    data = report("--turn-cap", 1, "--keep", 2, games=5)
    assert [data[key] for key in ("finished", "stalled", "errors", "length")] == [0, 5, 0, None]
    assert [resume(save).hit_turn_cap for save in data["mishaps"][0]["saves"]] == [True, True]


def test_a_turn_that_never_ends_is_stopped(report, pack, monkeypatch):
    monkeypatch.setattr(limits, "BOT_DECISIONS", 200)
    dither = "after greet:\n  repeat while turn_number > 0:\n    choose _n from 1 to 2"
    data = report("--pack", pack(dither), games=1)
    (mishap,) = data["mishaps"]
    assert (mishap["sort"], data["finished"]) == ("endless-turn", 0)
    assert "extra.rules:4" in mishap["message"]
    assert resume(mishap["saves"][0]).decision is not None


def test_the_report_survives_saves_that_cannot_be_written(simulate, tmp_path):
    (tmp_path / "saves").write_text("not a folder")
    run = simulate("--turn-cap", 1, games=2)
    assert "Cannot save to" in run.err
    assert "2 games reached the turn cap" in run.out


def test_a_second_run_with_one_seed_keeps_the_first_ones_saves(cardwright, duel):
    words = ("--seed", 7, "--games", 1, "--jobs", 1, "--turn-cap", 1, "--format", "json")
    first, second = (
        json.loads(cardwright("simulate", duel, *words).out)["mishaps"][0]["saves"][0]
        for _ in range(2)
    )
    assert first != second
    assert Path(first).is_file()


@pytest.mark.parametrize(
    "text",
    [
        'card "Echo":\n  on play: say "{1 / count(winners)}"',
        'after greet:\n  choose _n from 1 to 2, showing "{_n / count(winners)}"',
        'after greet:\n  choose _n from 1 to 2, asking "{1 / count(winners)}?"',
        'verb show_board:\n  board_row ["{1 / count(winners)}"]',
        'verb show_board:\n  board_row ["{1 / (1 - count(winners))}"]',
        '\nmodify players.status to "{1 / count(winners)}"',
    ],
    ids=["line", "label", "prompt", "board", "last board", "status"],
)
def test_what_fails_only_when_it_is_worded_is_found(report, pack, text):
    (mishap,) = report("--pack", pack(text), games=20, status=1)["mishaps"]
    assert "divided by 0" in mishap["message"] and "extra.rules:3" in mishap["message"]


def test_every_game_fills_in_its_lines(report, pack):
    path = pack('after greet: say "{1 / count(winners)}"')
    assert report("--pack", path, games=7, status=1)["errors"] == 7
