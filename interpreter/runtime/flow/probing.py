"""Trying an option ahead with only what its chooser knows. One that might be legal is offered.

While `state.watch` is set, a probe asks here at each test whether the answer is in doubt.
"""

from __future__ import annotations

from collections.abc import Iterable

from interpreter.program import ir
from interpreter.program.ir import CODE, ORIGIN, POSITION
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.compiled.stages import FORBID, MUST
from interpreter.runtime.data import Frame, Thing
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.state import labels
from interpreter.runtime.state.game_state import Chain, State
from interpreter.runtime.state.labels import PUBLIC, Label
from interpreter.runtime.vm import hooks, lookahead


def doubts(state: State, label: Label) -> bool:
    """A probe that only notes what it reads doubts nothing, and goes its true way."""
    flow: Flow = state.watch
    if flow.read_ahead is not None:
        flow.read_ahead |= label
        return False
    return flow.is_unknown(label)


def is_in_doubt(state: State, frame: Frame, *parts: ir.Expr) -> bool:
    flow: Flow = state.watch
    return doubts(state, PUBLIC.union(*(flow.label(one, frame) for one in parts)))


def either_is_legal(state: State, frame: Frame, waiting: Chain, *branches: int) -> bool:
    compelled = state.compelled
    is_legal = any(lookahead.is_legal(state, frame.copy(), at, waiting) for at in branches)
    state.compelled = compelled
    return is_legal


def given_by(event: Frame) -> Iterable[tuple[object, Label]]:
    slots = range(ORIGIN, event[CODE].result_slot + 1)
    return [(event[slot], labels.label_of(event, slot)) for slot in slots]


def try_opening(state: State, event: Frame) -> bool:
    """As `events.try_opening`, by the `forbid` and `must` hooks that are known to match."""
    if not state.muted and _surely_matches(state, event, FORBID):
        return False
    if not state.muted and _surely_matches(state, event, MUST):
        state.compelled = True
    return True


def _surely_matches(state: State, event: Frame, stage: int) -> bool:
    flow: Flow = state.watch
    code, given, actor = event[CODE], given_by(event), event[event[CODE].you_slot]
    if flow.read_ahead is not None:
        for entry, hidden in flow.at_work(code.key + stage):
            if hidden and flow.of_applying(entry, given, actor)[1] is not None:
                doubts(state, hidden)
        for slot, _ in code.own[stage]:
            doubts(state, _identity(flow, event, event[slot]))
    for entry in hooks.candidates(state, event, stage):
        hidden = PUBLIC if entry.captured else flow.identities(entry.source)
        hidden = hidden if entry.code.is_indexed else _identity(flow, event, entry.source)
        if doubts(state, hidden or flow.of_applying(entry, given, actor)[0]):
            continue
        if entry.code.applying(state, entry, event, actor):
            return True
    return False


def _identity(flow: Flow, event: Frame, subject: Thing) -> Label:
    hidden = flow.identities(subject)
    return PUBLIC if hidden and labels.names(event, subject) else hidden


def resolves_unknown(state: State, event: Frame, subject: Thing) -> bool:
    """Whether it is in doubt which `on` parts of a thing would run."""
    flow: Flow = state.watch
    if doubts(state, _identity(flow, event, subject)):
        return True
    parts = event[CODE].parts[state.columns[MODEL][subject]]
    entries = (part.entry(subject, 0) for part in parts if part.test is not None)
    return any(doubts(state, flow.of_applying(one, given_by(event))[0]) for one in entries)


def might_be_legal(flow: Flow, trial: Frame) -> bool:
    return _is_legal_untraced(flow.state, flow, trial)


def is_truly_legal(state: State, trial: Frame) -> bool:
    return _is_legal_untraced(state, None, trial)


def _is_legal_untraced(state: State, watch: Flow | None, trial: Frame) -> bool:
    """`trial` is used up. No tracer hears of it, since it may go a way that play would not."""
    tracer, is_traced = state.tracer, state.is_traced
    state.watch, state.tracer, state.is_traced = watch, None, False
    try:
        return lookahead.is_legal(state, trial, trial[POSITION])
    finally:
        state.watch, state.tracer, state.is_traced = None, tracer, is_traced
