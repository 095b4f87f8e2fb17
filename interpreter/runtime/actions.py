"""The bodies of the prelude's verbs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from interpreter import limits
from interpreter.check.bulk import too_many_things
from interpreter.check.ir import CODE, FIRST_LOCAL
from interpreter.runtime import goals, live, log, opening, sight, zones
from interpreter.runtime.data import GAME, HIDDEN, Frame, Thing, thing
from interpreter.runtime.faults import Fault, board_too_large
from interpreter.runtime.layout import KNOWN, LINEAGE, MODEL, SEAT_BIT
from interpreter.runtime.state import Ending, State

Action = Callable[[State, Frame], None]

CHANGE_THE_STACK: Final = ("give_turn", "check_goals", "win")
CHANGE_NOTHING: Final = ("private_moment", "board_panel", "board_row", "board_cell")

_FIXED: Final = ("game", "player")  # kinds that nothing can be recast as
_FIRST, _SECOND, _THIRD = range(FIRST_LOCAL, FIRST_LOCAL + 3)


def _put(state: State, event: Frame) -> None:
    if event[_FIRST] is not HIDDEN:
        zone, holder = event[_SECOND]
        zones.move(state, event[_FIRST], zone, holder, on_top=event[_THIRD] == "top")


def _show(state: State, event: Frame) -> None:
    state.writable[KNOWN][event[_FIRST]] |= sight.eyes_of_all(state, event[_SECOND])


def _roll(state: State, event: Frame) -> None:
    sides = event[_FIRST]
    if sides < 1:
        # The number may be a secret, and every seat reads the message.
        raise Fault("no-such-die", "a die needs at least one side", hint=f"This one has {sides}.")
    if not state.rolls:
        event[_SECOND] = 1 + state.chance.below(sides)
        return
    event[_SECOND], state.rolls = state.rolls[0], state.rolls[1:]
    if not 1 <= event[_SECOND] <= sides:
        message = f"the next queued roll is {event[_SECOND]}, but this die has {sides} sides"
        raise Fault("test-failed", message)


def _is_card(state: State, item: Thing) -> bool:
    return item > GAME and not state.columns[SEAT_BIT][item]


def _create(state: State, event: Frame) -> None:
    if not _is_card(state, event[_FIRST]):
        raise Fault(
            "cannot-create", "only a declared thing can be created, not a player or the game"
        )
    layout, model = state.compiled.layout, state.columns[MODEL][event[_FIRST]]
    made = thing(len(state.columns[MODEL]))
    if made - layout.first_card >= layout.most_things:
        raise Fault("too-many", too_many_things(layout.most_things))
    state.spend(len(state.columns) >> 3)
    for at, printed in enumerate(state.printed):
        if len(printed) == len(layout.models):
            state.writable[at].append(printed[layout.copy(model)])
    state.by_kind = {}
    for entry in opening.always_at_work(state, [made]):
        live.add(state, entry)
    zones.move(state, made, *event[_SECOND])
    event[_THIRD] = made


def _recast(state: State, event: Frame) -> None:
    item, kind = event[_FIRST], event[_SECOND]
    if (
        kind is not None
        and _is_card(state, item)
        and all(one.name not in _FIXED for one in kind.lineage)
    ):
        state.writable[LINEAGE][item] = kind.lineage
        state.by_kind = {}


def _reset(state: State, event: Frame) -> None:
    item, layout = event[_FIRST], state.compiled.layout
    model, columns = state.columns[MODEL][item], state.columns
    if model is None:
        return
    if columns[LINEAGE][item] is not model.kind.lineage:
        state.writable[LINEAGE][item] = model.kind.lineage
        state.by_kind = {}
    original, printed = layout.copy(model) or item, state.printed
    settable = layout.settable if item is GAME else layout.settable_on_things
    state.fuel -= len(settable) >> 3
    for at in settable:
        if columns[at][item] is not printed[at][original]:
            state.writable[at][item] = printed[at][original]
    if aimed := [stamp for stamp, effect in state.effects.items() if item in effect.targets]:
        live.end_effects(state, aimed)


def _give_turn(state: State, event: Frame) -> None:
    layout, turn = state.compiled.layout, state.turn_number
    if state.turn_cap is not None and turn >= state.turn_cap:
        state.ending = Ending(at_turn_cap=True)
        state.stack.clear()
    elif state.columns[SEAT_BIT][event[_FIRST]]:
        state.writable[layout.active][GAME] = event[_FIRST]
        state.writable[layout.turn_number][GAME] = turn + 1


def _draw(state: State, event: Frame) -> None:
    if state.drawing is not None:
        if len(state.drawing) >= limits.BOARD_PARTS:
            raise board_too_large()
        state.drawing.append((event[CODE].verb.name, event[_FIRST], event[_SECOND]))


ACTIONS: Final[dict[str, Action]] = {
    "put": _put,
    "shuffle": lambda state, event: zones.shuffle(state, *event[_FIRST]),
    "show": _show,
    "roll": _roll,
    "create": _create,
    "recast": _recast,
    "reset": _reset,
    "give_turn": _give_turn,
    "check_goals": lambda state, event: goals.check(state, event[_FIRST]),
    "win": lambda state, event: goals.end_game(state, *event[_FIRST : _THIRD + 1]),
    "private_moment": lambda state, event: log.mark_private_moment(state, event[_FIRST]),
    "board_panel": _draw,
    "board_row": _draw,
    "board_cell": _draw,
}
