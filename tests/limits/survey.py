"""Every command on every hostile shape, each in a process held to 1 GB and 10 s of CPU.

python -m tests.limits.survey [PART OF A NAME ...] [--commands check,play] [--bot random]
"""

import argparse
import os
import re
import resource
import signal
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path

from interpreter import load
from repl.cli import main as cardwright
from tests.limits.giants import GIANTS
from tests.limits.runaways import RUNAWAYS

SECONDS, BYTES = 10, 10**9
COMMANDS = {
    "check": "check yard",
    "test": "test yard",
    "cards": "cards yard --derived",
    "fmt": "fmt yard --check",
    "simulate": "simulate yard --games 1 --jobs 1 --seed 1 --bot {}",
    "play": "play yard --seed 1 --bot random",
    "resume": "resume",
}
# `play` leaves before the game ends, so that `resume` has one to open.
TYPED = "1\nboard\nlog\n"
CRASHED = 70


def _capped(words, folder):
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.chdir(folder)
    os.environ.update(XDG_DATA_HOME=str(folder), CARDWRIGHT_DEBUG="1")
    Path("typed").write_text(TYPED)
    os.dup2(os.open("typed", os.O_RDONLY), 0)
    output = os.open(f"{words[0]}.txt", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.dup2(output, 1)
    os.dup2(output, 2)
    try:
        return cardwright(words)
    except BaseException:
        traceback.print_exc(limit=-12)
        return CRASHED
    finally:
        sys.stdout.flush()


def run(command, bot, folder):
    """Its exit status, the codes of its errors, its seconds and its megabytes."""
    sys.stdout.flush()
    if not (child := os.fork()):
        os._exit(_capped(COMMANDS[command].format(bot).split(), folder))
    _, status, usage = os.wait4(child, 0)
    with (folder / f"{command}.txt").open(errors="replace") as output:
        codes = {code for line in output for code in re.findall(r"error\[([\w-]+)\]", line)}
    codes.discard("test-failed")  # the test has no answers for a shape's questions
    seconds = usage.ru_utime + usage.ru_stime
    return os.waitstatus_to_exitcode(status), codes, seconds, usage.ru_maxrss // 1024


def survey(name, shape, commands, folder):
    """Prints a row, and says whether all was well."""
    shape.write(folder / "yard")
    results = {command: run(command, shape.bot, folder) for command in commands}
    codes = set().union(*(result[1] for result in results.values()))
    faults = [
        f"{command} {'crashed' if status == CRASHED else 'was stopped'}"
        for command, (status, *_) in results.items()
        if status not in (0, 1, 2) and not (command in shape.slow and status == -signal.SIGXCPU)
    ]
    if shape.code not in codes if shape.code else codes:
        faults.append(f"expected {shape.code}")
    slowest = max(results, key=lambda command: results[command][2])
    print(
        f"{name:38}{slowest:9}{results[slowest][2]:5.1f} s"
        f"{max(result[3] for result in results.values()):5} MB  {' '.join(sorted(codes)):15}",
        *([" FAILED:", ", ".join(faults)] if faults else []),
    )
    return not faults


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.limits.survey")
    parser.add_argument("names", nargs="*", default=[""], metavar="NAME")
    parser.add_argument("--commands", default=",".join(COMMANDS))
    parser.add_argument("--bot", help="for `simulate`, in place of each shape's own")
    parser.add_argument("--keep", type=Path, help="leave the rules and outputs in this folder")
    args = parser.parse_args()
    for command in COMMANDS:  # once, not in each child
        import_module(f"repl.commands.{command}")
    load("crazy-eights")
    failed = 0
    for name, shape in (GIANTS | RUNAWAYS).items():
        if any(part in name for part in args.names):
            shape = shape._replace(bot=args.bot or shape.bot)
            with tempfile.TemporaryDirectory() as scratch:
                folder = (args.keep or Path(scratch)).resolve() / name.replace(" ", "-")
                failed += not survey(name, shape, args.commands.split(","), folder)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
