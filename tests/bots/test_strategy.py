from collections import Counter

import pytest

from interpreter.bots import check_bot
from interpreter.errors import UsageError
from repl.cli import main
from tests.bots.playing import first_answer, play

SHOP = """
    kind item:
      price: number
    item "Nail":
      price: 1
    item "Saw":
      price: 5
    value strategy_dear of (one: item) as (option: text): number = (
      if "Buy" in option then one.price else -1)
    value strategy_seller of (one: item) as (option: text): number = (
      if "Sell" in option then 10 - one.price else 0)
    value strategy_idle of (one: item): number = 0
    verb take_turn by (you: player = you):
      offer:
        "Buy {one}" for each one in all(item): say "Bought {one}."
        "Sell {one}" for each one in all(item): say "Sold {one}."
"""


@pytest.mark.parametrize(
    ("name", "key"),
    [("dear", "Buy {one}: Saw"), ("Seller", "Sell {one}: Nail"), ("idle", "Pass")],
)
def test_the_highest_rating_is_taken_and_pass_wins_a_tie(small_game, name, key):
    assert first_answer(small_game(SHOP).new_game(2, 0), f"strategy:{name}") == key


def test_a_choice_gives_its_number_and_its_question(small_game):
    rules = small_game("""
        value strategy_three of (bid: number) as (option: text): number = (
          if "bid" in option then -abs(bid - 2 - you.seat) else 0)
        verb take_turn by (you: player = you):
          choose n from 0 to 9, asking "What is your bid?"
          say "{n}"
    """)
    assert first_answer(rules.new_game(2, 0), "strategy:three") == "3"


def test_a_strategy_that_reads_a_secret_learns_nothing(small_game):
    rules = small_game("""
        kind coin
        coin "Heads"
        coin "Tails"
        cup: zone of coin, seen by nobody
        value strategy_peek of (call: number): number = (
          if (first(cup) == "Heads") == (call == 1) then 1 else 0)
        verb set_up:
          put all(coin) into cup
          shuffle cup
        verb take_turn by (you: player = you):
          choose call from 1 to 2
          if (first(cup) == "Heads") == (call == 1): win you
          else: win you.left
    """)
    games = [rules.new_game(2, seed) for seed in range(20)]
    assert len({first_answer(game, "strategy:peek") for game in games}) == 1
    for game in games:
        play(game, ["strategy:peek"] * 2)
    assert {game.winners[0] for game in games} == {0, 1}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("strategy:deer", 'Did you mean "dear"\\? Its strategies are: dear, seller, idle'),
        ("strategy", "Name the strategy after a colon"),
    ],
)
def test_a_wrong_name_is_explained(small_game, name, message):
    with pytest.raises(UsageError, match=message):
        check_bot(name, small_game(SHOP))


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_a_command_refuses_a_wrong_name_before_any_game(command, capsys):
    assert main([command, "tidewater", "--bot", "strategy:big_mony"]) == 2
    assert 'Did you mean "big_money"?' in capsys.readouterr().err


def test_big_money_buys_no_action_and_beats_random_play(shipped):
    bought, winners = Counter(), Counter()
    for seed in range(4):
        game = shipped("tidewater").new_game(2, seed)
        answers = play(game, ["strategy:big_money", "random"], seed)
        bought.update(key.split(": ")[1] for seat, key in answers if not seat and "Buy" in key)
        winners.update(game.winners)
    assert winners == {0: 4}
    assert {"Salt", "Amber", "Warehouse"} <= set(bought)
    assert set(bought).isdisjoint(
        one.name for one in game.rules.program.definitions if one.kind.name in ("action", "raid")
    )
