"""Which values are generated in line where they are read, and which get a memo table."""

from __future__ import annotations

from typing import Final

from interpreter.program import ir
from interpreter.program.model import Field, Formula
from interpreter.program.operators import Function, Operator
from interpreter.program.types import Kind
from interpreter.runtime.compiled.program import Compiled

LIST_WORK: Final = (
    Operator.WITHOUT,
    Function.STARTING,
    Function.SAME,
    Operator.OVERLAP,
    Operator.HOLDS_NAMED,
)
_MOST_NODES: Final = 14
_MOST_FORMULAS: Final = 100
# None of these can fail, so no message misses the formula's line.
_SIMPLE: Final = (
    {Operator.EQUAL, Operator.LESS, Operator.AT_MOST, Operator.GREATER, Operator.AT_LEAST}
    | {Operator.AND, Operator.OR, Operator.NOT, Operator.IF, Operator.EXISTS, Operator.IN}
    | {Operator.IS, Operator.IS_NAMED, Operator.CONTENTS, Operator.LIST}
    | {Function.FIRST, Function.LAST, Function.COUNT}
)


def sole_formula(compiled: Compiled, field: Field) -> Formula | None:
    usual = field.default
    return usual if compiled.formulas[field] == {usual} else None


def is_light(compiled: Compiled, formula: Formula | None) -> bool:
    """Short, counting the formulas of the values that it reads."""
    if formula is None:
        return False
    pending: list[ir.Node] = [formula.expr]
    for _ in range(_MOST_NODES):
        node = pending.pop()
        match node:
            case ir.Read(field=field) if field.derived:
                usual = sole_formula(compiled, field)
                if usual is None or field.parameters:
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


def is_search(expr: ir.Expr) -> bool:
    """Looking through a list of the game's own takes longer than recalling what was found."""
    match expr:
        case ir.Op(name=Operator.IN, arguments=(ir.Local(), ir.Read(subject=None))):
            return True
    return False


def has_loop(expr: ir.Expr) -> bool:
    return any(isinstance(node, ir.Filter | ir.Gather | ir.Happened) for node in ir.walk(expr))


def is_worth_keeping(compiled: Compiled, field: Field) -> bool:
    """To keep a value takes as long as to work out a simple one, whose loops are kept anyway."""
    formulas = [formula.expr for formula in compiled.formulas[field]]
    if field in compiled.modified or not field.derived or len(formulas) > _MOST_FORMULAS:
        return True
    if not any(isinstance(node, ir.Read) for node in ir.walk(*formulas)):
        return True  # nothing will make it stale

    def is_all_work(expr: ir.Expr) -> bool:
        is_list_work = isinstance(expr, ir.Op) and expr.name in LIST_WORK
        return is_list_work or is_search(expr) or has_loop(expr)

    can_double = any(heavy_reads(compiled, expr) > 1 for expr in formulas)
    return can_double or all(map(is_all_work, formulas))


def heavy_reads(compiled: Compiled, expr: ir.Expr) -> int:
    """How often it reads a value that takes real work. A chain of those can double at each link."""
    return sum(
        node.field.derived and not is_light(compiled, sole_formula(compiled, node.field))
        for node in ir.walk(expr)
        if isinstance(node, ir.Read)
    )


def is_empty_without(kind: Kind, expr: ir.Expr) -> bool:
    """Whether it comes to the empty value by itself, when `this` is not of that kind."""
    match expr:
        case ir.Empty():
            return True
        case ir.Read(subject=ir.Local(slot=ir.THIS)):
            return kind in expr.field.kind.lineage
        case ir.Read(subject=inner) | ir.Filter(items=inner) | ir.Gather(items=inner) if inner:
            return is_empty_without(kind, inner)
        case ir.Op(name=Operator.CONTENTS | Function.COUNT | Function.FIRST | Function.LAST):
            return all(is_empty_without(kind, one) for one in expr.arguments)
    return False
