"""Working out an expression's label: the secrets that were read on the way to its value.

It follows the path that evaluation takes. Up to the first secret, that path is the same however
the secrets lie, so whether a value is known to a seat is itself known to it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, assert_never

from interpreter.program import ir
from interpreter.program.ir import LABELS
from interpreter.program.operators import BY_KEY, Function
from interpreter.runtime.compiled.layout import EVERYONE
from interpreter.runtime.data import NOTHING, Frame, Thing, things_in
from interpreter.runtime.flow.base import REFERENCES, bound, known_to
from interpreter.runtime.flow.fields import FieldFlow
from interpreter.runtime.flow.risk import NAMES
from interpreter.runtime.state import labels
from interpreter.runtime.state.labels import (
    BY_NAME,
    PUBLIC,
    Label,
    Secret,
)
from interpreter.runtime.vm import lookahead


class Flow(FieldFlow):
    def _label(self, expr: ir.Expr | None, frame: Frame) -> Label:
        if expr is None:
            return PUBLIC
        risk, slots = self.secrecy.usual_risk[expr]
        if not risk & self._feared and (label := self._of_plain_slots(slots, frame)) is not None:
            return label | BY_NAME if risk & NAMES else label
        match expr:
            case ir.Local():
                return self._of_local(expr.slot, frame)
            case ir.Read():
                return self._of_read(expr, frame)
            case ir.Op(name=Function.NEARNESS):
                goals = self.state.live[self.compiled.goal_key]
                return PUBLIC.union(*(self.of_applying(goal, ())[0] for goal in goals))
            case ir.Op(name=name, arguments=(ir.Gather() as keys,)) if name in BY_KEY:
                whole, items = self._label(keys.items, frame), self.value(keys.items, frame)
                return whole | self._of_each(keys, keys.each, frame, whole, items) - REFERENCES
            case ir.Op():
                label = self._of_operation(expr, frame)
                return (
                    label if not label or self.secrecy.can_hide(expr.type) else label - REFERENCES
                )
            case ir.Const() | ir.Empty():
                return PUBLIC
            case ir.Named():
                return BY_NAME if self.secrecy.can_hide(expr.type) else PUBLIC
            case ir.Text():
                return self._of_all(expr.arguments, frame) - REFERENCES
            case ir.Filter():
                whole, items = self._label(expr.items, frame), self.value(expr.items, frame)
                tests = self._of_each(expr, expr.condition, frame, whole, items) - REFERENCES
                return whole | (tests if labels.is_by_name(whole) else self._deduced(tests, items))
            case ir.Gather():
                whole, items = self._label(expr.items, frame), self.value(expr.items, frame)
                return whole - REFERENCES | self._of_each(expr, expr.each, frame, whole, items)
            case ir.Can():
                return self._of_can(expr, frame)
            case ir.Happened():
                return self._of_past(expr, frame)
            case _:
                assert_never(expr)

    def _of_plain_slots(self, slots: tuple[int, ...], frame: Frame) -> Label | None:
        """The picks behind them. None if one has a secret, or a thing that is hidden."""
        label, kept, is_hidden = PUBLIC, frame[LABELS], self._is_hidden
        for slot in slots:
            value = frame[slot]
            if type(value) is Thing:
                if is_hidden[value]:
                    return None
            elif value and any(map(is_hidden.__getitem__, things_in(value))):
                return None
            if kept and slot in kept:
                if not kept[slot].is_plain and kept[slot].to(self.only)[0] != kept[slot].picks:
                    return None
                label |= kept[slot].picks
        return label

    def _of_local(self, slot: int, frame: Frame) -> Label:
        """A card that was found among hidden ones is no secret to those who have now seen it."""
        label = labels.label_of(frame, slot, self.only)
        if not labels.has_secrets(label) or not (found := set(things_in(frame[slot]))):
            return label
        if not found <= {part.subject for part in label if type(part) is Secret}:
            return label
        seats = EVERYONE
        for one in found:
            seats &= labels.viewers_of(self.state, one)
        return known_to(label, seats)

    def _of_each(
        self, loop: ir.Filter | ir.Gather, each: ir.Expr, frame: Frame, whole: Label, items: Any
    ) -> Label:
        if not items:
            return PUBLIC
        self.state.spend(len(items))
        found, inner = set[Any](), bound(frame, loop.slot, NOTHING, whole & REFERENCES)
        for inner[loop.slot] in items:
            found |= self._label(each, inner)
        return frozenset(found)

    def _of_can(self, expr: ir.Can, frame: Frame) -> Label:
        phrases = [
            [self.compiled.phrases[call], 0, *frame[LABELS:]]
            for call in (expr.call, expr.after)
            if call
        ]
        return self.of_probe(lambda: lookahead.is_allowed(self.state, phrases[0], self))

    def of_probe(self, probe: Any) -> Label:
        """The secrets that a probe reads, as it goes its true way."""
        state, around = self.state, (self.state.watch, self.read_ahead, self.state.compelled)
        state.watch, self.read_ahead = self, set()
        try:
            probe()
            return frozenset(self.read_ahead) - REFERENCES
        finally:
            state.watch, self.read_ahead, state.compelled = around

    def _of_past(self, expr: ir.Happened, frame: Frame) -> Label:
        """An event about a hidden thing is a secret to one who tests what the thing was."""
        label = PUBLIC
        for pattern in filter(None, (expr.pattern, expr.since)):
            chain = self.state.history.get(pattern.verb.index)
            since = self._since(expr, frame) if pattern is expr.pattern else 0
            for past, inner in _past_frames(pattern, chain, frame, since):
                self.state.spend(1)
                found = self._label(pattern.test, inner) - REFERENCES
                for subject, viewers in (
                    (one, labels.viewers_of(self.state, one)) for one in things_in(past.event)
                ):
                    saw = dict(past.secrets).get(subject, EVERYONE) | viewers
                    own = frozenset(p for p in found if type(p) is Secret and p.subject is subject)
                    found = found - own | known_to(own, saw, self.observers)
                label |= found
                if pattern.test is None or self.value(pattern.test, inner):
                    break
        return label

    def _since(self, expr: ir.Happened, frame: Frame) -> int:
        if (since := expr.since) is not None:
            for past, inner in _past_frames(
                since, self.state.history.get(since.verb.index), frame, 0
            ):
                if since.test is None or self.value(since.test, inner):
                    return int(past.stamp)
        return 0


def _past_frames(
    pattern: ir.Pattern, chain: Any, frame: Frame, since: int
) -> Iterator[tuple[Any, Frame]]:
    """Each event after a time, latest first, with a frame in which the pattern can test it."""
    padded = frame + [NOTHING] * (pattern.base + pattern.verb.event_width - len(frame))
    while chain is not None and chain[0].stamp > since:
        past, chain = chain
        inner = padded.copy()
        inner[pattern.base : pattern.base + len(past.event)] = past.event
        for slot, label in past.labels.items():
            if slot >= ir.ORIGIN:
                labels.set_label(inner, pattern.base + slot - ir.ORIGIN, label)
        yield past, inner
