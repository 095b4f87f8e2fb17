"""Tests in the language that would pass by accident, and their honest neighbours."""

import textwrap

import pytest

from interpreter import Rules
from interpreter.authoring.testing import run_test
from interpreter.project.discovery import read_bundle

GAME = """
game "Inn":
  most_players: 3
kind card
card "Golden Arrow":
  may use "Shoot" after rest: pass
card "Stone"
table: zone of card, in play
each player:
  coins: number = 0
  status = "{coins} coins"
verb set_up: pass
verb take_turns: pass
verb rest: say "{you} rests for {you.coins} nights."
verb act:
  choose one:
    "Attack": pass
    "Attack twice" if you.coins > 0: pass
    "Wait": pass
    "Wait a year" if you.coins > 0: pass
    "Sell {card}" for each card in table: pass
verb aim:
  may choose target from players - you, showing "{target}, {target.coins} left"
verb pack:
  choose up to 2 _cards from all(card)
verb both:
  act
  aim
verb finish: win [you]
verb show_board:
  for each player in players: board_row ["{player} holds {player.coins}"]
"""
ACT = 'p1 chooses "Wait"\nact\n'
SELL = 'given: put "Stone" into table\n' + ACT
BOTH = 'p1 chooses "Wait"\nboth\n'

HONEST = [
    ACT + 'expect "Attack twice" not in offered(p1) and "Sell Stone" not in offered(p1)',
    ACT + 'expect not (offered(p1) where "twice" in it) and not offered(p2)',
    ACT + "expect offered(p2) == [] and count(offered(p1, 2)) == 0",
    ACT + 'expect not offered(p2) or "Attack" not in offered(p2)',
    ACT + 'expect not (players where "Attack twice" in offered(it))',
    'aim\nexpect "Player 2, 8 left" not in offered(p1)',
    'rest\nexpect "Shoot (Golden Arrow)" not in offered(p1)',
    'rest\nexpect "Golden Arrow" not in heard(p2) and "s for 12 nig" not in heard(p2)',
    'rest\nexpect "{p2} rests" not in heard(p1)',
    'given: rest\nexpect "Player 2 rests" not in heard(p1)',
    'say "A rumour" to p1\nexpect "rumour" not in heard(p2)',
    'expect "Player 2 holds 10" not in board(p1) and p1.status != "3 coins"',
    "aim\nexpect p2 in offered(p1) and p1 not in offered(p1) and offered_things(p1) == [p2]",
    SELL + 'expect "Stone" in offered_things(p1) and "Golden Arrow" not in offered_things(p1)',
    BOTH + "expect could_pass(p1, 2) and not could_pass(p1, 1) and not could_finish(p1)",
    "pack\nexpect could_finish(p1) and not could_pass(p1)",
    "expect not game_over()\nfinish\ngiven: rest\nexpect winners == [p1]",
    "finish\nexpect game_over()\nrest",
    "if p1.coins > 0: expect no\nelse: expect yes",
]
ACCIDENTS = [
    (ACT + 'expect "Atack" not in offered(p1)', 'Did you mean "Attack"?'),
    (ACT + 'expect "attack twice" not in offered(p1)', 'Did you mean "Attack twice"?'),
    (ACT + 'expect "twice" not in offered(p1)', '(offered(p1) where "twice" in it)'),
    (ACT + 'expect not ("Atack" in offered(p1))', "never show"),
    (ACT + 'expect count(offered(p1) where "Atack" in it) == 0', "never show"),
    (ACT + 'expect not (offered(p1) where it == "Atack")', "never show"),
    (ACT + 'expect offered(p1) != ["Atack", "Wait"]', "never show"),
    (ACT + 'expect "Atack" not in "{offered(p1)}"', "never show"),
    (ACT + 'let seen = offered(p1)\nexpect "Atack" not in seen', "never show"),
    (ACT + 'expect not (players where "{it} atacks" in heard(it))', "never show"),
    ('rest\nexpect "Golden Arow" not in heard(p2)', 'Did you mean "Golden Arrow"?'),
    ('rest\nexpect "{p2} rest for" not in heard(p2)', "never show"),
    ('expect "Player 2 hold 0" not in board(p1)', "never show"),
    ('expect p1.status != "3 conis"', 'Did you mean "3 coins"?'),
    ('expect "Shot" not in abilities("Stone")', 'Did you mean "Shoot"?'),
    (SELL + 'expect "Stone" not in offered(p1)', 'its label is "Sell Stone"'),
    ('aim\nexpect "Player 2" not in offered(p1)', 'its label is "Player 2, 0 left"'),
    ('aim\nexpect "Pass" not in offered(p1)', "could_pass"),
    ('pack\nexpect "Done" not in offered(p1)', "could_finish"),
    (ACT + 'expect "Attack" not in offered(p2)', "write: expect not offered(p2)"),
    (ACT + 'expect "Attack" not in offered(p1, 2)', "never asked"),
    (ACT + 'rest\nexpect "Attack" not in offered(p1)', "never asked"),
    ('rest\nlet seen = offered(p1)\nexpect "Attack" not in seen', "never asked"),
    ('rest\nexpect "Shoot" not in offered(p1)', "never asked"),
    ("rest\nexpect p2 not in offered(p1)", "write: expect not offered(p1)"),
    ("rest\nexpect count(offered(p1)) < 2", "never asked"),
    ("rest\nexpect not could_pass(p1)", "never asked anything"),
    (BOTH + "expect could_pass(p1)", "Number 2 had it"),
    ("expect not offered(p1)", "done nothing yet"),
    ('expect "rests" not in heard(p1)', "done nothing yet"),
    ("finish\nrest", "expect game_over()"),
    ("finish\nexpect winners == [p1]\nrest", "with a win for Player 1"),
    ("if yes:\n  finish\n  expect no", "The game ended first"),
    ("for each card in table: expect card.name == card.text", "never checked"),
]


def failure_of(body, folder):
    text = f'{GAME}\ntest "It":\n{textwrap.indent(body, "  ")}\n'
    (folder / "game.rules").write_text(text)
    rules = Rules.from_bundle(read_bundle(folder, [], [], tests=True), tests=True)
    return run_test(rules, rules.program.tests[0]).failure


@pytest.mark.parametrize("body", HONEST)
def test_an_honest_check_passes(body, tmp_path):
    assert failure_of(body, tmp_path) is None


@pytest.mark.parametrize(("body", "told"), ACCIDENTS)
def test_an_accident_fails_at_its_line(body, told, tmp_path):
    failure = failure_of(body, tmp_path)
    assert failure.code == "test-failed" and told in str(failure)
    assert failure.span.line_text.strip() == body.split("\n")[-1].strip()
