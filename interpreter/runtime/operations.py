"""Operators. The commonest shapes get closures of their own, as calls are what costs time."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from interpreter import limits
from interpreter.check import ir
from interpreter.check.types import Kind
from interpreter.runtime import expressions, faults, functions, values
from interpreter.runtime.data import Evaluate, Frame
from interpreter.runtime.faults import Fault
from interpreter.runtime.layout import LINEAGE, MODEL
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.expressions import Compiler

_COMPARISONS: Final[dict[str, Callable[[Any, Any], Any]]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: Final[dict[str, Callable[[int, int], int]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
TESTS: Final = ("and", "or", "exists")


def compile_operation(compiler: Compiler, expr: ir.Op) -> Evaluate:
    if expr.name in _COMPARISONS:
        return _comparison(compiler, expr.name, *expr.arguments)
    if expr.name in _ARITHMETIC:
        return _arithmetic(compiler, expr)
    if expr.name in TESTS:
        test = compiler.test(expr)
        return lambda state, frame: bool(test(state, frame))
    special = _SPECIAL_FORMS.get(expr.name)
    return special(compiler, *expr.arguments) if special else functions.call(compiler, expr)


def _comparison(compiler: Compiler, name: str, one: ir.Expr, other: ir.Expr) -> Evaluate:
    compare, value = _COMPARISONS[name], compiler.constant(other)
    if isinstance(one.type, Kind):
        compare = operator.is_ if name == "==" else operator.is_not
    elif functions.is_list(one):
        return functions.charged(compiler, lambda state, a, b: compare(a, b), (one, other))
    slot, other_slot = compiler.slot(one), compiler.slot(other)
    if slot is not None and other_slot is not None:
        return lambda state, frame: compare(frame[slot], frame[other_slot])
    if slot is not None and value is not expressions.VARIES:
        return lambda state, frame: compare(frame[slot], value)
    if cell := values.cell(compiler, one):
        column, subject = cell
        if value is not expressions.VARIES:
            return lambda state, frame: compare(state.columns[column][frame[subject]], value)
        if other_slot is not None:
            return lambda state, frame: compare(
                state.columns[column][frame[subject]], frame[other_slot]
            )
    left, right = compiler(one), compiler(other)
    if value is not expressions.VARIES:
        return lambda state, frame: compare(left(state, frame), value)
    if slot is not None:
        return lambda state, frame: compare(frame[slot], right(state, frame))
    if other_slot is not None:
        return lambda state, frame: compare(left(state, frame), frame[other_slot])
    return lambda state, frame: compare(left(state, frame), right(state, frame))


def _arithmetic(compiler: Compiler, expr: ir.Op) -> Evaluate:
    work, most = _ARITHMETIC[expr.name], limits.NUMBER
    left, right = map(compiler, expr.arguments)

    def arithmetic(state: State, frame: Frame) -> int:
        try:
            result = work(left(state, frame), right(state, frame))
        except ZeroDivisionError:
            raise Fault("divide-by-zero", "a number was divided by 0", expr.span) from None
        if -most <= result <= most:
            return result
        raise faults.too_large(expr.span)

    return arithmetic


def combiner(name: str) -> Callable[[State, Any, Any], Any]:
    """What `+=`, `-=` and `modify ... by` do."""
    if name not in _ARITHMETIC:
        return functions.joined if name == "join" else functions.without
    work = _ARITHMETIC[name]

    def combine(state: State, one: int, other: int) -> int:
        result = work(one, other)
        if abs(result) > limits.NUMBER:
            raise faults.too_large()
        return result

    return combine


def _flattened(name: str, *exprs: ir.Expr) -> list[ir.Expr]:
    flat: list[ir.Expr] = []
    for expr in exprs:
        is_same = isinstance(expr, ir.Op) and expr.name == name
        flat += _flattened(name, *expr.arguments) if isinstance(expr, ir.Op) and is_same else [expr]
    return flat


def _both(tests: list[Evaluate]) -> Evaluate:
    if len(tests) == 2:
        a, b = tests
        return lambda state, frame: a(state, frame) and b(state, frame)
    a, b, c = tests if len(tests) == 3 else (tests[0], tests[1], _both(tests[2:]))
    return lambda state, frame: a(state, frame) and b(state, frame) and c(state, frame)


def compile_logic(compiler: Compiler, expr: ir.Op) -> Evaluate:
    """`and` or `or`, giving something that is merely true or false when tested."""
    if expr.name == "and":
        return _both([compiler.test(side) for side in _flattened("and", *expr.arguments)])
    a, b = map(compiler.test, expr.arguments)
    return lambda state, frame: a(state, frame) or b(state, frame)


def _not(compiler: Compiler, operand: ir.Expr) -> Evaluate:
    if isinstance(operand, ir.Op) and operand.name == "==":
        return _comparison(compiler, "!=", *operand.arguments)
    if cell := values.cell(compiler, operand):
        column, slot = cell
        return lambda state, frame: not state.columns[column][frame[slot]]
    test = compiler.test(operand)
    return lambda state, frame: not test(state, frame)


def _if(compiler: Compiler, condition: ir.Expr, one: ir.Expr, other: ir.Expr) -> Evaluate:
    test, then, otherwise = compiler.test(condition), compiler(one), compiler(other)
    return lambda state, frame: (then if test(state, frame) else otherwise)(state, frame)


def _is(compiler: Compiler, subject: ir.Expr, kind: ir.Expr) -> Evaluate:
    slot, fixed = compiler.slot(subject), compiler.constant(kind)
    if slot is not None and fixed is not expressions.VARIES:
        return lambda state, frame: fixed in state.columns[LINEAGE][frame[slot]]
    which, wanted = compiler(subject), compiler(kind)
    return lambda state, frame: wanted(state, frame) in state.columns[LINEAGE][which(state, frame)]


def _is_named(compiler: Compiler, subject: ir.Expr, names: ir.Expr) -> Evaluate:
    slot, models = compiler.slot(subject), compiler.constant(names)
    if slot is not None:
        return lambda state, frame: state.columns[MODEL][frame[slot]] in models
    which = compiler(subject)
    return lambda state, frame: state.columns[MODEL][which(state, frame)] in models


def _in(compiler: Compiler, item: ir.Expr, whole: ir.Expr) -> Evaluate:
    which, slot, items = compiler(item), compiler.slot(item), compiler(whole)

    def holds(state: State, frame: Frame) -> bool:
        found = items(state, frame)
        if steps := len(found) >> 4:
            state.spend(steps)
        return (which(state, frame) if slot is None else frame[slot]) in found

    return holds


def _contents(compiler: Compiler, zone: ir.Expr) -> Evaluate:
    if isinstance(zone, ir.Read) and zone.field.is_zone:
        return values.stored(compiler, zone)
    place = compiler(zone)

    def contents(state: State, frame: Frame) -> Any:
        found = place(state, frame)
        return found and state.columns[found[0]][found[1]]

    return contents


def _list(compiler: Compiler, *items: ir.Expr) -> Evaluate:
    each = [compiler(item) for item in items]
    return lambda state, frame: tuple([item(state, frame) for item in each])


def _wrap_thing(compiler: Compiler, item: ir.Expr) -> Evaluate:
    which = compiler(item)
    return lambda state, frame: (found,) if (found := which(state, frame)) else ()


def _count(compiler: Compiler, items: ir.Expr) -> Evaluate:
    source = compiler(items)
    return lambda state, frame: len(source(state, frame))


def _end(at: int) -> Callable[..., Evaluate]:
    def compile_end(compiler: Compiler, items: ir.Expr, default: ir.Expr) -> Evaluate:
        source, nothing = compiler(items), compiler.constant(default)
        return lambda state, frame: found[at] if (found := source(state, frame)) else nothing

    return compile_end


_SPECIAL_FORMS: Final[dict[str, Callable[..., Evaluate]]] = {
    "not": _not,
    "if": _if,
    "is": _is,
    "is_named": _is_named,
    "in": _in,
    "contents": _contents,
    "list": _list,
    "wrap_thing": _wrap_thing,
    "count": _count,
    "first": _end(0),
    "last": _end(-1),
}
