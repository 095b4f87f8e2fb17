"""Following numbers through a replay, from the rule that made each to the line that tells it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import assert_never

from attrs import Factory, define, frozen

from interpreter.explain.belief import body_of
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, ORIGIN, THIS
from interpreter.program.types import Kind, ZoneOf, item_of
from interpreter.runtime.data import Frame
from interpreter.runtime.sandbox import under_way
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.state.log import Said
from interpreter.syntax.source import Span


@frozen(eq=False)
class Worked:
    """An expression as it was worked out. `inputs` has the origin of each local that has one."""

    expr: ir.Expr
    state: State
    frame: Frame
    inputs: Mapping[int, Origin]


@frozen(eq=False)
class Told:
    """A value that the seat read in the log."""

    value: object
    said: Said
    before: Origin | None


@frozen
class Veiled:
    """It was worked out for a card that the seat could not see."""


# A die or a choice has no origin: its value is known only once it is told.
Origin = Worked | Told | Veiled


@define(eq=False)
class _Page:
    """What is known of one frame. `call` is the phrase that it is waiting on."""

    frame: Frame
    origins: dict[int, Origin] = Factory(dict)
    call: ir.Call | None = None
    arguments: dict[int, Origin | None] = Factory(dict)
    say: ir.Say | None = None


@frozen
class Finding:
    """A line as it was said, with the origin of each of its numbers."""

    state: State
    said: Said
    numbers: tuple[Told, ...]


def is_followed(expr: ir.Expr) -> bool:
    """A thing is seen or hidden in itself. Any other value is as secret as where it came from."""
    return not isinstance(item_of(expr.type), Kind) and not isinstance(expr.type, ZoneOf)


@lru_cache(maxsize=512)
def _by_span(body: ir.Block) -> dict[int, ir.Statement]:
    """By the identity of the span that each statement's steps carry."""
    return {id(one.span): one for one in ir.walk(*body) if isinstance(one, ir.Statement)}


class Ledger(Tracer):
    """Watches a turn until the seat has read `to_go` more lines, and keeps the last as `found`."""

    stepwise = True

    def __init__(self, eyes: int, turn: int, to_go: int) -> None:
        self.eyes, self.turn, self.to_go = eyes, turn, to_go
        self.found: Finding | None = None
        self._pages: dict[int, _Page] = {}

    def _is_veiled(self, state: State) -> bool:
        return not all(
            visibility.is_seen(state, frame[THIS], self.eyes) for frame in under_way(state)
        )

    def _origin(self, state: State, page: _Page, expr: ir.Expr) -> Origin | None:
        if self._is_veiled(state):
            return Veiled()
        if isinstance(expr, ir.Local):
            return page.origins.get(expr.slot)
        return Worked(expr, state.fork(), page.frame.copy(), dict(page.origins))

    def _below(self, state: State, frame: Frame, verb: object = None) -> _Page | None:
        """The page of the nearest frame under this one: any, or else an event of that verb."""
        for other in reversed(state.stack):
            page = self._pages.get(id(other))
            is_wanted = verb is None or other[CODE].verb is verb
            if other is not frame and page and is_wanted and (verb or page.call):
                return page
        return None

    def _page(self, state: State, frame: Frame) -> _Page:
        if id(frame) in self._pages:
            return self._pages[id(frame)]
        page = self._pages[id(frame)] = _Page(frame)
        code = frame[CODE]
        if code.verb is not None:
            self._take_arguments(state, page)
        elif ability := getattr(code, "ability", None):
            verb = getattr(ability, "pattern", ability).verb
            event = self._below(state, frame, verb)
            for slot, origin in event.origins.items() if event else ():
                if slot <= verb.result_slot:
                    page.origins[slot - ORIGIN + code.given.start] = origin
        return page

    def _take_arguments(self, state: State, page: _Page) -> None:
        verb, caller = page.frame[CODE].verb, self._below(state, page.frame)
        if caller is None or caller.call is None or caller.call.verb is not verb:
            return
        fillers = [one.default for one in verb.parameters] + [one.value for one in verb.notes]
        for slot, filler in enumerate(fillers, FIRST_LOCAL):
            if slot in caller.arguments:
                _note(page, slot, caller.arguments[slot])
            elif filler is not None and is_followed(filler):
                _note(page, slot, self._origin(state, page, filler))

    def stepping(self, state: State, frame: Frame, span: Span) -> None:
        if self.found or state.turn_number < self.turn:
            return
        page = self._page(state, frame)
        statement = _by_span(body_of(frame)).get(id(span))
        waited_on, page.call, page.say = page.call, None, None
        match statement:
            case ir.Call() if statement is not waited_on or statement.result_slot is None:
                self._call(state, page, statement)
            case ir.SetLocal() if is_followed(statement.value):
                self._assign(state, page, statement.slot, statement.value, statement.event_slot)
            case ir.Give() if is_followed(statement.value):
                event = state.stack[-2] if statement.from_hook else frame
                self._give(state, page, event, statement.value)
            case ir.Choose() | ir.ForEach():
                page.origins.pop(statement.slot, None)
            case ir.Menu():
                for branch in statement.branches:
                    page.origins.pop(branch.slot or 0, None)
            case ir.Say():
                page.say = statement
            case ir.Call() | ir.SetLocal() | ir.Give() | None:
                pass
            case ir.SetField() | ir.Require() | ir.Stop() | ir.Resolve() | ir.If() | ir.Repeat():
                pass  # these put nothing in a slot
            case ir.Lasting() | ir.Given() | ir.Expect() | ir.Rolls() | ir.Answers():
                pass
            case _:
                assert_never(statement)

    def _call(self, state: State, page: _Page, call: ir.Call) -> None:
        page.call = call
        page.arguments = {
            slot: None if slot - FIRST_LOCAL == call.batch else self._origin(state, page, one)
            for slot, one in enumerate(call.arguments, FIRST_LOCAL)
            if one is not None and is_followed(one)
        }
        page.origins.pop(call.result_slot or 0, None)

    def _assign(
        self, state: State, page: _Page, slot: int, value: ir.Expr, event_slot: int | None
    ) -> None:
        origin = self._origin(state, page, value)
        _note(page, slot, origin)
        # What a hidden card does to an event must leave no mark, even that it did something.
        if event_slot is not None and visibility.is_seen(state, page.frame[THIS], self.eyes):
            _note(self._page(state, state.stack[-2]), event_slot, origin)

    def _give(self, state: State, page: _Page, event: Frame, value: ir.Expr) -> None:
        caller = self._below(state, page.frame)
        if caller and caller.call and caller.call.verb is event[CODE].verb:
            _note(caller, caller.call.result_slot or 0, self._origin(state, page, value))

    def said(self, state: State, frame: Frame) -> None:
        assert state.log is not None
        said: Said = state.log[0]
        if self.found or said.turn < self.turn or said.audience & self.eyes != self.eyes:
            return
        page, numbers = self._page(state, frame), []
        message = page.say.message if page.say else None
        written = message.arguments if isinstance(message, ir.Text) else ()
        for expr, value in zip(written, said.text.arguments, strict=False):
            if not is_followed(expr):
                continue
            if isinstance(expr, ir.Local):
                before = page.origins.get(expr.slot)
                told = page.origins[expr.slot] = Told(value, said, before)
            else:
                told = Told(value, said, self._origin(state, page, expr))
            numbers += [told] if type(value) is int else []
        self.to_go -= 1
        if not self.to_go:
            self.found = Finding(state.fork(), said, tuple(numbers))


def _note(page: _Page, slot: int, origin: Origin | None) -> None:
    if origin is None:
        page.origins.pop(slot, None)
    else:
        page.origins[slot] = origin
