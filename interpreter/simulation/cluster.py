"""Workers on a Dask cluster. Dask plays a lost worker's batches again on the others."""

from __future__ import annotations

import asyncio
import logging
import re
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache, partial
from hashlib import sha256
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, Final

from interpreter import shell
from interpreter.errors import UsageError
from interpreter.extras import require_extra
from interpreter.resources import resource
from interpreter.simulation.playing import Player
from interpreter.simulation.running import Worker, Workers, WorkersLost

CONNECT_SECONDS: Final = 3
FIRST_WORKER_SECONDS: Final = 10
NO_WORKER_SECONDS: Final = 30
_RECOUNT_SECONDS: Final = 1
_ADDRESS: Final = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.]+\]):(?P<port>[0-9]{1,5})")
_LAST_PORT: Final = 65_535
_MISMATCH_ADVICE: Final = "Install this computer's version there, and start Dask there again."

_Make = Callable[[Any], Worker[Any, Any]]  # from a job
_local = threading.local()


class _Cluster:
    def __init__(self, client: Any, job: object, make: _Make, checked: Iterable[str]) -> None:
        self._play = partial(_play, make=make)
        self._client, self._executor = client, client.get_executor(pure=False)
        # A task, unlike scattered data, can be made again when the worker that held it dies.
        self._job = client.submit(copy, job, pure=False)
        self._checked = set(checked)
        self._threads, self._counted, self._had_workers = 1, 0.0, time.monotonic()

    def capacity(self) -> int:
        now = time.monotonic()
        if now - self._counted > _RECOUNT_SECONDS:
            with _as_workers_lost():
                self._threads, self._counted = sum(self._check_workers().values()), now
            self._had_workers = now if self._threads else self._had_workers
        if now - self._had_workers > NO_WORKER_SECONDS:
            raise WorkersLost(f"The cluster has had no workers for {NO_WORKER_SECONDS} seconds.")
        return 2 * max(self._threads, 1)

    def submit(self, work: object) -> Future[Any]:
        with _as_workers_lost():
            future: Future[Any] = self._executor.submit(self._play, fingerprint(), self._job, work)
        return future

    def collect(self, future: Future[Any]) -> Any:
        with _as_workers_lost():
            if future.exception() is not None:
                self._check_workers()  # a worker that has just joined may be the cause
            return future.result()

    def _check_workers(self) -> dict[str, int]:
        """Gives each worker's number of threads. Those that have joined must have our code."""
        threads: dict[str, int] = self._client.nthreads()
        if mismatch := _worker_mismatch(self._client, threads.keys() - self._checked):
            raise WorkersLost(mismatch)
        self._checked.update(threads)
        return threads


def _play(expected: str, job: object, work: object, make: _Make = Player) -> Any:
    """A worker can join and take a batch before it has been checked."""
    if fingerprint() != expected:
        raise WorkersLost(f"A worker has another version of Cardwright.\n{_MISMATCH_ADVICE}")
    # The rules are checked once, and kept for the job's next batch.
    player = getattr(_local, "player", None)
    if player is None or player.job != job:
        player = _local.player = make(job)
    return player.play(work)


@contextmanager
def _as_workers_lost() -> Iterator[None]:
    """Dask's errors have no common root."""
    try:
        yield
    except WorkersLost:
        raise
    except (OSError, CancelledError):
        raise WorkersLost("The connection to the scheduler was lost.") from None
    except Exception as error:
        raise WorkersLost(f"The cluster could not go on: {error}") from None


@contextmanager
def cluster(address: str, job: object, make: _Make = Player) -> Iterator[Workers[Any, Any]]:
    with _without_logging():
        client = _connect(address)
        try:
            yield _Cluster(client, job, make, _checked_workers(client, address))
        finally:
            with suppress(OSError):
                client.close(timeout=CONNECT_SECONDS)


@contextmanager
def _without_logging() -> Iterator[None]:
    """Dask logs a traceback for much that it recovers from, or that is reported here."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)


def _connect(address: str) -> Any:
    # Dask takes an empty address as a wish for a new cluster, and is slow to give up on a bad one.
    shape = _ADDRESS.fullmatch(address.strip())
    if shape is None or int(shape["port"]) > _LAST_PORT:
        raise UsageError(f'--scheduler needs an address such as tcp://HOST:8786, not "{address}".')
    require_extra("--scheduler", "cluster")
    distributed = import_module("distributed")
    try:
        asyncio.run(_probe(distributed, address.strip()))
        return distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise UsageError(
            f"No Dask scheduler answers at {address}.\n"
            f"Start one, and give the address that it prints:\n{_dask('scheduler')}"
        ) from None
    except Exception as error:
        raise UsageError(f"Cannot use the scheduler at {address}: {error}") from None


async def _probe(distributed: Any, address: str) -> None:
    """A Client would wait for ever on a port that accepts a call and then says nothing."""
    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security) as scheduler:
        identity = await asyncio.wait_for(scheduler.identity(), CONNECT_SECONDS)
    if identity["type"] != "Scheduler":
        raise ValueError(f"that is the address of a {identity['type']}")


def _dask(*arguments: str) -> str:
    """pipx and uv leave `dask` off the PATH, and one that is on it may lack Cardwright."""
    return shell.command(sys.executable, "-m", "dask", *arguments)


def _checked_workers(client: Any, address: str) -> list[str]:
    """The workers' addresses, once they and the scheduler are known to have our code."""
    # The scheduler unpickles each task, so it needs the code too.
    with _as_workers_lost():
        mismatch = _mismatch(f"The scheduler at {address}", client.run_on_scheduler)
    if mismatch:
        raise UsageError(mismatch)
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        start = _dask("worker", address, "--nworkers", "-1", "--nthreads", "1")
        raise UsageError(
            f"The scheduler at {address} has no workers. Start some:\n{start}"
        ) from None
    with _as_workers_lost():
        workers = list(client.nthreads())
        mismatch = _worker_mismatch(client, workers)
    if mismatch:
        raise UsageError(mismatch)
    return workers


def _worker_mismatch(client: Any, workers: Collection[str]) -> str:
    """What is wrong with the first that has other code. One that has left is passed over."""

    def run_on(worker: str, function: Callable[..., object], *arguments: object) -> object:
        return client.run(function, *arguments, workers=[worker])[worker]

    answers = client.run(fingerprint, workers=list(workers), on_error="return") if workers else {}
    for worker, theirs in sorted(answers.items()):
        if theirs != fingerprint():
            with suppress(OSError):
                return _mismatch(f"The worker at {worker}", partial(run_on, worker))
    return ""


def _mismatch(who: str, run: Callable[..., object]) -> str:
    """How a process's Cardwright differs from ours, if it does. `run` calls a function there."""
    try:
        if run(fingerprint) == fingerprint():
            return ""
    except (OSError, CancelledError):
        raise
    except Exception as error:
        # Dask keeps only the text of a worker's failure to unpickle. Any other such failure is
        # from a version whose modules differ.
        if "No module named 'interpreter'" in str(error):
            return f"{who} has no Cardwright.\n{_MISMATCH_ADVICE}"
    numbers = ""
    with suppress(ImportError):  # a clone that is not installed has no number
        theirs, ours = run(metadata.version, "cardwright"), metadata.version("cardwright")
        numbers = (
            f": {theirs}, not {ours}" if theirs != ours else f", though both are called {ours}"
        )
    return f"{who} has another version of Cardwright{numbers}.\n{_MISMATCH_ADVICE}"


@cache
def fingerprint() -> str:
    """Of the interpreter's own code. Workers with other code could play a seed differently.

    It is cached because a running process keeps its old code when the files are upgraded.
    """
    package = Path(__file__).parents[1]
    sources = [*package.rglob("*.py"), *package.rglob("prelude.rules"), resource("grammar.lark")]
    texts = sorted(path.read_text(encoding="utf-8") for path in sources)
    return sha256("\0".join(texts).encode()).hexdigest()
