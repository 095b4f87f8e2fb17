"""Ranking, random picks, ranges, remainders and leaving a loop."""

from pathlib import Path

import pytest

from interpreter.authoring.testing import run_test
from interpreter.errors import PlayError, RulesError
from interpreter.explain import why_line
from interpreter.project.discovery import read_bundle
from interpreter.runtime.game import Rules

CARDS = """
card "Ant":
  worth: 1
card "Bee":
  worth: 2
card "Cat":
  worth: 3
"""


def test_in_the_language():
    rules = Rules.from_bundle(read_bundle(Path(__file__).parent / "lists", [], []), tests=True)
    results = [run_test(rules, test) for test in rules.program.tests]
    assert results and [str(one.failure) for one in results if one.failure] == []


@pytest.mark.parametrize(
    "line, message",
    [
        ("let _x = sorted(you.hand)", "needs a number to go by"),
        ("let _x = highest(players, it.hand)", r"count\(it.hand\)"),
        ("let _x = lowest(players, you.coins)", "the same for every item"),
        ("let _x = distinct(you.hand)", r"distinct\(you.hand, it.name\)"),
        ("let _x = players where it == random(players)", "left to chance"),
        ("let _x = sorted(players, it.coins + d6)", "cannot be used here"),
        ("stop loop", "no loop to leave"),
        ("repeat: break", "stop loop"),
    ],
)
def test_a_mistake_is_explained(yard_rules, line, message):
    with pytest.raises(RulesError, match=message):
        yard_rules(f"verb run by (you: player):\n  {line}\n")


@pytest.mark.parametrize("number", ["remainder(1, you.coins)", "count(range(1, 100000000))"])
def test_a_number_that_cannot_be_worked_out_stops_play(yard, number):
    with pytest.raises(PlayError, match=r"zero|more than"):
        yard(f"verb run by (you: player):\n  you.coins = {number}\n")


def run(yard, steps):
    return yard(f"{CARDS}\nverb run by (you: player):\n  put all(card) into you.hand\n{steps}")


def test_a_ranking_of_hidden_cards_is_a_secret(yard):
    game = run(
        yard,
        """
  shuffle you.hand
  say "Best: {position(first(highest(you.hand, it.worth)), you.hand)}"
  let n = 0
  for each card in you.hand:
    if card.worth == 3: stop loop
    n += 1
  say "Before it: {n}"
""",
    )
    own, other = (" ".join(line.text for line in game.view(seat).log) for seat in (0, 1))
    assert "Best: ? Before it: ?" in other and "?" not in own


def test_a_bot_has_to_guess_a_random_pick(yard):
    game = run(yard, '  let n = random([10, 20, 30])\n  wait\n  say "Got {n}"\n')
    guessed = set()
    for seed in range(20):
        copy = game.resample(0, seed)
        copy.choose(0)
        guessed |= {line.text for line in copy.view(0).log if "Got" in line.text}
    assert guessed == {"Got 10", "Got 20", "Got 30"}


def test_why_shows_how_a_number_was_worked_out(yard):
    game = yard(f"""{CARDS}
verb run by (you: player):
  put all(card) into you.table
  let drawn = random([10])
  say "Drew {{drawn}}"
  let n = drawn + remainder(7, 4) + count(highest(you.table, it.worth))
  say "Total {{n}}"
""")
    told = str(why_line(game, 0, 2))
    assert "14 is 10 + 3 + 1" in told and "3 is the remainder of 7 divided by 4" in told
    assert "cards in your table with the highest worth" in told and "That counts Cat" in told
