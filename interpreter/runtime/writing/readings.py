"""Writing the reading of a field: the stored value or formula, then modifiers, then the clamp."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.check import ir
from interpreter.check.ir import FIRST_LOCAL, THIS, YOU
from interpreter.check.model import Field, Formula
from interpreter.check.types import Kind, ListOf
from interpreter.runtime import live, memory
from interpreter.runtime.data import GAME, NOTHING
from interpreter.runtime.faults import Fault
from interpreter.runtime.layout import (
    LINEAGE,
    MODEL,
    belongs_to_game,
    column_of,
    fixed_bound,
    has_field,
)
from interpreter.runtime.writing import expressions
from interpreter.runtime.writing.script import Script, tuple_of
from interpreter.runtime.writing.weights import weight

if TYPE_CHECKING:
    from interpreter.runtime.values import Value
    from interpreter.runtime.writing.expressions import Writer

# Reading any value is charged one step, which covers a short formula.
_FREE_WEIGHT = 4


def read(out: Writer, expr: ir.Read) -> str:
    field, value = expr.field, out.compiled.values[expr.field]
    if field.is_zone:
        return _place(out, expr)
    if value.is_plain:
        return stored(out, expr)
    if expr.subject is None:
        return _of_game(out, expr, value)
    subject = out.hold(out.value(expr.subject))
    if belongs_to_game(field):
        is_game = f"{subject} is {out.name(GAME)}"
        return f"({out.call(value.of, subject)} if {is_game} else {out.name(value.empty)})"
    return of_thing(out, value, subject)


def of_thing(out: Writer, value: Value, subject: str) -> str:
    if value.is_plain:
        return f"columns[{value.column}][{subject}]"
    return _recalled(out, value, [subject, out.name(NOTHING)])


def controller_of(out: Writer, subject: str, *, is_owner: bool) -> str:
    if is_owner:
        return f"columns[{out.compiled.layout.owner}][{subject}]"
    return of_thing(out, out.compiled.value("controller"), subject)


def stored(out: Writer, expr: ir.Read) -> str:
    """What is in the column, as it is."""
    row = str(int(GAME)) if expr.subject is None else out.value(expr.subject)
    if expr.subject is not None and belongs_to_game(expr.field):
        row = f"{int(GAME)} if {row} is {out.name(GAME)} else {int(NOTHING)}"
    return f"columns[{column_of(expr.field)}][{row}]"


def has_fields_of(out: Writer, subject: str, kind: Kind) -> str:
    named = out.name(kind)
    return f"({named} in columns[{LINEAGE}][{subject}] or {out.call(has_field, subject, named)})"


def _place(out: Writer, expr: ir.Read) -> str:
    column = column_of(expr.field)
    if expr.subject is None:
        return out.name((column, GAME))
    holder = out.hold(out.value(expr.subject))
    return f"(({column}, {holder}) if {has_fields_of(out, holder, expr.field.kind)} else ())"


def _of_game(out: Writer, expr: ir.Read, value: Value) -> str:
    you = out.name(NOTHING)
    if value.uses_you:
        you = out.hold(out.value(expr.you) if expr.you else out.slot(YOU))
    blank = [out.name(NOTHING)] * len(expr.arguments)
    given = [out.name(GAME), you, *blank]
    for at, argument in enumerate(expr.arguments, 2):
        if argument is not None:
            given[at] = out.hold(out.value(argument))
    for at, (argument, default) in enumerate(zip(expr.arguments, value.defaults, strict=True), 2):
        if argument is None and default is not None:
            given[at] = out.hold(_default(out, value, default, given))
    return _recalled(out, value, given)


def _default(out: Writer, value: Value, default: Formula, given: list[str]) -> str:
    if isinstance(default.expr, ir.Const | ir.Empty | ir.Named):
        return out.value(default.expr)
    out.spend(1)
    return out.call(value.code[default], *given)


def _recalled(out: Writer, value: Value, given: list[str]) -> str:
    """`given` are the subject, `you` and the arguments."""
    afresh = out.call(value.work_out, *given)
    if value.table is None:
        return afresh
    return out.recall(value.table, _key(value, given), lambda: afresh)


def _key(value: Value, given: list[str]) -> str:
    varying = given[1 if value.uses_you else 2 :] if value.field.is_global else []
    return tuple_of(varying) if len(varying) > 1 else (varying or given)[0]


def _writer(value: Value) -> Writer:
    """For a function of the subject, `you` and the arguments."""
    slots = (THIS, YOU, *range(FIRST_LOCAL, FIRST_LOCAL + len(value.field.parameters)))
    out = expressions.Writer(value.compiled, *(f"v{slot}" for slot in slots))
    out.slots = {slot: f"v{slot}" for slot in slots}
    return out


def reading(value: Value) -> Script:
    """Of the subject alone."""
    out = expressions.Writer(value.compiled, "this")
    given = ["this", *[out.name(NOTHING)] * (1 + len(value.field.parameters))]
    out.give(of_thing(out, value, "this") if value.is_plain else _recalled(out, value, given))
    return out


def formula_function(value: Value, formula: Formula | None) -> Script:
    out = _writer(value)
    if formula is not value.field.seen_by:
        out.remembered_around = value.sources
    out.give(_formula(out, value, formula))
    return out


def _formula(out: Writer, value: Value, formula: Formula | None) -> str:
    if formula is None:
        return out.name(value.empty)
    compiled, you = out.compiled, out.slot(YOU)
    if (steps := weight(formula.expr)) >= _FREE_WEIGHT:
        out.line(f"state.fuel -= {steps}")
    if not value.field.is_global and YOU in compiled.reads.slots(formula.expr):
        is_controller = value is compiled.value("controller")
        you = out.hold(controller_of(out, out.slot(THIS), is_owner=is_controller))
    with out.binding({YOU: you}):
        return out.value(formula.expr)


def working_out(value: Value) -> Script:
    out = _writer(value)
    field, given = value.field, out.parameters[1:]
    out.remembered_around = value.sources
    out.spend(1)
    with out.under("try"):
        _base(out, value, given)
        has_it = "True" if field.is_global else has_fields_of(out, given[0], field.kind)
        if field in out.compiled.modified:
            modified = out.call(live.modified, value.key, tuple_of([given[0], *given[2:]]), "value")
            out.line(f"if live[{value.key}] and {has_it}: value = {modified}")
        if field.at_least or field.at_most:
            with out.under(f"if {has_it}"):
                clamp(out, field, "value", given)
    with out.under(f"except {out.name((Fault, RecursionError))} as error"):
        out.line(f"raise {out.call(value.traced, given[0], 'error')} from None")
    if value.table is not None:
        _keep(out, value, _key(value, given))
    out.give("value")
    return out


def _base(out: Writer, value: Value, given: list[str]) -> None:
    field, this = value.field, given[0]
    by_model = f"{out.name(value.by_model)}[columns[{MODEL}][{this}]](state, {', '.join(given)})"
    if not field.derived:
        out.line(f"value = columns[{value.column}][{this}]")
    elif value.sole_formula is None:
        out.line(f"value = {by_model}")
    else:
        has_kind = f"{out.name(field.kind)} in columns[{LINEAGE}][{this}]"
        with out.under(f"if {'True' if field.is_global else has_kind}"):
            out.line(f"value = {_formula(out, value, value.sole_formula)}")
        out.line(f"else: value = {by_model}")


def clamp(out: Writer, field: Field, variable: str, given: list[str]) -> None:
    for bound, beyond in ((field.at_most, ">"), (field.at_least, "<")):
        if bound is not None:
            fixed, code = fixed_bound(bound), out.compiled.values[field].code
            limit = out.temporary(out.call(code[bound], *given)) if fixed is None else fixed
            out.line(f"if {variable} {beyond} {limit}: {variable} = {limit}")


def _keep(out: Writer, value: Value, key: str) -> None:
    """`memory.keep`, with its usual case written out."""
    table = out.temporary(f"tables[{value.table}]")
    has_room = f"0 < len({table}) < {memory.MOST_RESULTS}"
    if isinstance(value.field.type, ListOf):
        has_room += f" and len(value) <= {memory.LONGEST_RESULT}"
    out.line(f"if {has_room}: {table}[{key}] = value")
    out.line(f"else: {out.call(memory.keep, str(value.table), key, 'value')}")
