import textwrap

import pytest

from interpreter import load

FRAME = """
game "Yard":
  fewest_players: 2
  most_players: 2

kind card:
  worth: number = 1

each player:
  coins: number = 0
  table: zone of card, in play
  hand: zone of card, seen by owner

verb set_up:
  say "Ready."

verb take_turns:
  give_turn to first(players)
  run by first(players)
  win players

verb wait:
  choose _number from [1, 2]
"""


@pytest.fixture
def yard_rules(tmp_path):
    """Two players, whose one turn is the verb `run`, which the test's own rules declare."""

    def loaded(rules):
        (tmp_path / "game.rules").write_text(FRAME, "utf-8")
        (tmp_path / "own.rules").write_text(textwrap.dedent(rules), "utf-8")
        return load(tmp_path)

    return loaded


@pytest.fixture
def yard(yard_rules):
    return lambda rules, **options: yard_rules(rules).new_game(seed=1, **options)
