"""Writing operators, and calls of the built-in functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.program.types import TEXT, Kind, ListOf
from interpreter.runtime import functions
from interpreter.runtime.codegen import lengths, readings
from interpreter.runtime.codegen.script import tuple_of
from interpreter.runtime.state.layout import LINEAGE, MODEL
from interpreter.runtime.vm import faults
from interpreter.syntax.source import Span

if TYPE_CHECKING:
    from interpreter.runtime.codegen.expressions import Writer

TESTS: Final = ("and", "or", "exists")
_COMPARISONS: Final = ("==", "!=", "<", "<=", ">", ">=")
_SHORT_JOIN: Final = 64
_ARITHMETIC: Final = ("+", "-", "*", "/")


def operation(out: Writer, expr: ir.Op) -> str:
    name, arguments = expr.name, expr.arguments
    if name in _COMPARISONS:
        return _comparison(out, name, *arguments)
    if name in _ARITHMETIC:
        return _arithmetic(out, name, out.value(arguments[0]), out.value(arguments[1]), expr.span)
    if name in TESTS:
        return f"(True if {out.test(expr)} else False)"
    if name == "without" and (item := _sole_item(arguments[1])):
        return _without_one(out, arguments[0], item)
    if name == "join" and lengths.is_short(out.compiled, expr, _SHORT_JOIN):
        return f"({out.value(arguments[0])} + {out.value(arguments[1])})"
    if name in ("join", "without"):
        return combined(out, name, *map(out.value, arguments))
    if name in ("min", "max") and (pair := _pair(arguments[0])):
        one, other = (out.hold(out.value(side)) for side in pair)
        return f"({one} if {one} {'<' if name == 'min' else '>'} {other} else {other})"
    if name == "wording" and arguments[0].type == TEXT:
        text = out.hold(out.value(arguments[0]))
        return f"({text}.words or {out.call(functions.NAMED[name], text)})"
    if special := _SPECIAL_FORMS.get(name):
        return special(out, *arguments)
    if name in ("same", "overlap") and arguments[0].type == ListOf(TEXT):
        arguments = tuple(ir.Op(one.span, one.type, Operator.WORDING, (one,)) for one in arguments)
    function = partial(functions.counted, expr.span) if name == "range" else functions.NAMED[name]
    return out.call(function, *[_argument(out, one) for one in arguments])


def _sole_item(items: ir.Expr) -> ir.Expr | None:
    return items.arguments[0] if isinstance(items, ir.Op) and items.name == "wrap_thing" else None


def _without_one(out: Writer, whole: ir.Expr, item: ir.Expr) -> str:
    items, unwanted = out.charged(whole, shift=2), out.hold(out.value(item))
    less = out.call(functions.without_one, items, unwanted)
    return f"({less} if {unwanted} and {unwanted} in {items} else {items})"


def _pair(items: ir.Expr) -> tuple[ir.Expr, ...] | None:
    is_pair = isinstance(items, ir.Op) and items.name == "list" and len(items.arguments) == 2
    return items.arguments if isinstance(items, ir.Op) and is_pair else None


def _argument(out: Writer, expr: ir.Expr) -> str:
    return out.charged(expr) if isinstance(expr.type, ListOf) else out.value(expr)


def _comparison(out: Writer, name: str, one: ir.Expr, other: ir.Expr) -> str:
    if isinstance(one.type, Kind):
        name = "is" if name == "==" else "is not"
    left, right = _argument(out, one), _argument(out, other)
    words = out.fixed(left), out.fixed(right)
    if name == "==" and all(isinstance(word, str) for word in words):  # of an enum
        return str(words[0] == words[1])
    return f"({left} {name} {right})"


def _arithmetic(out: Writer, name: str, left: str, right: str, span: Span | None) -> str:
    where, most = out.name(span), limits.NUMBER
    if name == "/":
        right = out.hold(right)
        out.line(f"if not {right}: raise {out.name(faults.divided_by_zero)}({where})")
        return f"({left} // {right})"
    result = out.temporary(f"{left} {name} {right}")
    is_beyond = f"{result} > {most} or {result} < -{most}"
    if right.isdigit() and name in "+-":
        is_beyond = f"{result} > {most}" if name == "+" else f"{result} < -{most}"
    out.line(f"if {is_beyond}: raise {out.name(faults.too_large)}({where})")
    return result


def combined(out: Writer, name: str, old: str, given: str) -> str:
    """What `+=`, `-=` and `modify ... by` do."""
    if name in _ARITHMETIC:
        return _arithmetic(out, name, old, given, None)
    old, given = out.hold(old), out.hold(given)
    if name == "without":
        return f"({out.call(functions.without, old, given)} if {old} and {given} else {old})"
    both = out.temporary(f"{old} + {given}")
    is_long = f"len({both}) > {min(_SHORT_JOIN, limits.LIST_ITEMS)}"
    out.line(f"if {is_long}: {out.call(functions.pay_for_joining, both, 3)}")
    return both


def flattened(name: str, expr: ir.Expr) -> list[ir.Expr]:
    flat, pending = [], [expr]
    while pending:
        one = pending.pop()
        if isinstance(one, ir.Op) and one.name == name:
            pending += reversed(one.arguments)
        else:
            flat.append(one)
    return flat


def logic(out: Writer, expr: ir.Op) -> str:
    """`and` or `or`. A side that needs lines of its own has them only where it is reached."""
    first, *rest = flattened(expr.name, expr)
    sides, joint = [out.test(first)], f" {expr.name} "
    for side in rest:
        if sides == [str(expr.name == "or")]:  # which settles it
            break
        lines, test = out.aside(partial(out.test, side))
        if not lines:
            sides.append(test)
            continue
        so_far = out.temporary(joint.join(sides))
        with out.under(f"if {so_far}" if expr.name == "and" else f"if not {so_far}"):
            out.lines += lines
            out.line(f"{so_far} = {test}")
        sides = [so_far]
    return sides[0] if len(sides) == 1 else f"({joint.join(sides)})"


def _if(out: Writer, condition: ir.Expr, one: ir.Expr, other: ir.Expr) -> str:
    return out.either(out.test(condition), partial(out.value, one), partial(out.value, other))


def _is(out: Writer, subject: ir.Expr, kind: ir.Expr) -> str:
    return f"({out.value(kind)} in columns[{LINEAGE}][{out.value(subject)}])"


def _is_named(out: Writer, subject: ir.Expr, names: ir.Expr) -> str:
    return f"(columns[{MODEL}][{out.value(subject)}] in {out.value(names)})"


def _in(out: Writer, item: ir.Expr, whole: ir.Expr) -> str:
    items = out.charged(whole, shift=4)
    return f"({out.value(item)} in {items})"


def _contents(out: Writer, zone: ir.Expr) -> str:
    if isinstance(zone, ir.Read) and zone.field.is_zone:
        return readings.stored(out, zone)
    place = out.temporary(out.value(zone))
    return f"({place} and columns[{place}[0]][{place}[1]])"


def _wrap_thing(out: Writer, item: ir.Expr) -> str:
    one = out.hold(out.value(item))
    return f"(({one},) if {one} else ())"


def _end(at: int, out: Writer, items: ir.Expr, default: ir.Expr) -> str:
    held = out.hold(out.value(items))
    return f"({held}[{at}] if {held} else {out.value(default)})"


_SPECIAL_FORMS: Final[dict[str, Callable[..., str]]] = {
    "not": lambda out, operand: f"(not {out.test(operand)})",
    "if": _if,
    "is": _is,
    "is_named": _is_named,
    "in": _in,
    "contents": _contents,
    "list": lambda out, *items: tuple_of([out.value(item) for item in items]),
    "wrap_thing": _wrap_thing,
    "count": lambda out, items: f"len({out.value(items)})",
    "abs": lambda out, number: f"abs({out.value(number)})",
    "first": partial(_end, 0),
    "last": partial(_end, -1),
}
