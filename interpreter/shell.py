"""Quoting the commands that Cardwright prints, so that they can be pasted into the user's shell."""

import re
import shlex
import sys
from collections.abc import Iterable
from typing import Final

_PLAIN_ON_WINDOWS: Final = re.compile(r"(?!-\w*[.:])[\w.:/\\+=-]+")
# Between double quotes, PowerShell obeys these. It takes curly quotes for straight ones.
_SPECIAL_IN_POWERSHELL: Final = re.compile(r"[`“”„]|\$(?=[\w{(?$^:])")


def quote(word: str) -> str:
    """On Windows, for both cmd and PowerShell.

    No spelling of `$name` or a backtick suits both. They get PowerShell's, which is inert in cmd.
    """
    if sys.platform != "win32":
        return shlex.quote(word)
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    word = _SPECIAL_IN_POWERSHELL.sub(r"`\g<0>", word)
    # A backslash before a quote would escape it.
    word = re.sub(r'\\+(?="|\Z)', r"\g<0>\g<0>", word)
    return '"' + word.replace('"', '""') + '"'


def join(words: Iterable[object]) -> str:
    return " ".join(quote(str(word)) for word in words)


def command(program: str, *arguments: str) -> str:
    """An indented line that runs a program by its path, with a second if PowerShell differs."""
    line = join([program, *arguments])
    if sys.platform == "win32" and line.startswith('"'):
        return f"  {line}\nor in PowerShell:\n  & {line}"
    return f"  {line}"
