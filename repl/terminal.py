"""Writing to a terminal or a pipe, so that other people's text stays text."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, TextIO

from interpreter.errors import CardwrightError, RulesError, UsageError
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.excerpt import printable
from repl.status import PROBLEMS, WRONG_USAGE

Style = Literal["plain", "strong", "faint", "good", "bad", "warning"]

_CODES = {"strong": "1", "faint": "2", "good": "32", "bad": "1;31", "warning": "1;33"}
_UNDERLINE = re.compile(r"\s+\| +\^")


def set_up() -> None:
    """A character that the terminal lacks is escaped, and a stray byte typed is replaced."""
    # Windows gives a pipe or a file the local code page, which lacks most characters.
    is_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = "replace" if stream is sys.stdin else "backslashreplace"
            stream.reconfigure(encoding="utf-8" if is_utf8 else None, errors=errors)
    if sys.platform == "win32" and (sys.stdout.isatty() or sys.stderr.isatty()):
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # a console shows escape sequences as text until it is told


def is_closed_pipe(error: OSError) -> bool:
    """Whether the program that was reading the output has left, as `head` or `more` does."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def discard_output() -> None:
    """Otherwise Python reports the closed pipe again, as it flushes on the way out."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def inert(text: str) -> str:
    """The text with nothing in it that a terminal would obey, except line ends."""
    return "\n".join(map(printable, text.split("\n")))


def has_colour(file: TextIO) -> bool:
    return file.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(text: str = "", style: Style = "plain", file: TextIO | None = None) -> None:
    file, text = file or sys.stdout, inert(text)
    if style != "plain" and has_colour(file):
        text = f"\x1b[{_CODES[style]}m{text}\x1b[0m"
    print(text, file=file)


def show_file(data: bytes) -> None:
    """The bytes that a file would get, whatever the terminal's encoding and line ends."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def show_diagnostics(diagnostics: Iterable[Diagnostic], file: TextIO | None = None) -> None:
    for diagnostic in diagnostics:
        style: Style = "bad" if diagnostic.severity == "error" else "warning"
        for at, line in enumerate(str(diagnostic).split("\n")):
            show(line, style if at == 0 or _UNDERLINE.match(line) else "plain", file)
        show(file=file)


def show_error(error: CardwrightError) -> int:
    """Gives the exit status that goes with the error."""
    if isinstance(error, RulesError):
        show_diagnostics(error.diagnostics, sys.stderr)
    else:
        show(str(error), file=sys.stderr)
    return WRONG_USAGE if isinstance(error, UsageError) else PROBLEMS


def clear() -> None:
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        print("\x1b[H\x1b[2J", end="")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
