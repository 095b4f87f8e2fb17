"""Turning statements into steps. Each names its successor, so blocks are built last line first."""

from __future__ import annotations

from functools import partial

from interpreter.program import ir
from interpreter.program.types import TEXT, ListOf, item_of
from interpreter.runtime import effects, scripting
from interpreter.runtime.codegen import calls, lightness, loops, operations, questions, readings
from interpreter.runtime.codegen.expressions import SHORT_LIST
from interpreter.runtime.codegen.script import Function
from interpreter.runtime.codegen.steps import StepWriter, goes_to, legal
from interpreter.runtime.modes import Mode
from interpreter.runtime.state import log
from interpreter.runtime.state.data import GAME, NOTHING, Frame, bulk_of
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.layout import MODEL, column_of
from interpreter.runtime.traits import Ahead
from interpreter.runtime.vm import events, hooks
from interpreter.runtime.vm.code import Code
from interpreter.runtime.vm.tracer import tell_change
from interpreter.syntax.source import Span


class Assembler:
    """Adds steps to `code`. A body goes to `end` when it stops, and to `failed` when refused."""

    def __init__(self, code: Code, size: int, end: int, failed: int) -> None:
        self.compiler = code.compiled.compiler
        self.code, self.end, self.failed = code, end, failed
        code.never_refused.add(end)
        code.steps_to_end[end] = 0
        self.scratch = size  # the first slot that no enclosing statement is using

    def resumption(self, caller: Span, then: int) -> int:
        """A position of its own for going on at `then`, so that a trace can name the caller."""
        at = self.code.add(caller, goes_to(then))
        self.code.callers[at] = caller
        self.code.repeat_step(at, then)
        return at

    def block(self, block: ir.Block, end: int) -> int:
        then = end
        for statement in reversed(block):
            at = self.statement(statement, then, end)
            if at != then:
                self._foresee(statement, at, then)
            then = at
        return then

    def _foresee(self, statement: ir.Statement, at: int, then: int) -> None:
        """Note what looking ahead from a statement is sure to find."""
        code = self.code
        if then in code.steps_to_end and isinstance(statement, ir.Call | ir.SetField | ir.Give):
            code.steps_to_end.setdefault(at, code.steps_to_end[then] + 1)
        ahead = code.compiled.traits.ahead_in(statement)
        is_legal_after = code.steps[then].probe is legal
        if ahead in (Ahead.CHANGE | Ahead.ONWARD if is_legal_after else Ahead.CHANGE):
            code.make_legal(at)
        if Ahead.DOUBT not in ahead and (Ahead.ONWARD not in ahead or then in code.never_refused):
            code.never_refused.add(at)

    def statement(self, statement: ir.Statement, then: int, block_end: int) -> int:
        add = partial(self.code.add, statement.span)
        match statement:
            case ir.Call():
                return calls.assemble(self, statement, then)
            case ir.SetLocal():
                if not statement.is_new:
                    self.code.changing.add(statement.slot)
                return add(partial(_set_local, statement, then))
            case ir.SetField():
                return add(partial(_set_field, statement, then))
            case ir.If():
                yes, no = self.block(statement.then, then), self.block(statement.otherwise, then)
                return add(partial(_if, statement.condition, yes, no, then))
            case ir.ForEach():
                return loops.for_each(self, statement, then)
            case ir.Repeat():
                return loops.repeat(self, statement, then)
            case ir.Require():
                return self._require(statement, then)
            case ir.Stop() if statement.verb is None or statement.verb is self.code.verb:
                return self.end
            case ir.Stop():
                return add(partial(_stop, statement, self.end), legal)
            case ir.Give():
                return add(partial(_give, statement, self.end))
            case ir.Say() if not self.code.compiled.is_watched:
                return then
            case ir.Say():
                write = log.compile_say(self.compiler, statement)
                return add(partial(_say, statement, write, then), goes_to(then))
            case ir.Resolve():
                back = self.resumption(statement.span, then)
                return add(partial(_resolve, statement, back, then))
            case ir.Lasting():
                return effects.assemble(self, statement, then)
            case ir.Choose():
                return questions.assemble_choice(self, statement, then, block_end)
            case ir.Menu():
                return questions.assemble_menu(self, statement, then)
        return scripting.assemble(self, statement, then)

    def _require(self, statement: ir.Require, then: int) -> int:
        reason = self.compiler.optional(statement.reason)

        def tell(state: State, frame: Frame) -> None:
            assert state.tracer is not None
            why = reason(state, frame) if reason else None
            state.tracer.refused(state, frame, statement.span, why)

        def require(out: StepWriter) -> int:
            with out.only_if(statement.condition, holds=False):
                if out.mode in (Mode.SINGLE, Mode.PROBE):
                    out.line(f"if state.is_scrutinised: {out.call(tell, 'frame')}")
                out.block(self.failed)
            return then

        return self.code.add(statement.span, require)


def _if(condition: ir.Expr, yes: int, no: int, then: int, out: StepWriter) -> int | None:
    if no == then:
        before = len(out.lines)
        with out.only_if(condition):
            inside = len(out.lines)
            out.block(yes, then)
            is_for_nothing = len(out.lines) == inside
        if is_for_nothing and lightness.is_harmless(out.compiled, condition):
            del out.lines[before:]
        return then
    with out.under(f"if {out.test(condition)}"):
        goes_on = out.block(yes, then)
    with out.under("else"):
        goes_on |= out.block(no, then)
    return then if goes_on else None


def _set_local(statement: ir.SetLocal, then: int, out: StepWriter) -> int:
    out.store(statement.slot, out.value(statement.value))
    if statement.event_slot is not None:
        out.line(f"stack[-2][{statement.event_slot}] = {out.slot(statement.slot)}")
    return then


def _set_field(statement: ir.SetField, then: int, out: StepWriter) -> int:
    field, column = statement.field, column_of(statement.field)
    out.compiled.note_assigned(field)
    if statement.subject is None:
        subject, row, has_it = out.name(GAME), str(int(GAME)), "True"
    else:
        subject = row = out.hold(out.value(statement.subject))
        has_it = readings.has_fields_of(out, subject, field.kind)
    with out.when(has_it):
        old, given = out.temporary(f"columns[{column}][{row}]"), out.value(statement.value)
        if statement.combine:
            given = operations.combined(out, statement.combine, old, given)
        is_clamped = field.at_least or field.at_most
        new = out.hold(given) if given[0] in "ktv" and not is_clamped else out.temporary(given)
        readings.clamp(out, field, new, [subject, out.name(NOTHING)])
        with out.under(f"if {new} is not {old}"):
            # Saves and views go through all of a list or a text, even if it is shared.
            if item_of(field.type) == TEXT:
                out.line(f"if {new}: state.spend({out.name(bulk_of)}({new}) >> 3)")
            elif isinstance(field.type, ListOf):
                out.line(f"if len({new}) > {SHORT_LIST}: state.spend(len({new}) >> 3)")
            # `writable`, written out.
            spoilt, spoils = out.temporary(), out.name(out.compiled.register.spoils)
            out.line(f"if {spoilt} := state.filled & {spoils}[{column}]: state.drop({spoilt})")
            out.line(f"(state.own[{column}] or state.unshare({column}))[{row}] = {new}")
            if out.compiled.is_watched:
                unmade = out.name(None if out.frame else out.code)
                told = out.call(tell_change, unmade, out.name(field), subject, old, new)
                out.line(f"if state.tells_changes: {told}")
    return then


def _stop(statement: ir.Stop, end: int, out: StepWriter) -> int | None:
    if not out.has_frame():
        return None
    out.line(f"if {out.call(events.unwind, out.name(statement.verb))}: return True")
    return end


def _give(statement: ir.Give, end: int, out: StepWriter) -> None:
    value, slot = out.value(statement.value), statement.verb.result_slot
    if statement.from_hook:
        out.line(f"stack[-2][{slot}] = {value}")
    else:
        out.store(slot, value)
    out.block(end)  # here, where the result has its name


def _say(statement: ir.Say, write: Function, then: int, out: StepWriter) -> int:
    out.line(f"if state.keeps_log: {out.call(write, out.readable(statement))}")
    return then


def _resolve(statement: ir.Resolve, back: int, then: int, out: StepWriter) -> int | None:
    if not (out.is_probe or out.has_frame()):
        return None
    subject = out.hold(out.value(statement.subject))
    code = out.compiled.verbs[statement.verb]
    if out.mode is Mode.GLANCE:
        part = out.temporary()
        with out.under(f"for {part} in {out.name(code.parts)}[columns[{MODEL}][{subject}]]"):
            glance, given = out.temporary(f"{part}.glancing"), f"{subject}, {out.event()}"
            verdict = out.temporary(f"{glance}(state, {given}, {out.slot(code.you_slot)})")
            out.line(f"if {verdict} is not None: return {verdict}")
    elif out.is_probe:
        out.try_inside(back, hooks.try_parts, subject)
    else:
        out.line(f"if state.tracer is not None: state.tracer.resolved(state, frame, {subject})")
        resolver = f"{out.name(code.resolvers)}[columns[{MODEL}][{subject}]]"
        start = resolver if out.mode is Mode.RUN else out.name(hooks.run_parts)
        out.stop_at(back)
        out.line(f"if {start}(state, {subject}, frame, {out.slot(code.you_slot)}): return True")
    return then
