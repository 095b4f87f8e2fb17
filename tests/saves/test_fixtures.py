"""Saves from every released format still open, with no rule file to hand."""

import io
import json
import shutil
from pathlib import Path

import pytest

from interpreter import resume
from interpreter.check import discovery
from interpreter.runtime.saves import VERSION
from tests.saves.regenerate import GAMES, position

HERE = Path(__file__).parent
SAVES = sorted(HERE.glob("v*/*.json"))


def test_the_present_format_has_a_save_of_each_game():
    assert {HERE / f"v{VERSION}" / f"{name}.json" for name in GAMES} <= set(SAVES)


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_save_opens_where_it_was_left_and_plays_on(path, tmp_path, monkeypatch, cardwright):
    monkeypatch.setattr(discovery, "shipped_rules", lambda: tmp_path)
    positions = json.loads(path.with_name("positions.txt").read_text(encoding="utf-8"))
    assert position(resume(path)) == positions[path.stem]
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 5))
    run = cardwright("resume", shutil.copy(path, tmp_path))
    assert run.status == 0 and "Player 1> 1" in run.out
