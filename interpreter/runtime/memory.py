"""Remembering results until something that they read changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Final

from interpreter.check.types import TEXT, ListOf, Type
from interpreter.runtime.data import Evaluate, Frame
from interpreter.runtime.reads import ANYTHING, Sources

if TYPE_CHECKING:
    from interpreter.runtime.state import State

# These bound the memory that a pack can take; past them, results are simply worked out again.
MOST_TABLES: Final = 512
_MOST_RESULTS: Final = 512
_LONGEST_RESULT: Final = 128

Table = dict[Hashable, Any]
EMPTY: Final[Table] = {}


class Register:
    """Numbers the tables of one program, and knows which each source spoils."""

    def __init__(self, *, is_open: bool) -> None:
        self.spoils: dict[int, set[int]] = defaultdict(set)
        self._count = 0 if is_open else MOST_TABLES

    def table_for(self, sources: Sources) -> int | None:
        if ANYTHING in sources or self._count == MOST_TABLES:
            return None
        for source in sources:
            self.spoils[source].add(self._count)
        self._count += 1
        return self._count - 1


class Writable(dict[int, list[Any]]):
    """The columns that one state may change at once.

    Asking for any other unshares it from the state's forks, and forgets what was read from it.
    """

    __slots__ = ("columns", "filled", "own", "spoils", "tables")

    def __init__(self, columns: list[list[Any]], spoils: dict[int, set[int]]) -> None:
        self.columns, self.spoils = columns, spoils
        self.own: set[int] = set()
        self.tables = [EMPTY] * MOST_TABLES
        self.filled: set[int] = set()

    def __missing__(self, at: int) -> list[Any]:
        if at not in self.own:
            self.own.add(at)
            self.columns[at] = self.columns[at].copy()
        if spoilt := self.filled & self.spoils[at]:
            self._drop(spoilt)
        self[at] = column = self.columns[at]
        return column

    def forget(self, source: int) -> None:
        if spoilt := self.filled & self.spoils[source]:
            self._drop(spoilt)

    def forget_all(self) -> None:
        self._drop(self.filled)

    def _drop(self, spoilt: set[int]) -> None:
        tables = self.tables
        for at in spoilt:
            tables[at] = EMPTY
        self.filled -= spoilt

    def fork(self) -> Writable:
        """Tables are shared: one that neither side has dropped is still true of both."""
        self.clear()
        self.own.clear()
        copy = Writable.__new__(Writable)
        copy.columns, copy.spoils, copy.own = self.columns.copy(), self.spoils, set()
        copy.tables, copy.filled = self.tables.copy(), self.filled.copy()
        return copy


def can_be_key(type_: Type) -> bool:
    """Lists and texts take too long to look up."""
    return not isinstance(type_, ListOf) and type_ != TEXT


def keep(state: State, at: int, key: Hashable, result: Any) -> Any:
    if state.is_scrutinised or (type(result) is tuple and len(result) > _LONGEST_RESULT):
        return result
    table = state.tables[at]
    if table is EMPTY or len(table) == _MOST_RESULTS:
        state.tables[at] = {key: result}
        writable = state.writable
        writable.filled.add(at)
        writable.clear()
    else:
        table[key] = result
    return result


def remembered(at: int | None, slots: tuple[int, ...], work_out: Evaluate) -> Evaluate:
    """`work_out` must read just these slots, one at most, and only the sources of table `at`."""
    if at is None:
        return work_out
    if not slots:

        def recall(state: State, frame: Frame) -> Any:
            table = state.tables[at]
            return table[0] if table else keep(state, at, 0, work_out(state, frame))

        return recall
    (slot,) = slots

    def recall_by_local(state: State, frame: Frame) -> Any:
        key = frame[slot]
        found = state.tables[at].get(key)
        return keep(state, at, key, work_out(state, frame)) if found is None else found

    return recall_by_local
