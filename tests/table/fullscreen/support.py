"""The full screen for tests: on a pseudo-terminal, or in this process with a script of keys."""

import asyncio
import io
import struct

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from repl.table.console.interactive import TerminalConsole
from repl.table.fullscreen import local
from repl.table.language import ENGLISH
from repl.table.local_game import LocalGame
from repl.table.render import text
from tests.table.support import Terminal

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PAGE_UP, PAGE_DOWN, ESCAPE, ENTER = "\x1b[5~", "\x1b[6~", "\x1b", "\r"
KEYS = {"<up>": UP, "<down>": DOWN, "<right>": RIGHT, "<left>": LEFT, "<pgup>": PAGE_UP}
_HOVER, _CLICK, _WHEEL_UP = 35, 0, 64


def mouse(rows, words, button):
    """The report of a mouse event over the last row that has some words."""
    y = max(at for at, row in enumerate(rows) if words in row)
    return f"\x1b[<{button};{text.cells(rows[y][: rows[y].index(words)]) + 1};{y + 1}M"


class Window(Terminal):
    def __init__(self, *words, columns=80, rows=24, **environment):
        super().__init__(*words, columns=columns, rows=rows, **environment)

    @property
    def shown(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    def press(self, keys):
        """And wait until a whole new frame has been drawn, with no bot playing."""
        before = self.shown
        self.type(keys)
        self.wait_for(lambda: self.shown != before and self.is_asking)

    @property
    def is_asking(self):
        # The cursor is hidden while a frame is being drawn.
        return (
            self.raw.endswith(b"\x1b[?25h") and "←→" in self.typing and "Ctrl-C" not in self.typing
        )

    def resize(self, columns, rows):
        import fcntl
        import termios

        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    @property
    def is_restored(self):
        """Whether it has left the other screen, stopped the mouse, and echoes whole lines again."""
        import termios

        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        modes = (b"\x1b[?%d" % one for one in (1049, 1000, 1003, 1006, 2004))
        are_off = all(self.raw.rfind(one + b"l") > self.raw.rfind(one + b"h") >= 0 for one in modes)
        has_keys = termios.tcgetattr(self.master)[3] & wanted == wanted
        return are_off and has_keys and not self.screen.cursor.hidden


class Seen:
    """What a script is shown each time that it may press a key."""

    def __init__(self, display):
        self.lines, self.scene, self.typed = display.frame.rows, display.scene, display.buffer.text
        self.rows = [text.plain(line).rstrip() for line in self.lines]
        self.label = text.plain(display.prompt.label)
        self.text = "\n".join(self.rows)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"\n{self.text}\n{self.label}{self.typed}"

    def styled(self, style):
        """The words that have a style."""
        found = (words for line in self.lines for own, words in line if style in own.split())
        return [words.strip() for words in found if words.strip()]

    def hover(self, words):
        return mouse(self.rows, words, _HOVER)

    def click(self, words):
        return mouse(self.rows, words, _CLICK)

    def wheel_up(self, words):
        return mouse(self.rows, words, _WHEEL_UP)


def drive(script, table, monkeypatch, columns=80, rows=24, language=ENGLISH):
    """Play with a generator that yields keys, and is sent what is `Seen` next.

    Its first yield is of nothing. Gives all that the terminal was sent.
    """
    sent, has_finished = io.StringIO(), []
    screen = Vt100_Output(sent, lambda: Size(rows, columns), "xterm", enable_cpr=False)
    monkeypatch.setattr(screen, "encoding", lambda: "utf-8")
    next(script)

    async def next_line(display, prompt):
        reading = asyncio.ensure_future(local.Display.next_line(display, prompt))
        while not reading.done():
            drawn = asyncio.Event()
            display.app.after_render += (note := lambda _, drawn=drawn: drawn.set())
            display.app.invalidate()
            await asyncio.wait(
                [reading, waiting := asyncio.ensure_future(drawn.wait())],
                return_when=asyncio.FIRST_COMPLETED,
            )
            waiting.cancel()
            display.app.after_render -= note
            if not reading.done():
                await press(display)
        return reading.result()

    async def press(display):
        try:
            keys = script.send(Seen(display))
        except StopIteration:
            has_finished.append(True)
            keys = "\x15\x04"
        keyboard.send_text(keys)
        await asyncio.sleep(0.05 if keys == ESCAPE else 0.001)

    monkeypatch.setattr(local.LocalDisplay, "next_line", next_line, raising=False)
    with (
        create_pipe_input() as keyboard,
        local.displayed(TerminalConsole(keyboard, screen)) as display,
    ):
        display.app.min_redraw_interval = None
        LocalGame(table, display, language).play()
    assert has_finished, "the game ended before the script did"
    return sent.getvalue()
