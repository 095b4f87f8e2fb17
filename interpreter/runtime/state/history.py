"""What has happened. Only the verbs that some `happened` asks about are recorded."""

from __future__ import annotations

from collections.abc import Set
from typing import Any, NamedTuple

from interpreter.program.ir import CODE, LABELS, ORIGIN, POSITION
from interpreter.runtime.compiled.stages import CLOSE, RUN_AFTER, STAMP
from interpreter.runtime.data import Frame, Thing, things_in
from interpreter.runtime.state import labels, log
from interpreter.runtime.state.game_state import State


class Past(NamedTuple):
    """`secrets` are the hidden things in the event, each with who saw it."""

    stamp: int
    event: tuple[Any, ...]
    secrets: log.Secrets
    labels: dict[int, labels.Label]


def record(state: State, event: Frame) -> None:
    code = event[CODE]
    event[STAMP] = stamp = state.tick()
    index = code.verb.index
    past = tuple(event[code.event])
    # Worked out now, since a label that waits keeps a snapshot of the game.
    kept = {slot: one.label for slot, one in (event[LABELS] or {}).items() if one.label}
    secrets = log.secrets_in(state, past)
    state.history[index] = Past(stamp, past, secrets, kept), state.history.get(index)
    state.invalidate(state.compiled.history_source(index))


def running(state: State) -> int:
    """The stamp of the event whose own lines are running, or 0."""
    top = state.stack[-1] if state.stack else None
    is_in_body = top and top[CODE].verb is not None and top[POSITION] not in (CLOSE, RUN_AFTER)
    return int(top[STAMP]) if top and is_in_body else 0


def forget_unseen(state: State, observers: int, hidden: Set[Thing]) -> None:
    """Drop the events about a thing that these observers did not see then, and do not see now."""
    for index, chain in state.history.items():
        kept, has_dropped = [], False
        while chain is not None:
            past, chain = chain
            is_unseen = past.secrets and any(
                one in hidden and seen & observers != observers for one, seen in past.secrets
            )
            if is_unseen or (
                past.labels and not past.secrets and not _is_told(state, past, observers)
            ):
                has_dropped = True
            else:
                kept.append(past)
        if has_dropped:
            for past in reversed(kept):
                chain = (past, chain)
            state.history[index] = chain
            state.invalidate(state.compiled.history_source(index))


def erase(state: State, event: Frame) -> None:
    index = event[CODE].verb.index
    chain, later = state.history.get(index), []
    while chain is not None and chain[0].stamp >= event[STAMP]:
        past, chain = chain
        if past.stamp != event[STAMP]:
            later.append(past)
    for past in reversed(later):
        chain = (past, chain)
    state.history[index] = chain
    state.invalidate(state.compiled.history_source(index))


def _is_told(state: State, past: Past, observers: int) -> bool:
    """Whether they know the numbers and words that the event was given."""
    return all(
        labels.is_known(state, label, observers)
        for slot, label in past.labels.items()
        if 0 <= slot - ORIGIN < len(past.event) and not any(things_in(past.event[slot - ORIGIN]))
    )
