"""Generating a field's functions: the stored value or formula, then modifiers, then the clamp."""

from __future__ import annotations

from functools import partial
from typing import Any

from interpreter.program.model import Definition, Field, Formula
from interpreter.program.types import ListOf
from interpreter.runtime import faults
from interpreter.runtime.codegen.expressions import inlining, readings
from interpreter.runtime.codegen.expressions.dispatch import ExpressionWriter
from interpreter.runtime.codegen.expressions.writer import Writer, variable
from interpreter.runtime.codegen.script import Script, lazily
from interpreter.runtime.compiled.code import ValueCode
from interpreter.runtime.compiled.layout import LINEAGE, MODEL
from interpreter.runtime.compiled.memo_index import can_be_key
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import NOTHING, Function, Lazy, Thing
from interpreter.runtime.faults import Fault, TraceLine
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import modifiers

_FEW_PARAMETERS = 8


def compile_value(compiled: Compiled, field: Field) -> ValueCode:
    value = ValueCode(compiled, field)
    has_key = all(can_be_key(one.type) for one in field.parameters)
    if has_key and not value.is_plain and inlining.is_worth_keeping(compiled, field):
        sources = compiled.dependencies.of_field(field)
        value.table = compiled.memo.table_for(field, sources)
        value.formula_sources = None if value.table is None else sources - {value.column}
    value.code = Lazy(lambda formula: lazily(partial(_formula, compiled, value, formula)))
    value.defaults = Lazy(lambda at: value.code[_default(field, at)])
    value.of = lazily(partial(_reading, compiled, value))
    value.work_out = lazily(partial(_working_out, compiled, value))
    return value


def _default(field: Field, at: int) -> Formula | None:
    default = field.parameters[at].default
    return Formula(default, 0) if default else None


def _writer(compiled: Compiled, value: ValueCode) -> Writer:
    """For a function of the subject, `you` and the arguments."""
    slots = {slot: variable(slot) for slot in readings.slots_of(value.field)}
    out = ExpressionWriter(compiled, *slots.values())
    out.slots = slots
    return out


def _reading(compiled: Compiled, value: ValueCode) -> Script:
    out = ExpressionWriter(compiled, "this")
    if value.is_plain:
        out.give(readings.of_thing(out, value, "this"))
    else:
        blanks = [out.name(NOTHING)] * (1 + len(value.field.parameters))
        out.give(readings.memoized(out, value, ["this", *blanks]))
    return out


def _formula(compiled: Compiled, value: ValueCode, formula: Formula | None) -> Script:
    out = _writer(compiled, value)
    if formula is not value.field.seen_by:
        out.memoized_on = value.formula_sources
    out.give(readings.by_formula(out, value, formula))
    return out


def _working_out(compiled: Compiled, value: ValueCode) -> Script:
    out, field = _writer(compiled, value), value.field
    given, out.memoized_on = out.parameters[1:], value.formula_sources
    if not value.has_fixed_bounds or field.parameters[_FEW_PARAMETERS:]:
        out.spend(1 + len(field.parameters))
    with out.under("try"):
        out.line(f"value = {_base(out, value, given)}")
        has_it = "True" if field.is_global else readings.has_fields_of(out, given[0], field.kind)
        if field in compiled.modified:
            entries, entry = out.temporary(f"live[{value.key}]"), out.temporary()
            with out.under(f"if {entries} and {has_it}"):
                out.spend(f"len({entries})")
                read = ", ".join([given[0], *given[2:]])
                if _may_read_itself(compiled, value):
                    out.line(f"value = {out.call(modifiers.apply, out.name(value), 'value', read)}")
                else:
                    with out.under(f"for {entry} in {entries}"):
                        out.line(f"value = {entry}.code.modify(state, {entry}, value, {read})")
        if field.at_least or field.at_most:
            with out.when(has_it):
                readings.clamp(out, field, "value", given)
    with out.under(f"except {out.name((Fault, RecursionError))} as error"):
        out.line(f"raise {out.call(_traced, out.name(field), given[0], 'error')} from None")
    if value.table is not None:
        key = readings.memo_key(out, field, given)
        out.keep(value.table, key, "value", is_list=isinstance(field.type, ListOf))
    out.give("value")
    return out


def _may_read_itself(compiled: Compiled, value: ValueCode) -> bool:
    return compiled.open_ended or any(
        compiled.abilities[modifier].may_read_target for modifier in compiled.indexed[value.key]
    )


def _base(out: Writer, value: ValueCode, given: list[str]) -> str:
    field, this = value.field, given[0]
    if not field.derived:
        return f"columns[{value.column}][{this}]"
    formulas = out.name(Lazy(partial(_formula_of, value)))
    by_model = f"{formulas}[columns[{MODEL}][{this}]](state, {', '.join(given)})"
    if (sole := inlining.sole_formula(out.compiled, field)) is None:
        return by_model
    if field.is_global:
        return readings.by_formula(out, value, sole)
    is_usual = readings.is_printed_as(out, this, field.kind)
    return out.either(is_usual, lambda: readings.by_formula(out, value, sole), lambda: by_model)


def _formula_of(value: ValueCode, model: Definition | None) -> Function:
    if model is None or value.field.kind in model.kind.lineage:
        return value.code[model.formula(value.field) if model else None]
    return partial(_as_recast, value)


def _as_recast(value: ValueCode, state: State, subject: Thing, *given: Any) -> Any:
    own = max(state.columns[LINEAGE][subject], key=lambda kind: len(kind.lineage), default=None)
    kinds = reversed(own.chain() if own else ())
    formula = next(filter(None, map(value.field.defaults.get, kinds)), None)
    return value.code[formula](state, subject, *given)


def _traced(state: State, field: Field, subject: Thing, error: Exception) -> Fault:
    fault = error if isinstance(error, Fault) else faults.circular()
    model = state.columns[MODEL][subject]
    if formula := model.formula(field) if model and field.derived else None:
        fault.backtrace.append(TraceLine(formula.expr.span, f'working out "{field.name}"', subject))
    return fault
