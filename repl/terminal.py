"""Writing to a terminal or a pipe, so that other people's text stays text."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable
from typing import Literal, TextIO

from interpreter.errors import CardwrightError, RulesError, UsageError
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.excerpt import printable
from repl.status import PROBLEMS, WRONG_USAGE

Style = Literal["plain", "strong", "faint", "good", "bad", "warning"]

_CODES = {"strong": "1", "faint": "2", "good": "32", "bad": "1;31", "warning": "1;33"}
_UNDERLINE = re.compile(r"\s+\| +\^")


def tolerate_any_encoding() -> None:
    """A character that the terminal lacks is escaped, and a stray byte typed is replaced."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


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
