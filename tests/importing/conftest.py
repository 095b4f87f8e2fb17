from pathlib import Path

import pytest


@pytest.fixture
def imported(cardwright, write):
    """Imports a sheet's text or bytes into the folder `out`, and gives what was said."""

    def run(sheet, *words, name="cards.csv", status=0):
        found = cardwright("import", write(name, sheet), "-o", "out", *words)
        assert found.status == status, found.err
        return found.err if status else found.out

    return run


@pytest.fixture
def edit():
    def run(old, new, name="out/cards.rules"):
        text = Path(name).read_text(encoding="utf-8")
        assert old in text
        Path(name).write_text(text.replace(old, new), encoding="utf-8")

    return run
