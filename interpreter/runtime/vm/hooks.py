"""Finding the hooks of an event, in their order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from interpreter.program.ir import CODE, ORIGIN, POSITION, THIS, YOU
from interpreter.runtime.questions import lookahead
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.data import GAME, Frame, Thing
from interpreter.runtime.state.game_state import Chain, Entry, State
from interpreter.runtime.state.layout import ARRIVAL, MODEL, SEAT_BIT
from interpreter.runtime.vm import machine
from interpreter.runtime.vm.stages import (
    AFTER,
    BATCH_FIRST,
    FORBID,
    INSTEAD,
    MUST,
    PARTING,
    QUEUE,
    RUN_AFTER,
    START,
    UNTIL,
)

if TYPE_CHECKING:
    from interpreter.runtime.verbs import VerbCode

_FEW: Final = 31


def candidates(state: State, event: Frame, stage: int) -> tuple[Entry, ...]:
    code: VerbCode = event[CODE]
    entries = state.live[code.key + stage]
    for slot, own_hooks in code.own[stage]:
        source = event[slot]
        for hook in own_hooks[state.columns[MODEL][source]]:
            entries += (hook.entry(source, state.columns[ARRIVAL][source]),)
    return entries


def matching(state: State, entry: Entry, event: Frame | tuple[Any, ...]) -> Frame | None:
    frame: Frame | None = entry[0].applying(state, entry, event, event[event[CODE].you_slot])
    return frame


def _first_match(state: State, event: Frame, stage: int) -> Frame | None:
    actor = event[event[CODE].you_slot]
    for entry in candidates(state, event, stage):
        frame: Frame | None = entry[0].applying(state, entry, event, actor)
        if frame:
            if state.tracer is not None:
                state.tracer.fired(state, entry[0].ability, frame)
            return frame
    return None


def is_forbidden(state: State, event: Frame) -> bool:
    forbid = None if state.muted else _first_match(state, event, FORBID)
    if forbid is not None and state.tracer is not None:
        state.tracer.forbade(state, event, forbid)
    return forbid is not None


def tell_of_forbid(state: State, event: Frame, forbid: Frame) -> None:
    assert state.tracer is not None
    state.tracer.fired(state, forbid[CODE].ability, forbid)
    state.tracer.forbade(state, event, forbid)


def is_compulsory(state: State, event: Frame) -> bool:
    return not state.muted and _first_match(state, event, MUST) is not None


def end_waiting_effects(state: State, event: Frame) -> None:
    ended = []
    for entry in candidates(state, event, UNTIL):
        if frame := matching(state, entry, event):
            ended.append(entry[2])
            if state.tracer is not None:
                state.tracer.fired(state, entry[0].ability, frame)
    if ended:
        ability_index.end_effects(state, ended)


def line_up(state: State, event: Frame, stage: int, *, is_sure: bool = False) -> bool:
    """Queue the stage's hooks. Sorting waits until it is sure that one of them matches."""
    if state.muted:
        return False
    entries = candidates(state, event, stage)
    if stage == AFTER and event[PARTING]:
        parting = tuple(entry for entry, _ in event[PARTING])
        gone = {entry[:2] for entry in parting}
        entries = parting + tuple(entry for entry in entries if entry[:2] not in gone)
    elif len(entries) > 1 and not is_sure:
        state.spend(1)
        actor = event[event[CODE].you_slot]
        for entry in entries:
            if entry[0].applying(state, entry, event, actor):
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
    for code, source, stamp, start in entries:
        player = start[YOU] if start else source and code.you(state, source)
        seats_away = (player - first) % len(players) if seated[player] else -1
        places.append((code.ability.priority, seats_away, stamp, len(places)))
    return tuple([entries[place[-1]] for place in sorted(places)])


def ready(state: State, event: Frame, entry: Entry) -> Frame | None:
    """The frame of a queued hook, if it is still at work and matches now."""
    code = entry[0]
    if event[PARTING]:
        for parted, kept in event[PARTING]:
            if parted == entry:
                parting = list(kept)
                parting[code.given] = event[event[CODE].event]
                return parting
    if code.is_indexed:
        at_work = state.live[code.key]
        if len(at_work) > _FEW:
            state.spend(len(at_work) >> 5)
        if entry not in at_work:
            return None
    frame: Frame | None = code.applying(state, entry, event, event[event[CODE].you_slot])
    if frame is not None and code.stage == INSTEAD:
        if any(other[CODE] is code and other[THIS] is entry[1] for other in state.stack):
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
    code = entry[0]
    if code.fires_once:
        ability_index.end_effects(state, (entry[2],))
    event[POSITION] = position
    state.stack.append(frame)


def run(state: State, event: Frame, position: int, entry: Entry, frame: Frame) -> bool | None:
    start(state, event, position, entry, frame)
    return machine.go_on(state, frame, START)


def run_queued(state: State, event: Frame, position: int) -> bool:
    """Gives True if one has to wait. It stops early if one moves the event on."""
    queue, at = event[QUEUE], 0
    for entry in queue:
        at += 1  # noqa: SIM113 (it is faster)
        if frame := ready(state, event, entry):
            event[QUEUE] = queue[at:]
            start(state, event, position, entry, frame)
            if machine.go_on(state, frame, START):
                return True
            if event[POSITION] != position:
                return False
    event[QUEUE] = ()
    return False


def part_with(state: State, entry: Entry) -> None:
    """A thing is leaving play: match one of its `after` hooks against the events under way."""
    verb = entry[0].watched

    def noted(event: Frame | tuple[Any, ...]) -> Frame:
        frame, changed = matching(state, entry, event), list(event)
        if frame and all(parted[:2] != entry[:2] for parted, _ in event[PARTING]):
            changed[PARTING] += ((entry, tuple(frame)),)
        return changed

    for frame in state.stack:
        if frame[CODE].verb is verb and frame[POSITION] != RUN_AFTER:
            frame[PARTING] = noted(frame)[PARTING]
        elif frame[CODE] is state.compiled.verbs[verb].batch:
            for at in range(BATCH_FIRST, len(frame)):
                frame[at] = frame[at] and tuple(noted(frame[at]))


def _parts(state: State, source: Thing, event: Frame, actor: Thing) -> list[Frame]:
    """The frames of a thing's `on` parts for this event."""
    code, found = event[CODE], []
    for part in code.parts[state.columns[MODEL][source]]:
        if frame := part.applying(state, (part, source), event, actor):
            found.append(frame)
    return found


def run_parts(state: State, source: Thing, event: Frame, actor: Thing) -> bool | None:
    frames = _parts(state, source, event, actor)
    state.stack += reversed(frames)
    for frame in frames:  # noqa: SIM110 (a generator is slower)
        if machine.go_on(state, frame, START):
            return True
    return False


def try_parts(state: State, waiting: tuple[Frame, Chain], source: Thing) -> lookahead.Verdict:
    event = waiting[0]
    frames = _parts(state, source, event, event[event[CODE].you_slot])
    if len(frames) == 1:
        return lookahead.probe(state, frames[0], START, waiting)
    for frame in reversed(frames):
        waiting = frame, waiting
    return waiting if frames else None
