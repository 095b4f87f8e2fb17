"""The advice for a missing extra suits the way that Cardwright was installed."""

import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from interpreter import UsageError, extras

PYTHON, OUTSIDE = "/my tools/cardwright/bin/python", "/usr/bin/python3"


def test_the_requirements_are_those_of_the_package():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    declared = project["project"]["optional-dependencies"]
    assert {name: list(one.values()) for name, one in extras.EXTRAS.items()} == {
        name: one for name, one in declared.items() if name not in ("test", "dev")
    }


@pytest.mark.parametrize(
    "file, has_pip, installer",
    [
        (None, True, [PYTHON, "-m", "pip", "install"]),
        (None, False, [OUTSIDE, "-m", "pip", "--python", PYTHON, "install"]),
        ("pipx_metadata.json", True, ["pipx", "inject", "cardwright"]),
        ("pyvenv.cfg", False, ["uv", "pip", "install", "--python", PYTHON]),
    ],
)
def test_the_command_adds_to_this_environment(monkeypatch, tmp_path, file, has_pip, installer):
    home = tmp_path / "cardwright"
    home.mkdir()
    if file:
        (home / file).write_text("home = /usr/bin\nuv = 0.13.8\n")
    for name, value in (("prefix", home), ("executable", PYTHON), ("_base_executable", OUTSIDE)):
        monkeypatch.setattr(sys, name, str(value))
    monkeypatch.setattr(extras, "find_spec", lambda name: (has_pip and name == "pip") or None)
    with pytest.raises(UsageError, match='Hosting needs the "host" extra') as refusal:
        extras.require_extra("Hosting", "host")
    command = str(refusal.value).splitlines()[1]
    assert shlex.split(command) == [*installer, extras.EXTRAS["host"]["asyncssh"]]
