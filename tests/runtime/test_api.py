"""The public API, as docs/api.md gives it."""

import re
from pathlib import Path

import pytest

import interpreter
from interpreter import PlayError, RulesError, UsageError, load

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


@pytest.fixture(scope="module")
def rules():
    return load("shadow-hunters")


def test_the_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], {})
    assert re.match(r"\[\d", capsys.readouterr().out)


def test_all_that_is_exported_is_documented():
    assert [name for name in interpreter.__all__ if not re.search(rf"\b{name}\b", PAGE)] == []


@pytest.mark.parametrize("section", ["Rules", "Game", "Decision", "View"])
def test_all_that_is_documented_exists(rules, section):
    game = rules.new_game(seed=1)
    owner = {"Rules": rules, "Game": game, "Decision": game.decision, "View": game.view(0)}[section]
    table = PAGE.split(f"## {section}\n")[1].split("##")[0]
    names = re.findall(r"`(\w+)[(`]", " ".join(re.findall(r"^\| (`.*?) \|", table, re.M)))
    assert names
    assert [name for name in names if not hasattr(owner, name)] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 3}, "is for 4 to 8 players, not 3"),
        ({"players": 4, "cast": ["Alie"]}, 'Did you mean "Allie"'),
        ({"players": 4, "cast": ["Allie", "allie"]}, "more than once"),
        ({"cast": "Allie"}, "a list of names"),
        ({"seed": "one"}, "whole number"),
    ],
)
def test_a_wrong_set_up_is_explained(rules, arguments, message):
    with pytest.raises(UsageError, match=message):
        rules.new_game(**arguments)


@pytest.mark.parametrize("index", [-1, 99, "1", None, 0.0])
def test_a_wrong_answer_changes_nothing(rules, index):
    game = rules.new_game(seed=1)
    before = game.decision.to_dict()
    with pytest.raises(UsageError):
        game.choose(index)
    assert game.decision.to_dict() == before


def test_a_decision_stays_readable_after_the_game_moves_on(rules):
    game = rules.new_game(seed=1)
    early, expected = game.decision, game.decision.to_dict()
    for _ in range(20):
        game.choose(0)
    assert early.to_dict() == expected


def test_broken_rules_list_their_mistakes(yard):
    with pytest.raises(RulesError) as raised:
        yard("verb run by (you: player):\n  you.coinz = 1\n")
    (mistake,) = raised.value.diagnostics
    assert (mistake.to_dict()["line"], "coins" in mistake.hint) == (2, True)


def test_a_rule_that_fails_leaves_the_game_at_its_last_decision(yard):
    game = yard("""
        verb run by (you: player):
          choose share from [0, 2]
          you.coins = 1
          you.coins += 6 / share
    """)
    before = game.view(0).to_dict()
    with pytest.raises(PlayError, match=r"own\.rules:5"):
        game.choose(0)
    assert game.view(0).to_dict() == before
    game.choose(1)
    assert game.view(0).to_dict()["players"][0]["coins"] == 4


def test_a_card_is_not_playable_just_by_playing_itself(yard):
    game = yard("""
        card "Echo":
          on play: require can (play this)
        card "Cup"
        verb play (card: card):
          resolve card
          put card into you.table
        verb run by (you: player):
          choose card from all(card)
          play card
    """)
    assert list(game.decision.options) == ["Cup"]
