"""Plausible values for the secret fields that the rules fill with an answer or a roll.

They are worked out from the rules and the guess, so they owe nothing to the true values.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, Final, NamedTuple

from interpreter import limits
from interpreter.program import ir
from interpreter.program.model import Field, Hook, Part, Verb
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, ListOf
from interpreter.runtime.compiled.layout import LINEAGE, column_of
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import NOTHING, Function, Thing, thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import visibility
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.game_state import State

_STREAM: Final = 1 << 30  # apart from the other dice of a guess
_STEPS: Final = limits.STEPS // 10  # for all the fields of one guess


class _Way(NamedTuple):
    """One assignment. Its value reads at most the field's holder, and a pick from `options`."""

    value: Function
    holder_slot: int
    pick_slot: int
    options: Function | None
    size: int


# None stands for leaving the field as printed.
_Ways = list[_Way | None]
Unknown = tuple[int, Thing, _Ways]


def unknown_to(state: State, observers: int, hidden: frozenset[Thing]) -> list[Unknown]:
    """Each such field that these observers cannot see, on a thing that they can."""
    layout, lineages = state.compiled.layout, state.columns[LINEAGE]
    return [
        (column_of(field), holder, ways)
        for field, ways in _ways_to_fill(state.compiled).items()
        for holder in map(thing, sorted(layout.printed_as[field.kind] - hidden))
        if lineages[holder]
        and visibility.field_viewers(state, column_of(field), holder) & observers != observers
    ]


def fill(guess: State, unknowns: list[Unknown], seed: int) -> None:
    chance, fuel, guess.fuel = Chance.seeded(seed << 32 | _STREAM), guess.fuel, _STEPS
    for column, holder, ways in unknowns:
        if (way := ways[chance.below(len(ways))]) is None:
            continue
        frame: list[Any] = [NOTHING] * way.size
        frame[way.holder_slot] = holder
        with suppress(Fault):  # the rules never promised that it makes sense here
            if way.options is not None:
                if not (options := way.options(guess, frame)):
                    continue
                frame[way.pick_slot] = options[chance.below(len(options))]
            value = way.value(guess, frame)
            guess.writable(column)[holder] = value
    guess.fuel = fuel


@lru_cache(maxsize=16)
def _ways_to_fill(compiled: Compiled) -> dict[Field, _Ways]:
    found: dict[Field, _Ways] = defaultdict(list)
    program = compiled.program
    for home in (*program.verbs, *program.abilities):
        if isinstance(home, Verb | Hook | Part) and not home.author.in_tests:
            for assignment, picks, is_picked in _assignments(home.body, {}, False):
                if way := _way(compiled, assignment, picks, is_picked, home.size):
                    # A card's ability may never have been used.
                    is_optional = not isinstance(home, Verb) and home.home is not None
                    found[assignment.field] += [way, None] if is_optional else [way]
    return dict(found)


def _assignments(
    block: ir.Block, picks: dict[int, ir.Expr], is_picked: bool
) -> Iterator[tuple[ir.SetField, dict[int, ir.Expr], bool]]:
    """Each to a secret field, with the options of each name, and whether a pick led to it."""
    for step in block:
        match step:
            case ir.SetField(combine=None) if step.field.is_secret:
                yield step, picks, is_picked
            case ir.Choose(fewest=None):
                picks = {**picks, step.slot: step.items}
            case ir.SetLocal(value=ir.Local(slot=slot)) if slot in picks:
                picks = {**picks, step.slot: picks[slot]}
            case ir.Call(result_slot=int(slot), arguments=(sides,)) if (
                sides and step.verb.is_builtin and step.verb.name == "roll"
            ):
                ends = ir.Const(step.span, NUMBER, 1), sides
                picks = {**picks, slot: ir.Op(step.span, ListOf(NUMBER), Operator.RANGE, ends)}
            case ir.Menu():
                for branch in step.branches:
                    own = {branch.slot: branch.items} if branch.slot and branch.items else {}
                    yield from _assignments(branch.body, picks | own, not step.optional)
            case _:
                for inner in ir.blocks(step):
                    yield from _assignments(inner, picks, is_picked)


def _way(
    compiled: Compiled, step: ir.SetField, picks: dict[int, ir.Expr], is_picked: bool, size: int
) -> _Way | None:
    slots_of = compiled.dependencies.slots
    holder_slot = step.subject.slot if isinstance(step.subject, ir.Local) else ir.CODE
    read = slots_of(step.value) - {holder_slot}
    if not read:
        return (
            _Way(compiled.evaluator(step.value), holder_slot, 0, None, size) if is_picked else None
        )
    pick_slot = read.pop()
    if read or pick_slot not in picks or slots_of(picks[pick_slot]) - {holder_slot}:
        return None
    value, options = compiled.evaluator(step.value), compiled.evaluator(picks[pick_slot])
    return _Way(value, holder_slot, pick_slot, options, size)
