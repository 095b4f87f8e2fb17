"""Taking a value apart: what is printed, the formula, each modifier, and the clamp."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Final, NamedTuple

from attrs import evolve

from interpreter.describe.english import is_several
from interpreter.describe.phrases import names_itself
from interpreter.describe.templates import slots_in
from interpreter.explain.knowledge import UNKNOWN, Knowledge, frame_with
from interpreter.explain.reasons import Reason
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, YOU
from interpreter.program.model import Field, Modifier
from interpreter.program.operators import Function, Operation, Operator
from interpreter.program.types import NUMBER, TRUTH
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import GAME, Frame, Thing
from interpreter.runtime.state.game_state import State, Tracer

# Given a slot, the reasons for the number in it.
Locals = Callable[[int], list[Reason]]

_SIGNS: Final[dict[Operation, str]] = {
    Operator.ADD: "+",
    Operator.SUBTRACT: "-",
    Operator.MULTIPLY: "x",
    Operator.DIVIDE: "/",
}
_ARITHMETIC: Final = (*_SIGNS, Function.ABS, Function.MIN, Function.MAX)
_DEEPEST: Final = 5
_MOST_ITEMS: Final = 12
_MOST_READINGS: Final = 200


def _no_locals(slot: int) -> list[Reason]:
    return []


def operands(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    """Empty unless it is arithmetic on one or two numbers."""
    if not isinstance(expr, ir.Op) or expr.name not in _ARITHMETIC:
        return ()
    sides = expr.arguments
    if (
        isinstance(sides[0], ir.Op)
        and sides[0].name is Operator.LIST
        and len(sides[0].arguments) == 2
    ):
        sides = sides[0].arguments
    return sides if all(one.type is NUMBER for one in sides) else ()


class Change(NamedTuple):
    modifier: Frame
    old: Any
    new: Any


class _Modifiers(Tracer):
    thorough = False

    def __init__(self, field: Field, given: Frame) -> None:
        self._field, self._given = field, given
        self.changes: list[Change] = []

    def modified(self, state: State, modifier: Frame, old: object, new: object) -> None:
        code = modifier[CODE]
        if code.ability.field is self._field and modifier[code.given] == self._given and old != new:
            self.changes.append(Change(modifier, old, new))


class FieldRead:
    """One reading of a field. `frame` is the one that its formula runs in."""

    def __init__(self, knowledge: Knowledge, read: ir.Read, caller: Frame) -> None:
        self.knowledge, self.read, self.field = knowledge, read, read.field
        self.value = knowledge.value(read, caller)
        self.subject: Thing = knowledge.value(read.subject, caller) if read.subject else GAME
        self.changes: list[Change] = []
        self.formula: ir.Expr | None = None
        self.frame = self._frame(caller)
        if self.subject is UNKNOWN or any(one is UNKNOWN for one in self.frame):
            self.value = UNKNOWN
        if self.value is not UNKNOWN and not self.field.is_zone:
            self._work_out()

    def _frame(self, caller: Frame) -> Frame:
        knowledge, read = self.knowledge, self.read
        frame = knowledge.compiled.values[self.field].frame_for(self.subject)
        frame[YOU] = knowledge.value(read.you, caller) if read.you else caller[YOU]
        for slot, argument in enumerate(read.arguments, FIRST_LOCAL):
            if argument is not None:
                frame[slot] = knowledge.value(argument, caller)
        for slot, argument in enumerate(read.arguments, FIRST_LOCAL):
            default = self.field.parameters[slot - FIRST_LOCAL].default
            if argument is None and default is not None:
                frame[slot] = knowledge.value(default, frame)
        return frame

    def _work_out(self) -> None:
        state, compiled = self.knowledge.state, self.knowledge.compiled
        arguments = self.frame[FIRST_LOCAL : FIRST_LOCAL + len(self.field.parameters)]
        tracer, before = _Modifiers(self.field, [self.subject, *arguments]), state.tracer
        if not self.field.is_global:
            self.frame[YOU] = compiled.value("controller").of(state, self.subject)
        if not compiled.values[self.field].is_plain:
            state.tracer = tracer
            compiled.values[self.field].work_out(state, self.subject, self.frame[YOU], *arguments)
            state.tracer, self.changes = before, tracer.changes
        model = state.columns[MODEL][self.subject]
        formula = model.formula(self.field) if model else None
        self.formula = formula.expr if formula else None

    @property
    def base(self) -> Any:
        """Before any modifier."""
        if self.changes:
            return self.changes[0].old
        if self.field.derived and self.formula is not None:
            return self.knowledge.value(self.formula, self.frame)
        return self.value

    def with_named_arguments(self) -> tuple[ir.Read, Frame]:
        """The same reading with its subject and arguments named outright."""
        read, count = self.read, len(self.field.parameters)
        frame = frame_with(self.frame[YOU], *self.frame[FIRST_LOCAL:][:count], self.subject)
        named: list[ir.Local | None] = [
            ir.Local(one.span, one.type, slot) if one else None
            for slot, one in enumerate((*read.arguments, read.subject), FIRST_LOCAL)
        ]
        if self.field.reads is not None:
            worded = slots_in(self.field.reads)
            named[:-1] = [one if one and one.slot in worded else None for one in named[:-1]]
        return evolve(read, subject=named[-1], you=None, arguments=tuple(named[:-1])), frame

    def modifiers(self, outer: Breakdown | None = None) -> Iterator[Reason]:
        knowledge = self.knowledge
        for frame, old, new in self.changes:
            modifier: Modifier = frame[CODE].ability
            who = knowledge.author(frame)
            if type(new) is int and modifier.combine:
                said = knowledge.say("{change} from {card}.", f"{new - old:+}", who)
            elif isinstance(new, bool):
                said = knowledge.say("That is because of {card}.", who)
            elif type(new) is int and frame[CODE].may_read_target:
                said = knowledge.say("It is changed from {old} to {new} by {card}.", old, new, who)
            else:
                said = knowledge.say("It is changed to {value} by {card}.", new, who)
            is_plain = type(new) is not int or isinstance(modifier.amount, ir.Const)
            # One that reads what it changes saw the value so far, which cannot be read again.
            if is_plain or frame[CODE].may_read_target:
                yield Reason(said, modifier.span)
                continue
            inner = (outer or Breakdown(knowledge, frame)).inside(frame, _no_locals)
            inner.depth = max(inner.depth, _DEEPEST - 1)
            yield Reason(said, modifier.span, inner.terms(modifier.amount))


class Breakdown:
    """Explains the expressions of one frame."""

    def __init__(self, knowledge: Knowledge, frame: Frame, locals_: Locals = _no_locals) -> None:
        self.knowledge, self.frame, self.locals, self.depth = knowledge, frame, locals_, 0
        self._readings = count()

    def inside(self, frame: Frame, locals_: Locals) -> Breakdown:
        """One level down. All levels share one limit on the fields that are read."""
        inner = Breakdown(self.knowledge, frame, locals_)
        inner.depth, inner._readings = self.depth + 1, self._readings
        return inner

    def taken(self, expr: ir.Expr) -> ir.Expr:
        """The branch of an `if` that applies."""
        while isinstance(expr, ir.Op) and expr.name is Operator.IF:
            holds = self.knowledge.value(expr.arguments[0], self.frame)
            if holds is UNKNOWN:
                break
            expr = expr.arguments[1 if holds else 2]
        return expr

    def working(self, expr: ir.Expr, *, inner: bool = False) -> str:
        """A sum with its numbers filled in, less any part that makes no difference."""
        knowledge, expr = self.knowledge, self.taken(expr)
        sides, value = operands(expr), knowledge.value(expr, self.frame)
        if not (sides and isinstance(expr, ir.Op)):
            return "?" if value is UNKNOWN else str(value)
        if (
            expr.name is Function.ABS
            and isinstance(sides[0], ir.Op)
            and sides[0].name is Operator.SUBTRACT
        ):
            parts = [self.working(one, inner=True) for one in sides[0].arguments]
            return knowledge.say("the difference between {one} and {other}", *parts)
        parts = [self.working(one, inner=True) for one in sides]
        if expr.name is Function.ABS:
            return knowledge.say("{number} without its sign", *parts)
        if expr.name not in _SIGNS:
            if knowledge.value(sides[0], self.frame) == value:
                return self.working(sides[0], inner=inner)
            if expr.name is Function.MIN:
                return knowledge.say("the lesser of {one} and {other}", *parts)
            return knowledge.say("the greater of {one} and {other}", *parts)
        sign, (left, right) = _SIGNS[expr.name], parts
        if sign in "+-":
            if right == "0":
                return self.working(sides[0], inner=inner)
            left = self.working(sides[0])
            if right.startswith("-"):
                sign, right = "+" if sign == "-" else "-", right[1:]
        return f"({left} {sign} {right})" if inner else f"{left} {sign} {right}"

    def terms(self, expr: ir.Expr) -> list[Reason]:
        """A reason for each number that goes into it."""
        knowledge, frame, expr = self.knowledge, self.frame, self.taken(expr)
        if isinstance(expr, ir.Const | ir.Empty) or self.depth > _DEEPEST:
            return []
        if isinstance(expr, ir.Local):
            return self.locals(expr.slot)
        if sides := operands(expr):
            return list(dict.fromkeys(one for side in sides for one in self.terms(side)))
        if isinstance(expr, ir.Read):
            if next(self._readings) >= _MOST_READINGS:
                return [Reason(knowledge.say("And more."))]
            reading = FieldRead(knowledge, expr, frame)
            is_zero = reading.value == 0 and not reading.changes and not expr.arguments
            return [] if is_zero else [self.field(reading)]
        value = knowledge.value(expr, frame)
        if value is UNKNOWN:
            return [knowledge.unseen()]
        said = knowledge.say("{number} is {what}.", value, knowledge.noun(expr, frame))
        parts = list(self._items(expr))
        if parts and isinstance(expr, ir.Op) and isinstance(expr.arguments[0], ir.Local):
            return parts
        if parts and isinstance(expr, ir.Op) and expr.name is Function.SUM:
            said = knowledge.say("{number} is the total of these:", value)
        return [Reason(said, None, parts)]

    def _items(self, expr: ir.Expr) -> Iterator[Reason]:
        """What is counted, or added up."""
        listed = expr.arguments[0] if isinstance(expr, ir.Op) and expr.arguments else None
        if isinstance(expr, ir.Op) and expr.name is Function.COUNT and listed is not None:
            items = self.knowledge.value(listed, self.frame)
            if items is not UNKNOWN and 0 < len(items) <= _MOST_ITEMS:
                yield Reason(self.knowledge.say("That counts {items}.", items))
        elif isinstance(listed, ir.Gather) and listed.each.type is NUMBER:
            items = self.knowledge.value(listed.items, self.frame)
            for item in () if items is UNKNOWN else items[:_MOST_ITEMS]:
                frame = self.frame.copy()
                frame[listed.slot] = item
                yield from self.inside(frame, self.locals).terms(listed.each)

    def field(self, reading: FieldRead) -> Reason:
        knowledge, value = self.knowledge, reading.value
        if value is UNKNOWN:
            return knowledge.unseen()
        read, frame = reading.with_named_arguments()
        if reading.field.type is TRUTH:
            span = None if reading.changes or not reading.formula else reading.formula.span
            claim = knowledge.claim(read, frame, holds=value)
            if reading.field.reads is None or names_itself(reading.field):
                word, subject = reading.field.name, reading.subject
                claim = knowledge.say('For {it}, "{name}" is {value}.', subject, word, bool(value))
            return Reason(claim, span, reading.modifiers(self))
        name = knowledge.noun(read, frame)
        parts = [*self._start(reading), *reading.modifiers(self)]
        last = reading.changes[-1].new if reading.changes else reading.base
        if last is not UNKNOWN and last != value and (reading.changes or reading.field.derived):
            low = knowledge.say("It cannot be less than {number}.", value)
            high = knowledge.say("It cannot be more than {number}.", value)
            parts.append(Reason(low if value > last else high, reading.field.span))
        said = knowledge.say("{what} is {number}.", name[:1].upper() + name[1:], value)
        if is_several(name) and not knowledge.voice.translations:
            said = knowledge.say("{what} are {number}.", name[:1].upper() + name[1:], value)
        if len(parts) == 1 and not reading.changes and self.depth and not parts[0].because:
            return Reason(said, parts[0].span)
        return Reason(said, None, parts)

    def _start(self, reading: FieldRead) -> list[Reason]:
        """Where the number stood before its modifiers."""
        knowledge, formula, base = self.knowledge, reading.formula, reading.base
        if base is UNKNOWN or (base == 0 and not isinstance(formula, ir.Op | ir.Read)):
            return []
        if formula is None or not reading.field.derived or isinstance(formula, ir.Const):
            if formula is None or knowledge.value(formula, reading.frame) != base:
                return [Reason(knowledge.say("{number} to begin with.", base))] * bool(
                    reading.changes
                )
            model = knowledge.state.columns[MODEL][reading.subject]
            if reading.field not in model.settings or reading.subject is GAME:
                return [Reason(knowledge.say("{number} to begin with.", base), formula.span)]
            printed = knowledge.say("{number} is printed on {card}.", base, reading.subject)
            if not reading.changes:
                printed = knowledge.say("That is as printed.")
            return [Reason(printed, formula.span)]

        def argument(slot: int) -> list[Reason]:
            given = reading.read.arguments[slot - FIRST_LOCAL :][:1]
            return self.terms(given[0]) if given and given[0] else []

        inner = self.inside(reading.frame, argument)
        if (working := inner.working(formula)) != str(base):
            said = knowledge.say("{number} is {what}.", base, working)
            return [Reason(said, formula.span, inner.terms(formula))]
        return inner.terms(formula)
