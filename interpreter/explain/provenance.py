"""Following numbers through a replay, from the rule that made each to the line that tells it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import assert_never

from attrs import Factory, define, frozen

from interpreter.explain.knowledge import body_of
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, ORIGIN, THIS
from interpreter.program.operators import Function
from interpreter.program.types import NUMBER, Kind, ZoneOf, item_of
from interpreter.runtime.data import Frame
from interpreter.runtime.sandbox import under_way
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.state.log import Said
from interpreter.syntax.source import Span


@frozen(eq=False)
class Evaluated:
    """An expression as it was worked out. `inputs` has the origin of each local that has one."""

    expr: ir.Expr
    state: State
    frame: Frame
    inputs: Mapping[int, Origin]


@frozen(eq=False)
class Logged:
    """A value that the seat read in the log. `altered_by` are the hooks that changed its event."""

    value: object
    said: Said
    before: Origin | None
    altered_by: tuple[Frame, ...] = ()


@frozen
class Hidden:
    """It was worked out for a card that the seat could not see."""


# A die or a choice has no origin: its value is known only once it is logged.
Origin = Evaluated | Logged | Hidden


@define(eq=False)
class _FrameRecord:
    """What is known of one frame. `call` is the phrase that it is waiting on.

    `opening` is the first line of its own that the seat read. `altered_by` are the hooks in sight
    that changed an argument other than a number.
    """

    frame: Frame
    origins: dict[int, Origin] = Factory(dict)
    call: ir.Call | None = None
    arguments: dict[int, Origin | None] = Factory(dict)
    say: ir.Say | None = None
    opening: Said | None = None
    altered_by: tuple[Frame, ...] = ()


@frozen
class TracedLine:
    """A line as it was said, with the origin of each of its numbers.

    `context` has the opening line of each verb around it, innermost first.
    """

    state: State
    said: Said
    numbers: tuple[Logged, ...]
    context: tuple[Said, ...]
    altered_by: tuple[Frame, ...]


def is_followed(expr: ir.Expr) -> bool:
    """A thing is seen or hidden in itself. Any other value is as secret as where it came from."""
    return not isinstance(item_of(expr.type), Kind) and not isinstance(expr.type, ZoneOf)


@lru_cache(maxsize=512)
def _by_span(body: ir.Block) -> dict[int, ir.Statement]:
    """By the identity of the span that each statement's steps carry."""
    return {id(one.span): one for one in ir.walk(*body) if isinstance(one, ir.Statement)}


class ProvenanceTracer(Tracer):
    """Watches a turn until the seat has read `to_go` more lines, and keeps the last as `found`."""

    stepwise = True

    def __init__(self, observers: int, turn: int, to_go: int) -> None:
        self.observers, self.turn, self.to_go = observers, turn, to_go
        self.found: TracedLine | None = None
        self._records: dict[int, _FrameRecord] = {}

    def _is_hidden(self, state: State) -> bool:
        return not all(
            visibility.is_seen(state, frame[THIS], self.observers) for frame in under_way(state)
        )

    def _origin(self, state: State, record: _FrameRecord, expr: ir.Expr) -> Origin | None:
        if self._is_hidden(state):
            return Hidden()
        if isinstance(expr, ir.Local):
            return record.origins.get(expr.slot)
        return Evaluated(expr, state.fork(), record.frame.copy(), dict(record.origins))

    def _below(self, state: State, frame: Frame, verb: object = None) -> _FrameRecord | None:
        """The record of the nearest frame under this one: any, or else an event of that verb."""
        for other in reversed(state.stack):
            record = self._records.get(id(other))
            is_wanted = verb is None or other[CODE].verb is verb
            if other is not frame and record and is_wanted and (verb or record.call):
                return record
        return None

    def _record(self, state: State, frame: Frame) -> _FrameRecord:
        if id(frame) in self._records:
            return self._records[id(frame)]
        record = self._records[id(frame)] = _FrameRecord(frame)
        code = frame[CODE]
        if code.verb is not None:
            self._take_arguments(state, record)
        elif ability := getattr(code, "ability", None):
            verb = getattr(ability, "pattern", ability).verb
            event = self._below(state, frame, verb)
            for slot, origin in event.origins.items() if event else ():
                if slot <= verb.result_slot:
                    record.origins[slot - ORIGIN + code.given.start] = origin
        return record

    def _take_arguments(self, state: State, record: _FrameRecord) -> None:
        verb, caller = record.frame[CODE].verb, self._below(state, record.frame)
        if caller is None or caller.call is None or caller.call.verb is not verb:
            return
        fillers = [one.default for one in verb.parameters] + [one.value for one in verb.notes]
        for slot, filler in enumerate(fillers, FIRST_LOCAL):
            if slot in caller.arguments:
                _note(record, slot, caller.arguments[slot])
            elif filler is not None and is_followed(filler):
                _note(record, slot, self._origin(state, record, filler))

    def stepping(self, state: State, frame: Frame, span: Span) -> None:
        if self.found or state.turn_number < self.turn:
            return
        record = self._record(state, frame)
        statement = _by_span(body_of(frame)).get(id(span))
        waited_on, record.call, record.say = record.call, None, None
        match statement:
            case ir.Call() if statement is not waited_on or statement.result_slot is None:
                self._call(state, record, statement)
            case ir.SetLocal(value=ir.Op(name=Function.RANDOM)):
                record.origins.pop(statement.slot, None)
            case ir.SetLocal() if is_followed(statement.value):
                self._assign(state, record, statement.slot, statement.value, statement.event_slot)
            case ir.Give() if is_followed(statement.value):
                event = state.stack[-2] if statement.from_hook else frame
                self._give(state, record, event, statement.value)
            case ir.Choose() | ir.ForEach():
                record.origins.pop(statement.slot, None)
            case ir.Menu():
                for branch in statement.branches:
                    record.origins.pop(branch.slot or 0, None)
            case ir.Say():
                record.say = statement
            case ir.Call() | ir.SetLocal() | ir.Give() | None:
                pass
            case ir.SetField() | ir.Require() | ir.Stop() | ir.Resolve() | ir.If() | ir.Repeat():
                pass  # these put nothing in a slot
            case ir.Lasting() | ir.Given() | ir.Expect() | ir.Rolls() | ir.Answers():
                pass
            case _:
                assert_never(statement)

    def _call(self, state: State, record: _FrameRecord, call: ir.Call) -> None:
        record.call = call
        record.arguments = {
            slot: None if slot - FIRST_LOCAL == call.batch else self._origin(state, record, one)
            for slot, one in enumerate(call.arguments, FIRST_LOCAL)
            if one is not None and is_followed(one)
        }
        record.origins.pop(call.result_slot or 0, None)

    def _assign(
        self, state: State, record: _FrameRecord, slot: int, value: ir.Expr, event_slot: int | None
    ) -> None:
        origin = self._origin(state, record, value)
        _note(record, slot, origin)
        # What a hidden card does to an event must leave no mark, even that it did something.
        if event_slot is not None and visibility.is_seen(state, record.frame[THIS], self.observers):
            event = self._record(state, state.stack[-2])
            _note(event, event_slot, origin)
            if value.type is not NUMBER:
                event.altered_by += (record.frame.copy(),)

    def _give(self, state: State, record: _FrameRecord, event: Frame, value: ir.Expr) -> None:
        caller = self._below(state, record.frame)
        if caller and caller.call and caller.call.verb is event[CODE].verb:
            _note(caller, caller.call.result_slot or 0, self._origin(state, record, value))

    def said(self, state: State, frame: Frame) -> None:
        assert state.log is not None
        said: Said = state.log[0]
        if self.found or said.turn < self.turn or said.audience & self.observers != self.observers:
            return
        record, numbers = self._record(state, frame), []
        # Which verbs a hidden card has called could tell it from another.
        frames = () if self._is_hidden(state) else under_way(state)[::-1]
        around = [self._records[id(one)] for one in frames if id(one) in self._records]
        context = tuple(one.opening for one in around if one.opening and one is not record)
        altered_by = tuple(hook for one in around for hook in one.altered_by)
        if around and record.opening is None:
            record.opening = said
        message = record.say.message if record.say else None
        written = message.arguments if isinstance(message, ir.Text) else ()
        for expr, value in zip(written, said.text.arguments, strict=False):
            if not is_followed(expr):
                continue
            if isinstance(expr, ir.Local):
                before = record.origins.get(expr.slot)
                logged = record.origins[expr.slot] = Logged(value, said, before, altered_by)
            else:
                logged = Logged(value, said, self._origin(state, record, expr), altered_by)
            numbers += [logged] if type(value) is int else []
        self.to_go -= 1
        if not self.to_go:
            self.found = TracedLine(state.fork(), said, tuple(numbers), context, altered_by)


def _note(record: _FrameRecord, slot: int, origin: Origin | None) -> None:
    if origin is None:
        record.origins.pop(slot, None)
    else:
        record.origins[slot] = origin
