import gc
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from interpreter.authoring.trial import Trial
from interpreter.resources import resource
from interpreter.runtime.codegen import script
from interpreter.syntax import parser
from interpreter.syntax.cache import trees
from repl.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


# A checked game is a great many objects in cycles, and most last until their test ends. So garbage
# is collected only between tests, and what outlives its test is never searched again.
def pytest_configure():
    gc.disable()


def pytest_runtest_logfinish():
    gc.collect(0)


def pytest_unconfigure():
    gc.freeze()


@pytest.fixture
def cardwright(capsys, monkeypatch):
    """Run the command in this process: `cardwright("check", path)`."""
    monkeypatch.setenv("CARDWRIGHT_DEBUG", "1")

    def run(*words):
        capsys.readouterr()
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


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


@pytest.fixture
def no_trial_games(monkeypatch):
    """For tests of what `check` says before it plays, which is much the quicker part."""
    monkeypatch.setattr("repl.commands.check._try_out", lambda target: Trial([], 0, []))


@pytest.fixture(autouse=True, scope="session")
def _larger_caches():
    """They are sized for one game, and the tests go back and forth between hundreds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parser, "_CACHE_SIZE", 100_000)
        patch.setattr(script, "_compiled", cache(script._compiled.__wrapped__))
        yield


@pytest.fixture(autouse=True, scope="session")
def _no_trees_on_disk():
    """The tests' thousands of files are really parsed, and stay out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trees, "load", lambda source: None)
        patch.setattr(trees, "save", lambda file: None)
        yield


@pytest.fixture(autouse=True, scope="session")
def _private_data_folder(tmp_path_factory):
    """Keep the tests' saved games out of the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        yield
