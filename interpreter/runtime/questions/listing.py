"""Working out a question's lists and conditions by what its chooser knows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from interpreter.program import ir
from interpreter.program.ir import LABELS, POSITION
from interpreter.runtime import faults
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.data import Frame, Function, Thing
from interpreter.runtime.flow import probing
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.flow.base import REFERENCES
from interpreter.runtime.flow.possible import possible
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.state import labels
from interpreter.runtime.state.game_state import (
    State,
)
from interpreter.runtime.state.labels import PUBLIC, Label
from interpreter.runtime.vm import lookahead


class Listing:
    """Works out lists and conditions for one question, keeping what its `observers` doubt.

    With no observers, it goes by the truth.
    """

    __slots__ = ("_flow", "is_unsure", "label", "observers", "state")

    def __init__(self, state: State, observers: int = 0, flow: Flow | None = None) -> None:
        self.state, self.observers, self._flow = state, observers, flow
        self.is_unsure, self.label = False, PUBLIC

    @property
    def flow(self) -> Flow:
        self._flow = self._flow or Flow(self.state, self.observers)
        return self._flow

    def may_doubt(self, expr: ir.Expr, frame: Sequence[Any]) -> bool:
        if not self.observers:
            return False
        secrecy, kept = secrecy_of(self.state.compiled), frame[LABELS]
        return secrecy.may_be_secret[expr] or (kept and not secrecy.slots[expr].isdisjoint(kept))

    def items(self, expr: ir.Expr, evaluate: Function, frame: Frame) -> tuple[Any, ...]:
        if self.may_doubt(expr, frame):
            self.label |= (label := self.flow.label(expr, frame))
            if self._doubts(label):
                if (found := possible(self.flow, expr, frame)) is None:
                    raise faults.secret_options(expr.span)
                return found
        items: tuple[Any, ...] = evaluate(self.state, frame)
        return items

    def holds(self, test: ir.Expr, evaluate: Function, frame: Frame) -> bool:
        is_in_doubt = self.may_doubt(test, frame) and self._doubts(self.flow.label(test, frame))
        return is_in_doubt or bool(evaluate(self.state, frame))

    def _doubts(self, label: Label) -> bool:
        if self.state.watch is not None:
            return probing.doubts(self.state, label)
        self.is_unsure |= (is_unknown := self.flow.is_unknown(label))
        return is_unknown

    def might_be_legal(self, trial: Frame) -> bool:
        """`trial` is used up. What is truly legal might be, so only the rest is tried again."""
        state, compelled = self.state, self.state.compelled
        if not self.observers:
            return lookahead.is_legal(state, trial, trial[POSITION])
        if (
            lookahead.is_legal(state, trial.copy(), trial[POSITION])
            and state.compelled == compelled
        ):
            return True
        state.compelled = compelled
        self.is_unsure |= (might_be := probing.might_be_legal(self.flow, trial))
        return might_be

    def mark(self, trial: Frame, slot: int) -> None:
        """The item in a slot is known by name if its list was."""
        if self.label or trial[LABELS]:
            labels.set_label(trial, slot, self.label & REFERENCES)


def listing_for(state: State, chooser: Thing) -> Listing:
    return Listing(state, state.columns[SEAT_BIT][chooser] if state.tracks else 0)


def watched_listing(state: State) -> Listing:
    return Listing(state, state.watch.observers, state.watch) if state.watch else Listing(state)
