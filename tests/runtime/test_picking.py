"""Random play tries only the options that it draws, yet picks evenly among the legal ones."""

from collections import Counter

import pytest

from interpreter import PlayError, limits
from interpreter.runtime.picking import LongTurn
from interpreter.runtime.random_play import play_carefully, play_quickly
from interpreter.runtime.timeline import Setup
from tests.fuzz.oracles import play_at_random
from tests.shipped import GAMES, additions, rules_of

SETUP = Setup(2, 1, (), turn_cap=5)
VERBS = """
verb earn (amount: number) by (you: player = you):
  require amount != 2 and amount != 3
  you.coins = amount
"""
NUMBERED = '"Earn {n}" for each n in [1, 2, 3, 4]: earn n'
JOINING = 'may use "Windfall" during run: earn 9'

# What `run` does, the other rules, and what it can leave the player with.
QUESTIONS = {
    "an item": ("choose n from 1 to 5\n  earn n", "", {1, 4, 5}),
    "an item or none": ("may choose n from 1 to 5\n  earn n", "", {0, 1, 4, 5}),
    "no legal item": ("may choose n from 2 to 3\n  earn n", "", {0}),
    "a menu": (f'choose one:\n    {NUMBERED}\n    "Seven": earn 7', "", {1, 4, 7}),
    "an offer": (f"offer:\n    {NUMBERED}\n    else: earn 8", "", {1, 4, 8}),
    "an ability that joins": (f"offer:\n    {NUMBERED}", JOINING, {0, 1, 4, 9}),
    "a must": (f"offer:\n    {NUMBERED}", "must earn 4", {1, 4}),
    "a must that cannot be met": (f"offer:\n    {NUMBERED}", "must earn 2", {0, 1, 4}),
    "several items": ("choose 2 picks from [1, 4, 8]\n  earn sum(picks)", "", {5, 9, 12}),
    "an optional ability": ("earn 1", 'may use "Luck" after run: earn 6', {1, 6}),
}


def coins(game):
    column = game.state.columns[game.state.compiled.layout.column("coins")]
    return column[game.state.players[0]]


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_legal_answer_is_as_likely(yard_rules, question):
    body, more, expected = QUESTIONS[question]
    rules = yard_rules(f"{VERBS}{more}\nverb run by (you: player):\n  {body}\n")
    seen = Counter(coins(play_quickly(rules, SETUP, seed)) for seed in range(600))
    assert set(seen) == expected
    assert all(abs(times - 600 / len(expected)) < 45 for times in seen.values())
    for seed in range(6):
        assert play_at_random(rules, Setup(2, seed, (), turn_cap=5))[1] is None


@pytest.mark.parametrize("name", GAMES)
def test_a_random_game_is_one_that_players_could_have_had(name):
    for rules in (rules_of(name), *(edition.rules for edition in additions(name)[:2])):
        for seed, players in enumerate(rules.players):
            quick, stoppage = play_at_random(rules, Setup(players, seed, (), turn_cap=25), 500)
            assert quick.turn > 0
            assert stoppage is None


def test_a_long_turn_that_ends_is_not_stopped(yard_rules, monkeypatch):
    monkeypatch.setattr(limits, "BOT_DECISIONS", 20)
    rules = yard_rules("verb run by (you: player):\n  repeat 20 times: wait")
    assert play_quickly(rules, SETUP, 1) is None
    _, stoppage, answers = play_carefully(rules, SETUP, 1)
    assert (stoppage, len(answers)) == (None, 20)
    monkeypatch.setattr(limits, "BOT_DECISIONS", 19)
    assert isinstance(play_carefully(rules, SETUP, 1)[1], LongTurn)


def test_a_loop_whose_question_is_never_asked_runs_out_of_steps(yard_rules, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 5_000)
    loop = 'repeat:\n    offer:\n      "Two": earn 2'
    rules = yard_rules(f"{VERBS}verb run by (you: player):\n  {loop}")
    assert play_quickly(rules, SETUP, 1) is None
    _, stoppage, answers = play_carefully(rules, SETUP, 1)
    assert isinstance(stoppage, PlayError)
    assert "steps" in str(stoppage)
    assert not answers


def test_heavy_rules_that_keep_to_the_limit_are_played_carefully(yard_rules, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 8_000)
    rules = yard_rules("verb run by (you: player):\n  repeat 2000 times: you.coins += 1")
    assert play_quickly(rules, SETUP, 1) is None
    game, stoppage, _ = play_carefully(rules, SETUP, 1)
    assert (stoppage, coins(game)) == (None, 2000)
