"""Sharing out a job's games and trials in batches, and adding up what comes back."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, contextmanager
from math import inf
from time import perf_counter
from typing import Any, Final, Protocol, TypeVar

from attrs import frozen

from interpreter.errors import CardwrightError
from interpreter.simulation.playing import Batch, Player, Work
from interpreter.simulation.tally import Tally
from interpreter.simulation.trials.inquiry import Inquiry
from interpreter.simulation.trials.pairs import Order

# Long enough that sending a batch costs little, and short enough that Ctrl-C loses little.
_BATCH_SECONDS: Final = 0.4


class WorkersLost(CardwrightError):
    """No more games can be played."""


W = TypeVar("W", contravariant=True)
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class Worker(Protocol[W, R_co]):
    """What one process plays with. Its class makes another from its `job`, which is plain data."""

    @property
    def job(self) -> Any: ...

    def play(self, work: W) -> R_co: ...


class Workers(Protocol[W, R]):
    def capacity(self) -> int:
        """How many batches to have under way. Raises WorkersLost."""

    def submit(self, work: W) -> Future[R]: ...

    def collect(self, future: Future[R]) -> R:
        """Raises WorkersLost."""


@frozen
class Run:
    """`seconds` is by the clock on the wall. `lost` says why the workers could not go on.

    It `was_watched` if the games would have stopped once their answer was clear.
    """

    tally: Tally
    inquiry: Inquiry
    seconds: float
    interrupted: bool = False
    lost: str = ""
    was_watched: bool = False


def run(
    player: Player,
    hired: AbstractContextManager[Workers[Work, Batch]],
    progress: Callable[[int], None] = lambda games: None,
    seconds: float = inf,
    *,
    seconds_in_all: float = inf,
    is_clear: Callable[[Tally], bool] | None = None,
) -> Run:
    """Play the job. Ctrl-C, or losing the workers, ends it early with the games that are done.

    After `seconds`, or once the tally `is_clear`, no more games are handed out, and the tally is
    that of a job of fewer games. Then come the trials, until their verdicts are in.
    """
    job, tally, interrupted, lost = player.job, player.empty_tally(), False, ""
    inquiry = Inquiry(player.tester, job.games, is_tuning=bool(job.tuned))
    with hired as workers:
        started = ended = perf_counter()

        def is_enough() -> bool:
            return perf_counter() > started + seconds or bool(is_clear and is_clear(tally))

        try:
            for batches in _games(0 if job.tuned else job.games, workers, is_enough):
                with uninterrupted():
                    for batch in batches:
                        tally.merge(batch.tally)
                        ended = perf_counter()
                progress(tally.games)
            for orders in _trials(inquiry, workers, started + seconds_in_all):
                with uninterrupted():
                    for order, batch in orders:
                        inquiry.add(order, batch.trials)
                        ended = perf_counter()
                progress(tally.games + inquiry.played)
        except KeyboardInterrupt:
            interrupted = True
        except WorkersLost as error:
            lost = str(error)
    return Run(tally, inquiry, ended - started, interrupted, lost, is_clear is not None)


def _timely(played: int, seconds: float) -> int:
    """The size of a batch, after so many games took so long."""
    return max(1, min(int(_BATCH_SECONDS * played / seconds), 2 * played)) if seconds else 1


def _games(
    games: int, workers: Workers[Work, Batch], is_enough: Callable[[], bool]
) -> Iterator[list[Batch]]:
    """Those that have come back, at least once a second."""
    pending: set[Future[Batch]] = set()
    handed_out, played, seconds = 0, 0, 0.0
    while played < games:
        capacity = workers.capacity()
        while handed_out < games and len(pending) < capacity:
            # Batches shrink towards the end, so that all the workers finish together.
            size = max(1, min(_timely(played, seconds), (games - handed_out) // capacity))
            pending.add(workers.submit(range(handed_out, handed_out + size)))
            handed_out += size
        done, pending = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
        batches = [workers.collect(future) for future in done]
        played += sum(batch.tally.games for batch in batches)
        seconds += sum(batch.seconds for batch in batches)
        yield batches
        games = handed_out if is_enough() else games


def _trials(
    inquiry: Inquiry, workers: Workers[Work, Batch], deadline: float
) -> Iterator[list[tuple[Order, Batch]]]:
    """The same for trials. Those still under way at the end are not waited for."""
    pending: dict[Future[Batch], Order] = {}
    played, seconds = 0, 0.0
    while not inquiry.is_done and perf_counter() < deadline:
        capacity = workers.capacity()
        size = min(_timely(played, seconds), max(1, played // capacity // 2))
        while len(pending) < capacity and (order := inquiry.order(size)):
            pending[workers.submit(order)] = order
        done, _ = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
        orders = [(pending.pop(future), workers.collect(future)) for future in done]
        played += sum(len(order.numbers) for order, _ in orders)
        seconds += sum(batch.seconds for _, batch in orders)
        yield orders


@contextmanager
def uninterrupted() -> Iterator[None]:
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
