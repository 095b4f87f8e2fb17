"""Doing for a command line what some shells leave undone."""

import os
import sys
from collections.abc import Iterable, Sequence
from glob import glob


def as_meant(words: Sequence[str]) -> list[str]:
    return _without_comment([part for word in words for part in _unglued(word)])


def _without_comment(words: list[str]) -> list[str]:
    """cmd and zsh pass on the `# comment` of a line that is pasted from the manual."""
    for at, word in enumerate(words[1:-1], 1):
        if word == "#" and words[at - 1] != "-k":
            return words[:at]
    return words


def _unglued(word: str) -> list[str]:
    r"""PowerShell 5 completes a folder as '.\my pack\', and passes it on as ".\my pack\".

    The backslash escapes the quote, which joins the rest of the line to the path.
    """
    path, quote, rest = word.partition('"')
    if sys.platform == "win32" and quote and " " in path and os.path.isdir(path):
        return [path, *rest.split()]
    return [word]


def expanded(paths: Iterable[str]) -> list[str]:
    """Windows leaves `*` and `?` to the program. No file there has either in its name."""
    if sys.platform != "win32":
        return list(paths)
    return [one for path in paths for one in _matching(path) or [path]]


def _matching(pattern: str) -> list[str]:
    is_pattern = "*" in pattern or "?" in pattern
    return sorted(glob(pattern.replace("[", "[[]"))) if is_pattern else []
