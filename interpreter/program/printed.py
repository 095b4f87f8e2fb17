"""What a thing's printed numbers, truths and enum members settle before any game is played."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Modifier, Program
from interpreter.program.operators import Function, Operation, Operator
from interpreter.program.types import NUMBER, TRUTH, Enum

_ON_CONSTANTS: Final[dict[Operation, Callable[..., Any]]] = {
    Operator.ADD: operator.add,
    Operator.SUBTRACT: operator.sub,
    Operator.MULTIPLY: operator.mul,
    Operator.DIVIDE: lambda one, other: one // other if other else None,
    Function.REMAINDER: lambda one, other: one % other if other else None,
    Function.ABS: abs,
    Operator.EQUAL: operator.eq,
    Operator.LESS: operator.lt,
    Operator.AT_MOST: operator.le,
    Operator.GREATER: operator.gt,
    Operator.AT_LEAST: operator.ge,
    Operator.NOT: operator.not_,
}
_DEEPEST: Final = 8  # fields that are worked out from fields


def changing_fields(program: Program) -> frozenset[Field]:
    """Those that some rule assigns to or modifies."""
    code: list[ir.Node | None] = [step for verb in program.verbs for step in verb.body]
    code += [one for ability in program.abilities for one in ability.contents()]
    statements = (one for one in code if isinstance(one, ir.Statement))
    assigned = {one.field for one in ir.walk(*statements) if isinstance(one, ir.SetField)}
    return frozenset(assigned | {one.field for one in program.abilities if type(one) is Modifier})


class Printed:
    """It goes by the fields that are not `changing`. `local` gives what a slot holds, or None."""

    def __init__(
        self,
        thing: Definition,
        changing: frozenset[Field],
        local: Callable[[int], object] | None = None,
    ) -> None:
        self._thing, self._changing, self._depth = thing, changing, 0
        self._local = local or (lambda slot: thing if slot == ir.THIS else None)
        self._known: dict[Field, object] = {}

    def folded(self, expr: ir.Expr) -> ir.Expr:
        """With each settled part as a constant, or left out if it decides nothing."""
        match expr:
            case ir.Local():
                value = self._local(expr.slot)
                return _constant(expr, value) if _is_plain(expr) else expr
            case ir.Read(subject=ir.Local(slot=slot)) if self._local(slot) is self._thing:
                return _constant(expr, self._field(expr.field)) if _is_plain(expr) else expr
            case ir.Op():
                return self._operation(ir.rebuilt(expr, self.folded))
            case ir.Text():
                return ir.rebuilt(expr, self.folded)
        return expr

    def _field(self, field: Field) -> object:
        if field in self._known or self._depth >= _DEEPEST:
            return self._known.get(field)
        self._known[field] = None  # in case it reads itself
        formula = self._thing.formula(field)
        if formula is None or field.parameters or field in self._changing:
            return None
        inner = Printed(self._thing, self._changing)
        inner._known, inner._depth = self._known, self._depth + 1
        value = constant_in(inner.folded(formula.expr))
        for bound, clamp in ((field.at_most, min), (field.at_least, max)):
            if bound and isinstance(value, int):
                limit = constant_in(inner.folded(bound.expr))
                value = clamp(value, limit) if isinstance(limit, int) else None
        self._known[field] = value
        return value

    def _operation(self, expr: ir.Op) -> ir.Expr:
        name, sides = expr.name, expr.arguments
        values = list(map(constant_in, sides))
        if name is Operator.IF and values[0] is not None:
            return sides[1 if values[0] else 2]
        if name is Operator.AND or name is Operator.OR:
            for value, other in zip(values, reversed(sides), strict=True):
                if value is not None:
                    return other if value == (name is Operator.AND) else _constant(expr, value)
        if name is Operator.IN and isinstance(items := sides[1], ir.Op):
            listed = list(map(constant_in, items.arguments))
            if items.name is Operator.LIST and None not in (values[0], *listed):
                return _constant(expr, values[0] in listed)
        if name in _ON_CONSTANTS and None not in values:
            return _constant(expr, _ON_CONSTANTS[name](*values))
        return expr


def constant_in(expr: ir.Expr) -> object:
    """Its number, truth or enum member, or None if it is not one."""
    return expr.value if isinstance(expr, ir.Const) and _is_plain(expr) else None


def _is_plain(expr: ir.Expr) -> bool:
    return expr.type in (NUMBER, TRUTH) or isinstance(expr.type, Enum)


def _constant(expr: ir.Expr, value: object) -> ir.Expr:
    is_too_large = isinstance(value, int) and abs(value) > limits.NUMBER
    return expr if value is None or is_too_large else ir.Const(expr.span, expr.type, value)
