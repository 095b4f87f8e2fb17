"""A long run:  python -m tests.generated [LAW ...] [--minutes 5] [--seed 0] [--packs N]

Each seed gives a pack for each game. A pack that breaks a law is written to a temporary folder.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import count, islice, product
from pathlib import Path

from tests.generated.cases import LAWS
from tests.generated.packs import PACKS


def _report(law, pack, seed, error):
    path = Path(tempfile.gettempdir(), f"generated-{pack.game}-{pack.seed}.rules")
    path.write_text(f"{pack}\n", encoding="utf-8")
    print(f"FAILED {law} --seed {pack.seed}, game {seed} of {path}")
    print(f"{type(error).__name__}: {error}"[:900], end="\n\n", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.generated")
    parser.add_argument("laws", nargs="*", metavar="LAW", help=", ".join(LAWS))
    parser.add_argument("--minutes", type=float, default=5, help="of CPU")
    parser.add_argument("--seed", type=int, default=0, help="of the first packs")
    parser.add_argument("--packs", type=int, help="the most for each game")
    parser.add_argument("--games", type=int, default=2, help="for each pack and law")
    args = parser.parse_args()
    tallies = defaultdict(Counter)
    for number in islice(count(args.seed), args.packs):
        for pack in (make(number) for make in PACKS.values()):
            assert pack.rules
            tallies["cards"].update(passed=len(pack.cards), refused=len(pack.refused))
            for law, game in product(args.laws or LAWS, range(args.games)):
                seed = number * args.games + game
                try:
                    tallies[law].update(LAWS[law](pack, seed), games=1)
                except Exception as error:
                    tallies[law]["FAILED"] += 1
                    _report(law, pack, seed, error)
        if time.process_time() > args.minutes * 60:
            break
    for name, tally in tallies.items():
        print(f"{name}: {dict(tally)}")
    return any(tally["FAILED"] for tally in tallies.values())


if __name__ == "__main__":
    sys.exit(main())
