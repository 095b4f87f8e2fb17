"""Every word can be translated, and wide characters line up."""

import random
import re

import pytest

from repl.table.input import registry
from repl.table.language import Language
from repl.table.render import text
from tests.table.support import play


class Wide(dict):
    """Translates anything, by turning its letters into wide characters."""

    def get(self, written, default=None):
        def widen(found):
            return found[0] if found[0][0] == "{" else chr(0x4E00 + ord(found[0]))

        return re.sub(r"\{[^}]*\}|[A-Za-zê]", widen, written)


WIDE = Language("xx", Wide())


def test_no_english_is_left_but_the_names_of_commands():
    looks = ["help", "board", "log", "recap", "secrets", "rules", "card 1", "card", "?!", "99"]
    lines = ["1", *looks, "back", "2", "undo", "", "stops on", "stops off", "wave", *["2"] * 30]
    console = play(*lines, language=WIDE)
    assert console.game.decision is None
    written = " ".join(line for reply in console.replies for line in reply)
    usages = " ".join(one.usage for one in registry.commands({"play", "local"}))
    assert set(re.findall("[A-Za-z]+", written)) <= set(re.findall("[A-Za-z]+", usages))


@pytest.mark.parametrize("name", ["Crab Apple", WIDE.t("Crab Apple"), WIDE.t("rab")])
def test_names_work_in_either_language(name):
    log = play("1", name, language=WIDE).game.view(0).log
    assert "Player 1 eats Crab Apple." in [line.text for line in log]


def test_a_grid_of_wide_characters_lines_up():
    console = play(game="villainous", language=WIDE)
    grid = [line for line in console.screens[0] if line.startswith(tuple("┌│├└"))][:4]
    edges = {
        tuple(text.cells(line[:at]) for at, char in enumerate(line) if char in "┌┬┐│├┼┤└┴┘")
        for line in grid
    }
    assert len(grid) == 4 and len(edges) == 1


def test_wrapping_keeps_every_character_and_its_style():
    chance = random.Random(1)
    for _ in range(300):
        line = [(style, "".join(chance.choices("ab  字，「e\u0301.", k=20))) for style in "xyz"]
        columns = chance.randint(4, 30)
        parts = text.wrapped(line, columns, 2)
        assert max(map(text.width, parts)) <= columns

        def marks(fragments):
            return [(style, char) for style, words in fragments for char in words if char != " "]

        assert marks(fragment for part in parts for fragment in part) == marks(line)


def test_a_blank_is_filled_once():
    assert Language().t("{a} {b}", a="{b}", b="{a.__class__}") == "{b} {a.__class__}"
