"""Generating the reading of a field: from its column, from the memo, or by its formula in line."""

from __future__ import annotations

from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL, THIS, YOU
from interpreter.program.model import Field, Formula
from interpreter.program.types import Kind
from interpreter.runtime.codegen.expressions import inlining
from interpreter.runtime.codegen.expressions.writer import Writer
from interpreter.runtime.codegen.script import tuple_of
from interpreter.runtime.compiled.code import ValueCode
from interpreter.runtime.compiled.layout import ZONE, belongs_to_game, column_of, fixed_bound
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.data import GAME, NOTHING
from interpreter.runtime.state.game_state import has_field

# What reads a value has been charged enough to cover a short formula, unless that reads others.
_FREE_WEIGHT = 9


def read(out: Writer, expr: ir.Read) -> str:
    if expr.last_known is None or expr.subject is None:
        return _as_it_is(out, expr)
    found, zone = out.hold(_as_it_is(out, expr)), f"columns[{ZONE}][{out.value(expr.subject)}]"
    stands = f"{found} or {zone} in {out.name(out.compiled.layout.in_play)}"
    return f"({found} if {stands} else {out.value(expr.last_known)})"


def _as_it_is(out: Writer, expr: ir.Read) -> str:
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


def of_thing(out: Writer, value: ValueCode, subject: str, formula: Formula | None = None) -> str:
    if value.is_plain:
        return f"columns[{value.column}][{subject}]"
    return _inline_or_memoized(out, value, [subject, out.name(NOTHING)], formula)


def owner_of(out: Writer, subject: str) -> str:
    return f"columns[{out.compiled.layout.owner}][{subject}]"


def stored(out: Writer, expr: ir.Read) -> str:
    """What is in the column, as it is."""
    row = str(int(GAME)) if expr.subject is None else out.value(expr.subject)
    if expr.subject is not None and belongs_to_game(expr.field):
        row = f"{int(GAME)} if {row} is {out.name(GAME)} else {int(NOTHING)}"
    return f"columns[{column_of(expr.field)}][{row}]"


def has_fields_of(out: Writer, subject: str, kind: Kind) -> str:
    return (
        f"({is_printed_as(out, subject, kind)} or {out.call(has_field, subject, out.name(kind))})"
    )


def is_printed_as(out: Writer, subject: str, kind: Kind) -> str:
    """A quick test that nearly everything with the kind's fields passes, and nothing else does."""
    return f"{subject} in {out.name(out.compiled.layout.printed_as[kind])}"


def _place(out: Writer, expr: ir.Read) -> str:
    column = column_of(expr.field)
    if expr.subject is None:
        return out.name((column, GAME))
    holder = out.hold(out.value(expr.subject))
    return f"(({column}, {holder}) if {has_fields_of(out, holder, expr.field.kind)} else ())"


def _of_game(out: Writer, expr: ir.Read, value: ValueCode) -> str:
    you = out.name(NOTHING)
    if out.compiled.dependencies.uses_you(value.field):
        you = out.hold(out.value(expr.you) if expr.you else out.slot(YOU))
    given = [out.name(GAME), you]
    given += [out.hold(out.value(one)) if one else out.name(NOTHING) for one in expr.arguments]
    for at, parameter in enumerate(value.field.parameters):
        if expr.arguments[at] is None and parameter.default is not None:
            out.spend(1)
            given[2 + at] = out.temporary(out.call(value.defaults[at], *given))
    return _inline_or_memoized(out, value, given)


def _inline_or_memoized(
    out: Writer, value: ValueCode, given: list[str], formula: Formula | None = None
) -> str:
    """`given` are the subject, `you` and the arguments; `formula` is the subject's, if known."""
    field, usual = value.field, formula or inlining.sole_formula(out.compiled, value.field)
    is_light = inlining.is_light(out.compiled, usual) if field.derived else True
    is_search = usual is not None and inlining.is_search(usual.expr) and value.table is not None
    if is_search or not (is_light and value.has_fixed_bounds):
        return memoized(out, value, given)

    def in_line() -> str:
        if not field.derived:
            return f"columns[{value.column}][{given[0]}]"
        with out.binding(dict(zip(slots_of(field), given, strict=True))):
            found = by_formula(out, value, usual)
        if is_clamped:
            clamp(out, field, found := out.temporary(found), given)
        return found

    unusual = [f"live[{value.key}]"] if field in out.compiled.modified else []
    is_clamped = field.at_least or field.at_most
    suits_all = usual and not is_clamped and inlining.is_empty_without(field.kind, usual.expr)
    if field.derived and not (formula or field.is_global or suits_all):
        unusual.append(f"not {is_printed_as(out, given[0], field.kind)}")
    if not unusual:
        return in_line()
    return out.either(" or ".join(unusual), lambda: memoized(out, value, given), in_line)


def memoized(out: Writer, value: ValueCode, given: list[str]) -> str:
    afresh = out.call(value.work_out, *given)
    if value.table is None:
        return afresh
    return out.recall(value.table, memo_key(out, value.field, given), lambda: afresh)


def memo_key(out: Writer, field: Field, given: list[str]) -> str | None:
    if not field.is_global:
        return given[0]
    varying = given[1 if out.compiled.dependencies.uses_you(field) else 2 :]
    return tuple_of(varying) if len(varying) > 1 else varying[0] if varying else None


def slots_of(field: Field) -> tuple[int, ...]:
    """Those that its formulas are given."""
    return THIS, YOU, *range(FIRST_LOCAL, FIRST_LOCAL + len(field.parameters))


def by_formula(out: Writer, value: ValueCode, formula: Formula | None) -> str:
    if formula is None:
        return out.name(value.empty)
    compiled, you = out.compiled, out.slot(YOU)
    can_multiply = inlining.heavy_reads(compiled, formula.expr) > 0
    if (steps := weight(formula.expr)) >= _FREE_WEIGHT or can_multiply:
        out.spend(steps, checks=can_multiply)
    if not value.field.is_global and YOU in compiled.dependencies.slots(formula.expr):
        controller, this = compiled.value("controller"), out.slot(THIS)
        found = owner_of(out, this) if value is controller else of_thing(out, controller, this)
        you = out.hold(found)
    with out.binding({YOU: you}):
        return out.value(formula.expr)


def clamp(out: Writer, field: Field, variable: str, given: list[str]) -> None:
    for bound, beyond in ((field.at_most, ">"), (field.at_least, "<")):
        if bound is not None:
            fixed, code = fixed_bound(bound), out.compiled.values[field].code
            limit = out.temporary(out.call(code[bound], *given)) if fixed is None else fixed
            out.line(f"if {variable} {beyond} {limit}: {variable} = {limit}")
