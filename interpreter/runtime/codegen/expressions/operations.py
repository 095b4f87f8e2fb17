"""Generating operators, and calls of the built-in functions."""

from __future__ import annotations

from functools import partial
from operator import mod
from typing import Final, assert_never

from interpreter import limits
from interpreter.program import ir
from interpreter.program.operators import Combine, Function, Operator
from interpreter.program.types import TEXT, Kind, ListOf
from interpreter.runtime import faults, functions, nearness
from interpreter.runtime.codegen.expressions import readings
from interpreter.runtime.codegen.expressions.writer import Writer
from interpreter.runtime.codegen.script import tuple_of
from interpreter.runtime.compiled.layout import LINEAGE, MODEL, column_of
from interpreter.runtime.data import GAME
from interpreter.syntax.source import Span

_SHORT_JOIN: Final = 64


def operation(out: Writer, expr: ir.Op) -> str:
    if isinstance(expr.name, Operator):
        return _operator(out, expr.name, expr)
    return _function(out, expr.name, expr)


def _operator(out: Writer, name: Operator, expr: ir.Op) -> str:
    arguments = expr.arguments
    match name:
        case Operator.ADD | Operator.SUBTRACT | Operator.MULTIPLY:
            return _arithmetic(out, name, *map(out.value, arguments), span=expr.span)
        case Operator.DIVIDE:
            return "({} // {})".format(*_division(out, expr))
        case (
            Operator.EQUAL | Operator.LESS | Operator.AT_MOST | Operator.GREATER | Operator.AT_LEAST
        ):
            left, right = _operands(out, expr)
            return f"({left} {'is' if isinstance(arguments[0].type, Kind) else name} {right})"
        case Operator.AND | Operator.OR | Operator.EXISTS:
            return f"(True if {out.test(expr)} else False)"
        case Operator.NOT:
            return f"(not {out.test(arguments[0])})"
        case Operator.IF:
            test, one, other = arguments
            return out.either(out.test(test), partial(out.value, one), partial(out.value, other))
        case Operator.IN:
            items = out.charged(arguments[1], shift=4)
            return f"({out.value(arguments[0])} in {items})"
        case Operator.IS:
            return f"({out.value(arguments[1])} in columns[{LINEAGE}][{out.value(arguments[0])}])"
        case Operator.IS_NAMED:
            return f"(columns[{MODEL}][{out.value(arguments[0])}] in {out.value(arguments[1])})"
        case Operator.HOLDS_NAMED:
            things, names = map(out.hold, _operands(out, expr))
            models = out.call(functions.models, things)
            return f"(not {names}.isdisjoint({models}) if {things} else False)"
        case Operator.OVERLAP:
            left, right = _comparable(out, expr)
            return f"(not {{*{left}}}.isdisjoint({right}))"
        case Operator.LIST:
            return tuple_of([out.value(item) for item in arguments])
        case Operator.JOIN | Operator.WITHOUT:
            return combined(out, name, *map(out.value, arguments))
        case Operator.RANGE:
            return out.call(functions.counted, out.name(expr.span), *_operands(out, expr))
        case Operator.FIRST_FEW:
            items, most = map(out.hold, _operands(out, expr))
            return f"({items}[:{most}] if {most} > 0 else ())"
        case Operator.CONTENTS:
            if isinstance(zone := arguments[0], ir.Read) and zone.field.is_zone:
                return readings.stored(out, zone)
            place = out.temporary(out.value(zone))
            return f"({place} and columns[{place}[0]][{place}[1]])"
        case Operator.WRAP_THING:
            item = out.hold(out.value(arguments[0]))
            return f"(({item},) if {item} else ())"
        case Operator.MODELS:
            return out.call(functions.models, *_operands(out, expr))
        case Operator.WORDING:
            (text,) = map(out.hold, _operands(out, expr))
            worded = out.call(functions.words_of, text)
            return f"({text}.words or {worded})" if arguments[0].type == TEXT else worded
        case _:
            assert_never(name)


def _function(out: Writer, name: Function, expr: ir.Op) -> str:
    arguments = expr.arguments
    match name:
        case Function.COUNT:
            return f"len({out.value(arguments[0])})"
        case Function.OPENLY:
            return out.value(arguments[0])
        case Function.PRINTED:
            (read,) = arguments
            assert isinstance(read, ir.Read)
            subject = out.value(read.subject) if read.subject else out.name(GAME)
            return out.call(functions.printed, str(column_of(read.field)), subject)
        case Function.ABS:
            return f"abs({out.value(arguments[0])})"
        case Function.MIN | Function.MAX:
            match arguments[0]:
                case ir.Op(name=Operator.LIST, arguments=(_, _) as pair):
                    one, other = (out.hold(out.value(side)) for side in pair)
                    beats = "<" if name is Function.MIN else ">"
                    return f"({one} if {one} {beats} {other} else {other})"
            (numbers,) = map(out.hold, _operands(out, expr))
            return (
                f"({out.name(min if name is Function.MIN else max)}({numbers}) if {numbers} else 0)"
            )
        case Function.FIRST | Function.LAST:
            items, end = out.hold(out.value(arguments[0])), 0 if name is Function.FIRST else -1
            return f"({items}[{end}] if {items} else {out.value(arguments[1])})"
        case Function.REVERSED:
            return f"{out.hold(out.charged(arguments[0]))}[::-1]"
        case Function.RANGE:
            return out.call(functions.counted, out.name(expr.span), *_operands(out, expr))
        case Function.REMAINDER:
            return "{}({}, {})".format(out.name(mod), *_division(out, expr))
        case Function.SORTED | Function.HIGHEST | Function.LOWEST | Function.DISTINCT:
            raise AssertionError("these are loops, which `dispatch` writes")
        case Function.NTH | Function.RANDOM:
            items, nth, missing = map(out.hold, _operands(out, expr))
            return f"({items}[{nth} - 1] if 0 < {nth} <= len({items}) else {missing})"
        case Function.POSITION:
            item, items = map(out.hold, _operands(out, expr))
            return f"({items}.index({item}) + 1 if {item} in {items} else 0)"
        case Function.SAME:
            return out.call(functions.same, *_comparable(out, expr))
        case Function.SUM:
            return out.call(functions.total, *_operands(out, expr))
        case Function.STARTING:
            return out.call(functions.starting, *_operands(out, expr))
        case Function.ALL:
            return out.call(functions.all_of_kind, *_operands(out, expr))
        case Function.COPY:
            return out.call(functions.copy, *_operands(out, expr))
        case Function.SEES:
            return out.call(functions.sees, *_operands(out, expr))
        case Function.ZONE_NAME:
            return out.call(functions.zone_name, *_operands(out, expr))
        case Function.NEARNESS:
            return out.call(nearness.nearness, *_operands(out, expr))
        case Function.ABILITIES:
            return out.call(functions.abilities, *_operands(out, expr))
        case Function.FIELDS_READ:
            return out.call(functions.fields_read, *_operands(out, expr))
        case Function.OFFERED:
            return out.call(functions.offered, *_operands(out, expr))
        case Function.OFFERED_THINGS:
            return out.call(functions.offered_things, *_operands(out, expr))
        case Function.COULD_PASS:
            return out.call(functions.could_pass, *_operands(out, expr))
        case Function.COULD_FINISH:
            return out.call(functions.could_finish, *_operands(out, expr))
        case Function.GAME_OVER:
            return out.call(functions.game_over)
        case Function.HEARD:
            return out.call(functions.heard, *_operands(out, expr))
        case Function.BOARD:
            return out.call(functions.board_text, *_operands(out, expr))
        case _:
            assert_never(name)


def _division(out: Writer, expr: ir.Op) -> tuple[str, str]:
    """Its two sides, after a line that refuses to divide by zero."""
    left, right = out.value(expr.arguments[0]), out.hold(out.value(expr.arguments[1]))
    error = f"{out.name(faults.divided_by_zero)}({out.name(expr.span)})"
    out.line(f"if not {right}: raise {error}")
    return left, right


def _operands(out: Writer, expr: ir.Op) -> list[str]:
    """Each list among them is paid for."""
    return [
        out.charged(one) if isinstance(one.type, ListOf) else out.value(one)
        for one in expr.arguments
    ]


def _comparable(out: Writer, expr: ir.Op) -> list[str]:
    """Lists of texts are compared as they read."""
    lists, is_text = _operands(out, expr), expr.arguments[0].type == ListOf(TEXT)
    return [out.call(functions.words_of, one) for one in lists] if is_text else lists


def _arithmetic(out: Writer, name: Operator, *operands: str, span: Span | None = None) -> str:
    result, most = out.temporary(f" {name} ".join(operands)), limits.NUMBER
    error = f"{out.name(faults.too_large)}({out.name(span)})"
    out.line(f"if {result} > {most} or {result} < -{most}: raise {error}")
    return result


def combined(out: Writer, name: Combine, old: str, given: str) -> str:
    """What `+=`, `-=` and `modify ... by` do."""
    match name:
        case Operator.ADD | Operator.SUBTRACT:
            return _arithmetic(out, name, old, given)
        case Operator.WITHOUT:
            old, given = out.hold(old), out.hold(given)
            return f"({out.call(functions.without, old, given)} if {old} and {given} else {old})"
        case Operator.JOIN:
            both = out.temporary(f"{old} + {given}")
            is_long = f"len({both}) > {min(_SHORT_JOIN, limits.LIST_ITEMS)}"
            out.line(f"if {is_long}: {out.call(functions.pay_for_joining, both, 3)}")
            return both
        case _:
            assert_never(name)


def _sides(expr: ir.Op) -> list[ir.Expr]:
    flat, pending = [], list[ir.Expr]([expr])
    while pending:
        one = pending.pop()
        if isinstance(one, ir.Op) and one.name is expr.name:
            pending += reversed(one.arguments)
        else:
            flat.append(one)
    return flat


def logic(out: Writer, expr: ir.Op) -> str:
    """`and` or `or`. A side that needs lines of its own has them only where it is reached."""
    first, *rest = _sides(expr)
    sides, joint = [out.test(first)], f" {expr.name} "
    for side in rest:
        lines, test = out.aside(partial(out.test, side))
        if not lines:
            sides.append(test)
            continue
        so_far = out.temporary(joint.join(sides))
        with out.under(f"if {so_far}" if expr.name is Operator.AND else f"if not {so_far}"):
            out.lines += lines
            out.line(f"{so_far} = {test}")
        sides = [so_far]
    return sides[0] if len(sides) == 1 else f"({joint.join(sides)})"
