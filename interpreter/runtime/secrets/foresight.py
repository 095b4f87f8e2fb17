"""What set-up takes from the box in every game. Anyone who knows the rules knows that much."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import Final

from interpreter import limits
from interpreter.program.model import Definition
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import machine

_TRIALS: Final = 16

_Placing = tuple[Definition, tuple[int, Thing]]


class Foresight:
    """Tells a fixed placing, such as a starting deck, from a deal, by trying other dice."""

    def __init__(self, seated: State) -> None:
        self._seated = seated

    def __call__(self, state: State, items: tuple[Thing, ...], place: tuple[int, Thing]) -> bool:
        return all((state.columns[MODEL][item], place) in self._fixed for item in items)

    @cached_property
    def _fixed(self) -> set[_Placing]:
        fixed: set[tuple[_Placing, int]] = set()
        fuel = limits.STEPS  # for all the trials together
        for seed in range(_TRIALS):
            state = self._seated.fork()
            state.chance, state.fuel = Chance.seeded(seed), fuel
            try:
                found = _placings(state).items()
            except Fault:
                return set()
            fixed, fuel = found & fixed if seed else set(found), state.fuel
            if not fixed or state.chance.position == Chance.seeded(seed).position:
                break
        return {placing for placing, _ in fixed}


def _placings(state: State) -> Counter[_Placing]:
    """From the box to secret zones, up to the first turn or question."""
    found: Counter[_Placing] = Counter()

    def note(state: State, items: tuple[Thing, ...], place: tuple[int, Thing]) -> bool:
        found.update((state.columns[MODEL][item], place) for item in items)
        return True

    state.is_foreseen, state.turn_cap, state.keeps_log = note, 0, False
    machine.begin(state)
    return found
