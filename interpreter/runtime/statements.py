"""Compiling statements to steps. Each names its successor, so blocks are built last line first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.check import ir
from interpreter.check.ir import POSITION
from interpreter.runtime import (
    calls,
    choosing,
    effects,
    events,
    expressions,
    faults,
    hooks,
    log,
    memory,
    menus,
    operations,
    scripting,
    values,
)
from interpreter.runtime.code import SWITCH, Code, Outcome, legal
from interpreter.runtime.data import GAME, Frame, bulk_of
from interpreter.runtime.layout import LINEAGE, column_of
from interpreter.runtime.state import State
from interpreter.syntax.source import Span

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled


class Assembler:
    """Adds steps to `code`. A body goes to `end` when it stops, and to `failed` when refused."""

    def __init__(self, compiled: Compiled, code: Code, size: int, end: int, failed: int) -> None:
        self.compiler = expressions.Compiler(compiled)
        self.code, self.end, self.failed = code, end, failed
        self.scratch = size  # the first slot that no enclosing statement is using
        self._resumptions: list[tuple[int, int]] = []

    def resumption(self, caller: Span, then: int) -> int:
        """A position of its own for going on at `then`, so that a trace can name the caller."""
        at = self.code.add(caller, lambda state, frame: then)
        self.code.callers[at] = caller
        self._resumptions.append((at, then))
        return at

    def finish(self) -> None:
        for at, then in self._resumptions:
            self.code.repeat_step(at, then)
        self.code.weight += self.compiler.weight_since()

    def block(self, block: ir.Block, end: int) -> int:
        then = end
        for statement in reversed(block):
            self.compiler.nodes += 1
            then = self.statement(statement, then, end)
        return then

    def statement(self, statement: ir.Statement, then: int, block_end: int) -> int:
        match statement:
            case ir.Call():
                return calls.assemble(self, statement, then)
            case ir.SetLocal():
                return self._set_local(statement, then)
            case ir.SetField():
                return self._set_field(statement, then)
            case ir.If():
                return self._if(statement, then)
            case ir.ForEach():
                return self._for_each(statement, then)
            case ir.Repeat():
                return self._repeat(statement, then)
            case ir.Require():
                return self._require(statement, then)
            case ir.Stop():
                return self._stop(statement)
            case ir.Give():
                return self._give(statement)
            case ir.Say():
                step = log.compile_say(self.compiler, statement, then)
                return self.code.add(statement.span, step, lambda state, frame: then)
            case ir.Resolve():
                return self._resolve(statement, then)
            case ir.Lasting():
                return effects.assemble(self, statement, then)
            case ir.Choose():
                return choosing.assemble(self, statement, then, block_end)
            case ir.Menu():
                return menus.assemble(self, statement, then)
        return scripting.assemble(self, statement, then)

    def _if(self, statement: ir.If, then: int) -> int:
        condition = statement.condition
        yes, no = self.block(statement.then, then), self.block(statement.otherwise, then)
        while isinstance(condition, ir.Op) and condition.name == "not":
            condition, yes, no = condition.arguments[0], no, yes
        test = self.compiler.test(condition)
        return self.code.add(statement.span, lambda state, frame: yes if test(state, frame) else no)

    def _set_local(self, statement: ir.SetLocal, then: int) -> int:
        slot, in_event, value = statement.slot, statement.event_slot, self.compiler(statement.value)

        def set_local(state: State, frame: Frame) -> int:
            frame[slot] = value(state, frame)
            return then

        if in_event is None:
            return self.code.add(statement.span, set_local)

        def set_argument(state: State, frame: Frame) -> int:
            frame[slot] = state.stack[-2][in_event] = value(state, frame)
            return then

        return self.code.add(statement.span, set_argument, legal)

    def _set_field(self, statement: ir.SetField, then: int) -> int:
        field, column = statement.field, column_of(statement.field)
        subject, given = self.compiler.optional(statement.subject), self.compiler(statement.value)
        combine = operations.combiner(statement.combine) if statement.combine else None
        value, kind, has_field = self.compiler.compiled.values[field], field.kind, values.has_field

        is_bulky = not memory.can_be_key(field.type)

        def set_field(state: State, frame: Frame) -> int:
            row = GAME if subject is None else subject(state, frame)
            if kind not in state.columns[LINEAGE][row] and not has_field(state, row, kind):
                return then
            old, new = state.columns[column][row], given(state, frame)
            if combine is not None:
                new = combine(state, old, new)
            if value.is_clamped:
                new = value.clamped(state, value.frame_for(row), new)
            if new is not old:
                if is_bulky:  # saves and views go through all of it, even if it is shared
                    state.spend(bulk_of(new) >> 3)
                state.writable[column][row] = new
            if state.tracer is not None:
                state.tracer.changed(state, field, row, old, new)
            return then

        return self.code.add(statement.span, set_field, legal)

    def _for_each(self, statement: ir.ForEach, then: int) -> int:
        source, slot = self.compiler(statement.items), statement.slot
        kept, counter, before = self.scratch, self.scratch + 1, self.compiler.nodes

        def first_item(state: State, frame: Frame) -> int:
            items = source(state, frame)
            if not items:
                return then
            state.fuel -= weight
            frame[kept], frame[counter], frame[slot] = items, 1, items[0]
            return body

        def next_item(state: State, frame: Frame) -> int:
            items, done = frame[kept], frame[counter]
            if done == len(items):
                return then
            state.fuel -= weight
            if state.fuel < 0:
                raise faults.out_of_steps()
            frame[counter], frame[slot] = done + 1, items[done]
            return body

        self.scratch += 2
        body = self.block(statement.body, self.code.add(statement.span, next_item))
        self.scratch -= 2
        weight = self.compiler.weight_since(before)
        return self.code.add(statement.span, first_item)

    def _repeat(self, statement: ir.Repeat, then: int) -> int:
        before = self.compiler.nodes
        test = self.compiler.test(statement.condition) if statement.condition else None

        def go_round(state: State, frame: Frame) -> int:
            state.fuel -= weight
            if state.fuel < 0:
                raise faults.out_of_steps()
            return body if test is None or test(state, frame) else then

        # Looking ahead stops after one round: with its offers declined, a loop may never end.
        body = self.block(statement.body, self.code.add(statement.span, go_round, legal))
        weight = self.compiler.weight_since(before)
        return self.code.add(statement.span, go_round)

    def _require(self, statement: ir.Require, then: int) -> int:
        test, failed = self.compiler.test(statement.condition), self.failed
        reason = self.compiler.optional(statement.reason)

        def require(state: State, frame: Frame) -> int:
            if test(state, frame):
                return then
            if state.tracer is not None and state.tracer.thorough:
                why = reason(state, frame) if reason else None
                state.tracer.refused(state, frame, statement.span, why)
            return failed

        return self.code.add(statement.span, require)

    def _stop(self, statement: ir.Stop) -> int:
        verb, end = statement.verb, self.end
        if verb is None or verb is self.code.verb:
            return end
        return self.code.add(
            statement.span,
            lambda state, frame: SWITCH if events.unwind(state, verb) else end,
            legal,
        )

    def _give(self, statement: ir.Give) -> int:
        value, slot, end = self.compiler(statement.value), statement.verb.result_slot, self.end
        from_hook = statement.from_hook

        def give(state: State, frame: Frame) -> int:
            (state.stack[-2] if from_hook else frame)[slot] = value(state, frame)
            return end

        return self.code.add(statement.span, give, legal if from_hook else give)

    def _resolve(self, statement: ir.Resolve, then: int) -> int:
        subject, back = self.compiler(statement.subject), self.resumption(statement.span, then)

        def parts(state: State, frame: Frame) -> tuple[Frame, ...]:
            frame[POSITION] = back
            return hooks.parts(state, frame, subject(state, frame))

        def resolve(state: State, frame: Frame) -> int:
            if state.tracer is not None:
                state.tracer.resolved(state, frame, subject(state, frame))
            state.stack += reversed(parts(state, frame))
            return SWITCH

        def try_ahead(state: State, frame: Frame) -> Outcome:
            return parts(state, frame)

        return self.code.add(statement.span, resolve, try_ahead)
