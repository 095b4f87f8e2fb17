import pytest

from repl.hosting import door


@pytest.fixture(autouse=True)
def _short_pause(monkeypatch):
    monkeypatch.setattr(door, "PAUSE", 0.05)
