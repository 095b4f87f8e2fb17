"""The cost of `game.view(seat).to_dict()`:  python -m tests.benchmarks.views

It is called for the seat that is asked, at every decision of random games. The first game of each
only warms up the generated code. Run the file with another checkout on PYTHONPATH to compare.
"""

import random
from time import process_time

from interpreter import load

TABLES = {"shadow-hunters": 6, "villainous": 2, "crazy-eights": 4}
MOST_DECISIONS = 600


def milliseconds(rules, players, seed):
    game, chance, times = rules.new_game(players, seed), random.Random(seed), []
    while (decision := game.decision) and len(times) < MOST_DECISIONS:
        started = process_time()
        game.view(decision.seat).to_dict()
        times.append(1000 * (process_time() - started))
        game.choose(chance.randrange(len(decision.options)))
    return times


def main():
    for name, players in TABLES.items():
        rules = load(name)
        _, *games = (milliseconds(rules, players, seed) for seed in range(2))
        times = [one for game in games for one in game]
        print(f"{name:<16}{sum(times) / len(times):6.2f} ms, over {len(times)} decisions")


if __name__ == "__main__":
    main()
