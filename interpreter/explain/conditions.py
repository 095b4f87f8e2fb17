"""Why a condition does not hold, and why a list lacks an item."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final

from attrs import evolve

from interpreter.describe.phrases import names_itself
from interpreter.explain.amounts import Breakdown, FieldRead
from interpreter.explain.knowledge import UNKNOWN, Knowledge, body_of
from interpreter.explain.reasons import Reason
from interpreter.program import ir
from interpreter.program.ir import CODE
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, ListOf
from interpreter.runtime.data import Frame, Thing

# Given a `can` and the frame it is written in, what stops it.
TryPhrase = Callable[[ir.Can, Frame], list[Reason]]

_DEEPEST: Final = 8
_MOST_ITEMS: Final = 4
_COMPARISONS: Final = (
    Operator.LESS,
    Operator.AT_MOST,
    Operator.GREATER,
    Operator.AT_LEAST,
    Operator.EQUAL,
)


def _leading_to(nodes: Sequence[ir.Node], target: ir.Node) -> list[ir.Node]:
    """The statements before a node, in its own block and in those around it."""
    for at, node in enumerate(nodes):
        if any(one is target for one in ir.walk(node)):
            if isinstance(node, ir.If):
                inside = _leading_to(node.then, target) or _leading_to(node.otherwise, target)
            else:
                inside = _leading_to(ir.children(node), target)
            return [*nodes[:at], *inside]
    return []


class Conditions:
    def __init__(self, knowledge: Knowledge, try_phrase: TryPhrase) -> None:
        self.knowledge, self._try_phrase = knowledge, try_phrase

    def definition(self, expr: ir.Expr, frame: Frame) -> ir.Expr:
        """For a `let` name, the expression that still gives its value."""
        if not isinstance(expr, ir.Local):
            return expr
        for one in reversed(_leading_to(body_of(frame), expr)):
            if isinstance(one, ir.SetLocal) and one.slot == expr.slot:
                return (
                    one.value if self.knowledge.value(one.value, frame) == frame[one.slot] else expr
                )
        return expr

    def numbers(self, exprs: tuple[ir.Expr, ...], frame: Frame) -> list[Reason]:
        """Breakdowns of those that are worked out, and not just read off a card."""
        breakdown = Breakdown(self.knowledge, frame)
        terms = [self.definition(one, frame) for one in exprs if one.type is NUMBER]
        found = [reason for term in terms for reason in breakdown.terms(term)]
        return [one for one in found if sum(bool(part.span) for _, part in one.outline()) > 1]

    def against(
        self, test: ir.Expr, frame: Frame, *, holds: bool = False, depth: int = 0
    ) -> list[Reason]:
        """Why a test comes out as `holds`."""
        knowledge, test = self.knowledge, self.definition(test, frame)
        if knowledge.value(test, frame) is UNKNOWN:
            return [knowledge.unseen()]
        match test:
            case ir.Op(name=Operator.NOT, arguments=(inner,)):
                return self.against(inner, frame, holds=not holds, depth=depth)
            case ir.Op(name=Operator.AND | Operator.OR):
                sides = [
                    one for one in test.arguments if bool(knowledge.value(one, frame)) == holds
                ]
                sides = sides if (test.name is Operator.AND) == holds else sides[:1]
                sides = [one for one in sides if not self._is_inner(one, frame, holds)] or sides
                return [
                    r for one in sides for r in self.against(one, frame, holds=holds, depth=depth)
                ]
            case ir.Can() if not holds and depth < _DEEPEST:
                if found := self._try_phrase(test, frame):
                    return found
            case ir.Op(name=Operator.EXISTS, arguments=(items,)) if not holds:
                return self.emptiness(items, frame)
            case ir.Read():
                return [self._truth(test, frame, holds, depth)]
        parts: list[Reason] = []
        if isinstance(test, ir.Op) and test.name in _COMPARISONS:
            numbers = [self.definition(one, frame) for one in test.arguments if one.type is NUMBER]
            parts = [reason for one in numbers for reason in Breakdown(knowledge, frame).terms(one)]
        elif isinstance(test, ir.Op) and test.name is Operator.IN and not holds:
            item, items = knowledge.value(test.arguments[0], frame), test.arguments[1]
            if isinstance(item, Thing) and isinstance(items.type, ListOf):
                parts = self.exclusion(items, frame, item, depth + 1)
        return [Reason(knowledge.claim(test, frame, holds=holds), test.span, parts)]

    def _is_inner(self, test: ir.Expr, frame: Frame, holds: bool) -> bool:
        """Whether it comes down to a fixed fact that the game has no words for."""
        match test:
            case ir.Op(name=Operator.NOT, arguments=(inner,)):
                return self._is_inner(inner, frame, not holds)
            case ir.Op(name=Operator.AND | Operator.OR):
                sides = [s for s in test.arguments if bool(self.knowledge.value(s, frame)) == holds]
                is_joint = (test.name is Operator.AND) == holds
                return all(
                    self._is_inner(s, frame, holds) for s in sides[: None if is_joint else 1]
                )
            case ir.Read() if test.field.derived and test.field.reads is None:
                reading = FieldRead(self.knowledge, test, frame)
                return isinstance(reading.formula, ir.Const) and not reading.changes
        return False

    def _truth(self, read: ir.Read, frame: Frame, holds: bool, depth: int) -> Reason:
        reading = FieldRead(self.knowledge, read, frame)
        reason, formula = Breakdown(self.knowledge, frame).field(reading), reading.formula
        is_compound = isinstance(formula, ir.Op) and formula.name in (Operator.AND, Operator.OR)
        is_unworded = read.field.reads is None or names_itself(read.field)
        is_worked_out = read.field.derived and not isinstance(formula, ir.Const)
        if formula and is_unworded and is_worked_out and not reading.changes and depth < _DEEPEST:
            return self.against(formula, reading.frame, holds=holds, depth=depth + 1)[0]
        if formula and is_compound and not reading.changes and depth < _DEEPEST:
            parts = self.against(formula, reading.frame, holds=holds, depth=depth + 1)
            return evolve(reason, span=None, because=parts)
        return reason if reason.span or reason.because else evolve(reason, span=read.span)

    def emptiness(self, items: ir.Expr, frame: Frame) -> list[Reason]:
        knowledge, items = self.knowledge, self.definition(items, frame)
        said = knowledge.claim(
            ir.Op(items.span, items.type, Operator.EXISTS, (items,)), frame, holds=False
        )
        parts: list[Reason] = []
        if isinstance(items, ir.Filter):
            source = knowledge.value(items.items, frame)
            if source is not UNKNOWN and len(source) <= _MOST_ITEMS:
                parts = [one for item in source for one in self.exclusion(items, frame, item)]
        elif isinstance(items, ir.Read):
            parts = list(FieldRead(knowledge, items, frame).modifiers())
        return [Reason(said, items.span, parts)]

    def absence(self, items: ir.Expr, frame: Frame, item: Thing) -> Reason:
        """That an item was never in the running: the widest list that lacks it."""
        knowledge = self.knowledge
        while True:
            items = Breakdown(knowledge, frame).taken(self.definition(items, frame))
            if isinstance(items, ir.Filter):
                items = items.items
            elif isinstance(items, ir.Op) and items.name is Operator.WITHOUT:
                items = items.arguments[0]
            else:
                said = knowledge.say(
                    "{it} is not among {items}.", item, knowledge.noun(items, frame)
                )
                return Reason(said, items.span)

    def exclusion(self, items: ir.Expr, frame: Frame, item: Any, depth: int = 0) -> list[Reason]:
        """What took an item out of a list. Empty if it was never in the running."""
        knowledge = self.knowledge
        items = Breakdown(knowledge, frame).taken(self.definition(items, frame))
        if depth > _DEEPEST:
            return []
        match items:
            case ir.Filter() if self._holds(items.items, frame, item):
                own = frame.copy()
                own[items.slot] = item
                failed = (
                    one for one in ir.conjuncts(items.condition) if not knowledge.value(one, own)
                )
                test = next(failed, items.condition)
                return self.against(test, own, depth=depth + 1)
            case ir.Filter():
                return self.exclusion(items.items, frame, item, depth + 1)
            case ir.Op(name=Operator.WITHOUT, arguments=(kept, dropped)):
                if not self._holds(kept, frame, item):
                    return self.exclusion(kept, frame, item, depth + 1)
                if isinstance(dropped, ir.Op) and dropped.name is Operator.WRAP_THING:
                    return [Reason(knowledge.say("It has to be a different one."), items.span)]
                said = knowledge.say(
                    "{it} is ruled out, as one of {items}.", item, knowledge.noun(dropped, frame)
                )
                return [Reason(said, items.span)]
            case ir.Read() if items.field.derived:
                return self._from_value(FieldRead(knowledge, items, frame), item, depth)
        return []

    def _from_value(self, reading: FieldRead, item: Any, depth: int) -> list[Reason]:
        knowledge = self.knowledge
        for modifier, old, new in reading.changes:
            if item in old and item not in new:
                said = knowledge.say(
                    "{it} is ruled out by {card}.", item, knowledge.author(modifier)
                )
                return [Reason(said, modifier[CODE].span)]
        if reading.value is UNKNOWN or reading.formula is None:
            return []
        return self.exclusion(reading.formula, reading.frame, item, depth + 1)

    def _holds(self, items: ir.Expr, frame: Frame, item: Any) -> bool:
        found = self.knowledge.value(items, frame)
        return found is not UNKNOWN and item in found
