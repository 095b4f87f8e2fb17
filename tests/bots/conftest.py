from textwrap import dedent

import pytest

from interpreter import load
from tests.shipped import rules_of

TURNS = """
verb take_turns:
  repeat:
    for each you in players:
      give_turn to you
      take_turn
      check_goals
"""


@pytest.fixture(scope="session")
def shipped():
    return rules_of


@pytest.fixture
def small_game(tmp_path):
    """Rules for two, from a `take_turn` and whatever else it needs."""

    def build(text):
        text = dedent(text)
        set_up = "" if "verb set_up" in text else "verb set_up: pass\n"
        (tmp_path / "game.rules").write_text(f'game "Small"\n{set_up}{TURNS}{text}')
        return load(tmp_path)

    return build
