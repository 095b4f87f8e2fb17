"""Which expressions are so simple that they can be written out in another place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from interpreter.program import ir
from interpreter.program.model import Field, Formula
from interpreter.program.types import Kind

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

LIST_WORK: Final = ("without", "starting", "same", "overlap", "holds_named")
_MOST_NODES: Final = 14
_MOST_FORMULAS: Final = 100
_COMPARING: Final = {"==", "!=", "<", "<=", ">", ">=", "in"}
# None of these can fail, so no message misses the formula's line.
_SIMPLE: Final = (
    _COMPARING
    | {"and", "or", "not", "if", "exists", "is", "is_named"}
    | {"contents", "first", "last", "count", "list"}
)


def sole_formula(compiled: Compiled, field: Field) -> Formula | None:
    usual = field.kind.defaults.get(field)
    return usual if compiled.formulas[field] == {usual} else None


def is_light(compiled: Compiled, formula: Formula | None, *, unmodified: bool = False) -> bool:
    """Short, counting the formulas of the values that it reads."""
    if formula is None:
        return False
    pending: list[ir.Node] = [formula.expr]
    for _ in range(_MOST_NODES):
        node = pending.pop()
        match node:
            case ir.Read(field=field) if unmodified and field in compiled.modified:
                return False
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
        case ir.Op(name="in", arguments=(ir.Local(), ir.Read(subject=None))):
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
        return True  # nothing will spoil it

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
        case ir.Op(name="contents" | "count" | "first" | "last"):
            return all(is_empty_without(kind, one) for one in expr.arguments)
    return False


def steady_parts(compiled: Compiled, each: ir.Expr, slot: int) -> Iterator[tuple[ir.Expr, bool]]:
    """Those that are the same for every item in `slot`, and whether each can come first."""
    pending = [each]
    while pending:
        node = pending.pop()
        if not isinstance(node, ir.Op | ir.Read) or (
            isinstance(node, ir.Read) and node.field.is_zone
        ):
            continue
        is_steady = slot not in compiled.reads.slots(node)
        if is_steady and is_harmless(compiled, node):
            yield node, True
        elif is_steady and isinstance(node, ir.Read):
            yield node, False
        else:
            pending += [one for one in ir.children(node) if isinstance(one, ir.Expr)]


def is_read_first(test: ir.Expr, part: ir.Expr) -> bool:
    """Whether the part is an operand of the first comparison that a test makes."""
    first = ir.conjuncts(test)[0]
    return isinstance(first, ir.Op) and first.name in _COMPARING and part in first.arguments


def is_harmless(compiled: Compiled, expr: ir.Expr) -> bool:
    """It cannot fail, and no modifier fires in it."""
    if isinstance(expr, ir.Op) and expr.name == "wording":
        expr = expr.arguments[0]
    return is_light(compiled, Formula(expr, 0), unmodified=True)
