"""Time and memory of `cardwright check`, from start to exit:  python -m tests.benchmarks.check"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL

from interpreter.project.discovery import shipped_games, shipped_rules

CARDS = (
    'black "Bolt {n}" x2:\n  text: "Deal {n} damage, then heal 1."\n  on play:\n'
    "    choose target from others where it.damage < {n}\n"
    "    deal {n} to target\n    heal 1 from you\n",
    'equipment "Charm {n}":\n  deck: "White deck"\n  modify you.armour by +1 if you.damage > {n}\n'
    "  before deal any amount to you as combat if amount > 1: amount -= 1\n",
    'equipment "Echo {n}" like "Charm {before}":\n'
    '  may use "Echo {n}" once per turn after heal from you:\n'
    '    if "Charm {before}" in you.gear: say "{{you}} hears echo {n}."\n',
)
CARDS_IN_A_FILE = 1_000
AS_USUAL = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # Python keeps compiled modules


def write_pack(folder, count, slip=("", "")):
    folder.mkdir()
    (folder / "pack.rules").write_text('pack "Many cards" for shadow-hunters\n')
    for start in range(0, count, CARDS_IN_A_FILE):
        numbers = range(start, min(count, start + CARDS_IN_A_FILE))
        text = "\n".join(CARDS[n % len(CARDS)].format(n=n, before=n - 1) for n in numbers)
        (folder / f"cards-{start}.rules").write_text(text.replace(*slip))
    return folder


def measure(title, path, status=0):
    """The best of three, in seconds of processor time."""
    runs = []
    for _ in range(3):
        command = [sys.executable, "-m", "repl", "check", str(path)]
        with subprocess.Popen(command, stdout=DEVNULL, stderr=DEVNULL, env=AS_USUAL) as process:
            _, code, usage = os.wait4(process.pid, 0)
        assert os.waitstatus_to_exitcode(code) == status, f"{title}: unexpected result"
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    seconds, megabytes = min(runs)
    print(f"{title:<40} {seconds:6.2f} s {megabytes:6.0f} MB", flush=True)


def main():
    for game in shipped_games():
        for pack in sorted((shipped_rules() / game / "templates").glob("*/")):
            measure(f"a new {pack.name} for {game}", pack)
    for name in ("night-market", "snow-queen", *shipped_games()):
        measure(name, name)
    with tempfile.TemporaryDirectory() as scratch:
        for count in (500, 5_000):
            measure(f"{count:,} cards", write_pack(Path(scratch, str(count)), count))
        wrong = write_pack(Path(scratch, "wrong"), 5_000, ('like "Charm', 'like "Chram'))
        measure("5,000 cards, a third of them wrong", wrong, status=1)


if __name__ == "__main__":
    main()
