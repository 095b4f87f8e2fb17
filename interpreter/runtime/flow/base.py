"""What all working out of labels shares: one position, and who is looking."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Final

from interpreter.program import ir
from interpreter.program.ir import LABELS
from interpreter.runtime.compiled.code import Entry
from interpreter.runtime.compiled.layout import EVERYONE, ZONE
from interpreter.runtime.data import NOTHING, Frame, Thing, things_in
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.state import labels
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.labels import (
    PUBLIC,
    UNKNOWABLE,
    Label,
    Reference,
    Secret,
)

REFERENCES: Final = frozenset(Reference)


def known_to(label: Label, seats: int, observers: int | None = None) -> Label:
    """The label, once these seats know its secrets. Those that all `observers` know are dropped."""
    if not seats:
        return label
    parts = (p._replace(viewers=p.viewers | seats) if type(p) is Secret else p for p in label)
    wanted = EVERYONE if observers is None else observers
    return frozenset(p for p in parts if type(p) is not Secret or p.viewers & wanted != wanted)


def bound(frame: Frame, slot: int, value: Any, label: Label = PUBLIC) -> Frame:
    """A copy of a frame, with one more slot filled."""
    copy = frame + [NOTHING] * (slot + 1 - len(frame))
    copy[slot] = value
    if label or copy[LABELS]:
        labels.set_label(copy, slot, label)
    return copy


class _Identities(dict[Thing, Label]):
    """For each thing, the secret of what it is, if some observer cannot see it."""

    def __init__(self, state: State, observers: int) -> None:
        self._state, self._observers = state, observers

    def __missing__(self, item: Thing) -> Label:
        viewers, observers = labels.viewers_of(self._state, item), self._observers
        is_seen = viewers & observers == observers
        self[item] = label = PUBLIC if is_seen else frozenset({Secret(item, viewers)})
        return label


class BaseFlow(ABC):
    """Labels at one position. It leaves out the secrets that all of `observers` know."""

    def __init__(self, state: State, observers: int | None = None) -> None:
        self.state, self.compiled, self.secrecy = state, state.compiled, secrecy_of(state.compiled)
        self.observers = (1 << len(state.players)) - 1 if observers is None else observers
        self.only = observers
        self.read_ahead: set[Any] | None = None  # while a probe only notes the secrets it reads
        self._of_fields: dict[object, Label] = {}
        self._at_work: dict[int, tuple[object, list[tuple[Entry, Label]]]] = {}
        self._is_hidden, self._feared = (
            _Identities(state, self.observers),
            self.secrecy.dangers(state),
        )
        if not self.secrecy.printed:
            self.secrecy.note_printed(state)

    @property
    def _zones(self) -> list[int]:
        return self.state.columns[ZONE]

    def value(self, expr: ir.Expr, frame: Frame) -> Any:
        if type(expr) is ir.Local:
            return frame[expr.slot]
        return self.secrecy.evaluators[expr](self.state, frame)

    def is_unknown(self, label: Label) -> bool:
        return bool(label) and labels.knowers(self.state, label) & self.observers != self.observers

    def label(self, expr: ir.Expr | None, frame: Frame) -> Label:
        try:
            return self._label(expr, frame)
        except (Fault, RecursionError):  # on a path that play itself may never take
            self.state.spend(0)
            return UNKNOWABLE

    def identities(self, value: object) -> Label:
        """Of the things in a value that are hidden."""
        if type(value) is Thing:
            return self._is_hidden[value]
        return PUBLIC.union(*map(self._is_hidden.__getitem__, things_in(value)))

    @abstractmethod
    def _label(self, expr: ir.Expr | None, frame: Frame) -> Label: ...

    def _of_all(self, parts: Iterable[ir.Expr | None], frame: Frame) -> Label:
        found = PUBLIC
        for part in parts:
            if more := self._label(part, frame):
                found |= more
        return found
