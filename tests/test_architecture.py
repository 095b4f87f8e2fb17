"""The shape of the code, as docs/architecture.md gives it. `lint-imports` holds the layers."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.shipped import GAMES, rules_of

ROOT = Path(__file__).parents[1]
PATHS = sorted([*ROOT.glob("interpreter/**/*.py"), *ROOT.glob("repl/**/*.py")])
SOURCES = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in PATHS}
PAGE = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in ROOT.glob("repl/web/static/**/*.*")
    if path.parent.name != "vendor"
}

# Its classes are one recursive type, so splitting it would make an import circle.
LONGER_FILES = {"interpreter/program/ir.py": 600}
HEAVY = {"asyncio", "asyncssh", "distributed", "lark", "prompt_toolkit", "pygls", "rich.console"}
HEAVY |= {"PIL", "numpy", "pydyf", "pypdfium2", "uharfbuzz"}
GAME_WORDS = (
    "ally|allies|equipment|faction|fate|hermit|hero|heroes|hunter|realm|shadow|vanquish|villain"
)


@pytest.mark.parametrize("command", ["check", "play"])
def test_a_command_starts_without_the_heavy_libraries(command):
    script = f"import sys, repl.cli, repl.commands.{command}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "interpreter.runtime" in loaded and HEAVY.isdisjoint(loaded)


def test_every_file_is_short_and_says_what_it_is_for():
    assert [file for file, text in SOURCES.items() if not text.startswith('"""')] == []
    lengths = {file: text.count("\n") for file, text in SOURCES.items()}
    assert [file for file in lengths if lengths[file] >= LONGER_FILES.get(file, 400)] == []


def test_every_file_of_the_page_is_short():
    assert PAGE and [file for file, text in PAGE.items() if text.count("\n") >= 400] == []


def found(pattern):
    page = {file: re.sub(r"(box|drop)-shadow", "", text) for file, text in PAGE.items()}
    hits = {file: re.findall(pattern, text) for file, text in (SOURCES | page).items()}
    return {file: words for file, words in hits.items() if words}


def test_no_code_uses_the_words_of_a_game():
    assert found(rf"(?i)(?<![a-z])(?:{GAME_WORDS})s?(?![a-z])") == {}


@pytest.mark.parametrize("game", GAMES)
def test_no_code_names_a_game_or_its_cards(game):
    program = rules_of(game).program
    # A name of one word, such as "Attack" or "Church", could be ordinary English.
    names = [thing.name for thing in program.definitions if " " in thing.name]
    assert found(rf"\b(?:{'|'.join(map(re.escape, [game, program.title, *names]))})\b") == {}
