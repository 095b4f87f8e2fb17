import shutil
from pathlib import Path

import pytest

from interpreter.resources import resource


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write files in an empty working folder that holds the smallest game, as my-game."""
    shutil.copytree(resource("rules") / "templates" / "game", tmp_path / "my-game")
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
