"""Whether reports call planted packs rightly:  python -m tests.benchmarks.verdicts [GAME...]

Each pack in planted/ was given its class before it was first run. It goes through `cardwright
simulate GAME --compare PACK` as it is typed. On a busy or small computer, `--cpu-seconds N` gives
each run one process and that much processor time, in place of the clock's three minutes.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

PLANTED = Path(__file__).with_name("planted")
OUT_OF_LINE = ("too-strong", "useless")
GAMES = sorted(path.stem for path in PLANTED.glob("*.txt"))


class Planted(NamedTuple):
    game: str
    sort: str
    is_slow: bool
    rules: str


def planted(game):
    text = (PLANTED / f"{game}.txt").read_text(encoding="utf-8")
    for sort, slow, body in re.findall(
        r"^=== ([\w-]+)(, slow)?:.*\n((?:(?!===).*\n)*)", text, re.M
    ):
        yield Planted(game, sort, bool(slow), f'pack "Planted" for {game}\n{body}')


def cpu_seconds_of(process):
    ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def simulate(pack, folder, options):
    """The report, and the command's processor seconds and peak megabytes."""
    (folder / "pack.rules").write_text(pack.rules, encoding="utf-8")
    words = [pack.game, "--compare", folder / "pack.rules", "--seed", options.seed]
    words += ["--format", "json", "--saves", folder]
    words += ["--jobs", 1, "--minutes", 60] if options.cpu_seconds else []
    words += ["--bot", options.bot] if options.bot else []
    command = [sys.executable, "-m", "repl", "simulate", *map(str, words)]
    with (folder / "report.json").open("wb") as out:
        process = subprocess.Popen(command, stdout=out, preexec_fn=_heed_ctrl_c)
        limit = options.cpu_seconds
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            time.sleep(0.2)
            if limit and cpu_seconds_of(process) >= limit:
                os.kill(process.pid, signal.SIGINT)
                limit = None
        process.returncode = ended[1]
    usage = ended[2]
    report = json.loads((folder / "report.json").read_bytes())
    return report, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def _heed_ctrl_c():
    """A shell's background job ignores it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--cpu-seconds", type=float)
    parser.add_argument("--only", default="", help="the packs whose rules match this pattern")
    parser.add_argument("--bot")
    parser.add_argument("--seed", type=int, default=1)
    options, counts = parser.parse_args(), Counter()
    packs = [one for game in options.games for one in planted(game)]
    for pack in (one for one in packs if re.search(options.only, one.rules)):
        with tempfile.TemporaryDirectory() as folder:
            report, seconds, megabytes = simulate(pack, Path(folder), options)
        (trial,) = report["trials"]
        worth = [round(100 * one) for one in (trial["worth"] or {}).values()]
        print(
            f"{pack.game:15}{trial['name']:15}{pack.sort + ' (slow)' * pack.is_slow:18}"
            f"{trial['verdict']:11}{trial['grounds']:10}{trial['pairs']:4} pairs, worth {worth}, "
            f"{'urged, ' * bool(trial['passed_over'])}{report['bots'][0]}, {seconds:.0f} s, "
            f"{megabytes:.0f} MB",
            flush=True,
        )
        if pack.sort == "harmless":
            counts.update(harmless=1, accused=int(trial["verdict"] in OUT_OF_LINE))
            counts.update(cleared=int(trial["verdict"] == "harmless"))
        else:
            counts.update(faulty=1, called=int(trial["verdict"] == pack.sort))
    print("Called rightly: {called} of {faulty} (target: 18 of 20).".format_map(counts))
    print("Accused: {accused} of {harmless} (target: at most 1 of 10).".format_map(counts))
    print("Found in line: {cleared} of {harmless}.".format_map(counts))


if __name__ == "__main__":
    main()
