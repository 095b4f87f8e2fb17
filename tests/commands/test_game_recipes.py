"""The recipes and whole games in docs/game-recipes.md."""

import json
from fractions import Fraction
from itertools import count
from pathlib import Path

import pytest

from interpreter import load
from tests.pages import rules_in

ROOT = Path(__file__).parents[2]
*RECIPES, KUHN, GOOFSPIEL = rules_in((ROOT / "docs/game-recipes.md").read_text("utf-8"))
# What the first player gains by each line of play, with the higher card and with the lower.
KUHN_TREE = {
    ("Check", "Check"): (1, -1),
    ("Check", "Bet", "Fold"): (-1, -1),
    ("Check", "Bet", "Call"): (2, -2),
    ("Bet", "Fold"): (1, 1),
    ("Bet", "Call"): (2, -2),
}


def test_every_recipe_does_what_it_says(write, cardwright):
    write("book/game.rules", "\n".join(RECIPES))
    tests = ROOT / "tests/commands/cookbook/game-recipes.test.rules"
    write("book/game.test.rules", tests.read_text("utf-8"))
    assert cardwright("check", "book").out == "No mistakes found.\n"
    result = cardwright("test", "book")
    assert result.status == 0, result.out


@pytest.mark.parametrize("text", [KUHN, GOOFSPIEL], ids=["kuhn", "goofspiel"])
def test_a_whole_game_is_short_and_clean(write, cardwright, text):
    write("small/game.rules", text)
    assert cardwright("check", "small").out == "No mistakes found.\n"
    assert len(text.splitlines()) < 40


def endings(game, line=(), chance=Fraction(1)):
    if game.decision is None:
        yield line, chance, game.standings.scores
        return
    for at, option in enumerate(options := game.decision.options):
        (branch := game.fork()).choose(at)
        yield from endings(branch, (*line, str(option)), chance / len(options))


def test_kuhn_poker_pays_as_its_tree_does(write):
    rules, deals = load(write("kuhn/game.rules", KUHN).parent), {}
    for seed in count():
        game = rules.new_game(seed=seed)
        held = (game.view(seat).to_dict()["players"][seat]["hand"][0] for seat in (0, 1))
        deals[tuple(held)] = game  # "Card 1" sorts before "Card 2"
        if len(deals) == 6:
            break
    expected = 0
    for (own, other), game in deals.items():
        found = list(endings(game))
        gains = {line: payoffs[own < other] for line, payoffs in KUHN_TREE.items()}
        assert {line: scores for line, _, scores in found} == {
            line: [gain, -gain] for line, gain in gains.items()
        }
        expected += sum(chance * scores[0] for _, chance, scores in found) / 6
    assert expected == Fraction(1, 8)


def test_a_bid_in_goofspiel_is_kept_from_the_next_bidder_and_their_bot(write):
    rules, seen = load(write("goofspiel/game.rules", GOOFSPIEL).parent), []
    for bid in (0, 12):
        (game := rules.new_game(2, seed=1)).choose(bid)
        guesses = [game.resample(1, seed) for seed in range(8)]
        for guess in guesses:
            guess.choose(0)
        logs = [tuple(line.text for line in guess.view(1).log) for guess in guesses]
        assert len(set(logs)) > 1
        seen.append((game.view(1).to_dict(), logs))
    assert seen[0] == seen[1]


def test_a_report_gives_scores_places_and_ties(write, cardwright):
    write("book/game.rules", "\n".join(RECIPES))
    words = "simulate", "book", "--games", 12, "--jobs", 1, "--seed", 1, "--bot", "random"
    data = json.loads(cardwright(*words, "--format", "json").out)
    firsts = sum(seat["places"][0] for seat in data["scores"])
    assert 0 < data["tied"] == firsts - 12
    assert all(4 <= one["lowest"] <= one["mean"] <= one["highest"] <= 6 for one in data["scores"])
    report = cardwright(*words).out
    assert "Final scores" in report and "ended in a tie" in report
