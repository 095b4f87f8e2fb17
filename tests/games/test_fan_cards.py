"""Cards written as a fan would write them. Each file is a pack, with tests of the right values."""

from pathlib import Path

import pytest

PACKS = sorted(Path(__file__).parent.rglob("*.rules"))


@pytest.mark.parametrize("pack", PACKS, ids=lambda path: path.stem)
def test_it_does_what_it_says(pack, cardwright):
    run = cardwright("test", pack)
    assert (run.status, run.err) == (0, ""), run.out
    assert run.out.endswith(" passed, 0 failed.\n")
