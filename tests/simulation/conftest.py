import json

import pytest

# The higher roll wins, so every rate is known. A tie goes to nobody.
DUEL = """\
game "Duel":
  roles: fighter

kind fighter:
  bonus: number = 0
kind card

fighter "Ann"
fighter "Ben"
fighter "Cy"

card "Feint" x2:
  on play: pass
card "Shrug":
  after greet: say "Nobody greets a card in the deck."

bench: zone of fighter
deck: zone of card, seen by nobody

each player:
  role: zone of fighter
  total: number = 0
  team = first(role).name
  win when total > left.total

verb greet
verb set_up:
  put (all(fighter) where it not in players.cast) into bench
  shuffle bench
  for each you in players: put (if you.cast then you.cast else first(bench)) into you.role
  put all(card) into deck
  shuffle deck

verb play (card: card):
  resolve card

verb take_turns:
  for each you in players:
    give_turn to you
    greet
    may "Play": play first(deck)
    you.total = d6 + first(you.role).bonus
  check_goals
  win []
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel").mkdir()
    (tmp_path / "duel" / "game.rules").write_text(DUEL)
    return tmp_path / "duel"


@pytest.fixture
def pack(tmp_path):
    def write(text, title="Extra"):
        path = tmp_path / "extra.rules"
        path.write_text(f'pack "{title}" for duel\n{text}\n', encoding="utf-8")
        return path

    return write


@pytest.fixture
def simulate(cardwright, duel, tmp_path):
    def run(*words, games=200):
        fixed = ("--bot", "random", "--seed", 2, "--saves", tmp_path / "saves", "--games", games)
        jobs = () if {"--jobs", "--scheduler"} & set(words) else ("--jobs", 1)
        return cardwright("simulate", duel, *fixed, *jobs, *words)

    return run


@pytest.fixture
def report(simulate):
    """The JSON report, without the one figure that differs from run to run."""

    def run(*words, games=200, status=0):
        done = simulate("--format", "json", *words, games=games)
        assert (done.status, done.err) == (status, "")
        data = json.loads(done.out)
        assert data.pop("seconds") > 0
        return data

    return run
