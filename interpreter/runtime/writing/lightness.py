"""Which formulas are written out wherever their value is read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interpreter.check import ir
from interpreter.check.model import Formula

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

_MOST_NODES: Final = 14
# None of these can fail, so no message misses the formula's line.
_SIMPLE: Final = (
    {"==", "!=", "<", "<=", ">", ">=", "and", "or", "not", "if"}
    | {"exists", "is", "is_named", "in"}
    | {"contents", "first", "last", "count", "list"}
)


def is_light(compiled: Compiled, formula: Formula | None) -> bool:
    """Short, counting the formulas of the values that it reads."""
    if formula is None:
        return False
    pending: list[ir.Node] = [formula.expr]
    for _ in range(_MOST_NODES):
        node = pending.pop()
        match node:
            case ir.Read(field=field) if field.derived:
                usual = field.kind.defaults.get(field)
                if usual is None or compiled.formulas[field] != {usual} or field.parameters:
                    return False
                pending.append(usual.expr)
            case ir.Op() if node.name not in _SIMPLE:
                return False
            case ir.Filter() | ir.Gather() | ir.Can() | ir.Happened() | ir.Text():
                return False
        pending += ir.children(node)
        if not pending:
            return True
    return False
