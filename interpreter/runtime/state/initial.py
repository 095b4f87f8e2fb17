"""The state that a game starts from: things as printed, and the players in their seats."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

from interpreter.describe import missing_texts
from interpreter.program.model import Definition
from interpreter.program.types import ListOf
from interpreter.runtime.compiled.layout import (
    LINEAGE,
    MODEL,
    SEAT_BIT,
    column_of,
    fixed_bound,
)
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import FIRST_SEAT, GAME, NOTHING, Thing, literal, stock, thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.game_state import State


def in_the_box(compiled: Compiled) -> State:
    """Every thing as printed, with nobody seated."""
    layout, program = compiled.layout, compiled.program
    state = State(compiled, layout.blank_columns())
    seats = tuple(map(thing, range(FIRST_SEAT, layout.first_card)))
    names = state.columns[layout.column("name")]
    copies_of = {**layout.copies, program.player: seats}
    for model, copies in copies_of.items():
        assert model is not None
        for copy in copies:
            names[copy] = literal(model.name)
        for field in program.fields_of(model.kind):
            formula = None if field.derived else model.formula(field)
            lowest, highest = fixed_bound(field.at_least), fixed_bound(field.at_most)
            if field.derived or (formula is None and lowest is None and highest is None):
                continue
            value = (
                compiled.evaluator(formula.expr)(state, [NOTHING] * formula.size) if formula else 0
            )
            value = value if highest is None else min(value, highest)
            value = value if lowest is None else max(value, lowest)
            for copy in copies:
                state.columns[column_of(field)][copy] = value
    _derive_missing_texts(state)
    _note_unwritten(state)
    state.printed = list(state.columns)
    rules = [one for one in program.rules if compiled.key_of(one) is not None]
    ability_index.add_all(state, (compiled.abilities[one].entry(NOTHING, 0) for one in rules))
    rows = (GAME, *range(layout.first_card, len(layout.models)))
    ability_index.add_all(state, ability_index.always_at_work(state, map(thing, rows)))
    return state


def _derive_missing_texts(state: State) -> None:
    layout = state.compiled.layout
    texts = state.columns[layout.column("text")]
    for model, words in missing_texts(state.compiled.program).items():
        text = literal(words)
        for copy in layout.copies[model]:
            texts[copy] = text


def _note_unwritten(state: State) -> None:
    """In the text itself, so that whoever may read a card is told, and nobody else."""
    layout, program = state.compiled.layout, state.compiled.program
    texts = state.columns[layout.column("text")]
    for model in filter(program.is_unwritten, program.definitions):
        if copies := layout.copies[model]:
            text = texts[copies[0]]
            if any(ability.home is model for ability in model.abilities):
                noted = stock("{text} (Its rules are unfinished.)", text)
            else:
                noted = stock("{text} (No effect yet.)", text)
            for copy in copies:
                texts[copy] = noted


def drop_unwritten_notes(state: State) -> None:
    """For print, where a card says only what its author wrote."""
    layout, program = state.compiled.layout, state.compiled.program
    texts = state.writable(layout.column("text"))
    for model in filter(program.is_unwritten, program.definitions):
        for copy in layout.copies[model]:
            texts[copy] = texts[copy].arguments[0]


def seated(box: State, count: int) -> State:
    state, layout = box.fork(), box.compiled.layout
    players = tuple(map(thing, range(FIRST_SEAT, FIRST_SEAT + count)))
    state.by_kind = {}
    state.writable(layout.players)[GAME] = players
    for seat, player in enumerate(players):
        state.writable(LINEAGE)[player] = state.columns[MODEL][player].kind.lineage
        state.writable(SEAT_BIT)[player] = 1 << seat
        facts = {
            "name": stock("{it}", player),
            "owner": player,
            "seat": seat + 1,
            "left": players[(seat + 1) % count],
            "right": players[seat - 1],
        }
        for name, value in facts.items():
            state.writable(layout.column(name))[player] = value
    ability_index.add_all(state, ability_index.always_at_work(state, players))
    _leave_out_spare_copies(state)
    state.printed = list(state.columns)
    return state


def _leave_out_spare_copies(state: State) -> None:
    """Those past a thing's `copies_used` are left out of `all`, and of the lists that name it."""
    layout, spare = state.compiled.layout, set[Thing]()
    field, value = layout.program.fields.first("copies_used"), state.compiled.value("copies_used")
    for model, copies in layout.copies.items():
        if model and copies and (formula := model.formula(field)):
            used = value.of(state.fork(), copies[0])
            if not 0 <= used <= len(copies):
                message = f'{len(state.players)} players would use {used} copies of "{model.name}"'
                hint = f"It has {len(copies)}: the number after the x, which follows its name."
                raise Fault("too-many", message, formula.expr.span, hint)
            spare.update(copies[used:])
    leave_out(state, spare)


def leave_out(state: State, spare: set[Thing]) -> None:
    """Before set-up."""
    layout = state.compiled.layout
    state.left_out |= spare
    for at in layout.naming_things if spare else ():
        if isinstance(layout.fields[at].type, ListOf):
            for row, items in enumerate(state.columns[at]):
                if not spare.isdisjoint(items):
                    state.writable(at)[row] = tuple(filterfalse(spare.__contains__, items))
    if spare:
        state.by_kind = {}
        state.invalidate_all()


def cast_roles(state: State, cast: Sequence[Definition | None]) -> None:
    layout = state.compiled.layout
    for seat, (player, role) in enumerate(zip(state.players, cast, strict=False)):
        copy = layout.copy(role, 1 + cast[:seat].count(role))
        state.writable(layout.column("cast"))[player] = copy
