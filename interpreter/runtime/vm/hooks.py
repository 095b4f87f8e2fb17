"""Finding the hooks of an event, in their order."""

from __future__ import annotations

from typing import Final

from interpreter.program.ir import CODE, ORIGIN, POSITION, THIS, YOU
from interpreter.runtime.compiled.code import AbilityCode, Entry, VerbCode
from interpreter.runtime.compiled.layout import ARRIVAL, MODEL, SEAT_BIT
from interpreter.runtime.compiled.stages import (
    AFTER,
    DEPARTED,
    FORBID,
    INSTEAD,
    OPEN,
    QUEUE,
    START,
    UNTIL,
)
from interpreter.runtime.data import GAME, Frame, Text, Thing
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import machine

_FEW: Final = 31


def candidates(state: State, event: Frame, stage: int) -> tuple[Entry, ...]:
    code: VerbCode = event[CODE]
    entries = state.live[code.key + stage]
    for slot, own_hooks in code.own[stage]:
        source = event[slot]
        for hook in own_hooks[state.columns[MODEL][source]]:
            entries += (hook.entry(source, state.columns[ARRIVAL][source]),)
    return entries


def first_match(state: State, event: Frame, stage: int) -> Frame | None:
    """The frame of the first `forbid` or `must` that matches."""
    code: VerbCode = event[CODE]
    entries = candidates(state, event, stage) if code.own[stage] else state.live[code.key + stage]
    for entry in () if state.muted else entries:
        frame: Frame | None = entry.code.applying(state, entry, event, event[code.you_slot])
        if frame:
            if state.tracer is not None:
                state.tracer.fired(state, entry.code.ability, frame)
                if stage == FORBID:
                    state.tracer.forbade(state, event, frame)
            return frame
    return None


def end_waiting_effects(state: State, event: Frame) -> None:
    ended = []
    for entry in candidates(state, event, UNTIL):
        if frame := ability_index.matching(state, entry, event):
            ended.append(entry.stamp)
            if state.tracer is not None:
                state.tracer.fired(state, entry.code.ability, frame)
    if ended:
        ability_index.end_effects(state, ended)


def queue_hooks(state: State, event: Frame, stage: int) -> bool:
    """Queue the stage's hooks. Sorting waits until it is sure that one of them matches."""
    if state.muted:
        return False
    entries, decoys = candidates(state, event, stage), event[CODE].decoys.get(stage)
    if marks := decoys and decoys(state, event):
        entries = marks + entries
    if stage == AFTER and event[DEPARTED]:
        departed = tuple(entry for entry, _ in event[DEPARTED])
        gone = {entry.identity for entry in departed}
        entries = departed + tuple(entry for entry in entries if entry.identity not in gone)
    elif len(entries) > 1 and not marks:
        state.spend(1)
        actor = event[event[CODE].you_slot]
        for entry in entries:
            if entry.code.applying(state, entry, event, actor):
                break
        else:
            return False
    if len(entries) > 1:
        entries = _in_order(state, entries)
    event[QUEUE] = entries
    return bool(entries)


def _in_order(state: State, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    state.spend(len(entries))
    columns, layout = state.columns, state.compiled.layout
    seated, players = columns[SEAT_BIT], columns[layout.players][GAME]
    first = columns[layout.active][GAME] or players[0]
    places: list[tuple[int, int, int, int]] = []
    for code, source, stamp, captured in entries:
        player = captured[YOU] if captured else source and code.you(state, source)
        seats_away = (player - first) % len(players) if seated[player] else -1
        places.append((code.ability.priority, seats_away, stamp, len(places)))
    return tuple([entries[place[-1]] for place in sorted(places)])


def ready(state: State, event: Frame, entry: Entry) -> Frame | None:
    """The frame of a queued hook, if it is still at work and matches now."""
    code, actor = entry.code, event[event[CODE].you_slot]
    if event[DEPARTED]:
        for parted, kept in event[DEPARTED]:
            if parted == entry and code.is_indexed:
                departed = list(kept)
                departed[code.given] = event[event[CODE].event]
                return departed
            if parted == entry and not kept:
                return None
            if parted == entry:
                actor = kept[YOU] or actor
    if code.is_indexed:
        at_work = state.live[code.key]
        if len(at_work) > _FEW:
            state.spend(len(at_work) >> 5)
        if entry not in at_work:
            return None
    frame: Frame | None = code.applying(state, entry, event, actor)
    if frame is not None and code.stage == INSTEAD:
        if any(other[CODE] is code and other[THIS] is entry.source for other in state.stack):
            return None
        frame[ORIGIN] = frame[ORIGIN] or event[ORIGIN]
    return frame


def next_hook(state: State, event: Frame) -> tuple[Entry, Frame] | None:
    queue = event[QUEUE]
    for at, entry in enumerate(queue, 1):
        if frame := ready(state, event, entry):
            event[QUEUE] = queue[at:]
            return entry, frame
    event[QUEUE] = ()
    return None


def start(state: State, event: Frame, position: int, entry: Entry, frame: Frame) -> None:
    """Put a hook on the stack, to come back to the event at `position`."""
    code = entry.code
    if code.fires_once:
        ability_index.end_effects(state, (entry.stamp,))
    event[POSITION] = position
    state.stack.append(frame)


def run(state: State, event: Frame, position: int, entry: Entry, frame: Frame) -> bool | None:
    start(state, event, position, entry, frame)
    return machine.go_on(state, frame, START)


def run_queued(state: State, event: Frame, position: int) -> bool:
    """Gives True if one has to wait. It stops early if one moves the event on."""
    queue = event[QUEUE]
    for at, entry in enumerate(queue, 1):
        if frame := ready(state, event, entry):
            event[QUEUE] = queue[at:]
            if run(state, event, position, entry, frame):
                return True
            if event[POSITION] != position:
                return False
    event[QUEUE] = ()
    return False


def finish_ability(state: State, hook: Frame, moment: Text) -> bool | None:
    """Start the event that follows a hook, which is still on top of the stack."""
    is_nested = any(type(frame[CODE]) is AbilityCode for frame in state.stack[:-1])
    make = state.compiled.builtin("finish_ability").makers[()]
    return machine.push(state, make(state, None, hook[YOU], hook[THIS], moment, is_nested), OPEN)


def parts(state: State, source: Thing, event: Frame) -> list[Frame]:
    """The frames of a thing's `on` parts for this event."""
    code, found = event[CODE], []
    for part in code.parts[state.columns[MODEL][source]]:
        if frame := part.applying(state, part.entry(source, 0), event, event[code.you_slot]):
            found.append(frame)
    return found


def run_parts(state: State, source: Thing, event: Frame) -> bool | None:
    frames = parts(state, source, event)
    state.stack += reversed(frames)
    for frame in frames:  # noqa: SIM110 (a generator is slower)
        if machine.go_on(state, frame, START):
            return True
    return False
