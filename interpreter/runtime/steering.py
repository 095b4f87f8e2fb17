"""Arranging games for an experiment. Such a game cannot be undone or saved."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from interpreter.program.ir import CODE, FIRST_LOCAL, THIS
from interpreter.program.model import Definition, Verb
from interpreter.program.types import KIND, TEXT, item_of
from interpreter.runtime.compiled.layout import KNOWN, SEAT_BIT, ZONE
from interpreter.runtime.data import FIRST_SEAT, Thing
from interpreter.runtime.game import Game, Rules
from interpreter.runtime.questions.asking import as_seen
from interpreter.runtime.state import ability_index, initial
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.game_state import Closing, Tracer
from interpreter.runtime.timeline import Moment, Setup
from interpreter.runtime.vm.fault_reports import Reading


class Place(NamedTuple):
    """`zone` is 0 in the box. `depth` runs from 0 at the top of a zone to nearly 1."""

    zone: int
    seat: int | None
    is_face_down: bool
    depth: float


def copies_of(rules: Rules, card: Definition) -> tuple[Thing, ...]:
    return rules.opening_state(rules.seat_count(None), 0, ()).compiled.layout.copies[card]


def new_game_without(
    rules: Rules, setup: Setup, spare: Collection[Thing], tracer: Tracer | None = None
) -> Game:
    """The spare things stay in the box, and every other thing is shuffled as if they had not."""
    state = rules.opening_state(setup.players, setup.seed, rules.cast_of(setup.cast))
    if spare:
        initial.leave_out(state, set(spare))
        ability_index.remove_all(state, spare)
        state.printed = list(state.fork().columns)
    state.turn_cap, state.keeps_log = setup.turn_cap, False
    state.trace(tracer)
    return Game.start(rules, setup, state)


def set_dice(game: Game, seed: int) -> None:
    """Its past goes, as that could not be played again with these dice."""
    game.state.chance = Chance.seeded(seed)
    game.moment = Moment.first(game.state)


def seat_holding(game: Game, item: Thing) -> int | None:
    """None unless it is in a player's zone, and one that is not face down."""
    state = game.state
    layout = state.compiled.layout
    owner = state.columns[layout.owner][item]
    is_held = (
        state.columns[SEAT_BIT][owner] and state.columns[ZONE][item] not in layout.seen_by_nobody
    )
    return owner - FIRST_SEAT if is_held else None


def place_of(game: Game, item: Thing) -> Place:
    columns, layout = game.state.columns, game.state.compiled.layout
    zone, owner = columns[ZONE][item], columns[layout.owner][item]
    if not zone:
        return Place(0, None, False, 0.0)
    held = columns[zone][columns[layout.holder][item] or layout.copy(layout.program.game)]
    seat = owner - FIRST_SEAT if columns[SEAT_BIT][owner] else None
    return Place(zone, seat, zone in layout.seen_by_nobody, held.index(item) / len(held))


def zones_by_thing(game: Game) -> list[int]:
    return list(game.state.columns[ZONE])


def active_seat(game: Game) -> int | None:
    return game.state.active - FIRST_SEAT if game.state.active else None


def is_aimed_at_another(game: Game, item: Thing) -> bool:
    with Reading(game.state):
        return bool(game.state.compiled.value("aimed_at_another").of(game.state, item))


def options_about(game: Game, items: Collection[Thing]) -> list[int]:
    """Of the waiting question: those in which the chooser sees one of these things."""
    state = game.state
    assert state.question is not None
    asker, chooser, options, *_ = state.question
    about = [None if isinstance(one, Closing) else asker.topic(one).item for one in options]
    with Reading(state):
        return [
            index
            for index, item in enumerate(about)
            if type(item) is Thing and item in items and as_seen(state, item, chooser) is item
        ]


def is_doing(game: Game, verb: Verb | None, items: Collection[Thing]) -> bool:
    """Whether the verb is under way, with one of these things as its first argument."""
    frames = (
        one for one in game.state.stack if verb and verb.parameters and one[CODE].verb is verb
    )
    return any(type(one[FIRST_LOCAL]) is Thing and one[FIRST_LOCAL] in items for one in frames)


def is_asked_by(game: Game, items: Collection[Thing]) -> bool:
    """Whether an ability of one of these things has led to the waiting question."""
    return any(frame[CODE].verb is None and frame[THIS] in items for frame in game.state.stack)


def is_same_position(game: Game, other: Game) -> bool:
    """Leaving aside wording, and the fields that packs add. The rules must have the same fields."""
    columns, others = game.state.columns, other.state.columns
    compared = (
        at
        for at, field in game.state.compiled.layout.stored.items()
        if not field.author.pack.is_added and item_of(field.type) not in (TEXT, KIND)
    )
    return all(columns[at] == others[at] for at in (KNOWN, *compared))
