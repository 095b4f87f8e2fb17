"""Telling someone how to install a part of Cardwright that is optional."""

import shlex
import subprocess
import sys
from importlib.util import find_spec

from interpreter.errors import UsageError


def missing_extra(feature: str, extra: str) -> UsageError:
    """The command names this Python: a bare `pip` can belong to another one."""
    pip = [sys.executable, "-m", "pip"]
    if find_spec("pip") is None:
        outside = getattr(sys, "_base_executable", "python3")
        pip = [outside, "-m", "pip", "--python", sys.executable]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return UsageError(
        f'{feature} needs the "{extra}" extra. In Cardwright\'s folder, install it with:\n'
        f'  {join(pip)} install -e ".[{extra}]"'
    )
