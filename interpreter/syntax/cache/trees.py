"""The trees of files without mistakes, by their text, so that a game's rules are parsed once."""

import io
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from operator import attrgetter
from pathlib import Path
from typing import Any, NoReturn

from attrs import fields, has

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
    pickler.dispatch_table = _reducers()
    with suppress(RecursionError):
        pickler.dump(file)
        store.write(_key(file.source), data.getvalue())


@cache
def _reducers() -> dict[type, Callable[[Any], Any]]:
    """Each node as a call of its class. Pickle's own way takes twice as long, in and out."""

    def reducer(sort: type) -> Callable[[Any], Any]:
        values = attrgetter(*(one.name for one in fields(sort)))
        if len(fields(sort)) == 1:
            return lambda node: (sort, (values(node),))
        return lambda node: (sort, values(node))

    found = {sort: reducer(sort) for sort in _node_classes().values()}
    return found | {
        Span: lambda span: (Span, (span[:],)),
        Source: lambda _: (_source_being_read, ()),
    }


@cache
def _node_classes() -> dict[str, type]:
    classes = {name: one for name, one in vars(nodes).items() if isinstance(one, type)}
    return {name: one for name, one in classes.items() if has(one) and one is not Source}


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
        if name == "Span":
            return partial(tuple.__new__, Span)
        if name in _node_classes():
            return _node_classes()[name]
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
