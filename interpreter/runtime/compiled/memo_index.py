"""Which expressions and values have a memo table, and which sources make each table stale."""

from __future__ import annotations

from collections.abc import Hashable
from functools import reduce
from operator import or_
from typing import Final, NamedTuple

from interpreter.program import ir
from interpreter.program.types import TEXT, ListOf, Type
from interpreter.runtime.compiled.dependencies import ANYTHING, Dependencies, Sources

# These bound the memory that a pack can take; past them, results are simply worked out again.
MOST_TABLES: Final = 512
MOST_RESULTS: Final = 512
LONGEST_RESULT: Final = 128


class MemoPlan(NamedTuple):
    """What an expression varies with: one slot at most, and sources in the state."""

    slot: int | None
    sources: Sources


class MemoIndex:
    """Numbers the tables. `dependents` has, for each source, the set of those that read it.

    A set of tables is a number with one bit for each.
    """

    def __init__(self, dependencies: Dependencies, sources: int, *, is_on: bool) -> None:
        self.dependents = [0] * sources  # the negative sources count from the end
        self._dependencies, self._room = dependencies, MOST_TABLES if is_on else 0
        self._tables: dict[Hashable, int] = {}
        self._plans: dict[ir.Expr, MemoPlan] = {}
        self._joint: dict[Sources, list[int]] = {}

    def table_for(self, owner: Hashable, sources: Sources) -> int | None:
        if owner not in self._tables and ANYTHING not in sources and len(self._tables) < self._room:
            self._tables[owner] = at = len(self._tables)
            for source in sources:
                self.dependents[source] |= 1 << at
            for several, dependents in self._joint.items():
                dependents[0] |= 0 if several.isdisjoint(sources) else 1 << at
        return self._tables.get(owner)

    def dependents_of(self, sources: Sources) -> list[int]:
        """Its one item is the set of tables that read any of them, and is kept up to date."""
        if sources not in self._joint:
            self._joint[sources] = [reduce(or_, map(self.dependents.__getitem__, sources))]
        return self._joint[sources]

    def has_table(self, owner: Hashable) -> bool:
        return owner in self._tables

    def plan_for(self, expr: ir.Expr) -> MemoPlan | None:
        """None if it could not have a table."""
        if expr not in self._plans and len(self._tables) < self._room:
            slots = self._dependencies.slots(expr)
            used = [one for one in ir.walk(expr) if isinstance(one, ir.Local) and one.slot in slots]
            if len(slots) > 1 or not all(can_be_key(local.type) for local in used):
                return None
            sources = self._dependencies.of_expression(expr)
            self._plans[expr] = MemoPlan(min(slots, default=None), sources)
        return self._plans.get(expr)


def can_be_key(type_: Type) -> bool:
    """Lists and texts take too long to look up."""
    return not isinstance(type_, ListOf) and type_ != TEXT
