from pathlib import Path

import pytest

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
