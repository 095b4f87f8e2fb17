"""Random games of Villainous at every table:  python -m tests.benchmarks.villainous [GAMES]"""

import random
import resource
import sys
import time
from collections import Counter
from itertools import cycle, islice

from interpreter import load
from tests.dead_ends import DeadEnds
from tests.test_random_play import tables

TURN_CAP = 150


def main(games=500):
    rules, dead_ends, wins, decisions = load("villainous"), DeadEnds(), Counter(), 0
    started = time.process_time()
    for seed, (players, cast) in enumerate(islice(cycle(tables(rules)), games)):
        game = rules.new_game(players, seed, cast, turn_cap=TURN_CAP, tracer=dead_ends)
        chance = random.Random(seed)
        while (decision := game.decision) is not None:
            game.choose(chance.randrange(len(decision.options)))
            decisions += 1
        wins.update(game.team(seat) for seat in game.winners)
    seconds = time.process_time() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{games} games, {decisions:,} decisions, {seconds:.1f} s, {megabytes:.0f} MB")
    print(f"Wins within {TURN_CAP} turns: {dict(wins.most_common())}")
    print(f"Dead ends: {dict(dead_ends.places) or 'none'}")
    return bool(dead_ends.places)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
