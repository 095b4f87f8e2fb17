"""Reading fields and values: the stored number or formula, then modifiers, then the clamp."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from interpreter.check import ir
from interpreter.check.ir import FIRST_LOCAL, THIS, YOU
from interpreter.check.model import Definition, Field, Formula, Program
from interpreter.check.types import Kind
from interpreter.runtime import expressions, faults, live, memory
from interpreter.runtime.data import GAME, NOTHING, Evaluate, Frame, Lazy, Thing, empty
from interpreter.runtime.faults import Fault, Waypoint
from interpreter.runtime.layout import LINEAGE, MODEL, belongs_to_game, column_of, fixed_bound
from interpreter.runtime.reads import Sources
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled
    from interpreter.runtime.expressions import Compiler


def formulas_by_field(program: Program) -> dict[Field, set[Formula]]:
    found: dict[Field, set[Formula]] = {field: set() for field in program.fields}
    sheets = [kind.defaults for kind in program.kinds]
    for sheet in sheets + [definition.settings for definition in program.definitions]:
        for field, formula in sheet.items():
            found[field].add(formula)
    return found


def has_field(state: State, subject: Thing, kind: Kind) -> bool:
    """A thing has the fields of its printed kind, and of the kind it counts as."""
    if kind in state.columns[LINEAGE][subject]:
        return True
    model = state.columns[MODEL][subject]
    return model is not None and kind in model.kind.lineage


class Value:
    """One field. Its formulas, clamps and `seen by` all run in a copy of `blank`."""

    def __init__(self, compiled: Compiled, field: Field) -> None:
        self.compiled, self.field = compiled, field
        self.key, self.column = compiled.field_key(field), column_of(field)
        self.empty = empty(field.type)
        extras = [one for one in (field.at_least, field.at_most, field.seen_by) if one]
        size = max([field.size, *(one.size for one in (*compiled.formulas[field], *extras))])
        self.blank: Frame = [NOTHING] * size
        self.blank[THIS] = GAME
        bounds = [bound for bound in (field.at_least, field.at_most) if bound]
        self.is_clamped = bool(bounds)
        # A fixed clamp has already been applied to whatever is stored.
        self.is_plain = not (
            field.derived
            or field in compiled.modified
            or any(fixed_bound(bound) is None for bound in bounds)
        )
        self.table: int | None = None
        self.sources: Sources | None = None
        if not self.is_plain and all(memory.can_be_key(one.type) for one in field.parameters):
            sources = compiled.reads.of_field(field)
            self.table = compiled.register.table_for(sources)
            self.sources = None if self.table is None else sources
        self.defaults = [
            Formula(one.default, 0) if one.default else None for one in field.parameters
        ]
        self.code: Lazy[Formula | None, Evaluate] = Lazy(self._compile)
        self._by_model: Lazy[Definition | None, Evaluate] = Lazy(self._formula_of)

    def _compile(self, formula: Formula | None) -> Evaluate:
        if formula is None:
            return lambda state, frame: self.empty
        compiler = expressions.Compiler(self.compiled)
        if formula is not self.field.seen_by:
            compiler.remembered_around = self.sources
        evaluate, weight = compiler(formula.expr), compiler.weight_since()
        needs_you = YOU in compiler.slots_read and not self.field.is_global
        owner = self.compiled.layout.owner
        controller = self.compiled.value("controller")
        if not needs_you and weight < _FREE_WEIGHT:
            return evaluate

        def prepared(state: State, frame: Frame) -> Any:
            state.fuel -= weight
            if self is controller:
                frame[YOU] = state.columns[owner][frame[THIS]]
            elif needs_you:
                frame[YOU] = controller.of(state, frame[THIS])
            return evaluate(state, frame)

        return prepared

    def _formula_of(self, model: Definition | None) -> Evaluate:
        if not self.field.derived:
            return lambda state, frame: state.columns[self.column][frame[THIS]]
        if model is None or self.field.kind in model.kind.lineage:
            return self.code[model.formula(self.field) if model else None]
        return self._as_recast

    def _as_recast(self, state: State, frame: Frame) -> Any:
        kinds = sorted(state.columns[LINEAGE][frame[THIS]], key=lambda kind: -len(kind.lineage))
        formula = next((k.defaults[self.field] for k in kinds if self.field in k.defaults), None)
        return self.code[formula](state, frame)

    def frame_for(self, subject: Thing) -> Frame:
        frame = self.blank.copy()
        frame[THIS] = subject
        return frame

    def of(self, state: State, subject: Thing) -> Any:
        table = self.table
        found = None if table is None else state.tables[table].get(subject)
        return self.afresh(state, subject) if found is None else found

    def afresh(self, state: State, subject: Thing) -> Any:
        frame = self.blank.copy()
        frame[THIS] = subject
        found = self.work_out(state, frame)
        return found if self.table is None else memory.keep(state, self.table, subject, found)

    def work_out(self, state: State, frame: Frame) -> Any:
        state.fuel -= 1
        if state.fuel < 0:
            raise faults.out_of_steps()
        subject = frame[THIS]
        try:
            value = self._by_model[state.columns[MODEL][subject]](state, frame)
            if state.live[self.key] and has_field(state, subject, self.field.kind):
                given = (subject, *frame[FIRST_LOCAL : FIRST_LOCAL + len(self.field.parameters)])
                value = live.modified(state, self.key, given, value)
            if self.is_clamped and has_field(state, subject, self.field.kind):
                return self.clamped(state, frame, value)
        except (Fault, RecursionError) as error:
            raise self._traced(state, subject, error) from None
        return value

    def clamped(self, state: State, frame: Frame, value: int) -> int:
        if self.field.at_most:
            value = min(value, self.code[self.field.at_most](state, frame))
        if self.field.at_least:
            value = max(value, self.code[self.field.at_least](state, frame))
        return value

    def _traced(self, state: State, subject: Thing, error: Exception) -> Fault:
        fault = error if isinstance(error, Fault) else faults.circular()
        model = state.columns[MODEL][subject]
        formula = model.formula(self.field) if model and self.field.derived else None
        if formula:
            label = f'working out "{self.field.name}"'
            fault.trail.append(Waypoint(formula.expr.span, label, subject))
        return fault


# Reading any value is charged one step, which covers a short formula.
_FREE_WEIGHT = 4


def read(compiler: Compiler, expr: ir.Read) -> Evaluate:
    field, value = expr.field, compiler.compiled.values[expr.field]
    if field.is_zone:
        return _place(compiler, expr)
    if value.is_plain:
        return stored(compiler, expr)
    if expr.subject is None:
        return _of_game(compiler, expr, value)
    subject, slot = compiler(expr.subject), compiler.slot(expr.subject)
    table, afresh = value.table, value.afresh
    if belongs_to_game(field):
        return lambda state, frame: (
            value.of(state, GAME) if subject(state, frame) is GAME else value.empty
        )
    if table is None:
        return lambda state, frame: afresh(state, subject(state, frame))

    def of_thing(state: State, frame: Frame) -> Any:
        which = subject(state, frame) if slot is None else frame[slot]
        found = state.tables[table].get(which)
        return afresh(state, which) if found is None else found

    return of_thing


def cell(compiler: Compiler, expr: ir.Expr) -> tuple[int, int] | None:
    """Its column and its subject's slot, if it is a plain field of a local."""
    if not isinstance(expr, ir.Read) or expr.subject is None:
        return None
    field, slot = expr.field, compiler.slot(expr.subject)
    if slot is None or field.is_zone or belongs_to_game(field):
        return None
    return (column_of(field), slot) if compiler.compiled.values[field].is_plain else None


def stored(compiler: Compiler, expr: ir.Read) -> Evaluate:
    """What is in the column, as it is."""
    column = column_of(expr.field)
    if expr.subject is None:
        return lambda state, frame: state.columns[column][GAME]
    slot, subject = compiler.slot(expr.subject), compiler(expr.subject)
    if belongs_to_game(expr.field):
        return lambda state, frame: state.columns[column][
            GAME if subject(state, frame) is GAME else NOTHING
        ]
    if slot is not None:
        return lambda state, frame: state.columns[column][frame[slot]]
    if inner := cell(compiler, expr.subject):
        first, local = inner
        return lambda state, frame: state.columns[column][state.columns[first][frame[local]]]
    return lambda state, frame: state.columns[column][subject(state, frame)]


def _place(compiler: Compiler, expr: ir.Read) -> Evaluate:
    column, kind = column_of(expr.field), expr.field.kind
    if expr.subject is None:
        place = (column, GAME)
        return lambda state, frame: place
    subject = compiler(expr.subject)

    def zone_of(state: State, frame: Frame) -> tuple[Any, ...]:
        holder = subject(state, frame)
        has_it = kind in state.columns[LINEAGE][holder] or has_field(state, holder, kind)
        return (column, holder) if has_it else ()

    return zone_of


def _of_game(compiler: Compiler, expr: ir.Read, value: Value) -> Evaluate:
    you = (compiler.slot(expr.you) if expr.you else None) or YOU
    blank, work_out, table = value.blank, value.work_out, value.table
    uses_you = compiler.compiled.reads.uses_you(expr.field)
    if table is not None and not uses_you and not expr.arguments:

        def of_game_alone(state: State, frame: Frame) -> Any:
            found = state.tables[table].get(GAME)
            return value.afresh(state, GAME) if found is None else found

        return of_game_alone
    last = FIRST_LOCAL + len(expr.arguments)
    varying = slice(YOU if uses_you else FIRST_LOCAL, last)
    given, defaults = [], []
    for slot, (argument, default) in enumerate(
        zip(expr.arguments, value.defaults, strict=True), FIRST_LOCAL
    ):
        if argument is not None:
            given.append((slot, compiler(argument)))
        elif default is not None:
            defaults.append((slot, default))

    def of_game(state: State, frame: Frame) -> Any:
        own = blank.copy()
        own[YOU] = frame[you]
        for slot, argument in given:
            own[slot] = argument(state, frame)
        for slot, default in defaults:
            state.spend(1)
            own[slot] = value.code[default](state, own)
        if table is None:
            return work_out(state, own)
        key = tuple(own[varying])
        found = state.tables[table].get(key)
        return memory.keep(state, table, key, work_out(state, own)) if found is None else found

    return of_game


def is_as_in_prelude(compiled: Compiled, name: str, home: Definition | Kind | None) -> bool:
    """Whether a built-in value is left alone, for every thing that has abilities from `home`."""
    field, program = compiled.program.fields.first(name), compiled.program
    if home is None:
        return True
    if isinstance(home, Definition):
        formulas = [home.formula(field)]
    else:
        models = filter(None, [program.player, *program.definitions])
        formulas = [model.formula(field) for model in models if home in model.kind.lineage]
    is_own = all(one and one.expr.span.source is field.span.source for one in formulas)
    return is_own and field not in compiled.modified
