"""The plain data that rules work on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from threading import RLock
from typing import Any, Final, Generic, TypeVar

from attrs import define, field

from interpreter.program import ir
from interpreter.program.types import KIND, NUMBER, TEXT, TRUTH, Enum, Kind, Type

K = TypeVar("K")
V = TypeVar("V")


class Thing(int):
    """A row of the state's columns. It is its own type so that things can be found in any value."""

    __slots__ = ()


_THINGS: Final[dict[int, Thing]] = {}


def thing(row: int) -> Thing:
    """The one object for a row, in every thread, so things can be compared with `is`."""
    return _THINGS.get(row) or _THINGS.setdefault(row, Thing(row))


NOTHING: Final = thing(0)
HIDDEN: Final = thing(1)  # stands in for whatever a viewer cannot see
GAME: Final = thing(2)
FIRST_SEAT: Final = 3


@define(unsafe_hash=True)
class Text:
    """Wording and what fills it, put together only when read.

    `nouns` say what to call each argument if it is hidden from the reader. `words` is all of it,
    if it is known to have no blanks.
    """

    template: ir.Template
    arguments: tuple[Any, ...] = ()
    nouns: tuple[str, ...] = field(default=(), eq=False)
    size: int = field(default=0, eq=False)
    depth: int = field(default=0, eq=False)
    words: str = field(default="", eq=False)


def literal(text: str) -> Text:
    return Text(ir.Template.literal(text), size=len(text), words=text)


def stock(wording: str, *arguments: object, noun: str = "thing") -> Text:
    """The runtime's own wording, whose `{placeholders}` take the arguments in order."""
    return Text(stock_template(wording), arguments, (noun,) * len(arguments))


@cache
def stock_template(wording: str) -> ir.Template:
    pieces = wording.replace("}", "{").split("{")
    parts = tuple(at // 2 if at % 2 else piece for at, piece in enumerate(pieces))
    return ir.Template(wording, parts, tuple(pieces[1::2]))


NO_TEXT: Final = literal("")
_EMPTIES: Final[dict[Type, object]] = {NUMBER: 0, TRUTH: False, TEXT: NO_TEXT, KIND: None}


def empty(type_: Type) -> Any:
    """Lists are tuples. A zone is a (column, owner) pair, or () for no zone."""
    if isinstance(type_, Kind):
        return NOTHING
    return "" if isinstance(type_, Enum) else _EMPTIES.get(type_, ())


def bulk_of(value: object) -> int:
    """How much there is to go through in a list or a text."""
    if type(value) is not tuple:
        return value.size if type(value) is Text else 0
    is_of_texts = bool(value) and type(value[0]) is Text
    return len(value) + (sum(map(bulk_of, value)) if is_of_texts else 0)


def things_in(value: object) -> Iterator[Thing]:
    if type(value) is Thing:
        yield value
    elif type(value) is Text:
        yield from things_in(value.arguments)
    elif type(value) is tuple:
        for item in value:
            yield from things_in(item)


def swapped(value: Any, swaps: Mapping[Thing, Any]) -> Any:
    """The value with some things in place of others."""
    sort = type(value)
    if sort is Thing:
        return swaps.get(value, value)
    if sort is tuple:
        return tuple([swapped(item, swaps) for item in value]) if value else value
    if sort is Text and value.arguments:
        arguments = swapped(value.arguments, swaps)
        return Text(value.template, arguments, value.nouns, value.size, value.depth)
    if isinstance(value, tuple):  # a named one
        return tuple.__new__(sort, [swapped(item, swaps) for item in value])
    return value


# Games in several threads share a program, whose code is generated as it is first needed.
COMPILING: Final = RLock()


class Lazy(dict[K, V], Generic[K, V]):
    """A table that works out each entry once, when it is first asked for."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        with COMPILING:
            if key not in self:
                self[key] = self._make(key)
        return self[key]


# The slots of a frame are laid out in `program.ir`. Only the frame itself is ever changed in place.
Frame = list[Any]
# Generated code. Its first argument is the state.
Function = Callable[..., Any]
