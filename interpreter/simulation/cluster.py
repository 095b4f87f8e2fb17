"""Workers on a Dask cluster. Dask plays a lost worker's batches again on the others."""

from __future__ import annotations

import asyncio
import logging
import re
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from copy import copy
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from interpreter.errors import UsageError
from interpreter.extras import require_extra
from interpreter.runtime.saves.writer import digest
from interpreter.simulation.job import Job
from interpreter.simulation.playing import Batch, play_remotely
from interpreter.simulation.running import Workers, WorkersLost

CONNECT_SECONDS: Final = 3
FIRST_WORKER_SECONDS: Final = 10
NO_WORKER_SECONDS: Final = 30
_RECOUNT_SECONDS: Final = 1
_ADDRESS: Final = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.]+\]):(?P<port>[0-9]{1,5})")
_LAST_PORT: Final = 65_535


class _Cluster:
    def __init__(self, client: Any, job: Job) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)
        # A task, unlike scattered data, can be made again when the worker that held it dies.
        self._job = client.submit(copy, job, pure=False)
        self._threads, self._counted, self._staffed = 1, 0.0, time.monotonic()

    def capacity(self) -> int:
        now = time.monotonic()
        if now - self._counted > _RECOUNT_SECONDS:
            with _losing_workers():
                self._threads, self._counted = sum(self._client.nthreads().values()), now
            self._staffed = now if self._threads else self._staffed
        if now - self._staffed > NO_WORKER_SECONDS:
            raise WorkersLost(f"The cluster has had no workers for {NO_WORKER_SECONDS} seconds.")
        return 2 * max(self._threads, 1)

    def submit(self, numbers: range) -> Future[Batch]:
        with _losing_workers():
            future: Future[Batch] = self._executor.submit(play_remotely, self._job, numbers)
        return future

    def collect(self, future: Future[Batch]) -> Batch:
        with _losing_workers():
            return future.result()


@contextmanager
def _losing_workers() -> Iterator[None]:
    """Dask's errors have no common root."""
    try:
        yield
    except (OSError, CancelledError):
        raise WorkersLost("The connection to the scheduler was lost.") from None
    except Exception as error:
        raise WorkersLost(f"The cluster could not go on: {error}") from None


@contextmanager
def cluster(address: str, job: Job) -> Iterator[Workers]:
    with _quietly():
        client = _connect(address)
        try:
            _check_staff(client, address)
            yield _Cluster(client, job)
        finally:
            with suppress(OSError):
                client.close(timeout=CONNECT_SECONDS)


@contextmanager
def _quietly() -> Iterator[None]:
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
        asyncio.run(_greet(distributed, address.strip()))
        return distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise UsageError(
            f"No Dask scheduler answers at {address}.\n"
            "Start one with `dask scheduler`, and give the address that it prints."
        ) from None
    except Exception as error:
        raise UsageError(f"Cannot use the scheduler at {address}: {error}") from None


async def _greet(distributed: Any, address: str) -> None:
    """A Client would wait for ever on a port that accepts a call and then says nothing."""
    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security) as scheduler:
        identity = await asyncio.wait_for(scheduler.identity(), CONNECT_SECONDS)
    if identity["type"] != "Scheduler":
        raise ValueError(f"that is the address of a {identity['type']}")


def _check_staff(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise UsageError(
            f"The scheduler at {address} has no workers. Start some with `dask worker {address}`."
        ) from None
    ours = fingerprint()
    with _losing_workers():
        answers = client.run(fingerprint, on_error="return")
    for worker, theirs in answers.items():
        if theirs != ours and not isinstance(theirs, OSError):
            has = "another version of Cardwright" if isinstance(theirs, str) else "no Cardwright"
            raise UsageError(f"The worker at {worker} has {has}. Install this computer's there.")


def fingerprint() -> str:
    """Of the interpreter's own code. Workers with other code could play a seed differently."""
    sources = Path(__file__).parents[1].rglob("*.py")
    return digest(sorted(path.read_text(encoding="utf-8") for path in sources))
