"""How near a player is to a `win when`, judged from the shape of its condition alone."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from interpreter.program import ir
from interpreter.program.ir import YOU
from interpreter.program.model import Goal
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, ListOf
from interpreter.runtime.compiled.code import AbilityCode
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.data import Frame, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state.game_state import State

# From 0 to 1, and 1 only if the condition holds.
Measure = Callable[[State, Frame], float]

# The least and the most that the left side may be above the right.
_MARGINS: Final = {
    ">=": (0, None),
    ">": (1, None),
    "<=": (None, 0),
    "<": (None, -1),
    "==": (0, 0),
}
_MIRROR: Final = str.maketrans("<>", "><")


def nearness(state: State, player: Thing, *, can_share: bool = True) -> int:
    """From 0 to 100. Progress towards any of the player's goals counts.

    That includes an `also win when`, if they `can_share`.
    """
    distance = 1.0
    for entry in state.live[state.compiled.goal_key]:
        code, source, _, lasting_frame = entry
        if not can_share and isinstance(code.ability, Goal) and code.ability.shares_only:
            continue
        you = lasting_frame[YOU] if code.ability.lasting else code.you(state, source)
        if you is player or (not you and state.compiled.is_for_actor(code.ability)):
            frame = code.frame_of(entry)
            frame[YOU] = player
            state.spend(code.test_weight)
            distance *= 1 - _of_goal(state.compiled, code)(state, frame)
    return 100 if distance == 0 else min(round(100 * (1 - distance)), 99)


@lru_cache(maxsize=256)
def _of_goal(compiled: Compiled, code: AbilityCode) -> Measure:
    goal = code.ability
    assert isinstance(goal, Goal)
    measure = _measure(compiled, goal.condition)
    if goal.guard is None:
        return measure
    applies = compiled.tester(goal.guard)
    return lambda state, frame: measure(state, frame) if applies(state, frame) else 0


def _measure(compiled: Compiled, expr: ir.Expr) -> Measure:
    match expr:
        case ir.Op(name=Operator.AND):
            return _all_of([_measure(compiled, part) for part in ir.conjuncts(expr)])
        case ir.Op(name=Operator.OR, arguments=(left, right)):
            one, other = _measure(compiled, left), _measure(compiled, right)
            return lambda state, frame: 1 - (1 - one(state, frame)) * (1 - other(state, frame))
        case ir.Op(name=name, arguments=(left, right)) if name in _MARGINS and left.type == NUMBER:
            if isinstance(left, ir.Const):
                left, right, name = right, left, Operator(name.translate(_MIRROR))
            return _comparison(compiled, left, right, *_MARGINS[name])
        case ir.Op(name=Operator.EXISTS, arguments=(ir.Filter() as wanted,)):
            return _best_item(compiled, wanted)
        case ir.Op(
            name=Operator.NOT, arguments=(ir.Op(name=Operator.EXISTS, arguments=(unwanted,)),)
        ) if isinstance(unwanted.type, ListOf):
            items = compiled.evaluator(unwanted)
            return lambda state, frame: _closing(len(items(state, frame)))
    holds = compiled.tester(expr)
    return lambda state, frame: 1 if holds(state, frame) else 0


def _closing(gap: int) -> float:
    """With no starting point to measure from. It falls slowly, so that a long way still slopes."""
    return 8 / (8 + gap)


def _all_of(parts: list[Measure]) -> Measure:
    def mean(state: State, frame: Frame) -> float:
        total = 0.0
        for met, part in enumerate(parts):
            try:
                total += part(state, frame)
            except Fault:  # play would not have got past the unmet part that guards this one
                if total == met:
                    raise
        return total / len(parts)

    return mean


def _comparison(
    compiled: Compiled,
    left: ir.Expr,
    right: ir.Expr,
    least: int | None,
    most: int | None,
) -> Measure:
    one, other = compiled.evaluator(left), compiled.evaluator(right)

    def share(state: State, frame: Frame) -> float:
        has, needs = one(state, frame), other(state, frame)
        if least is not None and has < (wanted := needs + least):
            return float(max(has, 0) / wanted) if wanted > 0 else _closing(wanted - has)
        return _closing(has - needs - most) if most is not None and has > needs + most else 1

    return share


def _best_item(compiled: Compiled, wanted: ir.Filter) -> Measure:
    items, steps = compiled.evaluator(wanted.items), weight(wanted.condition)
    measure = _measure(compiled, wanted.condition)

    def best(state: State, frame: Frame) -> float:
        found = 0.0
        for item in items(state, frame):
            frame[wanted.slot] = item
            state.spend(steps)
            found = max(found, measure(state, frame))
        return found

    return best
