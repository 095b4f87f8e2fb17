"""Walks over `ir` nodes. They go by each node's attributes, so a new node needs no edit here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from attrs import evolve, field, fields, frozen

from interpreter.syntax.source import Span

N = TypeVar("N", bound="Node")


@frozen(eq=False)
class Node:
    span: Span = field(repr=False)


@cache
def _attributes(sort: type) -> tuple[str, ...]:
    return tuple(one.name for one in fields(sort) if one.name not in ("span", "type"))


def children(node: Node) -> list[Node]:
    """The nodes directly inside. A lasting effect's abilities are in `Program.abilities`."""
    found: list[Node] = []
    sort: type = type(node)
    for name in _attributes(sort):
        value = getattr(node, name)
        if type(value) is tuple:
            found += [one for one in value if isinstance(one, Node)]
        elif isinstance(value, Node):
            found.append(value)
    return found


def walk(*roots: Node | None) -> Iterator[Node]:
    """The roots and every node inside them, outermost first."""
    pending = [root for root in reversed(roots) if root is not None]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def rebuilt(node: N, change: Callable[[Any], Node]) -> N:
    """The node, with `change` made to each that is directly inside. If none differs, itself."""
    sort: type = type(node)
    changed: dict[str, Any] = {}
    for name in _attributes(sort):
        value = getattr(node, name)
        if type(value) is tuple:
            changed[name] = tuple([change(one) if isinstance(one, Node) else one for one in value])
        elif isinstance(value, Node):
            changed[name] = change(value)
    is_same = all(getattr(node, name) == value for name, value in changed.items())
    return node if is_same else evolve(node, **changed)
