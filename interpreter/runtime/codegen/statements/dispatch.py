"""The steps of each sort of statement. A step's class says what looking ahead makes of it."""

from __future__ import annotations

from functools import partial
from typing import assert_never

from interpreter.program import ir
from interpreter.program.types import TEXT, ListOf, item_of
from interpreter.runtime.codegen.expressions import operations, readings
from interpreter.runtime.codegen.expressions.writer import SHORT_LIST
from interpreter.runtime.codegen.statements import (
    calls,
    effects,
    later_costs,
    loops,
    questions,
    scripting,
)
from interpreter.runtime.codegen.statements.steps import (
    Assembler,
    Step,
    StepWriter,
    changing,
    local,
    unseen,
)
from interpreter.runtime.compiled.layout import column_of
from interpreter.runtime.data import GAME, NOTHING, Frame, bulk_of
from interpreter.runtime.flow import probing, tracking
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import events, hooks, lookahead


class StatementAssembler(Assembler):
    def block(self, block: ir.Block, end: int) -> int:
        later = [] if self.unmet is None else list(later_costs.find(self.compiled, block))
        then, positions = end, {}
        for at in reversed(range(len(block))):
            positions[at] = then = self.statement(block[at], then, end)
            for cost in (one for one in later if one.tried_at == at):
                then = later_costs.assemble(self, cost, positions[cost.start], then)
        return then

    def statement(self, statement: ir.Statement, then: int, block_end: int) -> int:
        add = partial(self.add, statement.span)
        match statement:
            case ir.Call():
                return calls.assemble(self, statement, then)
            case ir.SetLocal():
                sort = local if statement.event_slot is None else changing
                return add(sort(partial(_set_local, statement, then)))
            case ir.SetField():
                return add(changing(partial(_set_field, statement, then)))
            case ir.If():
                yes, no = self.block(statement.then, then), self.block(statement.otherwise, then)
                decided = loops.decided_by(self, statement)
                return add(local(partial(_if, statement, decided, yes, no, then)))
            case ir.ForEach():
                return loops.for_each(self, statement, then)
            case ir.Repeat():
                return loops.repeat(self, statement, then)
            case ir.Require():
                return add(local(partial(_require, statement, self.failed, then)))
            case ir.Stop(leaves_loop=True):
                assert self.loop is not None
                return self.loop.after
            case ir.Stop():
                if statement.verb is None or statement.verb is self.code.verb:
                    return self.end
                return add(changing(partial(_stop, statement, self.end)))
            case ir.Give():
                sort = changing if statement.from_hook else local
                return add(sort(partial(_give, statement, self.end)))
            case ir.Say():
                return add(unseen(partial(_say, statement, then), then))
            case ir.Resolve():
                given = statement, self.resumption(statement.span, then), then
                return add(Step(partial(_resolve, *given), partial(_try_resolving, *given)))
            case ir.Lasting():
                return effects.assemble(self, statement, then)
            case ir.Choose():
                return questions.assemble_choice(self, statement, then, block_end)
            case ir.Menu():
                return questions.assemble_menu(self, statement, then)
            case ir.Given() | ir.Expect() | ir.Rolls() | ir.Answers():
                return scripting.assemble(self, statement, then)
            case _:
                assert_never(statement)


def _if(
    statement: ir.If, decided: tuple[ir.Block, ...], yes: int, no: int, then: int, out: StepWriter
) -> int | None:
    condition = statement.condition
    if changed := tracking.changed_slots(decided, out.code.verb):
        out.track(tracking.branch, condition, changed, reading=(condition,))
    if out.is_probe:
        either = out.call(probing.either_is_legal, "frame", "waiting", yes, no)
        out.line(f"if {out.doubts(condition)}: return {either}")
    elif tracking.draws(decided, out.compiled):
        with out.under(
            f"if not (state.blanked and {out.on_frame(tracking.is_unknown, condition)})"
        ):
            _branches(condition, yes, no, then, out)
        return then
    return _branches(condition, yes, no, then, out)


def _branches(condition: ir.Expr, yes: int, no: int, then: int, out: StepWriter) -> int | None:
    with out.under(f"if {out.test(condition)}"):
        goes_on = out.block(yes, then)
    if no == then:
        return then
    with out.under("else"):
        goes_on |= out.block(no, then)
    return then if goes_on else None


def _require(statement: ir.Require, failed: int, then: int, out: StepWriter) -> int:
    reason = out.compiled.optional(statement.reason)

    def tell(state: State, frame: Frame) -> None:
        assert state.tracer is not None
        state.tracer.refused(state, frame, statement.span, reason(state, frame) if reason else None)

    is_sure = f"not {out.doubts(statement.condition)}" if out.is_probe else "True"
    with out.when(is_sure), out.under(f"if not {out.test(statement.condition)}"):
        out.line(f"if state.is_traced: {out.call(tell, 'frame')}")
        out.block(failed)
    return then


def _set_local(statement: ir.SetLocal, then: int, out: StepWriter) -> int:
    slots = statement.slot, tracking.control_of(statement.slot)
    out.track(tracking.assign, statement, reading=(statement.value, *slots))
    out.store(statement.slot, out.value(statement.value))
    if statement.event_slot is not None:
        out.line(f"if state.tracks: {out.on_frame(tracking.hand_down, statement)}")
        out.line(f"stack[-2][{statement.event_slot}] = {out.slot(statement.slot)}")
    return then


def _set_field(statement: ir.SetField, then: int, out: StepWriter) -> int:
    field, column = statement.field, column_of(statement.field)
    if statement.subject is None:
        subject, has_it = out.name(GAME), "True"
    else:
        subject = out.hold(out.value(statement.subject))
        has_it = readings.has_fields_of(out, subject, field.kind)
    with out.when(has_it):
        if statement.subject and secrecy_of(out.compiled).can_hide(statement.subject.type):
            out.line(f"if state.tracks: {out.call(tracking.note_write, column, subject)}")
        old, given = out.temporary(f"columns[{column}][{subject}]"), out.value(statement.value)
        if statement.combine:
            given = operations.combined(out, statement.combine, old, given)
        new = out.temporary(given)
        readings.clamp(out, field, new, [subject, out.name(NOTHING)])
        with out.under(f"if {new} is not {old}"):
            # Saves and views go through all of a list or a text, even if it is shared.
            if item_of(field.type) == TEXT:
                out.line(f"if {new}: state.spend({out.name(bulk_of)}({new}) >> 3)")
            elif isinstance(field.type, ListOf):
                out.line(f"if len({new}) > {SHORT_LIST}: state.spend(len({new}) >> 3)")
            out.line(f"state.writable({column})[{subject}] = {new}")
            told = f"state, {out.name(field)}, {subject}, {old}, {new}"
            out.line(f"if state.tracer is not None: state.tracer.changed({told})")
    if not field.is_secret:
        slots = tuple(out.compiled.dependencies.slots(statement))
        written = statement.value.slot if isinstance(statement.value, ir.Local) else None
        out.track(tracking.publish, slots, written, reading=slots)
    return then


def _stop(statement: ir.Stop, end: int, out: StepWriter) -> int:
    out.line(f"if {out.call(events.unwind, out.name(statement.verb))}: return True")
    return end


def _give(statement: ir.Give, end: int, out: StepWriter) -> int:
    slots = statement.verb.result_slot, tracking.control_of(statement.verb.result_slot)
    out.track(tracking.give, statement, reading=(statement.value, *slots))
    event = "stack[-2]" if statement.from_hook else "frame"
    out.line(f"{event}[{statement.verb.result_slot}] = {out.value(statement.value)}")
    return end


def _say(statement: ir.Say, then: int, out: StepWriter) -> int:
    out.line(f"if state.keeps_log or frame[{ir.LABELS}]: {out.on_frame(tracking.say, statement)}")
    # A simulated game keeps no log, but is watched, and must meet a line that fails.
    out.line(f"elif state.tracer is not None: {out.on_frame(tracking.fill_in, statement)}")
    return then


def _resolve(statement: ir.Resolve, back: int, then: int, out: StepWriter) -> int:
    subject = out.hold(out.value(statement.subject))
    out.line(f"if state.tracer is not None: state.tracer.resolved(state, frame, {subject})")
    out.run_inside(back, hooks.run_parts, subject, "frame")
    return then


def _try_resolving(statement: ir.Resolve, back: int, then: int, out: StepWriter) -> int:
    subject = out.hold(out.value(statement.subject))
    is_unknown = f"state.watch and {out.call(probing.resolves_unknown, 'frame', subject)}"
    out.line(f"if {out.doubts(statement.subject)} or {is_unknown}: return True")
    out.try_inside(back, lookahead.try_parts, subject)
    return then
