"""Opening and writing saves:  python -m tests.benchmarks.saves [CHECKOUT]

Given a checkout of another version, it times both in turn. Each figure is milliseconds of
processor time in a fresh process, and the best of several runs. The games are from tests/releases:
two of a usual length, and one of 216 turns. Opening includes importing Cardwright.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.releases.corpus import ARCHIVES

ROOT = Path(__file__).parents[2]
SAVES = ("shadow-hunters-6-half", "villainous-4-half", "api-villainous")
ROUNDS = 3
# It uses only what every release has. `force` skips reading the old file, as an autosave does.
TIMING = """
import gc, inspect, json, os, statistics, sys, time
gc.set_threshold(100_000)  # as the commands do
def timed(work):
    began = time.process_time()
    return work(), 1000 * (time.process_time() - began)
_, importing = timed(lambda: __import__("interpreter"))
from interpreter import Game, Rules, resume
if os.environ["NEW_RULES"] and (trees := sys.modules.get("interpreter.syntax.cache.trees")):
    trees.load = lambda source: None
from_bundle, loading = Rules.from_bundle, []
def load(*arguments, **named):
    loading.extend(timed(lambda: from_bundle(*arguments, **named)))
    return loading[0]
Rules.from_bundle = load
game, opening = timed(lambda: resume(sys.argv[1]))
times = {"open": importing + opening, "  parse and check": loading[1]}
times["  read and play"] = opening - loading[1]
if sys.argv[2:]:
    force = {"force": True} if "force" in inspect.signature(Game.save).parameters else {}
    save = lambda: timed(lambda: game.save(sys.argv[2], **force))[1]
    answers = [moment.answer for moment in game.moment.path()[-20:]]
    game.undo(len(answers))
    times["first save"] = save()
    times["autosave"] = statistics.median([game.choose(one) or save() for one in answers])
print(json.dumps(times))
"""


def run(checkout, scratch, *paths, new_rules=False):
    environment = {
        **os.environ,
        "NEW_RULES": "yes" if new_rules else "",
        "PYTHONPATH": str(checkout),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(scratch / "compiled"),
    }
    command = [sys.executable, "-c", TIMING, *paths]
    return json.loads(subprocess.check_output(command, cwd=checkout, env=environment))


def one_round(checkout, scratch, pinned):
    own = scratch / "own.json"
    own.unlink(missing_ok=True)
    times = {"open format 1": run(checkout, scratch, pinned, own)["open"]}
    times |= run(checkout, scratch, own, scratch / "again.json")
    times["open, rules never seen"] = run(checkout, scratch, own, new_rules=True)["open"]
    return times | {"size in kB": own.stat().st_size / 1000}


def main(others):
    checkouts = [ROOT, *(Path(other).resolve() for other in others)]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        with tarfile.open(ARCHIVES["111bbfd"]) as archive:
            archive.extractall(scratch, filter="data")
        for name in SAVES:
            pinned = scratch / "saves" / f"{name}.json"
            rounds = [[one_round(one, scratch, pinned) for one in checkouts] for _ in range(ROUNDS)]
            title = f"{name}, {len(json.loads(pinned.read_bytes())['answers']):,} answers"
            print(f"{title:40}", *(f"{one.name[:10]:>10}" for one in checkouts))
            for what in rounds[0][0]:
                best = (min(run[what] for run in runs) for runs in zip(*rounds, strict=True))
                print(f"  {what:38}", *(f"{figure:10.1f}" for figure in best), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
