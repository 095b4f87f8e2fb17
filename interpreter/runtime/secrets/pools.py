"""The pool of each thing. It is like the back of a card, so it is read as printed."""

from __future__ import annotations

from collections.abc import Iterable

from interpreter.program.model import Definition
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import Lazy, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import wording


class Pools(Lazy[Definition, str]):
    """For the games of one table size. If a `pool` rule fails, play goes on and guessing stops."""

    __slots__ = ("_unplayed", "faults")

    def __init__(self, state: State) -> None:
        super().__init__(self._read)
        self._unplayed = State(state.compiled, state.printed.copy())
        self.faults: dict[Definition, Fault] = {}

    def _read(self, model: Definition) -> str:
        state = self._unplayed
        try:
            pool = state.compiled.value("pool").of(state, state.compiled.layout.copy(model))
        except Fault as fault:
            self.faults[model] = fault
            return ""
        return wording.plain(state, pool)


def raise_any_fault(state: State, items: Iterable[Thing]) -> None:
    """Of those things whose pools have been read."""
    if isinstance(state.pools, Pools) and state.pools.faults:
        for item in sorted(items):
            if fault := state.pools.faults.get(state.columns[MODEL][item]):
                raise fault
