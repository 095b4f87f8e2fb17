"""What all nodes share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import astuple, field, frozen, has

from interpreter.syntax.source import Span


@frozen
class Node:
    span: Span = field(eq=False, repr=False)


def children(node: Node) -> Iterator[Node]:
    """The nodes directly under `node`."""
    waiting: list[Any] = list(astuple(node, recurse=False)[:0:-1])
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
        elif isinstance(part, tuple):
            waiting += reversed(part)
        elif has(type(part)):
            waiting += reversed(astuple(part, recurse=False))
