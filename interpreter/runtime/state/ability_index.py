"""The index of abilities at work."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any, Final

from interpreter import limits
from interpreter.program.ir import CODE, POSITION, THIS, YOU
from interpreter.runtime.compiled.code import AbilityCode, Entry
from interpreter.runtime.compiled.layout import ANYWHERE, MODEL
from interpreter.runtime.compiled.stages import AFTER, BATCH_FIRST, DEPARTED, RUN_AFTER, UNTIL
from interpreter.runtime.data import NOTHING, Frame, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state.game_state import Effect, State

_WHOLE_GAME: Final = -1


def add(state: State, entry: Entry) -> None:
    code = entry.code
    others = state.live[code.key]
    state.live[code.key] = entries = (*others, entry)
    if others:
        state.fuel -= len(entries) >> 6
        if others[-1].code.rank > code.rank:
            state.live[code.key] = tuple(sorted(entries, key=lambda one: one.code.rank))
            state.fuel -= len(entries) >> 2
    state.invalidate(code.source)


def add_all(state: State, entries: Iterable[Entry]) -> None:
    """As `add` for each, without copying the index once for every one."""
    by_key: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_key[entry.code.key].append(entry)
    for key, more in by_key.items():
        state.live[key] = tuple(sorted((*state.live[key], *more), key=lambda one: one.code.rank))
    state.invalidate_all()


def remove(state: State, entry: Entry) -> None:
    code = entry.code
    entries = state.live[code.key]
    state.fuel -= len(entries) >> 4
    if entry in entries:
        at = entries.index(entry)
        state.live[code.key] = entries[:at] + entries[at + 1 :]
        state.invalidate(code.source)


def remove_all(state: State, sources: Container[Thing]) -> None:
    """As `remove` for each entry of these things, without copying the index once for every one."""
    for key, entries in enumerate(state.live):
        if entries and (gone := [entry.code for entry in entries if entry.source in sources]):
            state.live[key] = tuple([entry for entry in entries if entry.source not in sources])
            for code in gone:
                state.invalidate(code.source)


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


def end_durings(state: State, depth: int) -> None:
    """Those of the frames from this depth up, which are being cut short."""
    end_effects(state, [stamp for at, stamp in state.durings if at >= depth])
    state.durings = tuple(during for during in state.durings if during[0] < depth)


def end_effects_on(state: State, item: Thing) -> None:
    """The lasting abilities that are on a thing let go of it. The rest of each effect goes on."""
    state.spend(len(state.effects) >> 2)
    for stamp, effect in state.effects.items():
        changed = {one: _without(one, item) for one in effect.entries if _is_on(one, item)}
        if not changed:
            continue
        for old, new in changed.items():
            if old.code.stage == AFTER and not state.muted:
                note_departure(state, old)
            state.spend(len(state.live[old.code.key]) >> 3)
            state.live[old.code.key] = _replacing(state.live[old.code.key], {old: new})
            state.invalidate(old.code.source)
        left = _replacing(effect.entries, changed)
        state.effects = {**state.effects, stamp: effect._replace(entries=left)}
        if all(entry.code.stage == UNTIL for entry in left):
            end_effects(state, (stamp,))


def _is_on(entry: Entry, item: Thing) -> bool:
    held = (entry.captured[slot] for slot in entry.code.targets)
    return any(
        one is item for named in held for one in (named if type(named) is tuple else (named,))
    )


def _without(entry: Entry, item: Thing) -> Entry | None:
    """None if it was on that thing alone. On a list, it stays on the others."""
    captured = list(entry.captured)
    for slot in entry.code.targets:
        named = captured[slot]
        if slot == entry.code.last_known_slot:
            captured[slot] = tuple([NOTHING if one is item else one for one in named])
        elif type(named) is tuple:
            captured[slot] = tuple([one for one in named if one is not item])
        elif named is item:
            return None
    return entry._replace(captured=tuple(captured))


def _replacing(entries: tuple[Entry, ...], changed: dict[Entry, Entry | None]) -> tuple[Entry, ...]:
    return tuple(filter(None, (changed.get(entry, entry) for entry in entries)))


def is_ignored(state: State, rule_key: int, actor: Thing) -> bool:
    for entry in state.live[rule_key]:
        if ignorer := entry.code.applying(state, entry, (), actor):
            if state.tracer is not None:
                state.tracer.fired(state, entry.code.ability, ignorer)
            return True
    return False


def always_at_work(state: State, sources: Iterable[Thing]) -> Iterator[Entry]:
    """The abilities that work wherever their thing is."""
    for source in sources:
        for code in state.compiled.placed[state.columns[MODEL][source], ANYWHERE]:
            yield code.entry(source, 0)


def matching(state: State, entry: Entry, event: Frame | tuple[Any, ...]) -> Frame | None:
    frame: Frame | None = entry.code.applying(state, entry, event, event[event[CODE].you_slot])
    return frame


def note_departure(state: State, entry: Entry) -> None:
    """A thing is leaving play: match one of its `after` hooks against the events under way.

    A hook about the thing itself works anywhere, so it is matched later. It keeps only its `you`,
    or an empty frame if it was silenced.
    """
    code, verb = entry.code, entry.code.watched

    def noted(event: Frame | tuple[Any, ...]) -> Frame:
        frame, changed = matching(state, entry, event) if code.is_indexed else None, list(event)
        if not code.is_indexed and entry.source in event[event[CODE].event]:
            if code.silenced is not None and code.silenced.of(state, entry.source):
                frame = []
            elif state.compiled.follows_owner(code.ability):
                frame = code.frame_of(entry)
                frame[YOU] = code.you(state, entry.source)
        if frame is not None and all(
            parted.identity != entry.identity for parted, _ in event[DEPARTED]
        ):
            changed[DEPARTED] += ((entry, tuple(frame)),)
        return changed

    for frame in state.stack:
        if frame[CODE].verb is verb and frame[POSITION] != RUN_AFTER:
            frame[DEPARTED] = noted(frame)[DEPARTED]
        elif frame[CODE] is state.compiled.verbs[verb].batch:
            for at in range(BATCH_FIRST, len(frame)):
                frame[at] = frame[at] and tuple(noted(frame[at]))


def use_up(state: State, frame: Frame, is_for_turn: bool) -> None:
    """Mark a `once per turn` or `once per game` ability as used."""
    key = frame[CODE].ability.index, frame[THIS] or frame[YOU]
    state.spent = {**state.spent, key: state.turn_number if is_for_turn else _WHOLE_GAME}


def is_spent(state: State, frame: Frame) -> bool:
    spent = state.spent.get((frame[CODE].ability.index, frame[THIS] or frame[YOU]))
    return spent is not None and spent in (_WHOLE_GAME, state.turn_number)


def is_spent_for_good(state: State, code: AbilityCode, source: Thing) -> bool:
    return state.spent.get((code.ability.index, source)) == _WHOLE_GAME
