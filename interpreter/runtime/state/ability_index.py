"""The index of abilities at work."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable

from interpreter import limits
from interpreter.runtime.state.data import Thing
from interpreter.runtime.state.game_state import Effect, Entry, State
from interpreter.runtime.vm.faults import Fault


def add(state: State, entry: Entry) -> None:
    code = entry[0]
    others = state.live[code.key]
    state.live[code.key] = entries = (*others, entry)
    if others:
        state.fuel -= len(entries) >> 6
        if others[-1][0].rank > code.rank:
            state.live[code.key] = tuple(sorted(entries, key=lambda one: one[0].rank))
            state.fuel -= len(entries) >> 2
    state.forget(code.source)


def add_all(state: State, entries: Iterable[Entry]) -> None:
    """As `add` for each, without copying the index once for every one."""
    by_key: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_key[entry[0].key].append(entry)
    for key, more in by_key.items():
        state.live[key] = tuple(sorted((*state.live[key], *more), key=lambda one: one[0].rank))
    state.forget_all()


def remove(state: State, entry: Entry) -> None:
    code = entry[0]
    entries = state.live[code.key]
    state.fuel -= len(entries) >> 4
    if entry in entries:
        at = entries.index(entry)
        state.live[code.key] = entries[:at] + entries[at + 1 :]
        state.forget(code.source)


def remove_all(state: State, sources: Container[Thing]) -> None:
    """As `remove` for each entry of these things, without copying the index once for every one."""
    for key, entries in enumerate(state.live):
        if gone := [entry[0] for entry in entries if entry[1] in sources]:
            state.live[key] = tuple([entry for entry in entries if entry[1] not in sources])
            for code in gone:
                state.forget(code.source)


def begin_effect(state: State, stamp: int, effect: Effect) -> None:
    if len(state.effects) >= limits.LIST_ITEMS:
        raise Fault("too-large", f"more than {limits.LIST_ITEMS:,} lasting effects are in force")
    state.spend(len(state.effects) >> 4)
    state.effects = {**state.effects, stamp: effect}
    for entry in effect.entries:
        add(state, entry)


def end_effects(state: State, stamps: Iterable[int]) -> None:
    state.fuel -= len(state.effects) >> 4
    state.effects = effects = dict(state.effects)
    for stamp in stamps:
        if effect := effects.pop(stamp, None):
            for entry in effect.entries:
                remove(state, entry)
                state.spend(1)


def is_ignored(state: State, rule_key: int, actor: Thing) -> bool:
    for entry in state.live[rule_key]:
        if ignorer := entry[0].applying(state, entry, (), actor):
            if state.tracer is not None:
                state.tracer.fired(state, entry[0].ability, ignorer)
            return True
    return False
