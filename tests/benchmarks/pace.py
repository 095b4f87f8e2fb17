"""Turns a second through the public API, beside another checkout's.

    python -m tests.benchmarks.pace [CHECKOUT] [--rounds N]

Each round times both in turn, by CPU time, after a first pass that compiles the rules.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

# "default" is the bot that `simulate` takes in each checkout.
ROWS = [
    ("shadow-hunters", 6, "default", 8),
    ("villainous", 2, "default", 4),
    ("shadow-hunters", 6, "greedy", 8),
    ("villainous", 2, "greedy", 2),
    ("shadow-hunters", 6, "random", 100),
    ("villainous", 2, "random", 15),
]
# It uses only what docs/api.md shows, so any release can run it.
PLAYER = """
import sys, time
from interpreter import bots, load
from interpreter.bots import decide, make_bot

name, players, bot, games = sys.argv[1], int(sys.argv[2]), sys.argv[3], int(sys.argv[4])
rules = load(name)
bot = getattr(bots, "DEFAULT_FOR_REPORTS", "greedy") if bot == "default" else bot

def play(seed):
    game = rules.new_game(players, seed, turn_cap=60, log=False)
    bots = [make_bot(bot, seed + seat) for seat in range(players)]
    while decision := game.decision:
        game.choose(decide(bots[decision.seat], game))
    return game.turn

sum(map(play, range(games)))
for _ in sys.stdin:
    started = time.process_time()
    print(sum(map(play, range(games))) / (time.process_time() - started), flush=True)
"""


def paces(checkouts, row, rounds):
    """For each round, the pace in each checkout."""
    players = [
        subprocess.Popen(
            [sys.executable, "-c", PLAYER, *map(str, row)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=checkout,
            env={**os.environ, "PYTHONPATH": str(checkout)},
            text=True,
        )
        for checkout in checkouts
    ]

    def timed(player):
        print(file=player.stdin, flush=True)
        return float(player.stdout.readline())

    found = [list(map(timed, players)) for _ in range(rounds)]
    for player in players:
        player.communicate()
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", nargs="*", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--bot", choices=["default", "greedy", "random"])
    args = parser.parse_args()
    checkouts = [Path(__file__).parents[2], *map(Path.resolve, args.checkout)]
    for row in (row for row in ROWS if args.bot in (None, row[2])):
        rounds = paces(checkouts, row, args.rounds)
        line = f"{row[0]:<15}{row[2]:<8}{median(one[0] for one in rounds):>8,.0f} turns/s"
        for at, checkout in enumerate(checkouts[1:], 1):
            line += f"  {median(one[0] / one[at] for one in rounds):.2f} of {checkout.name}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
