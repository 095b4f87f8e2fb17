"""Trying rules ahead, up to their first change of state, so that only legal options are offered."""

from __future__ import annotations

from typing import Any

from interpreter.program.ir import CODE, LABELS, POSITION, THIS
from interpreter.runtime.compiled.stages import ACCEPTED, OPEN, START
from interpreter.runtime.data import Frame, Function, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.game_state import Chain, State
from interpreter.runtime.vm import costs, hooks, machine

# What a probe finds: legal or not; None if its frame ended first; or the frames to go on with.
Verdict = bool | Chain


def probe(state: State, frame: Frame, at: int, waiting: Chain) -> Verdict:
    """`frame` is used up. `waiting` are the frames to go back to, which are left as they are."""
    try:
        verdict: Verdict = frame[CODE].probes[at](state, frame, waiting)
    except Fault as fault:
        fault.sources.add(frame[THIS])
        raise
    return verdict


def is_legal(state: State, frame: Frame, at: int, waiting: Chain = None) -> bool:
    """Follow a probe through the frames that wait on it. To reach the end of them is legal.

    `frame` is used up. What is refused leaves nothing compelled.
    """
    compelled = state.compelled
    while (verdict := probe(state, frame, at, waiting)) is not True:
        if verdict is False:
            state.compelled = compelled
            return False
        if verdict is not None:
            frame, waiting = verdict
        elif waiting is None:
            break
        else:
            frame, waiting = waiting
        frame, at = frame.copy(), frame[POSITION]
    return True


def try_parts(state: State, waiting: tuple[Frame, Chain], source: Thing) -> Verdict:
    """Of a `resolve`."""
    frames = hooks.parts(state, source, waiting[0])
    if len(frames) == 1:
        return probe(state, frames[0], START, waiting)
    for frame in reversed(frames):
        waiting = frame, waiting
    return waiting if frames else None


def try_costs(
    state: State, make: Function, given: list[Any], listed_at: int, needs_all: bool
) -> bool:
    """Of a verb that can be a cost, given a list. The arguments are those of `events.run_batch`."""
    items, unmet = given[listed_at], 0
    for item in items:
        given[listed_at] = item
        event = make(state, *given)
        if costs.is_cost(state, event):
            is_whole = all(event[slot] for slot in event[CODE].needed)
            unmet += not (is_whole and is_legal(state, event, OPEN))
    return not costs.has_failed(unmet, len(items), needs_all)


def can_be_used(state: State, frame: Frame) -> bool:
    """Of an ability that applies."""
    if frame[CODE].use is not None and ability_index.is_spent(state, frame):
        return False
    return is_legal(state, frame.copy(), ACCEPTED)


def is_allowed(state: State, phrase: Frame, watch: object = None) -> bool:
    """`can`, given a frame that does just its phrase. Its value goes by the truth."""
    compelled, trying, around = state.compelled, state.trying, state.watch
    unlabelled = [*phrase[:LABELS], *phrase[THIS:]]
    if unlabelled in trying:  # a card cannot be played just by playing itself
        return False
    state.trying, state.watch = (*trying, unlabelled), watch
    try:
        return is_legal(state, phrase.copy(), 0)
    finally:
        state.compelled, state.trying, state.watch = compelled, trying, around


def is_allowed_afterwards(state: State, phrase: Frame, first: Frame) -> bool:
    """`can ... after`."""
    imagined = imagine(state, first)
    allowed = is_allowed(imagined, phrase)
    state.spend(state.fuel - imagined.fuel)
    return allowed


def imagine(state: State, *phrases: Frame) -> State:
    """A copy of the game in which these have been done, without hooks, to try something ahead."""
    imagined = state.fork()
    # Each column that is then written to is copied.
    imagined.fuel = state.fuel - 50 - (len(state.columns[0]) >> 5)
    imagined.muted, imagined.keeps_log, imagined.tracks = True, False, False
    imagined.stack, imagined.durings = [phrase.copy() for phrase in reversed(phrases)], ()
    imagined.trying = state.trying
    machine.run_unattended(imagined)
    imagined.muted = state.muted
    if state.is_traced:
        imagined.trace(state.tracer)
    return imagined
