"""The console of this process, and the arguments that every command with one shares."""

from __future__ import annotations

import gc
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from interpreter.referee import autosave
from repl.table.console.base import Console, StreamConsole
from repl.terminal import has_colour


@contextmanager
def open_console() -> Iterator[Console]:
    plain = StreamConsole(sys.stdin, sys.stdout)
    if not plain.is_screen or os.environ.get("TERM") in ("dumb", "unknown"):
        yield plain
        return
    # A pipe never needs these, and they are slow to import.
    from prompt_toolkit.input import create_input
    from prompt_toolkit.output import create_output

    from repl.table.console.interactive import TerminalConsole

    # Left to the collector, the loaded rules would add a long pause to some answers.
    gc.freeze()
    colour, history = has_colour(sys.stdout), autosave.home() / "history"
    with _unechoed():
        yield TerminalConsole(
            create_input(), create_output(), colour=colour, history_file=history, is_local=True
        )


@contextmanager
def _unechoed() -> Iterator[None]:
    """What is typed while the bots think appears at the next prompt, not across their news."""
    if sys.platform == "win32":
        yield
        return
    import termios

    before, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    quiet[3] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal has hung up
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def add_language_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="CODE", help="the language to play in (default: en)")


def add_pace_argument(parser: ArgumentParser, usual: str = "0") -> None:
    summary = f"how long to dwell on each thing that a bot does (default: {usual})"
    parser.add_argument("--pace", type=_seconds, default=0, metavar="SECONDS", help=summary)


def _seconds(typed: str) -> float:
    if not (typed.replace(".", "", 1).isdecimal() and float(typed) <= 60):
        raise ArgumentTypeError("it takes 0 to 60 seconds")
    return float(typed)
