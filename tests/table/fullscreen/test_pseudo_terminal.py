"""The real program on a pseudo-terminal."""

import shlex
import signal
import sys
from pathlib import Path

import pytest

from interpreter import resume
from tests.snapshots import each_case
from tests.table.fullscreen.support import DOWN, ENTER, KEYS, Window, mouse
from tests.table.support import ORCHARD

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def orchard(save, *words, **options):
    window = Window(
        "play", ORCHARD, "--bot", "random", "--seed", 1, "--save", save, *words, **options
    )
    window.wait_for("What do you do?")
    return window


def log_of(save):
    return [line.text for line in resume(save).view(0).log]


@each_case(Path(__file__).with_name("screens.txt"))
def test_screens(case):
    """A case is a command line, then a line for each size of screen, with what to press first."""
    command, *steps = case.source.splitlines()
    screens = []
    with Window(*shlex.split(command)) as window:
        window.wait_for(lambda: window.is_asking)
        for size, *keys in map(shlex.split, steps):
            for key in keys:
                window.press(KEYS.get(key, key + ENTER))
            columns, rows = map(int, size.split("x"))
            if (columns, rows) != (window.screen.columns, window.screen.lines):
                window.resize(columns, rows)
                window.wait_for(lambda: window.is_asking and window.screen.cursor.y == rows - 1)  # noqa: B023
            screens.append(window.shown)
    case.check("\n\n".join(screens))


def test_a_window_that_is_too_small_says_so_and_loses_nothing(tmp_path):
    with orchard(tmp_path / "game.json") as window:
        window.press("res")
        before = window.shown
        for columns, rows in ((40, 10), (2, 1), (59, 24)):
            window.resize(columns, rows)
            window.wait_for(lambda: columns < 9 or "too small" in window.shown)  # noqa: B023
        window.resize(80, 24)
        window.wait_for(lambda: window.shown == before)
        window.press(ENTER)
        window.wait_for("Player 1 rests.")


@pytest.mark.parametrize("leave", ["\x04", "quit\r", "SIGTERM", "SIGHUP"])
def test_any_way_out_saves_the_game_and_restores_the_terminal(leave, tmp_path):
    with orchard(tmp_path / "game.json") as window:
        window.press("rest\r")
        if leave.startswith("SIG"):
            window.process.send_signal(getattr(signal, leave))
        else:
            window.type(leave)
        assert window.finish() == 0 and window.is_restored
        assert b"cardwright resume" in window.raw.rpartition(b"\x1b[?1049l")[2]
    assert "Player 1 rests." in log_of(tmp_path / "game.json")


@pytest.mark.parametrize("broken", ["frame.FrameLayout.draw", "controls.Controls._move"])
def test_a_fault_of_the_screen_restores_the_terminal_too(broken, tmp_path):
    class Faulty(Window):
        program = (
            *(sys.executable, "-c"),
            "import sys, repl.cli; from repl.table.fullscreen import controls, frame; "
            f"{broken} = lambda *_: 1 / 0; sys.exit(repl.cli.main())",
        )

    with Faulty("play", ORCHARD, "--bot", "random", "--save", tmp_path / "game.json") as window:
        window.wait_for(lambda: b"\x1b[?1049h" in window.raw)
        window.type(DOWN)
        assert window.finish() == 1 and window.is_restored
        after = window.raw.rpartition(b"\x1b[?1049l")[2]
        assert b"ZeroDivisionError" in after and b"Traceback" not in window.raw


def test_the_mouse_answers_and_a_replay_steps_through_the_game(tmp_path):
    save = tmp_path / "game.json"
    with orchard(save, NO_COLOR="1") as window:
        for button in (35, 0):  # over it, then a click
            window.press(mouse(window.screen.display, "2. Gamble", button))
        window.wait_for("Player 1 gambles")
        window.type("\x04")
        assert window.finish() == 0
    with Window("replay", save) as window:
        window.wait_for("next turn")
        assert "gambles" not in window.shown
        window.press(ENTER)
        assert "Player 1 gambles" in window.shown
        window.press("turn 1\r")
        assert "gambles" not in window.shown


def test_keys_are_answered_while_bots_play_and_they_can_be_paused():
    with Window("play", ORCHARD, "--humans", 0, "--bot", "random", "--pace", 60) as window:
        window.wait_for("Ctrl-C")
        window.type("rul")
        window.wait_for(lambda: "rul" in window.typing)
        window.type("\x03")
        window.wait_for("Paused.")
        window.type("quit\r")
        assert window.finish() == 0 and window.is_restored


@pytest.mark.parametrize(("words", "terminal"), [(["--plain"], "xterm"), ([], "dumb")])
def test_plain_text_scrolls(words, terminal, tmp_path):
    with orchard(tmp_path / "game.json", *words, TERM=terminal) as window:
        assert b"\x1b[?1049h" not in window.raw and b"\x1b[?1000h" not in window.raw
