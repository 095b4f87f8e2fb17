"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(
    total: int, doing: str = "Playing", seconds: float = inf, started: float | None = None
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many games are done. `seconds` is any time limit."""
    if not total or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    # It draws only when called: a thread of its own would stop workers from being forked.
    bar = progress.Progress(
        doing,
        progress.BarColumn(20),
        "{task.fields[games]},",
        progress.TimeRemainingColumn(compact=True),
        "left (Ctrl-C stops)",
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    goal = f" of {total:,}" if seconds == inf else ""
    task = bar.add_task(doing, total=1, games=f"0{goal} games")
    drawn = monotonic()
    since = drawn if started is None else started

    def advance(done: int) -> None:
        nonlocal drawn
        if monotonic() - drawn > _REDRAW_SECONDS:
            share = min(1, max(done / total, (monotonic() - since) / seconds))
            bar.update(task, completed=share, games=f"{done:,}{goal} games", refresh=True)
            drawn = monotonic()

    with bar:
        yield advance
