"""A field or value, as the functions that read it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from interpreter.program.ir import THIS
from interpreter.program.model import Definition, Field, Formula, Program
from interpreter.program.types import Kind
from interpreter.runtime.codegen import lightness, readings
from interpreter.runtime.codegen.dependencies import Sources
from interpreter.runtime.codegen.script import Function, lazily
from interpreter.runtime.state import memo
from interpreter.runtime.state.data import NOTHING, Frame, Lazy, Thing, empty
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.layout import LINEAGE, MODEL, column_of, fixed_bound
from interpreter.runtime.vm import faults
from interpreter.runtime.vm.faults import Fault, Waypoint

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled


def formulas_by_field(program: Program) -> dict[Field, set[Formula]]:
    found: dict[Field, set[Formula]] = {field: set() for field in program.fields}
    sheets = [kind.defaults for kind in program.kinds]
    for sheet in sheets + [definition.settings for definition in program.definitions]:
        for field, formula in sheet.items():
            found[field].add(formula)
    return found


class Value:
    """One field. `of` takes a state and a subject, and gives what is remembered if it can.

    `work_out`, and each formula in `code`, take a state, a subject, `you` and the arguments.
    """

    def __init__(self, compiled: Compiled, field: Field) -> None:
        self.compiled, self.field = compiled, field
        self.key, self.column = compiled.field_key(field), column_of(field)
        self.empty = empty(field.type)
        bounds = [bound for bound in (field.at_least, field.at_most) if bound]
        self.has_fixed_bounds = all(fixed_bound(bound) is not None for bound in bounds)
        # A fixed clamp has already been applied to whatever is stored.
        self.is_plain = self.has_fixed_bounds and not (field.derived or field in compiled.modified)
        self.uses_you = field.is_global and compiled.reads.uses_you(field)
        self.table: int | None = None
        self.formula_sources: Sources | None = None  # if it is remembered: what can spoil it
        has_key = all(memo.can_be_key(one.type) for one in field.parameters)
        if has_key and not self.is_plain and lightness.is_worth_keeping(compiled, field):
            sources = compiled.reads.of_field(field)
            self.table = compiled.register.table_for(field, sources)
            if self.table is not None:
                self.formula_sources = sources - {self.column}
        self.defaults = [
            Formula(one.default, 0) if one.default else None for one in field.parameters
        ]
        self.sole_formula = lightness.sole_formula(compiled, field)
        self.code: Lazy[Formula | None, Function] = Lazy(
            lambda formula: lazily(partial(readings.formula_function, self, formula))
        )
        self.by_model: Lazy[Definition | None, Function] = Lazy(self._formula_of)
        self.of = lazily(partial(readings.reading, self))
        self.work_out = lazily(partial(readings.working_out, self))

    def _formula_of(self, model: Definition | None) -> Function:
        if model is None or self.field.kind in model.kind.lineage:
            return self.code[model.formula(self.field) if model else None]
        return self._as_recast

    def _as_recast(self, state: State, subject: Thing, *given: Any) -> Any:
        kinds = sorted(state.columns[LINEAGE][subject], key=lambda kind: -len(kind.lineage))
        formula = next((k.defaults[self.field] for k in kinds if self.field in k.defaults), None)
        return self.code[formula](state, subject, *given)

    def frame_for(self, subject: Thing) -> Frame:
        """One in which any of its formulas could run."""
        field = self.field
        extras = [one for one in (field.at_least, field.at_most, field.seen_by) if one]
        size = max([field.size, *(one.size for one in (*self.compiled.formulas[field], *extras))])
        frame: Frame = [NOTHING] * size
        frame[THIS] = subject
        return frame

    def traced(self, state: State, subject: Thing, error: Exception) -> Fault:
        fault = error if isinstance(error, Fault) else faults.circular()
        model = state.columns[MODEL][subject]
        formula = model.formula(self.field) if model and self.field.derived else None
        if formula:
            label = f'working out "{self.field.name}"'
            fault.trail.append(Waypoint(formula.expr.span, label, subject))
        return fault


def common_formula(compiled: Compiled, name: str, home: Definition | Kind) -> Formula | None:
    """Of a built-in value, if it is the same for every thing that has abilities from `home`."""
    field, program = compiled.program.fields.first(name), compiled.program
    if isinstance(home, Definition):
        return home.formula(field)
    models = filter(None, [program.player, *program.definitions])
    formulas = {model.formula(field) for model in models if home in model.kind.lineage}
    return None if len(formulas) > 1 else next(iter(formulas), field.kind.defaults[field])
