"""Worker processes, so that no game's rules or bots ever hold the server's interpreter lock.

A worker runs calls in lanes. Those of one lane run in order, and lanes share the processor, so a
slow call delays its own lane only. `concurrent.futures` cannot keep a lane in one process.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, Final, TypeVar

from interpreter import CardwrightError, UsageError
from repl.web.messages import failure

T = TypeVar("T")
_SWITCH_SECONDS: Final = 0.002
_BACKGROUND_NICENESS: Final = 5
_OBJECTS_BETWEEN_COLLECTIONS: Final = 50_000
_CLOSING_SECONDS: Final = 3


class WorkerLostError(CardwrightError):
    def __init__(self) -> None:
        super().__init__("A process of the server has stopped.")


class Worker:
    """It starts at its first call, and again at the next one after it has died.

    `on_news` gets whatever the process passes to `tell`. It and `on_exit` run in another thread.
    """

    def __init__(
        self,
        *,
        is_background: bool = False,
        on_news: Callable[[Any], object] = lambda _: None,
        on_exit: Callable[[], object] = lambda: None,
    ) -> None:
        self._is_background, self._on_news, self._on_exit = is_background, on_news, on_exit
        self._lock, self._numbers = Lock(), count()
        self._waiting: dict[int, Future[Any]] = {}
        self._outbox: SimpleQueue[object] | None = None
        self._reader: Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._outbox is not None

    def call(self, lane: str, function: Callable[..., T], *args: object) -> Future[T]:
        """It never blocks. A failure comes back as a CardwrightError that anyone may read."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        with self._lock:
            self._outbox = self._outbox or self._start()
            self._waiting[number := next(self._numbers)] = future
            self._outbox.put((number, lane, function, args))
        return future

    def close(self) -> None:
        """The calls that are under way get a moment to finish."""
        with self._lock:
            outbox, reader = self._outbox, self._reader
        if outbox and reader:
            outbox.put(None)
            reader.join(_CLOSING_SECONDS + 1)

    def _start(self) -> SimpleQueue[object]:
        outbox: SimpleQueue[object] = SimpleQueue()
        self._reader = Thread(target=self._run, args=(outbox,), daemon=True)
        self._reader.start()
        return outbox

    def _run(self, outbox: SimpleQueue[object]) -> None:
        context = multiprocessing.get_context("spawn")
        if sys.platform != "win32":
            # The child inherits the mask, so Ctrl-C gives no traceback while it is starting.
            resource_tracker.ensure_running()  # which would unblock it
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with suppress(EOFError, OSError):
            pipe, far_end = context.Pipe()
            process = context.Process(target=_serve, args=(far_end, self._is_background))
            with far_end:
                process.start()
            Thread(target=_send_all, args=(outbox, pipe), daemon=True).start()
            try:
                while True:
                    self._receive(*pipe.recv())
            finally:
                process.join(_CLOSING_SECONDS)
        outbox.put(None)
        with self._lock:
            waiting, self._waiting, self._outbox = self._waiting, {}, None
        self._on_exit()
        for future in waiting.values():
            future.set_exception(WorkerLostError())

    def _receive(self, number: int | None, result: Any, error: Exception | None) -> None:
        if number is None:
            self._on_news(result)
        elif error is None:
            self._waiting.pop(number).set_result(result)
        else:
            self._waiting.pop(number).set_exception(error)


def _send_all(outbox: SimpleQueue[object], pipe: Any) -> None:
    with suppress(OSError):
        while (call := outbox.get()) is not None:
            pipe.send(call)
        pipe.send(None)


class Lanes:
    """A lane has a thread for as long as it has work."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._queues: dict[str, deque[Callable[[], object]]] = {}

    @property
    def is_idle(self) -> bool:
        return not self._queues

    def post(self, lane: str, job: Callable[[], object]) -> None:
        with self._lock:
            if lane not in self._queues:
                self._queues[lane] = deque()
                Thread(target=self._run, args=(lane,), daemon=True).start()
            self._queues[lane].append(job)

    def _run(self, lane: str) -> None:
        while True:
            with self._lock:
                if not self._queues[lane]:
                    del self._queues[lane]
                    return
                job = self._queues[lane].popleft()
            try:
                job()
            except Exception as error:
                failure(error, None)


# The rest runs in a worker.

lanes: Final = Lanes()
_sending: Final = Lock()
_pipes: Final[list[Connection]] = []


def tell(news: object) -> None:
    _send(None, news, None)


def _send(number: int | None, result: object, error: Exception | None) -> None:
    with _sending, suppress(OSError):  # the server has gone, and this process is about to
        _pipes[0].send((number, result, error))


def _answer(number: int, function: Callable[..., object], args: tuple[object, ...]) -> None:
    try:
        _send(number, function(*args), None)
    except Exception as error:
        sort = UsageError if isinstance(error, UsageError) else CardwrightError
        _send(number, None, sort(failure(error, None)))


def _cached_without_lock(self: cached_property[Any], instance: object, owner: object = None) -> Any:
    """As from Python 3.12. Before that all instances share a lock, and so would all tables."""
    if instance is None:
        return self
    value = vars(instance)[str(self.attrname)] = self.func(instance)
    return value


def _serve(pipe: Connection, is_background: bool) -> None:
    """It ends when its parent says so, or dies."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    if is_background and sys.platform != "win32":
        os.nice(_BACKGROUND_NICENESS)
    if sys.version_info < (3, 12):
        cached_property.__get__ = _cached_without_lock  # type: ignore[method-assign]
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _pipes.append(pipe)
    with suppress(EOFError, OSError):
        while (call := pipe.recv()) is not None:
            number, lane, function, args = call
            lanes.post(lane, partial(_answer, number, function, args))
    deadline = time.monotonic() + (0 if is_background else _CLOSING_SECONDS)
    while not lanes.is_idle and time.monotonic() < deadline:
        time.sleep(0.01)
    os._exit(0)
