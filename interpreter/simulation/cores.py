"""Workers on this computer."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic

from interpreter.simulation.running import R, W, Worker, Workers, WorkersLost

_DIED = "A worker process died. The computer may have run out of memory: try fewer --jobs."
_player: Worker[Any, Any]  # in a worker process


def core_count() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _ThisProcess(Generic[W, R]):
    def __init__(self, player: Worker[W, R]) -> None:
        self._player = player

    def capacity(self) -> int:
        return 1

    def submit(self, work: W) -> Future[R]:
        future: Future[R] = Future()
        future.set_result(self._player.play(work))
        return future

    def collect(self, future: Future[R]) -> R:
        return future.result()


class _Pool(Generic[W, R]):
    def __init__(self, executor: ProcessPoolExecutor, count: int) -> None:
        self._executor, self._count = executor, count

    def capacity(self) -> int:
        return 2 * self._count

    def submit(self, work: W) -> Future[R]:
        try:
            return self._executor.submit(_play, work)
        except BrokenExecutor:
            raise WorkersLost(_DIED) from None

    def collect(self, future: Future[R]) -> R:
        try:
            return future.result()
        except BrokenExecutor:
            raise WorkersLost(_DIED) from None


@contextmanager
def cores(player: Worker[W, R], count: int) -> Iterator[Workers[W, R]]:
    count = min(count, player.job.games, 61 if sys.platform == "win32" else count)
    # The rules are many objects that last; the collector need not go through them over and over.
    gc.freeze()
    try:
        if count == 1:
            yield _ThisProcess(player)
        else:
            with _processes(player, count) as executor:
                yield _Pool(executor, count)
    finally:
        gc.unfreeze()


@contextmanager
def _processes(player: Worker[Any, Any], count: int) -> Iterator[ProcessPoolExecutor]:
    # A forked worker starts with the rules already checked.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    others = set(multiprocessing.active_children())
    sort: Any = type(player)
    make = (lambda: player) if can_fork else partial(sort, player.job)
    executor = ProcessPoolExecutor(count, context, _begin, (make,))
    try:
        yield executor
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        executor.shutdown()


def _begin(make: Callable[[], Worker[Any, Any]]) -> None:
    global _player
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _player = make()
    gc.freeze()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(work: object) -> Any:
    return _player.play(work)
