"""What all nodes share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import astuple, field, fields, frozen, has

from interpreter.syntax.source import Span


@frozen
class Node:
    span: Span = field(eq=False, repr=False)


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
