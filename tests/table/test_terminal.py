"""The prompt on a real pseudo-terminal."""

import re
import sys

import pytest

from interpreter import resume
from interpreter.runtime.text.board.panels import Cell, Panel
from repl.table.render import boards, text
from tests.table.support import ORCHARD, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

COLOUR = re.compile(rb"\x1b\[[\d;]*(?<!\d)(?:3|4|9|10)[0-7][;m]")


def test_editing_completion_history_and_leaving(tmp_path):
    save = tmp_path / "game.json"
    with Terminal(
        "play", "--plain", ORCHARD, "--bot", "random", "--seed", 1, "--save", save
    ) as terminal:
        terminal.wait_for("0 points. Basket: Red Apple, Crab Apple, Pêche, Board Bean\n Turn 1")
        terminal.type("rest")
        terminal.wait_for("Enter: Rest")
        terminal.type("\x03")
        terminal.wait_for(lambda: terminal.typing == "Player 1>")
        terminal.type("eat\r")
        terminal.wait_for("Tab: options · back")
        terminal.type("\x1b[A")
        terminal.wait_for(lambda: terminal.typing == "Player 1> eat")
        terminal.type("\x15app")
        terminal.wait_for(lambda: re.search(r"Crab Apple  +Sour\.", terminal.shown))
        terminal.type("\t\r")
        terminal.wait_for("2 points.")
        terminal.type("\x04")
        assert terminal.finish() == 0
        assert "cardwright resume" in terminal.shown
        assert COLOUR.search(terminal.raw)
    log = [line.text for line in resume(save).view(0).log]
    assert "Player 1 eats Red Apple." in log and "Player 1 rests." not in log


def test_the_screen_and_its_scrollback_are_cleared_between_seats():
    with Terminal("play", "--plain", ORCHARD, "--humans", 2, rows=12, NO_COLOR="1") as terminal:
        terminal.wait_for("Player 1, press Enter")
        terminal.type("\r")
        terminal.wait_for("Basket: Red Apple")
        terminal.type("card red apple\r")
        terminal.wait_for("Crisp.")
        assert terminal.screen.history.top
        terminal.type("rest\r\r")
        terminal.wait_for("Player 2, press Enter")
        assert "Apple" not in terminal.shown and "Quince" not in terminal.shown
        terminal.type("\r")
        terminal.wait_for("Basket: Quince")
        terminal.type("\x1b[A\x1b[Alog")
        terminal.wait_for(lambda: terminal.typing.endswith("log"))
        assert terminal.typing == "Player 2> log"
        assert not COLOUR.search(terminal.raw)


@pytest.mark.parametrize(("game", "title"), [("shadow-hunters", "Areas"), ("villainous", "hand")])
def test_a_killed_game_resumes(game, title, tmp_path):
    save = tmp_path / "game.json"
    with Terminal(
        "play", "--plain", game, "--bot", "random", "--seed", 2, "--save", save
    ) as terminal:
        for answers in range(3):
            terminal.wait_for(lambda answers=answers: terminal.shown.count("> 1\n") == answers)
            terminal.wait_for(lambda: terminal.typing == "Player 1>")
            terminal.type("1\r")
        assert title in terminal.shown
    own = [one for one in resume(save).moment.path() if one.seat == 0 and not one.quiet]
    assert len(own) in (2, 3)


def test_good_and_bad_cells_have_a_sign_as_well_as_a_colour():
    cells = [Cell((words,), style) for words, style in [("safe", "good"), ("hurt", "bad")]]
    [line] = boards.draw([Panel("", (), [cells])], 40, (), "nothing")
    assert text.plain(line).split() == ["*", "safe", "!", "hurt"]
