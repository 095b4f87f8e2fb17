"""The weights that go with some rules, or that are in a named file."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path

from interpreter import limits
from interpreter.bots.learned.file_format import header_for
from interpreter.bots.learned.network import Network
from interpreter.bots.learned.weights import Weights
from interpreter.errors import UsageError
from interpreter.project.bundle import WeightsFile
from interpreter.runtime import Rules


def read_file(path: str | Path) -> WeightsFile:
    """The same object for as long as the file is unchanged. Raises UsageError."""
    try:
        if not os.path.isfile(path):
            raise UsageError(f'There is no file of weights at "{path}".')
        status = os.stat(path)
        return _read(str(path), (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None


@lru_cache(maxsize=8)
def _read(path: str, version: object) -> WeightsFile:
    with open(path, "rb") as file:
        return WeightsFile(path, file.read(limits.WEIGHTS_BYTES + 1))


@lru_cache(maxsize=8)
def network_in(file: WeightsFile) -> Network:
    return Network(Weights.from_bytes(file.data, file.path))


def network_for(rules: Rules, file: WeightsFile) -> Network:
    """Raises UsageError if the file is damaged, or is another game's."""
    header_for(rules.title, file)
    return network_in(file)
