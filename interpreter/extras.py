"""Telling someone how to install a part of Cardwright that is optional."""

import shlex
import sys
from importlib.util import find_spec

from interpreter.errors import UsageError

# For each extra in pyproject.toml, the module that shows it is there.
_MODULES = {"cluster": "distributed", "host": "asyncssh", "lsp": "pygls"}


def require_extra(feature: str, extra: str) -> None:
    """Call this before importing what the extra brings."""
    if find_spec(_MODULES[extra]) is not None:
        return
    # The command names this Python: a bare `pip` can belong to another one.
    pip = [sys.executable, "-m", "pip"]
    if find_spec("pip") is None:
        outside = getattr(sys, "_base_executable", "python3")
        pip = [outside, "-m", "pip", "--python", sys.executable]
    command = " ".join(map(_quoted, pip))
    raise UsageError(
        f'{feature} needs the "{extra}" extra. In Cardwright\'s folder, install it with:\n'
        f'  {command} install -e ".[{extra}]"'
    )


def _quoted(word: str) -> str:
    if sys.platform == "win32":
        return f'"{word}"' if " " in word else word
    return shlex.quote(word)
