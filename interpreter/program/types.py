"""The types of the language, and how they fit together."""

from __future__ import annotations

from attrs import Factory, define, field, frozen

from interpreter.program.names import Author
from interpreter.syntax.source import Span


@frozen(eq=False)
class Simple:
    name: str


NUMBER = Simple("number")
TRUTH = Simple("truth")
TEXT = Simple("text")
KIND = Simple("kind")
# The type of something already reported as wrong. It fits anywhere, so mistakes do not cascade.
UNKNOWN = Simple("unknown")


@define(eq=False, repr=False)
class Kind:
    """An unresolved kind stands in for a misspelt one, or descends from one. It fits any other."""

    name: str
    span: Span
    author: Author
    parent: Kind | None = None
    is_unresolved: bool = False
    lineage: frozenset[Kind] = field(init=False)  # itself and its ancestors
    parents: tuple[Kind, ...] = field(init=False)  # `parent`, then any others
    overlaps: frozenset[Kind] = frozenset()  # those with which it shares a kind of several parents
    _chain: tuple[Kind, ...] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.descend_from(*filter(None, [self.parent]))

    def descend_from(self, *parents: Kind) -> None:
        self.parent, self.parents = next(iter(parents), None), parents
        self.is_unresolved |= any(one.is_unresolved for one in parents)
        above = dict.fromkeys(kind for one in reversed(parents) for kind in one._chain)
        self._chain = (*above, self)
        self.lineage = frozenset(self._chain)

    def chain(self) -> list[Kind]:
        """From the root down to this kind. Each overrides those before it."""
        return list(self._chain)

    def __repr__(self) -> str:
        return self.name


@define(eq=False)
class Enum:
    name: str
    span: Span
    author: Author
    members: list[str] = Factory(list)


@frozen
class ListOf:
    item: Type


@frozen
class ZoneOf:
    item: Type


Type = Simple | Kind | Enum | ListOf | ZoneOf


def spell(type_: Type) -> str:
    """The type as it is written in a rule file."""
    if isinstance(type_, ListOf):
        return f"list of {spell(type_.item)}"
    if isinstance(type_, ZoneOf):
        return f"zone of {spell(type_.item)}"
    return type_.name


def describe(type_: Type) -> str:
    """The type as part of a sentence: "a number", "an area"."""
    if type_ == TRUTH:
        return "a yes or no"
    if type_ == TEXT:
        return "text"
    words = spell(type_)
    return f"{'an' if words[0].lower() in 'aeiou' else 'a'} {words}"


def is_in_line(kind: Kind, other: Type) -> bool:
    """Whether one descends from the other. For a declared thing, overlapping is not enough."""
    return isinstance(other, Kind) and (other in kind.lineage or kind in other.lineage)


def fits(given: Type, wanted: Type) -> bool:
    """Whether `given` can stand for `wanted`. A wider kind may: missing fields read as empty."""
    if given is wanted or given is UNKNOWN or wanted is UNKNOWN:
        return True
    if isinstance(given, Kind) and isinstance(wanted, Kind):
        related = is_in_line(given, wanted) or wanted in given.overlaps
        return related or given.is_unresolved or wanted.is_unresolved
    if isinstance(given, ListOf | ZoneOf) and isinstance(wanted, type(given)):
        return fits(given.item, wanted.item)
    return given == wanted


def join(one: Type, other: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if UNKNOWN in (one, other):
        return UNKNOWN
    if isinstance(one, Kind) and isinstance(other, Kind):
        return next(kind for kind in reversed(one.chain()) if kind in other.lineage)
    if isinstance(one, ListOf | ZoneOf) and isinstance(other, type(one)):
        item = join(one.item, other.item)
        return type(one)(item) if item else None
    return one if one == other else None


def comparable(one: Type, other: Type) -> bool:
    """Whether the two could ever be equal. Sibling kinds can, through `recast`."""
    if isinstance(one, ListOf | ZoneOf) and isinstance(other, type(one)):
        return comparable(one.item, other.item)
    shared = join(one, other)
    return fits(one, other) or (isinstance(shared, Kind) and shared.parent is not None)


def item_of(type_: Type | None) -> Type | None:
    """What a list holds; any other type is its own item."""
    return type_.item if isinstance(type_, ListOf) else type_
