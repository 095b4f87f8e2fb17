"""Dealing again what a seat has not seen. Searching bots do this thousands of times a game."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import chain, compress, count
from operator import is_not, itemgetter
from typing import Any

from interpreter.program.ir import CODE
from interpreter.runtime.compiled.layout import ARRIVAL, KNOWN, LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import DEPARTED, QUEUE
from interpreter.runtime.data import Frame, Thing, swapped, thing, things_in
from interpreter.runtime.secrets import scrubbing, secret_fields
from interpreter.runtime.secrets.dealing import Swaps, dealer_for
from interpreter.runtime.secrets.masking import written_over
from interpreter.runtime.state import ability_index, history, log, visibility
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.deduction import IN_THE_BOX
from interpreter.runtime.state.game_state import Effect, State

_Changes = list[tuple[int, Any, Any]]


class Resampler:
    """Takes the secrets out of a state once, and deals others in for each seed.

    A result depends on the seed and on what the observers know, not on how the secrets lie. A
    hidden thing is as printed. Where it lies, and what it holds, stay with its place.
    """

    def __init__(self, true: State, observers: int) -> None:
        self._dealer = dealer_for(true, observers)
        self._hidden = hidden = self._dealer.hidden
        self._blank = blank = true.fork()
        blank.invalidate_all()
        blank.rolls, blank.log = (), (log.KnowledgeCutoff(observers), true.log)
        blank.trail, blank.pick, self._observers = None, None, observers
        blank.clues = None
        history.forget_unseen(blank, observers, hidden)
        self._unknowns = secret_fields.unknown_to(true, observers, hidden)
        layout, columns = true.compiled.layout, true.columns
        links = layout.holder, layout.owner
        self._of_places = (ZONE, KNOWN, ARRIVAL, *links)
        self._links_to_hidden = [at for at in links if not hidden.isdisjoint(columns[at])]
        self._zones = dict(zip(hidden, map(columns[ZONE].__getitem__, hidden), strict=True))
        working = true.compiled.working_zones
        self._at_work = set(compress(hidden, map(working.__contains__, self._zones.values())))
        self._contents = self._take_out_contents()
        self._naming: list[tuple[int, int]] = []  # the column and row of fields that name them
        changed = set(compress(count(), map(is_not, columns, true.printed)))
        for at in changed.difference((MODEL, SEAT_BIT), self._of_places, layout.zones):
            self._take_out_field(true, observers, at)
        self._take_out_abilities()
        for frame in blank.stack:
            scrubbing.scrub(true, frame, observers)
        blank.effects = {
            stamp: _recaptured(effect, lambda frame: scrubbing.scrub(true, frame, observers))
            for stamp, effect in blank.effects.items()
        }
        blank.told = ()

    def _take_out_contents(self) -> dict[tuple[int, Thing], tuple[Thing, ...]]:
        """What is in each zone that holds a hidden thing, or belongs to one."""
        blank, holder_at = self._blank, self._blank.compiled.layout.holder
        holders = blank.columns[holder_at]
        zones = set(zip(self._zones.values(), map(holders.__getitem__, self._zones), strict=True))
        if holder_at in self._links_to_hidden:
            everywhere = zip(blank.columns[ZONE], holders, strict=True)
            zones.update(place for place in everywhere if place[1] in self._hidden)
        zones.discard(IN_THE_BOX)
        contents = {}
        for zone, holder in zones:
            contents[zone, holder] = blank.columns[zone][holder]
            if holder in self._hidden:
                blank.writable(zone)[holder] = ()
        return contents

    def _take_out_field(self, true: State, observers: int, at: int) -> None:
        layout, hidden = true.compiled.layout, self._hidden
        is_secret = at != LINEAGE and layout.fields[at].is_secret
        for row, value, printed in _changes(true, at):
            if row in hidden or (
                is_secret
                and visibility.field_viewers(true, at, thing(row)) & observers != observers
            ):
                self._blank.writable(at)[row] = printed
                if at == LINEAGE:
                    self._blank.by_kind = {}
            elif at in layout.naming_things and not hidden.isdisjoint(things_in(value)):
                self._naming.append((at, row))

    def _take_out_abilities(self) -> None:
        """Lasting effects go too, as they may name hidden things."""
        blank, zones = self._blank, self._zones
        placed, models = blank.compiled.placed, blank.columns[MODEL]
        for entry in list(chain.from_iterable(blank.live)):
            code, source = entry.code, entry.source
            if code.ability.lasting or (
                source in zones and code in placed[models[source], zones[source]]
            ):
                ability_index.remove(blank, entry)
        for frame in blank.stack:
            if frame[CODE].verb is not None and (frame[QUEUE] or frame[DEPARTED]):
                # Hooks of hidden things were queued for who they really are.
                frame[QUEUE] = tuple(entry for entry in frame[QUEUE] if entry.source not in zones)
                frame[DEPARTED] = tuple(pair for pair in frame[DEPARTED] if pair[0][1] not in zones)

    def dealt(self, seed: int, dice: int | None = None) -> State:
        blank, (swaps, deduction) = self._blank, self._dealer.swaps(seed)
        state = blank.fork()
        state.chance = Chance.seeded(seed if dice is None else dice)
        state.deduced = {self._observers: (None, deduction)}
        self._put_in_places(state, swaps)
        for at, row in self._naming:
            state.writable(at)[row] = swapped(blank.columns[at][row], swaps)
        self._put_in_abilities(state, swaps, seed)
        for frame in state.stack:
            scrubbing.refill(frame, swaps, seed)
        is_by_name = blank.question is not None and blank.question.by_name
        state.question = blank.question if is_by_name else swapped(blank.question, swaps)
        state.spent = {(at, swaps.get(one, one)): turn for (at, one), turn in blank.spent.items()}
        if self._unknowns:
            secret_fields.fill(state, self._unknowns, seed)
        return state

    def _put_in_places(self, state: State, swaps: Swaps) -> None:
        sources: list[int] = list(range(len(state.columns[ZONE])))
        for occupant, taker in swaps.items():
            sources[taker] = occupant
        rearranged = itemgetter(*sources)
        for at in self._of_places:
            cells = rearranged(state.columns[at])
            is_naming = at in self._links_to_hidden
            state.writable(at)[:] = map(swaps.get, cells, cells) if is_naming else cells
        for (zone, holder), held in self._contents.items():
            state.writable(zone)[swaps.get(holder, holder)] = tuple(map(swaps.get, held, held))
        if state.boxed:
            state.boxed = frozenset(swaps.get(item, item) for item in state.boxed)

    def _put_in_abilities(self, state: State, swaps: Swaps, seed: int) -> None:
        placed, zones = state.compiled.placed, self._zones
        models, arrivals = state.columns[MODEL], state.columns[ARRIVAL]
        for occupant in filter(self._at_work.__contains__, swaps):
            taker = swaps[occupant]
            for code in placed[models[taker], zones[occupant]]:
                ability_index.add(state, code.entry(taker, arrivals[taker]))
        state.effects = {}
        for stamp, effect in self._blank.effects.items():
            filled = _recaptured(effect, lambda frame: scrubbing.refill(frame, swaps, seed))
            entries = [one._replace(source=swapped(one.source, swaps)) for one in filled.entries]
            ability_index.begin_effect(state, stamp, filled._replace(entries=tuple(entries)))


def _recaptured(effect: Effect, change: Callable[[Frame], None]) -> Effect:
    entries = []
    for entry in effect.entries:
        change(frame := list(entry.captured))
        entries.append(entry._replace(captured=tuple(frame)))
    return effect._replace(entries=tuple(entries))


@lru_cache(maxsize=16)
def _last_seen(compiled: Compiled) -> dict[int, tuple[list[Any], _Changes]]:
    return {}


def _changes(forked: State, at: int) -> _Changes:
    """A column that forks share is never written to again, and most last for many decisions."""
    seen, column = _last_seen(forked.compiled), forked.columns[at]
    found = seen.get(at)
    if found is None or found[0] is not column:
        seen[at] = found = column, list(written_over(forked, at))
    return found[1]
