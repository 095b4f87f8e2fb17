"""Who declared a name, and who can see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Generic, Protocol, TypeVar

from attrs import frozen

from interpreter.program.pack import Pack
from interpreter.syntax.source import Span


@frozen(eq=False)
class Author:
    """The pack that a line belongs to. `is_core`: the prelude or the game's own files."""

    pack: Pack
    is_core: bool
    in_tests: bool

    def sees(self, other: Author) -> bool:
        return self.in_tests or (other.pack.name in self.pack.sees and not other.in_tests)

    def distance(self, other: Author) -> int:
        """Where two packs use one name, the nearer wins."""
        if other.pack is self.pack:
            return 0
        return 1 if other.pack.name in self.pack.sees else 2

    def clashes_with(self, earlier: Author) -> bool:
        """Packs may reuse each other's names, but not their own or the game's."""
        return earlier.pack is self.pack or (earlier.is_core and not earlier.in_tests)


class Symbol(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def span(self) -> Span: ...


class Declared(Symbol, Protocol):
    @property
    def author(self) -> Author: ...


T = TypeVar("T", bound=Declared)


class Namespace(Generic[T]):
    """Declarations of one sort, in the order they were made."""

    def __init__(self) -> None:
        self._all: list[T] = []
        self._by_name: dict[str, list[T]] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def add(self, symbol: T) -> None:
        self._all.append(symbol)
        self._by_name.setdefault(symbol.name, []).append(symbol)

    def named(self, name: str) -> list[T]:
        return self._by_name.get(name, [])

    def first(self, name: str) -> T:
        """The earliest declaration of a name: for built-in words, the prelude's."""
        return self._by_name[name][0]

    def nearest(
        self, name: str, reader: Author, wanted: Callable[[T], bool] | None = None
    ) -> list[T]:
        """What `reader` means by the name. More than one result is ambiguous."""
        if name not in self._by_name:
            return []
        found = [
            symbol
            for symbol in self._by_name[name]
            if reader.sees(symbol.author) and (wanted is None or wanted(symbol))
        ]
        if len(found) < 2:
            return found
        least = min(reader.distance(symbol.author) for symbol in found)
        return [symbol for symbol in found if reader.distance(symbol.author) == least]

    def visible(self, reader: Author) -> Iterator[T]:
        return (symbol for symbol in self._all if reader.sees(symbol.author))

    def names(self, reader: Author) -> Iterator[str]:
        return (symbol.name for symbol in self.visible(reader))
