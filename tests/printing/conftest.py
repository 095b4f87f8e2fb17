from pathlib import Path

import pytest

from interpreter import Rules
from interpreter.project.discovery import read_bundle
from repl.printing.layout.designer import Designer

BAZAAR = Path(__file__).with_name("bazaar.rules").read_text(encoding="utf-8")


@pytest.fixture
def bazaar(tmp_path):
    """Write a small game with these extra rules, and give its folder."""

    def write(rules):
        folder = tmp_path / "bazaar"
        folder.mkdir(exist_ok=True)
        (folder / "game.rules").write_text(BAZAAR, encoding="utf-8")
        (folder / "more.rules").write_text(rules, encoding="utf-8")
        return folder

    return write


@pytest.fixture
def designer(bazaar):
    """A designer for the small game with these extra rules, and a way to find its things."""

    def make(rules):
        loaded = Rules.from_bundle(read_bundle(bazaar(rules)))
        return Designer(loaded), loaded.program.definitions.first

    return make
