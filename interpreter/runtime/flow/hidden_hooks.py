"""Private moments for hooks that a hidden thing might have, so that being asked tells nothing."""

from __future__ import annotations

from functools import partial

from interpreter.program import ir
from interpreter.program.ir import CODE, YOU
from interpreter.program.model import Ability, Hook
from interpreter.runtime.compiled.code import AbilityCode, Entry
from interpreter.runtime.compiled.layout import ARRIVAL
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import NOTHING, Frame, Lazy, Thing
from interpreter.runtime.flow import probing
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.state import log
from interpreter.runtime.state.game_state import State


def _asks(ability: Ability) -> bool:
    """Whether it puts a question to its own player, before it does anything in the open."""
    if not isinstance(ability, Hook):
        return False
    first = ability.body[0] if ability.body else None
    return ability.use is not None or isinstance(first, ir.Choose | ir.Menu)


def might_ask(flow: Flow, event: Frame, stage: int) -> list[tuple[Entry, Frame]]:
    """For each hidden thing that might have such a hook for this event, an entry and its frame."""
    code, found = event[CODE], []
    for entry, hidden in flow.at_work(code.key + stage):
        if hidden and _asks(entry.code.ability):
            _, frame = flow.of_applying(entry, probing.given_by(event), event[code.you_slot])
            if frame is not None:
                found.append((entry, frame))
    return found


class Decoys:
    """Entries that take their turn among an event's hooks, and only mark a private moment."""

    def __init__(self, compiled: Compiled, stage: int) -> None:
        self._stage, self._codes = stage, Lazy(partial(_decoy, compiled))

    @staticmethod
    def are_needed(compiled: Compiled, key: int) -> bool:
        return any(_asks(one) for _, one in secrecy_of(compiled).hidden_abilities.get(key, ()))

    def __call__(self, state: State, event: Frame) -> tuple[Entry, ...]:
        found: dict[tuple[Thing, int], Entry] = {}
        if state.keeps_log and state.tracks:
            for entry, frame in might_ask(Flow(state), event, self._stage):
                ability, stamp = entry.code.ability, state.columns[ARRIVAL][entry.source]
                captured = (*[NOTHING] * YOU, frame[YOU])
                decoy = Entry(self._codes[ability], NOTHING, stamp, captured)
                found.setdefault((entry.source, ability.priority), decoy)
        return tuple(found.values())


def _decoy(compiled: Compiled, ability: Ability) -> AbilityCode:
    code = AbilityCode(compiled, ability, ability.size)
    code.is_indexed = False
    code.applying = lambda state, entry, *_: log.keep_private(state, entry.captured[YOU], "hook")
    return code
