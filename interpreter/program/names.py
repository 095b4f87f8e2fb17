"""Who declared a name, and who can see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Generic, Protocol, TypeVar

from attrs import frozen

from interpreter.program.pack import PRELUDE, Pack
from interpreter.syntax.source import Span


@frozen(eq=False)
class Author:
    """The pack that a line belongs to. `is_core`: the prelude or the game's own files."""

    pack: Pack
    is_core: bool
    in_tests: bool

    def sees(self, other: Author) -> bool:
        return self.in_tests or (other.pack.name in self.pack.sees and not other.in_tests)

    @property
    def is_prelude(self) -> bool:
        return self.pack.name == PRELUDE

    def builds_on(self, other: Author) -> bool:
        return other.pack.name != self.pack.name and other.pack.name in self.pack.sees

    def prefers(self, one: Author, other: Author) -> bool:
        """Whether, to this reader, a word of `one` hides a word of `other` with the same name."""
        near, far = self.distance(one), self.distance(other)
        return near < far or (near == far and one.builds_on(other))

    def distance(self, other: Author) -> int:
        """0 for its own pack, 1 for one that it builds on, 2 for one that only tests can see."""
        if other.pack is self.pack:
            return 0
        return 1 if other.pack.name in self.pack.sees else 2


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
        namesakes = self._by_name.setdefault(symbol.name, [])
        namesakes.insert(0 if symbol.author.is_prelude else len(namesakes), symbol)

    def named(self, name: str) -> list[T]:
        return self._by_name.get(name, [])

    def first(self, name: str) -> T:
        """The prelude's word of that name, whatever hides it; or else the earliest."""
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
        authors = {symbol.author for symbol in found}
        least = min(map(reader.distance, authors))
        packs = {author.pack for author in authors if reader.distance(author) == least}
        hidden = set[str]().union(*(pack.sees - {pack.name} for pack in packs))
        return [
            one for one in found if one.author.pack in packs and one.author.pack.name not in hidden
        ]

    def visible(self, reader: Author) -> Iterator[T]:
        return (symbol for symbol in self._all if reader.sees(symbol.author))

    def names(self, reader: Author) -> Iterator[str]:
        return (symbol.name for symbol in self.visible(reader))
