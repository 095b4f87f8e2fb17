"""Whether every Python plays the same games:

    python -m tests.properties.fingerprints [--games N] [PYTHON ...]

Each PYTHON needs Cardwright's dependencies, and is run under several hash seeds. With none, this
prints a digest of each game: its options, every seat's view, a bot's choices and its save.
"""

import argparse
import os
import subprocess
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path

from interpreter.bots import decide, make_bot
from interpreter.runtime.saves.checksum import checksum
from interpreter.runtime.saves.writer import to_dict
from interpreter.runtime.state.chance import Chance
from tests.shipped import GAMES, with_every_pack

ROOT = Path(__file__).parents[2]
HASH_SEEDS = ("0", "1", "4294967295")
_TURNS = 8
_BOT_EVERY = 97  # decisions


def fingerprint(rules, seed):
    fewest, _, most = rules.players
    game = rules.new_game(
        fewest + seed % (most - fewest + 1), seed, turn_cap=_TURNS * (1 + seed % 5)
    )
    chance, bot, told = Chance.seeded(seed), make_bot("greedy", seed), []
    for number in count(1):
        if (decision := game.decision) is None:
            break
        told.append((decision.to_dict(), decision.keys))
        if number % _BOT_EVERY == _BOT_EVERY // 4:
            told.append(checksum(game.resample(decision.seat, seed).state))
            game.choose(decide(bot, game))
        else:
            game.choose(chance.below(len(decision.options)))
    told += [game.view(seat).to_dict() for seat in range(game.players)]
    told.append(to_dict(game.to_save({})))
    return sha256(repr(told).encode()).hexdigest()[:16]


def fingerprints(games):
    editions = map(with_every_pack, GAMES)
    return [
        f"{one} {seed} {fingerprint(one.rules, seed)}" for one in editions for seed in range(games)
    ]


def fingerprints_under(python, hash_seed, games, prologue=""):
    """`prologue` is run first, for a test to break something with."""
    code = f"{prologue}\nimport runpy\nrunpy.run_module({__spec__.name!r}, run_name='__main__')"
    command = [python, "-c", code, "--games", str(games)]
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).splitlines()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pythons", nargs="*", metavar="PYTHON")
    parser.add_argument("--games", type=int, default=10, help="of each game")
    args = parser.parse_args()
    own, differing = fingerprints(args.games), 0
    if not args.pythons:
        print(*own, sep="\n")
    for python in args.pythons:
        for hash_seed in HASH_SEEDS:
            unlike = set(own) - set(fingerprints_under(python, hash_seed, args.games))
            print(f"{python}, hash seed {hash_seed}: {len(unlike)} of {len(own)} differ", *unlike)
            differing += len(unlike)
    return bool(differing)


if __name__ == "__main__":
    sys.exit(int(main()))
