"""Forks, cores and memory under `simulate`:  python -m tests.benchmarks.speed

Needs a Unix and a quiet machine. Name parts to run only those.
`--scale 0.01` plays a hundredth of the games, to try the script out.
"""

import argparse
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter

from interpreter import load

TABLES = {"shadow-hunters": 6, "villainous": 2}
# A process's peak memory starts at its parent's, so the command is started by a small one.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def simulate(game, games, jobs=1):
    """The command's report, with its time from start to exit and its largest process's memory."""
    words = f"simulate {game} --players {TABLES[game]} --games {games} --jobs {jobs}"
    command = [sys.executable, "-m", "repl", *words.split(), "--bot", "random", "--seed", "1"]
    with tempfile.TemporaryDirectory() as saves:
        command += ["--format", "json", "--saves", saves, "--keep", "0"]
        started = perf_counter()
        done = subprocess.run([sys.executable, "-Sc", METER, *command], stdout=subprocess.PIPE)
        whole = perf_counter() - started
    output, peak = done.stdout.rsplit(maxsplit=1)
    megabytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return {**json.loads(output), "whole": whole, "megabytes": megabytes}


def fork_seconds(name, repeats):
    """The median over several games, each stopped half-way."""
    rules, times = load(name), []
    for seed in range(9):
        game, dice = rules.new_game(TABLES[name], seed, turn_cap=200), random.Random(seed)
        answers = 0
        while decision := game.decision:
            game.choose(dice.randrange(len(decision.options)))
            answers += 1
        game.undo(answers // 2)
        started = perf_counter()
        for _ in range(repeats):
            game.fork()
        times.append((perf_counter() - started) / repeats)
    return median(times)


def row(title, figure, reach=None, aim=None, *, lower=False, note=""):
    marks = ""
    if reach is not None:
        targets = (("aim", aim), ("reach", reach))
        sign = -1 if lower else 1
        met = [name for name, one in targets if one is not None and sign * figure >= sign * one]
        marks = f"reach {reach}" + (f", aim {aim}" if aim else "")
        marks += f": {met[0]} met" if met else ": MISSED"
    print(f"{title:<52}{figure:>10.3f}  {marks:<34}{note}", flush=True)


class Benchmark:
    def __init__(self, scale, rounds):
        self.scale, self.rounds = scale, rounds

    def games(self, number):
        return max(2, round(number * self.scale))

    def fork(self):
        for game in TABLES:
            row(f"{game}: fork(), in microseconds", fork_seconds(game, self.games(5_000)) * 1e6)

    def jobs(self):
        """Two cores may not be twice one, so two runs that share nothing are timed as well."""
        games, pairs, ceilings = self.games(4_000), [], []
        for _ in range(self.rounds):
            pairs.append([simulate("shadow-hunters", games, jobs) for jobs in (1, 2)])
            with ThreadPoolExecutor(2) as threads:
                apart = list(threads.map(simulate, ["shadow-hunters"] * 2, [games] * 2))
            ceilings.append(sum(pairs[-1][0]["seconds"] / run["seconds"] for run in apart))
        assert all(one["roles"] == two["roles"] for one, two in pairs)
        gain, whole = (median(a[key] / b[key] for a, b in pairs) for key in ("seconds", "whole"))
        row("Two jobs against one", gain, 1.8, 2, note=f"{whole:.2f} from start to exit")
        row("Two separate runs against one", median(ceilings))

    def memory(self):
        for jobs in (1, 2):
            for games in map(self.games, (1_000, 10_000)):
                peak = simulate("shadow-hunters", games, jobs)["megabytes"]
                row(f"MB a process, {games:,} games, --jobs {jobs}", peak, 200, lower=True)

    def soak(self):
        for game, games, megabytes in (("shadow-hunters", 1_000, 150), ("villainous", 500, 200)):
            run = simulate(game, self.games(games))
            title = f"{game}, {run['games']:,} games"
            note = f"{run['finished']:,} finished, in {run['seconds']:.1f} s"
            row(f"{title}: errors", run["errors"], 0, lower=True, note=note)
            row(f"{title}: MB", run["megabytes"], megabytes, lower=True)


def main():
    parts = ("fork", "jobs", "memory", "soak")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=3, help="a timing is the median of these")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in args.parts or parts:
        getattr(Benchmark(args.scale, args.rounds), part)()


if __name__ == "__main__":
    main()
