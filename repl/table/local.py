"""The console of this process, and the arguments that every command with one shares."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError

from repl.table import keeping
from repl.table.console import Console, StreamConsole
from repl.terminal import has_colour


def open_console() -> Console:
    plain = StreamConsole(sys.stdin, sys.stdout)
    if not plain.is_screen or os.environ.get("TERM") in ("dumb", "unknown"):
        return plain
    # A pipe never needs these, and they are slow to import.
    from prompt_toolkit.input import create_input
    from prompt_toolkit.output import create_output

    from repl.table.terminal_console import TerminalConsole

    return TerminalConsole(
        create_input(),
        create_output(),
        colour=has_colour(sys.stdout),
        history_file=keeping.home() / "history",
    )


def add_language_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="CODE", help="the language to play in (default: en)")


def add_pace_argument(parser: ArgumentParser) -> None:
    summary = "how long to dwell on each thing that a bot does (default: 0)"
    parser.add_argument("--pace", type=_seconds, default=0, metavar="SECONDS", help=summary)


def _seconds(typed: str) -> float:
    if not (typed.replace(".", "", 1).isdecimal() and float(typed) <= 60):
        raise ArgumentTypeError("it takes 0 to 60 seconds")
    return float(typed)
