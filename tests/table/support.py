"""Consoles for tests: one that follows a script, and a real pseudo-terminal."""

import os
import select
import struct
import subprocess
import sys
import time
from pathlib import Path

from interpreter.referee import Seating, Table
from repl.table.console.base import Console
from repl.table.language import ENGLISH
from repl.table.local_game import LocalGame
from repl.table.render import text
from tests.shipped import rules_of

ROOT = Path(__file__).parents[2]
ORCHARD = str(Path(__file__).parent / "orchard")


class Script(Console):
    """`lines` are typed in turn. A function among them is given the prompt, and types."""

    def __init__(self, lines=(), columns=80):
        self.lines, self.columns = iter(lines), columns
        self.screens = [[]]
        self.replies = [[]]

    @property
    def width(self):
        return self.columns

    def write(self, lines):
        for line in lines:
            self.screens[-1].append(text.plain(line).rstrip())
            self.replies[-1].append(text.plain(line).rstrip())

    def read(self, prompt):
        line = next(self.lines, None)
        if line is None:
            raise EOFError
        line = line(prompt) if callable(line) else line
        self.screens[-1].append(text.plain(prompt.label) + line)
        self.replies.append([])
        return line

    def clear(self):
        self.screens.append([])

    @property
    def all(self):
        return "\n".join(line for screen in self.screens for line in screen)

    @property
    def last(self):
        """What the last line typed was met with, unwrapped."""
        return " ".join(" ".join(self.replies[-1]).split())


def table_of(game=ORCHARD, humans=1, players=None, seed=1, cast=None, autosave=None):
    started = rules_of(game).new_game(players, seed, cast)
    return Table(started, Seating.of(started.players, humans, ["random"]), autosave)


def play(*lines, columns=80, language=ENGLISH, is_screen=False, **options):
    """Gives the console, with the `game` as it was left and the exit `status`."""
    console, table = Script(lines, columns), table_of(**options)
    console.is_screen = is_screen
    console.status = LocalGame(table, console, language).play()
    console.game = table.game
    return console


class Terminal:
    """`cardwright` on a pseudo-terminal, whose screen is kept by an emulator."""

    program = (sys.executable, "-m", "repl")

    def __init__(self, *words, columns=80, rows=40, **environment):
        import fcntl
        import termios

        import pyte

        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen = pyte.HistoryScreen(columns, rows, history=5_000)
        self.screen.write_process_input = self.type
        self._stream, self.raw = pyte.ByteStream(self.screen), b""
        unwanted = ("NO_COLOR", "PYTHONDONTWRITEBYTECODE")
        inherited = {key: value for key, value in os.environ.items() if key not in unwanted}
        self.process = subprocess.Popen(
            [*self.program, *map(str, words)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=ROOT,
            env={**inherited, "TERM": "xterm", "PYTHONUTF8": "1", **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def type(self, keys):
        os.write(self.master, keys.encode())

    @property
    def shown(self):
        """The scrollback and the screen."""
        above = ["".join(row[at].data for at in sorted(row)) for row in self.screen.history.top]
        return "\n".join(row.rstrip() for row in [*above, *self.screen.display])

    @property
    def typing(self):
        """The cursor's line."""
        return self.screen.display[self.screen.cursor.y].rstrip()

    def pump(self, seconds=0.05):
        """Gives what arrived, or None once the program has left."""
        try:
            is_ready = select.select([self.master], [], [], seconds)[0]
            data = os.read(self.master, 1 << 16) if is_ready else b""
        except OSError:
            return None
        self.feed(data)
        return data

    def feed(self, data):
        self.raw += data
        self._stream.feed(data)

    def wait_for(self, wanted, patience=60):
        """For some text to be shown, or a function to say yes."""
        is_met = wanted if callable(wanted) else lambda: wanted in self.shown
        deadline = time.monotonic() + patience
        while not is_met():
            is_alive = self.pump() is not None
            assert is_met() or (is_alive and time.monotonic() < deadline), self.shown

    def finish(self):
        deadline = time.monotonic() + 60
        while self.pump() is not None and time.monotonic() < deadline:
            pass
        return self.process.wait(10)
