"""A state's columns, with a memo that keeps each result until something that it read changes."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from interpreter.runtime.compiled.memo_index import MOST_TABLES

Table = dict[Hashable, Any]
EMPTY: Final[Table] = {}
_MOST_SETS: Final = 16_384


class _NoTables(list[Table]):
    def __setitem__(self, at: Any, table: Any) -> None:
        """Nothing is kept."""


_NO_TABLES: Final = _NoTables([EMPTY] * MOST_TABLES)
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


class Columns:
    """The part of a state that holds its columns, and the results that were worked out from them.

    `own` has the columns that no fork shares, and `filled` the set of `tables` that hold anything.
    """

    __slots__ = ("columns", "dependents", "filled", "own", "tables")

    def __init__(self, columns: list[list[Any]], dependents: list[int]) -> None:
        self.columns, self.dependents = columns, dependents
        self.own: list[list[Any] | None] = [None] * len(columns)
        self.start_tables(memoizes=True)

    def start_tables(self, *, memoizes: bool) -> None:
        self.tables, self.filled = [EMPTY] * MOST_TABLES if memoizes else _NO_TABLES, 0

    @contextmanager
    def without_memo(self) -> Iterator[None]:
        """Nothing is recalled or kept inside. The columns must not change meanwhile."""
        tables, filled = self.tables, self.filled
        self.start_tables(memoizes=False)
        try:
            yield
        finally:
            self.tables, self.filled = tables, filled

    def writable(self, at: int) -> list[Any]:
        """A column to change at once: unshared, and with all that was read from it invalidated."""
        if stale := self.filled & self.dependents[at]:
            self.drop(stale)
        return self.own[at] or self.unshare(at)

    def unshare(self, at: int) -> list[Any]:
        self.own[at] = self.columns[at] = column = self.columns[at].copy()
        return column

    def keep(self, table: int, result: Any) -> None:
        """In a table that has no key."""
        self.tables[table] = result
        self.filled |= 1 << table

    def invalidate(self, source: int) -> None:
        if stale := self.filled & self.dependents[source]:
            self.drop(stale)

    def invalidate_all(self) -> None:
        """Needed after any change that goes through neither `writable` nor `live`."""
        self.drop(self.filled)

    def drop(self, stale: int) -> None:
        """Empty these tables, which must all be filled."""
        tables = self.tables
        self.filled ^= stale
        for at in _MEMBERS.get(stale) or _members(stale):
            tables[at] = EMPTY

    def share(self) -> None:
        """From now on a write replaces its column, so one that is the same list is unchanged."""
        self.own[:] = [None] * len(self.columns)

    def share_with(self, copy: Columns) -> None:
        """A table that neither side has dropped is still true of both."""
        self.own[:] = [None] * len(self.columns)
        copy.columns, copy.dependents, copy.own = (
            self.columns.copy(),
            self.dependents,
            self.own.copy(),
        )
        copy.tables, copy.filled = self.tables.copy(), self.filled
