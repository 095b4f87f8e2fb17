"""Every save that a release made opens where it was left, with no rule file to hand."""

import io
import json
import shutil

import pytest

from interpreter import resume
from interpreter.project import discovery
from interpreter.runtime.saves.reader import read_save
from tests.releases.corpus import saves, seen, snapshot
from tests.saves.support import saved_logs

# `resume` warns of a game that is not just as it was saved.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")
SAMPLE = ("crazy-eights-4-half", "night-market-half", "villainous-2-half", "sandbox")


@pytest.fixture(autouse=True)
def _no_shipped_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "shipped_rules", lambda: tmp_path)


@pytest.mark.parametrize("name", list(saves()))
def test_every_seat_sees_what_it_saw(unpacked, name):
    path = unpacked / name
    assert snapshot(resume(path), path) == seen(path)


@pytest.mark.parametrize("name", [*SAMPLE, "villainous-zh-TW", "shadow-hunters-4-over"])
def test_it_is_the_same_game_once_saved_again(release, name, tmp_path):
    old, new = release / "saves" / f"{name}.json", tmp_path / "new.json"
    game = resume(old)
    snapshot(game, old)  # which gives the game its language
    game.save(new)
    assert json.loads(json.dumps(saved_logs(read_save(new)))) == seen(old)["logs"]
    assert snapshot(resume(new), old) == seen(old)


@pytest.mark.parametrize("name", ["night-market-half", "snow-queen-half", "sandbox"])
def test_a_game_plays_on_at_the_prompt(release, name, tmp_path, monkeypatch, cardwright):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 3))
    run = cardwright("resume", shutil.copy(release / "saves" / f"{name}.json", tmp_path))
    assert run.status == 0 and "Player 1> 1" in run.out
