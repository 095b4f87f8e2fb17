import pytest

from repl.ssh import auth


@pytest.fixture(autouse=True)
def _short_pause(monkeypatch):
    monkeypatch.setattr(auth, "PAUSE", 0.05)
