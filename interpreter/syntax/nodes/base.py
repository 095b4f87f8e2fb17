"""What all nodes share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import astuple, fields, frozen, has

from interpreter.syntax.source import Span


@frozen(eq=False, repr=False)
class Node:
    """Its subclasses share these methods, since making each its own slows every start."""

    span: Span

    def _values(self) -> tuple[Any, ...]:
        return tuple([getattr(self, one.name) for one in fields(type(self))[1:] if one.eq])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(type(self))[1:])
        return f"{type(self).__name__}({', '.join(shown)})"


def children(node: Node) -> Iterator[Node]:
    """The nodes directly under `node`."""
    waiting: list[Any] = [getattr(node, one.name) for one in fields(type(node))[:0:-1]]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
        elif isinstance(part, tuple):
            waiting += reversed(part)
        elif part is not None and not isinstance(part, str) and has(type(part)):
            waiting += reversed(astuple(part, recurse=False))
