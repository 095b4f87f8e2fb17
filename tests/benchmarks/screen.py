"""How soon the full screen answers a key:  python -m tests.benchmarks.screen

It times the real program on a pseudo-terminal, from a key to the end of the frame that answers it,
200 turns into a game. For Enter, that is the next question, after an autosave and any `random`
bots. Processor time is the drawing thread's own, so it holds on a busy machine too.
"""

import os
import select
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.prompt import long_game
from tests.table.fullscreen.support import DOWN, ENTER, LEFT, PAGE_UP, RIGHT, Window

GAMES = {"shadow-hunters": 6, "villainous": 2}
SIZES = ((80, 24), (140, 45))
ROUNDS = 12
_FRAME_END = b"\x1b[?25h"


def clocks(window):
    busy = Path(f"/proc/{window.process.pid}/schedstat").read_text().split()[0]
    return time.perf_counter() * 1e3, int(busy) / 1e6


def timed(window, keys, is_answered=lambda: True):
    """Milliseconds, by the clock and on the processor. The emulator's own time is left out."""
    began, lost = clocks(window), 0.0
    window.type(keys)
    while True:
        data = b""
        while not data.endswith(_FRAME_END):
            assert select.select([window.master], [], [], 60)[0], window.shown
            data += os.read(window.master, 1 << 16)
        ended = clocks(window)
        window.feed(data)
        if is_answered():
            return ended[0] - began[0] - lost, ended[1] - began[1]
        lost += time.perf_counter() * 1e3 - ended[0]


def rest(window):
    while window.pump(0.1):
        pass


def at_a_question(path, columns, rows):
    times = defaultdict(list)
    keys = [("a letter", "e"), ("a letter", "\x7f"), ("the log", PAGE_UP), ("a page", RIGHT)]
    keys += [("a page", LEFT), ("the cursor", DOWN)]
    with Window("resume", path, columns=columns, rows=rows) as window:
        window.wait_for(lambda: window.is_asking)
        for _ in range(ROUNDS):
            for name, key in keys:
                rest(window)
                times[name].append(timed(window, key))
            rest(window)
            times["Enter"].append(timed(window, ENTER, lambda: window.is_asking))
            if "Game over" in window.shown:
                break
    return times


def while_bots_think(name, players, columns, rows):
    words = ("play", name, "--players", players, "--humans", 0, "--seed", 1)
    times = []
    with Window(*words, columns=columns, rows=rows) as window:
        window.wait_for("Ctrl-C")
        for count in range(1, 2 * ROUNDS):
            window.pump(0.1)
            while window.pump(0):
                pass
            if "Ctrl-C" not in window.typing:
                break
            times.append(timed(window, "z", lambda: "z" * count in window.typing))  # noqa: B023
    return times


def report(what, times):
    figures = [f(one) for one in zip(*times, strict=True) for f in (statistics.median, max)]
    print(f"  {what:28}" + "".join(f"{one:8.0f}" for one in figures))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        for name, players in GAMES.items():
            path = Path(folder, f"{name}.json")
            long_game(name, players, path)
            for size in SIZES:
                print(f"{f'{name}, {size[0]}x{size[1]} (ms)':30}  median   worst     CPU   worst")
                for what, times in at_a_question(path, *size).items():
                    report(what, times)
                report("a letter, as bots think", while_bots_think(name, players, *size))


if __name__ == "__main__":
    main()
