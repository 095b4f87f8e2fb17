"""Choosing between the full screen and scrolling text."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from repl.table.console import local
from repl.table.console.base import Console, StreamConsole


def add_plain_argument(parser: ArgumentParser) -> None:
    summary = "scrolling text in place of the full screen, as a screen reader needs"
    parser.add_argument("--plain", action="store_true", help=summary)


@contextmanager
def open_table(*, is_plain: bool) -> Iterator[Console]:
    with local.open_console() as console:
        if is_plain or isinstance(console, StreamConsole):
            yield console
            return
        # A pipe never needs these, and they are slow to import.
        from repl.table.console.interactive import TerminalConsole
        from repl.table.fullscreen.local import displayed

        assert isinstance(console, TerminalConsole)
        with displayed(console) as display:
            yield display
