"""Running a command again whenever rule files are saved."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable

from interpreter.errors import CardwrightError
from interpreter.project.bundle import Bundle
from repl import terminal
from repl.status import FINE
from repl.targets import targets_from

_PAUSE_SECONDS = 0.4


def watch(args: Namespace, run_once: Callable[[Namespace], int], quiet: bool = False) -> int:
    """Ends on Ctrl-C, with the last run's status. `quiet` adds nothing to the runs' own output."""
    targets_from(args)
    status, seen = FINE, None
    try:
        while True:
            if (current := _snapshot(args)) != seen:
                seen = current
                if not quiet:
                    terminal.clear()
                try:
                    status = run_once(args)
                except CardwrightError as error:
                    status = terminal.show_error(error)
                if not quiet:
                    terminal.show(f"{time.strftime('%X')}  Watching. Ctrl-C stops.", "faint")
                sys.stdout.flush()
            time.sleep(_PAUSE_SECONDS)
    except KeyboardInterrupt:
        return status


def _snapshot(args: Namespace) -> list[Bundle | str]:
    """The text itself, since a file's time can stand still and its header can change its game."""
    try:
        targets, problems = targets_from(args)
        return [*map(str, problems), *(target.read() for target in targets)]
    except CardwrightError as error:
        return [str(error)]
