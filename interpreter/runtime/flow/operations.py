"""The labels of operators and built-in functions."""

from __future__ import annotations

from typing import Any, Final

from interpreter.program import ir
from interpreter.program.operators import Function, Operator
from interpreter.runtime.compiled.layout import EVERYONE, MODEL
from interpreter.runtime.data import Frame, Thing, things_in
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow.base import REFERENCES, BaseFlow, known_to
from interpreter.runtime.flow.risk import READ_IDENTITY
from interpreter.runtime.state import deduction, labels
from interpreter.runtime.state.labels import (
    BY_NAME,
    PUBLIC,
    Label,
    Reference,
    Secret,
)

_MATCH_THINGS: Final = {Operator.EQUAL, Operator.IN, Operator.OVERLAP, Operator.WITHOUT} | {
    Function.POSITION,
    Function.SAME,
    Function.STARTING,
}
# Their results do not depend on the order of a list.
_IGNORE_ORDER: Final = {Operator.HOLDS_NAMED, Operator.IN, Operator.OVERLAP, Function.SAME} | {
    Function.SUM,
    Function.MIN,
    Function.MAX,
}


class OperationFlow(BaseFlow):
    def _deduced(self, label: Label, items: Any) -> Label:
        """A seat that knows which things a list holds, though not their order, can count them."""
        about = {part.subject for part in label if type(part) is Secret and not part.column}
        if about.isdisjoint(listed := set(things_in(items))):
            return label
        seats = (1 << at for at in range(len(self.state.players)) if self.observers >> at & 1)
        knowing = (
            0
            if self.state.blanked
            else sum(s for s in seats if deduction.can_count(self.state, listed, s))
        )
        own = frozenset(part for part in label if type(part) is Secret and part.subject in listed)
        return label - own | known_to(own, knowing, self.observers)

    def _of_operation(self, expr: ir.Op, frame: Frame) -> Label:
        name, arguments = expr.name, expr.arguments
        if name is Operator.AND or name is Operator.OR:
            return self._of_logic(expr, frame)
        if name is Operator.IF:
            taken = arguments[1 if self.value(arguments[0], frame) else 2]
            return self._label(arguments[0], frame) - REFERENCES | self._label(taken, frame)
        if name is Function.OPENLY:
            return self._label(arguments[0], frame) & REFERENCES
        if name is Function.ALL:
            return BY_NAME if self.secrecy.can_hide(expr.type) else PUBLIC
        if name is Operator.IS and self.secrecy.is_about_open_places(*arguments):
            holder = arguments[0]
            assert isinstance(holder, ir.Read)
            return self._label(holder.subject, frame)
        parts = [self._label(one, frame) for one in arguments[:1]]
        is_open = name is Operator.WITHOUT and not labels.has_secrets(parts[0])
        if is_open and not self.value(arguments[0], frame):  # whatever is taken from it
            return parts[0]
        parts += [self._label(one, frame) for one in arguments[1:]]
        label = PUBLIC.union(*parts)
        if name in READ_IDENTITY and not labels.is_by_name(parts[0]):
            label |= self._of_identifying(expr, frame)
        elif Reference.BY_NAME in label and len(arguments) > 1:
            label |= self._of_mixing(expr, frame, parts)
        if name in _IGNORE_ORDER and labels.has_secrets(label):
            for one in (
                one
                for one, part in zip(arguments, parts, strict=True)
                if not labels.is_by_name(part)
            ):
                whole = one
                while isinstance(whole, ir.Op) and whole.name in (
                    Operator.MODELS,
                    Operator.WORDING,
                ):
                    whole = whole.arguments[0]
                whole = whole.items if isinstance(whole, ir.Gather) else whole
                if type(listed := self.value(whole, frame)) is tuple:
                    label = self._deduced(label, listed)
        return label

    def _of_identifying(self, expr: ir.Op, frame: Frame) -> Label:
        """A test that comes out the same for all of a hidden thing's lookalikes tells nothing."""
        label = self.identities(self.value(expr.arguments[0], frame))
        if not label or expr.name not in (Operator.IS, Operator.IS_NAMED, Operator.HOLDS_NAMED):
            return label
        wanted, models = self.value(expr.arguments[1], frame), self.state.columns[MODEL]
        if expr.name is Operator.IS and wanted in self.compiled.recast_as:
            return label

        def differs(item: Thing) -> bool:
            if item in self.state.blanked:
                return True
            alike = self.secrecy.lookalikes[models[item], self._zones[item]]
            if expr.name is Operator.IS:
                return len({wanted in one.kind.lineage for one in alike}) != 1
            return len({one in wanted for one in alike}) != 1

        return frozenset(part for part in label if type(part) is Secret and differs(part.subject))

    def _of_mixing(self, expr: ir.Op, frame: Frame, parts: list[Label]) -> Label:
        """Things known by name meet things known by place. Which are the same is a secret."""
        named, placed = PUBLIC, PUBLIC
        for argument, part in zip(expr.arguments, parts, strict=True):
            if self.secrecy.can_hide(argument.type):
                hidden = self.identities(self.value(argument, frame))
                named |= hidden if Reference.BY_NAME in part else PUBLIC
                placed |= PUBLIC if labels.is_by_name(part) else hidden
        if not placed:
            return PUBLIC
        if expr.name in _MATCH_THINGS:
            unsure = EVERYONE ^ labels.knowers(self.state, named)
            return known_to(placed, ~unsure, self.observers) | {Reference.BY_PLACE}
        return frozenset({Reference.BY_PLACE})

    def _of_logic(self, expr: ir.Op, frame: Frame) -> Label:
        """A public side that settles it makes the other not matter."""
        first, second = expr.arguments
        settles, label = expr.name is Operator.OR, self._label(first, frame)
        is_settled = bool(self.value(first, frame)) is settles
        if not labels.has_secrets(label):
            return label if is_settled else label | self._label(second, frame)
        other = self.label(second, frame)
        try:
            if not labels.has_secrets(other) and bool(self.value(second, frame)) is settles:
                return other
        except Fault:  # the first side was its guard
            self.state.spend(0)
        return label if is_settled else label | other
