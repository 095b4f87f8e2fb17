"""Telling someone how to install a part of Cardwright that is optional."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from interpreter import shell
from interpreter.errors import UsageError

# The extras of pyproject.toml: each module that one brings, and the requirement that installs it.
EXTRAS: Final = {
    "cluster": {"distributed": "distributed>=2024.8"},
    "host": {"asyncssh": "asyncssh>=2.25,<3"},
    "lsp": {"pygls": "pygls>=3,<4"},
}


def require_extra(feature: str, extra: str) -> None:
    """Call this before importing what the extra brings."""
    missing = [one for module, one in EXTRAS[extra].items() if find_spec(module) is None]
    if missing:
        # Naming the libraries works in any folder, and without the clone that was installed.
        command = shell.command(*_installer(), *missing)
        raise UsageError(f'{feature} needs the "{extra}" extra. Install it with:\n{command}')


def _installer() -> list[str]:
    """The command that adds to this environment: a bare `pip` can belong to another one."""
    home = Path(sys.prefix)
    if (home / "pipx_metadata.json").exists():
        return ["pipx", "inject", home.name]
    if find_spec("pip") is not None:
        return [sys.executable, "-m", "pip", "install"]
    settings = home / "pyvenv.cfg"
    if settings.exists() and b"\nuv = " in settings.read_bytes():
        return ["uv", "pip", "install", "--python", sys.executable]
    outside = getattr(sys, "_base_executable", "python3")
    return [outside, "-m", "pip", "--python", sys.executable, "install"]
