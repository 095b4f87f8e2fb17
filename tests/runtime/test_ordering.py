"""`ordered by` in real play, and in saves from before it was asked there."""

import pytest

from interpreter import resume
from interpreter.runtime.questions.ordering import OrderAsker
from interpreter.runtime.sandbox import evaluate
from tests.saves.support import content_of, write_save

BELLS = """
card "Adder":
  after ring: you.coins += 1
card "Doubler":
  after ring: you.coins = 2 * you.coins
verb ring:
  ordered by you
verb run by (you: player = you):
  put all(card) into you.table
  repeat 3 times:
    wait
    ring
  wait
"""


@pytest.mark.parametrize(("first", "coins"), [("Adder", 2), ("Doubler", 1)])
def test_the_player_orders_hooks_that_ask_nothing(yard, first, coins):
    game = yard(BELLS)
    game.choose(0)
    assert list(game.decision.options) == ["Adder", "Doubler"]
    game.choose(game.decision.keys.index(first))
    assert coins_of(game) == coins


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("asked_at", "coins"), [(None, 14), (2, 12)])
def test_a_save_that_never_met_the_question_keeps_its_order(
    yard, tmp_path, monkeypatch, version, asked_at, coins
):
    def seldom(state, *others, rivals=OrderAsker._rivals):
        return rivals(state, *others) if evaluate(state, "p1.coins") == str(asked_at) else ()

    with monkeypatch.context() as patch:
        patch.setattr(OrderAsker, "_rivals", staticmethod(seldom))
        game = yard(BELLS)
        for answer in (0, 0, 1, 0) if asked_at else (0, 0, 0):
            game.choose(answer)
        path = write_save(tmp_path / "save.json", content_of(game, version))
    opened = resume(path)
    assert opened.salvage is None
    assert coins_of(opened) == coins_of(game) == coins


def coins_of(game):
    return int(evaluate(game.state, "p1.coins"))
