"""The trees of files without mistakes, by their text, so that a game's rules are parsed once."""

import io
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from interpreter import limits
from interpreter.syntax import nodes
from interpreter.syntax.cache import store
from interpreter.syntax.source import Source, Span
from interpreter.syntax.words import GRAMMAR

_LONGEST = 100_000  # characters, so that one file cannot crowd out the rest


def load(source: Source) -> nodes.File | None:
    if (data := store.read(_key(source))) is not None:
        with suppress(pickle.UnpicklingError):
            file: nodes.File = _Unpickler(data, source).load()
            return file
    return None


def save(file: nodes.File) -> None:
    if len(file.source.text) > _LONGEST:
        return
    pickler = pickle.Pickler(data := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {Source: lambda _: (_source_being_read, ())}
    with suppress(RecursionError):
        pickler.dump(file)
        store.write(_key(file.source), data.getvalue())


def _source_being_read() -> NoReturn:
    """Stands for the source in a pickle, since the same text can have another path next time."""
    raise AssertionError("_Unpickler replaces this")


class _Unpickler(pickle.Unpickler):
    """It makes only nodes and spans, and imports nothing."""

    def __init__(self, data: bytes, source: Source) -> None:
        super().__init__(io.BytesIO(data))
        self._source = source

    def find_class(self, module: str, name: str) -> Any:
        if name == _source_being_read.__name__:
            return lambda: self._source
        found = Span if name == "Span" else getattr(nodes, name, None)
        if found is Span or getattr(found, "__module__", "").startswith(f"{nodes.__name__}."):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a tree")


def _key(source: Source) -> str:
    return store.digest(_parser_version() + source.text.encode(errors="surrogatepass"))


@cache
def _parser_version() -> bytes:
    """It changes with any code that has a say in a tree."""
    package = Path(__file__).parents[1]
    paths = [Path(limits.__file__), *sorted(package.rglob("*.py"))]
    code = b"".join(path.read_bytes() for path in paths)
    return store.digest(f"{sys.version}{GRAMMAR}".encode() + code).encode()
