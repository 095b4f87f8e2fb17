"""Writing the reading of a field: the stored value or formula, then modifiers, then the clamp."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL, THIS, YOU
from interpreter.program.model import Field, Formula
from interpreter.program.types import Kind, ListOf
from interpreter.runtime.codegen import expressions, lengths, lightness
from interpreter.runtime.codegen.script import Script, tuple_of
from interpreter.runtime.codegen.weights import weight
from interpreter.runtime.state import memo
from interpreter.runtime.state.data import GAME, NOTHING
from interpreter.runtime.state.layout import (
    MODEL,
    belongs_to_game,
    column_of,
    fixed_bound,
    has_field,
)
from interpreter.runtime.vm.faults import Fault

if TYPE_CHECKING:
    from interpreter.runtime.codegen.expressions import Writer
    from interpreter.runtime.values import Value

# What reads a value has been charged enough to cover a short formula, unless that reads others.
_FREE_WEIGHT = 9
_FEW_PARAMETERS = 8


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


def of_thing(out: Writer, value: Value, subject: str, formula: Formula | None = None) -> str:
    if value.is_plain:
        return f"columns[{value.column}][{subject}]"
    return _recalled(out, value, [subject, out.name(NOTHING)], formula)


def owner_of(out: Writer, subject: str) -> str:
    return f"columns[{out.compiled.layout.owner}][{subject}]"


def stored(out: Writer, expr: ir.Read) -> str:
    """What is in the column, as it is."""
    row = str(int(GAME)) if expr.subject is None else out.value(expr.subject)
    if expr.subject is not None and belongs_to_game(expr.field):
        row = f"{int(GAME)} if {row} is {out.name(GAME)} else {int(NOTHING)}"
    return f"columns[{column_of(expr.field)}][{row}]"


def has_fields_of(out: Writer, subject: str, kind: Kind) -> str:
    if kind is out.compiled.program.builtin_kind("player"):  # none is ever made, or recast
        return f"({_surely(out, subject, kind)})"
    return f"({_surely(out, subject, kind)} or {out.call(has_field, subject, out.name(kind))})"


def _surely(out: Writer, subject: str, kind: Kind) -> str:
    """A quick test that nearly everything with the kind's fields passes, and nothing else does."""
    return f"{subject} in {out.name(out.compiled.layout.printed_as[kind])}"


def _place(out: Writer, expr: ir.Read) -> str:
    column = column_of(expr.field)
    if expr.subject is None:
        return out.name((column, GAME))
    holder, has_zone = holder_of(out, expr)
    return f"(({column}, {holder}) if {has_zone} else ())"


def holder_of(out: Writer, zone: ir.Read) -> tuple[str, str]:
    """And a test of whether it has that zone."""
    if zone.subject is None:
        return out.name(GAME), "True"
    holder = out.hold(out.value(zone.subject))
    return holder, has_fields_of(out, holder, zone.field.kind)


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
    if lightness.is_light(out.compiled, default):
        with out.binding(dict(zip(_slots(value), given, strict=True))):
            return out.value(default.expr)
    out.spend(1)
    return out.call(value.code[default], *given)


def _recalled(out: Writer, value: Value, given: list[str], formula: Formula | None = None) -> str:
    """`given` are the subject, `you` and the arguments; `formula` is the subject's, if known."""
    field, usual = value.field, formula or value.sole_formula
    is_light = lightness.is_light(out.compiled, usual) if field.derived else True
    is_search = usual is not None and lightness.is_search(usual.expr) and value.table is not None
    if is_search or not (is_light and value.has_fixed_bounds):
        return _remembered(out, value, given)
    unusual = [f"live[{value.key}]"] if field in out.compiled.modified else []
    if field.derived and not (formula or _suits_anything(value)):
        unusual.append(f"not {_surely(out, given[0], field.kind)}")
    if not unusual:
        return _in_place(out, value, usual, given)

    def otherwise() -> str:
        if field.is_global or not field.derived:
            return _remembered(out, value, given)
        return out.call(value.of, given[0])

    return out.either(" or ".join(unusual), otherwise, lambda: _in_place(out, value, usual, given))


def _in_place(out: Writer, value: Value, formula: Formula | None, given: list[str]) -> str:
    """A short formula takes less time to work out than to keep remembered."""
    field = value.field
    if not field.derived:
        return f"columns[{value.column}][{given[0]}]"
    with out.binding(dict(zip(_slots(value), given, strict=True))):
        found = _formula(out, value, formula)
    if (field.at_least or field.at_most) and not _is_within_bounds(field, found):
        found = out.temporary(found)
        clamp(out, field, found, given)
    return found


def _is_within_bounds(field: Field, value: str) -> bool:
    lowest, highest = fixed_bound(field.at_least), fixed_bound(field.at_most)
    return value.isdigit() and (lowest or 0) <= int(value) and highest is None


def _remembered(out: Writer, value: Value, given: list[str]) -> str:
    afresh = out.call(value.work_out, *given)
    if value.table is None:
        return afresh
    return out.recall(value.table, _key(value, given), lambda: afresh)


def _key(value: Value, given: list[str]) -> str | None:
    if not value.field.is_global:
        return given[0]
    varying = given[1 if value.uses_you else 2 :]
    return tuple_of(varying) if len(varying) > 1 else varying[0] if varying else None


def _slots(value: Value) -> tuple[int, ...]:
    return THIS, YOU, *range(FIRST_LOCAL, FIRST_LOCAL + len(value.field.parameters))


def _writer(value: Value) -> Writer:
    """For a function of the subject, `you` and the arguments."""
    slots = _slots(value)
    out = expressions.Writer(value.compiled, *(f"v{slot}" for slot in slots))
    out.slots = {slot: f"v{slot}" for slot in slots}
    return out


def reading(value: Value) -> Script:
    """Of the subject alone."""
    out = expressions.Writer(value.compiled, "this")
    given = ["this", *[out.name(NOTHING)] * (1 + len(value.field.parameters))]
    out.give(of_thing(out, value, "this") if value.is_plain else _remembered(out, value, given))
    return out


def formula_function(value: Value, formula: Formula | None) -> Script:
    out = _writer(value)
    if formula is not value.field.seen_by:
        out.remembered_around = value.formula_sources
    out.give(_formula(out, value, formula))
    return out


def _formula(out: Writer, value: Value, formula: Formula | None) -> str:
    if formula is None:
        return out.name(value.empty)
    compiled, you = out.compiled, out.slot(YOU)
    can_multiply = lightness.heavy_reads(compiled, formula.expr) > 0
    if (steps := weight(formula.expr)) >= _FREE_WEIGHT or can_multiply:
        out.spend(steps, checks=can_multiply)
    if not value.field.is_global and YOU in compiled.reads.slots(formula.expr):
        controller, this = compiled.value("controller"), out.slot(THIS)
        found = owner_of(out, this) if value is controller else of_thing(out, controller, this)
        you = out.hold(found)
    with out.binding({YOU: you}):
        return out.value(formula.expr)


def working_out(value: Value) -> Script:
    out = _writer(value)
    field, given = value.field, out.parameters[1:]
    out.remembered_around = value.formula_sources
    if not value.has_fixed_bounds or value.field.parameters[_FEW_PARAMETERS:]:
        out.spend(1 + len(field.parameters))
    with out.under("try"):
        _base(out, value, given)
        has_it = "True" if field.is_global else has_fields_of(out, given[0], field.kind)
        if field in out.compiled.modified:
            _modify(out, value, has_it, [given[0], *given[2:]])
        if field.at_least or field.at_most:
            with out.when(has_it):
                clamp(out, field, "value", given)
    with out.under(f"except {out.name((Fault, RecursionError))} as error"):
        out.line(f"raise {out.call(value.traced, given[0], 'error')} from None")
    if value.table is not None:
        is_short = lengths.is_short_field(out.compiled, field, memo.LONGEST_RESULT)
        may_be_long = isinstance(field.type, ListOf) and not is_short
        out.keep(value.table, _key(value, given), "value", may_be_long=may_be_long)
    out.give("value")
    return out


def _modify(out: Writer, value: Value, has_it: str, given: list[str]) -> None:
    entries, entry = out.temporary(f"live[{value.key}]"), out.temporary()
    with out.when(entries if has_it == "True" else f"{entries} and {has_it}"):
        out.spend(f"len({entries})")
        with out.under(f"for {entry} in {entries}"):
            modify = out.temporary(f"{entry}[0].modify")  # Python is slow to call an attribute
            out.line(f"value = {modify}(state, {entry}, value, {', '.join(given)})")


def _base(out: Writer, value: Value, given: list[str]) -> None:
    field, this = value.field, given[0]
    by_model = f"{out.name(value.by_model)}[columns[{MODEL}][{this}]](state, {', '.join(given)})"
    if not field.derived:
        out.line(f"value = columns[{value.column}][{this}]")
    elif value.sole_formula is None:
        out.line(f"value = {by_model}")
    else:
        with out.when("True" if _suits_anything(value) else _surely(out, this, field.kind)):
            out.line(f"value = {_formula(out, value, value.sole_formula)}")
        if not _suits_anything(value):
            out.line(f"else: value = {by_model}")


def _suits_anything(value: Value) -> bool:
    """Whether its one formula is right even for a subject that does not have the value."""
    field, formula = value.field, value.sole_formula
    if field.is_global or formula is None or field.at_least or field.at_most:
        return field.is_global
    return lightness.is_empty_without(field.kind, formula.expr)


def clamp(out: Writer, field: Field, variable: str, given: list[str]) -> None:
    for bound, beyond in ((field.at_most, ">"), (field.at_least, "<")):
        if bound is not None:
            fixed, code = fixed_bound(bound), out.compiled.values[field].code
            limit = out.temporary(out.call(code[bound], *given)) if fixed is None else fixed
            out.line(f"if {variable} {beyond} {limit}: {variable} = {limit}")
