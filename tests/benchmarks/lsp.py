"""The language server's speed and memory:  python -m tests.benchmarks.lsp [EDITS [GAME]]

It types into the longest file of each shipped game, unsaved. It needs Linux, to read the server's
processor time and peak memory.
"""

import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from interpreter.project.bundle import is_test
from interpreter.project.discovery import TEMPLATES, VARIANTS, shipped_games, shipped_rules
from tests.lsp.editor import CURSOR, Editor

EDITS = 1_000
REST = 4  # seconds, in which the server checks the game's tests too
MOST_MILLISECONDS, MOST_MEGABYTES = 300, 200
TYPED = 'verb _step_{n} (who: player):\n  if who == you: say "{{who}} has reached {n}."\n'


def edits(text):
    """Half are half-typed. The other half are sound, so that every lint runs too."""
    for n, length in enumerate(cycle(range(1, len(TYPED)))):
        addition = TYPED.format(n=n)
        yield f"{text}\n{addition if n % 2 else addition[:length]}{CURSOR}"


def timed(editor, action, *arguments):
    """Milliseconds: by the clock, and of the server's processor time."""

    def clocks():
        used = Path(f"/proc/{editor.process.pid}/schedstat").read_text().split()[0]
        return time.perf_counter() * 1e3, int(used) / 1e6

    before = clocks()
    action(*arguments)
    return [now - then for now, then in zip(clocks(), before, strict=True)]


def peak_megabytes(editor):
    status = Path(f"/proc/{editor.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def report(title, times):
    for clock, values in zip(("clock", "processor"), zip(*times, strict=True), strict=True):
        if (title, clock) == ("at rest", "clock"):
            continue
        values = sorted(values)
        figures = median(values), values[len(values) * 95 // 100], values[-1]
        print(f"  {title:<12}{clock:<10}" + "".join(f"{one:8.0f}" for one in figures))


def measure(game, count):
    files = (shipped_rules() / game).absolute().rglob("*.rules")
    own = (one for one in files if not {TEMPLATES, VARIANTS, "lang"} & set(one.parts[-4:]))
    path = max((one for one in own if not is_test(one.name)), key=lambda one: one.stat().st_size)
    text = path.read_text(encoding="utf-8")
    editor = Editor()
    times = {"opening": [timed(editor, editor.type, path, text)]}
    for n, edited in enumerate(islice(edits(text), count)):
        times.setdefault("diagnostics", []).append(timed(editor, editor.type, path, edited))
        if n % 10 == 0:
            for request in (editor.completions, editor.colours, editor.hover):
                times.setdefault(request.__name__, []).append(timed(editor, request))
        if n % 100 == 0:
            times.setdefault("at rest", []).append(timed(editor, time.sleep, REST))
    print(f"{game}, {count:,} edits of {path.name}; ms: median, 95th percentile, worst")
    for title, values in times.items():
        report(title, values)
    print(f"  peak memory {peak_megabytes(editor):.0f} MB", flush=True)
    assert not editor.messages, editor.messages
    editor.quit()


if __name__ == "__main__":
    print(f"Targets: diagnostics in {MOST_MILLISECONDS} ms, and under {MOST_MEGABYTES} MB.")
    for name in sys.argv[2:] or shipped_games():
        measure(name, int(sys.argv[1]) if sys.argv[1:] else EDITS)
