"""A fuzzing campaign:  python -m tests.fuzz [SORT ...] [--minutes 5] [--seed 0] [--cases N]

Case numbers are seeds, so `python -m tests.fuzz SORT --seed N --cases 1` runs one again.
"""

import argparse
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import count, islice
from random import Random

from tests.fuzz.cases import SORTS

HANG_SECONDS = 20  # of CPU; a case plays twice, and runs tests that may each meet the step limit


class Hang(BaseException):
    """No `except Exception` in the code under test can swallow it."""


def _hang(*_):
    raise Hang


def _run(sort, seed, reported):
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        return SORTS[sort](Random(seed))
    except (Exception, Hang) as error:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        print(f"FAILED {sort} --seed {seed}: {type(error).__name__}", flush=True)
        place = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, Hang) else -1]
        if (fault := (type(error), place.filename, place.lineno)) not in reported:
            reported.add(fault)
            traceback.print_exc(limit=-6, file=sys.stdout)
        return "FAILED"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("sorts", nargs="*", metavar="SORT", help=", ".join(SORTS))
    parser.add_argument("--minutes", type=float, default=5, help="of CPU, shared among the sorts")
    parser.add_argument("--seed", type=int, default=0, help="the first case")
    parser.add_argument("--cases", type=int, help="the most of each sort")
    args = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _hang)
    sorts, reported = args.sorts or list(SORTS), set()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, CARDWRIGHT_DEBUG="1")
        for sort in sorts:
            endings, start = Counter(), time.process_time()
            for seed in islice(count(args.seed), args.cases):
                endings[_run(sort, seed, reported)] += 1
                if (seconds := time.process_time() - start) > args.minutes * 60 / len(sorts):
                    break
            print(f"{sort}: {seconds:.0f} s, {dict(sorted(endings.items()))}", flush=True)
    return bool(reported)


if __name__ == "__main__":
    sys.exit(main())
