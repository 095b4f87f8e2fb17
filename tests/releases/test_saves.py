"""Every save that a release made opens where it was left, with no rule file to hand."""

import io
import shutil

import pytest

from interpreter import resume
from interpreter.project import discovery
from tests.releases.corpus import saves, seen, snapshot


@pytest.fixture(autouse=True)
def _no_shipped_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "shipped_rules", lambda: tmp_path)


@pytest.mark.parametrize("name", list(saves()))
def test_every_seat_sees_what_it_saw(unpacked, name):
    path = unpacked / name
    assert snapshot(resume(path), path) == seen(path)


@pytest.mark.parametrize("name", ["night-market-half", "snow-queen-half", "sandbox"])
def test_a_game_plays_on_at_the_prompt(release, name, tmp_path, monkeypatch, cardwright):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 3))
    run = cardwright("resume", shutil.copy(release / "saves" / f"{name}.json", tmp_path))
    assert run.status == 0 and "Player 1> 1" in run.out
