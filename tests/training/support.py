"""A game in which a tree pays only in later turns, so that `greedy` never plants one."""

from interpreter.bots import decide, make_bot
from repl.cli import main

ORCHARD = """
game "Orchard"

kind card

each player:
  apples: number = 0
  trees: number = 0
  score = apples
  final_score = apples

verb play (card: card) by (you: player = you): resolve card

card "Pick":
  on play: you.apples += 3 + you.trees * you.trees
card "Plant":
  on play: you.trees += 1
card "Doze":
  on play: pass

verb set_up: pass

verb take_turns:
  repeat 4 times:
    for each you in players:
      give_turn to you
      choose card from all(card), asking "What do you do?"
      play card
      you.apples += 2 * you.trees
  win highest(players, it.apples)
"""


def trained(game, output, *words):
    words = "train", game, "-o", output, "--seed", 1, "--jobs", 1, *words
    assert main(list(map(str, words))) == 0
    return output


def answers(rules, *names, seed=0):
    """Those of the first seat, and the winners."""
    game, found = rules.new_game(len(names), seed), []
    bots = [make_bot(name, seed + seat) for seat, name in enumerate(names)]
    while decision := game.decision:
        index = decide(bots[decision.seat], game)
        found += [decision.keys[index]] * (decision.seat == 0)
        game.choose(index)
    return found, game.winners
