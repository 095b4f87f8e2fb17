"""Workers on this computer."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager

from interpreter.simulation.job import Job
from interpreter.simulation.playing import Batch, Player, Work
from interpreter.simulation.running import Workers, WorkersLost

_DIED = "A worker process died. The computer may have run out of memory: try fewer --jobs."
_player: Player  # in a worker process


def core_count() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _ThisProcess:
    def __init__(self, player: Player) -> None:
        self._player = player

    def capacity(self) -> int:
        return 1

    def submit(self, work: Work) -> Future[Batch]:
        future: Future[Batch] = Future()
        future.set_result(self._player.play(work))
        return future

    def collect(self, future: Future[Batch]) -> Batch:
        return future.result()


class _Pool:
    def __init__(self, executor: ProcessPoolExecutor, count: int) -> None:
        self._executor, self._count = executor, count

    def capacity(self) -> int:
        return 2 * self._count

    def submit(self, work: Work) -> Future[Batch]:
        try:
            return self._executor.submit(_play, work)
        except BrokenExecutor:
            raise WorkersLost(_DIED) from None

    def collect(self, future: Future[Batch]) -> Batch:
        try:
            return future.result()
        except BrokenExecutor:
            raise WorkersLost(_DIED) from None


@contextmanager
def cores(player: Player, count: int) -> Iterator[Workers]:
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
def _processes(player: Player, count: int) -> Iterator[ProcessPoolExecutor]:
    # A forked worker starts with the rules already checked.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(count, context, _begin, (player if can_fork else player.job,))
    try:
        yield executor
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        executor.shutdown()


def _begin(work: Player | Job) -> None:
    global _player
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _player = work if isinstance(work, Player) else Player(work)
    gc.freeze()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(work: Work) -> Batch:
    return _player.play(work)
