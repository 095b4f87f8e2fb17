"""Each sort of question offers just its legal options."""

import pytest

from interpreter import PlayError, limits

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


def outcomes(game):
    """What the first player can end with, over every way to answer."""
    if game.decision is None:
        return {game.view(0).to_dict()["players"][0]["coins"]}
    found = set()
    for index in range(len(game.decision.options)):
        fork = game.fork()
        fork.choose(index)
        found |= outcomes(fork)
    return found


@pytest.mark.parametrize("question", QUESTIONS)
def test_only_legal_answers_can_be_given(yard, question):
    body, more, expected = QUESTIONS[question]
    assert outcomes(yard(f"{VERBS}{more}\nverb run by (you: player):\n  {body}\n")) == expected


def test_a_loop_whose_question_is_never_asked_runs_out_of_steps(yard, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 5_000)
    loop = 'repeat:\n    offer:\n      "Two": earn 2'
    with pytest.raises(PlayError, match="steps"):
        yard(f"{VERBS}verb run by (you: player):\n  {loop}")
