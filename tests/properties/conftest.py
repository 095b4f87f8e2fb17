import textwrap
from pathlib import Path

import pytest

from interpreter import load

PARLOUR = Path(__file__).parent / "parlour"


@pytest.fixture
def parlour(tmp_path):
    """The rules of a small game with hidden hands, under a pack of the test's own."""

    def with_pack(body=""):
        pack = tmp_path / "twist.rules"
        pack.write_text(f'pack "Twist" for parlour\n{textwrap.dedent(body)}\n', "utf-8")
        return load(PARLOUR, [pack])

    return with_pack
