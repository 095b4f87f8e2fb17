"""How long the --plain prompt keeps a person waiting:  python -m tests.benchmarks.prompt

It times the real program on a pseudo-terminal, from a keystroke to the next prompt, autosave
included. The bots are `random`, whose thinking takes next to no time.
"""

import os
import random
import re
import select
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from interpreter import load
from interpreter.referee import Seating
from tests.table.support import Terminal

GAMES = {"shadow-hunters": 6, "villainous": 4}
TURNS = 200
STARTS = 5
ANSWERS = 40
# Turning on bracketed paste starts a prompt, and showing the cursor ends its first drawing.
PROMPT = re.compile(rb"\x1b\[\?2004h.*?\x1b\[\?25h", re.DOTALL)


def until_prompt(terminal, began):
    """Milliseconds. The emulator is fed afterwards, since it is slower than what it measures."""
    data = b""
    while not PROMPT.search(data):
        assert select.select([terminal.master], [], [], 60)[0], data
        data += os.read(terminal.master, 1 << 16)
    elapsed = (time.perf_counter() - began) * 1_000
    terminal.feed(data)
    while terminal.pump(0.1):
        pass
    return elapsed


def answer(terminal, line):
    terminal.type(line)
    while terminal.pump(0.1):
        pass
    began = time.perf_counter()
    terminal.type("\r")
    return until_prompt(terminal, began)


def starts(*words):
    for _ in range(STARTS):
        began = time.perf_counter()
        with Terminal(*words) as terminal:
            yield until_prompt(terminal, began)


def long_game(name, players, path):
    """Everyone mostly takes the last option, which is the peaceful one, so that the game lasts."""
    rules = load(name)
    for seed in range(1_000):
        game, chance = rules.new_game(players, seed), random.Random(seed)
        while (decision := game.decision) is not None:
            if game.turn >= TURNS and decision.seat == 0 and not decision.quiet:
                game.save(path, Seating.of(players, 1, ["random"]).to_notes())
                return game.moment.count
            count, is_bold = len(decision.options), not decision.quiet and chance.random() < 0.3
            game.choose(chance.randrange(count) if is_bold else count - 1)
    raise SystemExit(f"No game of {name} lasted {TURNS} turns.")


def answers_and_undos(path):
    """If the game ends, reading the terminal fails, and it is resumed from the same save again."""
    answers, undos = [], []
    for _ in range(ANSWERS):
        with Terminal("resume", path, "--plain") as terminal, suppress(OSError):
            until_prompt(terminal, 0)
            while len(answers) < ANSWERS:
                answers.append(answer(terminal, "1"))
                undos.append(answer(terminal, "undo"))
                if "yes or no" in terminal.typing:
                    undos[-1] = max(undos[-1], answer(terminal, "y"))
                answers.append(answer(terminal, "1"))
            break
    return answers, undos


def report(what, times):
    times = sorted(times)
    middle, high = statistics.median(times), times[round(0.9 * (len(times) - 1))]
    print(f"  {what:30}{middle:8.0f}{high:8.0f}{times[-1]:8.0f}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        for name, players in GAMES.items():
            print(f"{f'{name}, {players} players (ms)':32}  median     90%   worst")
            new = ("play", name, "--players", players, "--seed", 1, "--plain")
            report("first prompt", starts(*new, "--bot", "random"))
            report("first prompt, default bots", starts(*new))
            path = Path(folder, f"{name}.json")
            decisions = long_game(name, players, path)
            print(f"  {TURNS} turns and {decisions:,} decisions in:")
            report("resume", starts("resume", path, "--plain"))
            for what, times in zip(("answer", "undo"), answers_and_undos(path), strict=True):
                report(f"{what} to prompt", times)


if __name__ == "__main__":
    main()
