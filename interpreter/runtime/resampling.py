"""Dealing again what a seat has not seen. Searching bots do this thousands of times a game."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import chain, compress, count
from operator import is_not, itemgetter
from typing import Any, NamedTuple

from interpreter.check.ir import CODE
from interpreter.runtime import history, live, log, sight
from interpreter.runtime.chance import Chance
from interpreter.runtime.data import Thing, swapped, thing, things_in
from interpreter.runtime.dealing import Dealer, Swaps
from interpreter.runtime.layout import ARRIVAL, LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.stages import PARTING, QUEUE
from interpreter.runtime.state import Effect, State

_Renaming = Callable[[Any, Swaps], Any]


class _Cells(NamedTuple):
    """Those of one column that belong to a hidden place, or name what is in one."""

    column: int
    rows: list[Any]
    values: list[Any]
    renamed: _Renaming | None


class Resampler:
    """Takes the secrets out of a state once, and deals others in for each seed.

    A result depends on the seed and on what the eyes know, not on how the secrets lie. A hidden
    thing's fields and kind are as printed. Where it lies, and what it holds, stay with its place.
    """

    def __init__(self, true: State, eyes: int) -> None:
        self._dealer = Dealer(true, eyes)
        self._hidden = hidden = self._dealer.hidden
        self._blank = blank = true.fork()
        blank.forget_all()
        blank.rolls, blank.log = (), (log.Curtain(eyes), true.log)
        history.forget_unseen(blank, eyes, hidden)
        self._cells: list[_Cells] = []
        for at, printed in _changed_columns(true):
            self._take_out_cells(true, eyes, at, printed)
        self._zones = {item: true.columns[ZONE][item] for item in hidden}
        self._take_out_abilities()

    def _take_out_cells(self, true: State, eyes: int, at: int, printed: list[Any]) -> None:
        layout, column, hidden = true.compiled.layout, true.columns[at], self._hidden
        field = layout.fields.get(at)
        rows = list(compress(count(), map(is_not, column, printed)))
        if field and field.is_secret and not field.is_zone:
            unseen = {
                row for row in rows if sight.field_viewers(true, at, thing(row)) & eyes != eyes
            }
            self._set_as_printed(at, printed, unseen)
            rows = [row for row in rows if row not in unseen]
        staying = [row for row in hidden.intersection(rows) if column[row] != printed[row]]
        self._set_as_printed(at, printed, staying)
        if staying and at == LINEAGE:
            self._blank.by_kind = {}
        if at == LINEAGE or at in layout.settable:
            staying = []
        renamed: _Renaming | None = None
        naming = []
        if field and at in layout.naming_things:
            named, renamed = (iter, _swapped_zone) if field.is_zone else (things_in, swapped)
            others = (row for row in rows if row not in hidden)
            naming = [row for row in others if not hidden.isdisjoint(named(column[row]))]
        if at in (layout.holder, layout.owner) and hidden.isdisjoint(_cells(column, staying)):
            self._keep_cells(at, column, staying, None)  # nearly all the cells that there are
            staying = []
        self._keep_cells(at, column, [*staying, *naming], renamed)

    def _keep_cells(
        self, at: int, column: list[Any], rows: list[Any], renamed: _Renaming | None
    ) -> None:
        if rows:
            self._cells.append(_Cells(at, rows, _cells(column, rows), renamed))

    def _set_as_printed(self, at: int, printed: list[Any], rows: Collection[int]) -> None:
        column = self._blank.writable[at] if rows else []
        for row in rows:
            column[row] = printed[row]

    def _take_out_abilities(self) -> None:
        """Lasting effects go too, as they may name hidden things."""
        blank, zones = self._blank, self._zones
        placed, models = blank.compiled.placed, blank.columns[MODEL]
        for entry in list(chain.from_iterable(blank.live)):
            code, source = entry[0], entry[1]
            if code.ability.lasting or (
                source in zones and code in placed[models[source], zones[source]]
            ):
                live.remove(blank, entry)
        for frame in blank.stack:
            if frame[CODE].verb is not None and (frame[QUEUE] or frame[PARTING]):
                # Hooks of hidden things were queued for who they really are.
                frame[QUEUE] = tuple(entry for entry in frame[QUEUE] if entry[1] not in zones)
                frame[PARTING] = tuple(pair for pair in frame[PARTING] if pair[0][1] not in zones)

    def dealt(self, seed: int, dice: int | None = None) -> State:
        blank, swaps = self._blank, self._dealer.swaps(seed)
        state = blank.fork()
        state.chance = Chance.seeded(seed if dice is None else dice)
        for at, rows, values, renamed in self._cells:
            column = state.writable[at]
            dealt = [renamed(value, swaps) for value in values] if renamed else values
            takers: Iterator[Any] = map(swaps.get, rows, rows)
            for row, value in zip(takers, dealt, strict=True):
                column[row] = value
        self._put_in_abilities(state, swaps)
        for frame in state.stack:
            frame[:] = [swapped(value, swaps) for value in frame]
        state.question = swapped(blank.question, swaps)
        state.spent = {(at, swaps.get(one, one)): turn for (at, one), turn in blank.spent.items()}
        return state

    def _put_in_abilities(self, state: State, swaps: Swaps) -> None:
        placed, zones = state.compiled.placed, self._zones
        models, arrivals = state.columns[MODEL], state.columns[ARRIVAL]
        for occupant, taker in swaps.items():
            for code in placed[models[taker], zones[occupant]]:
                live.add(state, code.entry(taker, arrivals[taker]))
        state.effects = {}
        for stamp, effect in self._blank.effects.items():
            live.begin_effect(state, stamp, Effect(*swapped(tuple(effect), swaps)))


def _changed_columns(state: State) -> Iterator[tuple[int, list[Any]]]:
    """Each that play may have changed, with how it was printed. A created thing is a reprint."""
    layout = state.compiled.layout
    size = len(layout.models)
    originals = itemgetter(0, 0, *map(layout.copy, state.columns[MODEL][size:]))
    for at in compress(count(), map(is_not, state.columns, state.printed)):
        column, printed = state.columns[at], state.printed[at]
        if len(printed) == size < len(column):
            printed = [*printed, *originals(printed)[2:]]
        if at not in (MODEL, SEAT_BIT) and (at in layout.naming_things or column != printed):
            yield at, printed


def _cells(column: list[Any], rows: list[Any]) -> list[Any]:
    return list(map(column.__getitem__, rows))


def _swapped_zone(held: tuple[Thing, ...], swaps: Swaps) -> tuple[Thing, ...]:
    return tuple(map(swaps.get, held, held))
