"""The console of this process, and the arguments that every command with one shares."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError

from repl.table.console import Console, StreamConsole


def open_console() -> Console:
    return StreamConsole(sys.stdin, sys.stdout)


def add_language_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="CODE", help="the language to play in (default: en)")


def add_pace_argument(parser: ArgumentParser) -> None:
    summary = "how long to dwell on each thing that a bot does (default: 0)"
    parser.add_argument("--pace", type=_seconds, default=0, metavar="SECONDS", help=summary)


def _seconds(typed: str) -> float:
    if not (typed.replace(".", "", 1).isdecimal() and float(typed) <= 60):
        raise ArgumentTypeError("it takes 0 to 60 seconds")
    return float(typed)
