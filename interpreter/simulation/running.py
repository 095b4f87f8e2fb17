"""Sharing out a job's games in batches, and adding up what comes back."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, contextmanager
from math import inf
from time import perf_counter
from typing import Final, Protocol

from attrs import frozen

from interpreter.errors import CardwrightError
from interpreter.simulation.playing import Batch, Player
from interpreter.simulation.tally import Tally

# Long enough that sending a batch costs little, and short enough that Ctrl-C loses little.
_BATCH_SECONDS: Final = 0.4


class WorkersLost(CardwrightError):
    """No more games can be played."""


class Workers(Protocol):
    def capacity(self) -> int:
        """How many batches to have under way. Raises WorkersLost."""

    def submit(self, numbers: range) -> Future[Batch]: ...

    def collect(self, future: Future[Batch]) -> Batch:
        """Raises WorkersLost."""


@frozen
class Run:
    """`seconds` is by the clock on the wall. `lost` says why the workers could not go on."""

    tally: Tally
    seconds: float
    interrupted: bool = False
    lost: str = ""


def run(
    player: Player,
    hired: AbstractContextManager[Workers],
    progress: Callable[[int], None] = lambda games: None,
    seconds: float = inf,
) -> Run:
    """Play the job. Ctrl-C, or losing the workers, ends it early with the games that are done.

    After `seconds` no more games are handed out, and the tally is that of a job of fewer games.
    """
    tally, interrupted, lost = player.empty_tally(), False, ""
    with hired as workers:
        started = ended = perf_counter()
        try:
            for batches in _batches(player.job.games, workers, started + seconds):
                with _uninterrupted():
                    for batch in batches:
                        tally.merge(batch.tally)
                        ended = perf_counter()
                progress(tally.games)
        except KeyboardInterrupt:
            interrupted = True
        except WorkersLost as error:
            lost = str(error)
    return Run(tally, ended - started, interrupted, lost)


def _batches(games: int, workers: Workers, deadline: float) -> Iterator[list[Batch]]:
    """Those that have come back, at least once a second."""
    pending: set[Future[Batch]] = set()
    handed_out, played, seconds = 0, 0, 0.0
    while played < games:
        capacity = workers.capacity()
        while handed_out < games and len(pending) < capacity:
            timely = min(int(_BATCH_SECONDS * played / seconds), 2 * played) if seconds else 1
            # Batches shrink towards the end, so that all the workers finish together.
            size = max(1, min(timely, (games - handed_out) // capacity))
            pending.add(workers.submit(range(handed_out, handed_out + size)))
            handed_out += size
        done, pending = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
        batches = [workers.collect(future) for future in done]
        played += sum(batch.tally.games for batch in batches)
        seconds += sum(batch.seconds for batch in batches)
        yield batches
        games = games if perf_counter() < deadline else handed_out


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that no batch is half counted."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
