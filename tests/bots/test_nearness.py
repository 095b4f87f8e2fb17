"""`nearness` is the score of a game that declares none."""

import pytest


@pytest.mark.parametrize(
    ("goal", "nearness"),
    [
        ("coins >= 20", 25),
        ("coins > 9", 50),
        ("20 <= coins", 25),
        ("coins == 10", 50),
        ("coins == 3", 80),
        ("coins >= 5", 100),
        ("coins * 1000 >= 5001", 99),
        ("coins >= 10 and coins > 0 and coins != 5", 50),
        ("coins >= 10 or coins >= 10", 75),
        ("not players", 80),
        ("players where it.coins >= 10", 50),
        ("coins != 5 and 10 / (coins - 5) > 1", 0),
    ],
)
def test_nearness_follows_the_shape_of_the_goal(small_game, goal, nearness):
    rules = small_game(
        f"""
    each player:
      coins: number
      win when {goal}
    verb set_up: players.coins = 5
    verb take_turn:
      may "Wait": pass
    """
    )
    assert rules.new_game(2, 1).score(0) == nearness
