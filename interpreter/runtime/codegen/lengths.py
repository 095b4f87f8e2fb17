"""Which lists are sure to be short, so that going through one need not be counted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interpreter.program import ir
from interpreter.program.model import Definition, Field
from interpreter.runtime.state.data import FIRST_SEAT
from interpreter.runtime.state.layout import column_of

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

FEW_ITEMS: Final = 8
_FEW_ENTRIES: Final = 16
_ANY: Final = 10**6
_MOST_NODES: Final = 24


def is_short(compiled: Compiled, items: ir.Expr, most: int = FEW_ITEMS) -> bool:
    return _Measure(compiled).of(items) <= most


def is_short_field(compiled: Compiled, field: Field, most: int) -> bool:
    return _Measure(compiled).of_field(field) <= most


def has_few_entries(compiled: Compiled, key: int) -> bool:
    """Whether only a few abilities can ever be at work under it."""
    abilities = compiled.reads.indexed[key]
    if compiled.can_create or len(abilities) > _FEW_ENTRIES:
        return False
    homes = [None if one.lasting else one.home for one in abilities]
    copies = [home.copies if isinstance(home, Definition) else _ANY for home in homes]
    return compiled.program.player not in homes and sum(copies) <= _FEW_ENTRIES


class _Measure:
    def __init__(self, compiled: Compiled) -> None:
        self._compiled, self._room = compiled, _MOST_NODES

    def of(self, items: ir.Expr) -> int:
        """The most that it can have."""
        self._room -= 1
        match items if self._room > 0 else None:
            case ir.Empty():
                return 0
            case ir.Op(name="list" | "wrap_thing", arguments=listed):
                return len(listed)
            case ir.Filter(items=whole) | ir.Op(name="without" | "starting", arguments=(whole, _)):
                return self.of(whole)
            case ir.Op(name="join", arguments=parts):
                return sum(map(self.of, parts))
            case ir.Op(name="if", arguments=(_, one, other)):
                return max(self.of(one), self.of(other))
            case ir.Read(field=field):
                return self.of_field(field)
        return _ANY

    def of_field(self, field: Field) -> int:
        compiled = self._compiled
        if field in compiled.modified:
            return _ANY
        if column_of(field) == compiled.layout.players:
            return compiled.layout.first_card - FIRST_SEAT
        formulas = compiled.formulas[field]
        if not field.derived or len(formulas) > _MOST_NODES:
            return _ANY
        return max((self.of(formula.expr) for formula in formulas), default=0)
