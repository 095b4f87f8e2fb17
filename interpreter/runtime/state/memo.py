"""Remembering results until something that they read changes."""

from __future__ import annotations

from collections.abc import Hashable
from functools import reduce
from operator import or_
from typing import Any, Final, NamedTuple

from interpreter.program import ir
from interpreter.program.types import TEXT, ListOf, Type
from interpreter.runtime.codegen.dependencies import ANYTHING, Reads, Sources

# These bound the memory that a pack can take; past them, results are simply worked out again.
MOST_TABLES: Final = 512
MOST_RESULTS: Final = 512
LONGEST_RESULT: Final = 128

Table = dict[Hashable, Any]
EMPTY: Final[Table] = {}
_MOST_SETS: Final = 16_384


class _Forgetful(list[Table]):
    def __setitem__(self, at: Any, table: Any) -> None:
        """Nothing is kept."""


_NO_TABLES: Final = _Forgetful([EMPTY] * MOST_TABLES)
_MEMBERS: Final[dict[int, tuple[int, ...]]] = {}


def _members(bits: int) -> tuple[int, ...]:
    """A set of tables is a number with one bit for each. The same sets come up all the time."""
    if len(_MEMBERS) >= _MOST_SETS:
        _MEMBERS.clear()
    members, rest = [], bits
    while rest:
        members.append(rest.bit_length() - 1)
        rest ^= 1 << members[-1]
    _MEMBERS[bits] = found = tuple(members)
    return found


class Memo(NamedTuple):
    """What an expression varies with: one slot at most, and sources in the state."""

    slot: int | None
    sources: Sources


class Register:
    """Numbers the tables of one program. `spoils` has the set of those that each source spoils."""

    def __init__(self, reads: Reads, sources: int, *, is_open: bool) -> None:
        self.spoils = [0] * sources  # the negative sources count from the end
        self._reads, self._room = reads, MOST_TABLES if is_open else 0
        self._tables: dict[Hashable, int] = {}
        self._memos: dict[ir.Expr, Memo] = {}
        self._joint: dict[Sources, list[int]] = {}

    def table_for(self, owner: Hashable, sources: Sources) -> int | None:
        if owner not in self._tables and ANYTHING not in sources and len(self._tables) < self._room:
            self._tables[owner] = at = len(self._tables)
            for source in sources:
                self.spoils[source] |= 1 << at
            for several, spoilt in self._joint.items():
                spoilt[0] |= 0 if several.isdisjoint(sources) else 1 << at
        return self._tables.get(owner)

    def spoilt_by(self, sources: Sources) -> list[int]:
        """Its one item is the set that any of them spoils, and is kept up to date."""
        if sources not in self._joint:
            self._joint[sources] = [reduce(or_, map(self.spoils.__getitem__, sources))]
        return self._joint[sources]

    def has_table(self, owner: Hashable) -> bool:
        return owner in self._tables

    def memo_of(self, expr: ir.Expr) -> Memo | None:
        """None if it could not have a table."""
        if expr not in self._memos and len(self._tables) < self._room:
            slots = self._reads.slots(expr)
            used = [one for one in ir.walk(expr) if isinstance(one, ir.Local) and one.slot in slots]
            if len(slots) > 1 or not all(can_be_key(local.type) for local in used):
                return None
            self._memos[expr] = Memo(min(slots, default=None), self._reads.of_expression(expr))
        return self._memos.get(expr)


class Memory:
    """The part of a state that holds its columns, and the results that were worked out from them.

    `own` has the columns that no fork shares, and `filled` the set of `tables` that hold anything.
    """

    __slots__ = ("columns", "filled", "own", "spoils", "tables")

    def __init__(self, columns: list[list[Any]], spoils: list[int]) -> None:
        self.columns, self.spoils = columns, spoils
        self.own: list[list[Any] | None] = [None] * len(columns)
        self.start_tables(remembers=True)

    def start_tables(self, *, remembers: bool) -> None:
        self.tables, self.filled = [EMPTY] * MOST_TABLES if remembers else _NO_TABLES, 0

    def writable(self, at: int) -> list[Any]:
        """A column to change at once: unshared, and with all that was read from it forgotten."""
        if spoilt := self.filled & self.spoils[at]:
            self.drop(spoilt)
        return self.own[at] or self.unshare(at)

    def unshare(self, at: int) -> list[Any]:
        self.own[at] = self.columns[at] = column = self.columns[at].copy()
        return column

    def keep(self, table: int, result: Any) -> None:
        """In a table that has no key."""
        self.tables[table] = result
        self.filled |= 1 << table

    def forget(self, source: int) -> None:
        if spoilt := self.filled & self.spoils[source]:
            self.drop(spoilt)

    def forget_all(self) -> None:
        """Needed after any change that goes through neither `writable` nor `live`."""
        self.drop(self.filled)

    def drop(self, spoilt: int) -> None:
        """Empty these tables, which must all be filled."""
        tables = self.tables
        self.filled ^= spoilt
        for at in _MEMBERS.get(spoilt) or _members(spoilt):
            tables[at] = EMPTY

    def share_with(self, copy: Memory) -> None:
        """A table that neither side has dropped is still true of both."""
        self.own[:] = [None] * len(self.columns)
        copy.columns, copy.spoils, copy.own = self.columns.copy(), self.spoils, self.own.copy()
        copy.tables, copy.filled = self.tables.copy(), self.filled


def can_be_key(type_: Type) -> bool:
    """Lists and texts take too long to look up."""
    return not isinstance(type_, ListOf) and type_ != TEXT
