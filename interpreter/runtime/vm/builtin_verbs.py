"""The bodies of the prelude's verbs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from interpreter import limits
from interpreter.program.model import Verb
from interpreter.program.settings import too_many_things
from interpreter.program.types import Kind
from interpreter.runtime.compiled.code import Entry
from interpreter.runtime.compiled.layout import LINEAGE, MODEL, SEAT_BIT
from interpreter.runtime.data import GAME, HIDDEN, Text, Thing, thing
from interpreter.runtime.faults import Fault, board_too_large
from interpreter.runtime.state import ability_index, clues, log, tracking, zones
from interpreter.runtime.state.game_state import Ending, State
from interpreter.runtime.vm import goals

# It takes the state and the verb's arguments, and gives the verb's result, if there is one.
Action = Callable[..., Any]

BOARD_VERBS: Final = (
    *("board_panel", "board_row", "board_cell", "board_places"),
    *("board_cards", "board_counter", "board_token", "board_brief"),
)
# These give True if they have.
CHANGE_THE_STACK: Final = ("give_turn", "check_goals", "win")
MOVE: Final = ("put", "show")
CHANGE_NOTHING: Final = ("private_moment", "clue", "tip", *BOARD_VERBS)

_FIXED: Final = ("game", "player")  # kinds that nothing can be recast as


def _roll(state: State, sides: int) -> int:
    if sides < 1:
        # The number may be a secret, and every seat reads the message.
        raise Fault("no-such-die", "a die needs at least one side", hint=f"This one has {sides}.")
    if not state.rolls:
        return 1 + state.chance.below(sides)
    rolled, state.rolls = state.rolls[0], state.rolls[1:]
    if not 1 <= rolled <= sides:
        message = f"the next queued roll is {rolled}, but this die has {sides} sides"
        raise Fault("test-failed", message)
    return rolled


def _draw_lot(state: State, items: int) -> int:
    if state.rolls and 0 < items < state.rolls[0]:
        message = f"the next queued roll is {state.rolls[0]}, but this picks one of {items}"
        raise Fault("test-failed", message)
    return _roll(state, items) if items > 0 else 0


def _is_card(state: State, item: Thing) -> bool:
    return item > GAME and not state.columns[SEAT_BIT][item]


def _create(state: State, original: Thing, place: tuple[int, Thing]) -> Thing:
    if not _is_card(state, original):
        raise Fault(
            "cannot-create", "only a declared thing can be created, not a player or the game"
        )
    layout, model = state.compiled.layout, state.columns[MODEL][original]
    made = thing(len(state.columns[MODEL]))
    if made - layout.first_card >= layout.most_things:
        raise Fault("too-many", too_many_things(layout.most_things))
    state.spend(len(state.columns) >> 3)
    state.invalidate_all()
    first, printed, own = layout.copy(model), state.printed, state.own
    for at in layout.of_every_thing:
        (own[at] or state.unshare(at)).append(printed[at][first])
    kinds = state.columns[LINEAGE][made]
    state.by_kind = {
        kind: (*found, made) if kind in kinds else found for kind, found in state.by_kind.items()
    }
    for entry in ability_index.always_at_work(state, [made]):
        ability_index.add(state, entry)
    zones.move(state, made, place)
    return made


def _recast(state: State, item: Thing, kind: Kind | None) -> None:
    if (
        kind is not None
        and _is_card(state, item)
        and all(one.name not in _FIXED for one in kind.lineage)
    ):
        _count_as(state, item, kind)


def _count_as(state: State, item: Thing, kind: Kind) -> None:
    lineages = state.writable(LINEAGE)
    changed, lineages[item] = lineages[item] ^ kind.lineage, kind.lineage
    state.fuel -= len(state.by_kind) >> 3
    state.by_kind = {one: found for one, found in state.by_kind.items() if one not in changed}


def _reset(state: State, item: Thing) -> None:
    layout = state.compiled.layout
    model, columns = state.columns[MODEL][item], state.columns
    if model is None:
        return
    if columns[LINEAGE][item] is not model.kind.lineage:
        _count_as(state, item, model.kind)
    printed, compiled = state.printed, state.compiled
    original = item if item < len(printed[MODEL]) else layout.copy(model)
    settable = layout.settable if item is GAME else compiled.assignable[model.kind]
    state.fuel -= len(settable) >> 3
    for at in settable:
        if columns[at][item] is not printed[at][original]:
            state.writable(at)[item] = printed[at][original]
    if state.effects:
        ability_index.end_effects_on(state, item)


def _expire(state: State, gone: tuple[Thing, ...], kept: tuple[Text, ...]) -> None:
    def waits_in_vain(entry: Entry) -> bool:
        for awaited in entry.code.awaited:
            found = awaited(state, list(entry.captured))
            players = set(found if type(found) is tuple else (found,))
            if players and players.issubset(gone):
                return all(entry.code.watched.name != one.template.source for one in kept)
        return False

    state.spend(len(state.effects))
    effects = state.effects.items()
    if ended := [stamp for stamp, effect in effects if any(map(waits_in_vain, effect.entries))]:
        ability_index.end_effects(state, ended)


def _give_turn(state: State, player: Thing) -> bool:
    layout = state.compiled.layout
    turn = state.columns[layout.turn_number][GAME]
    if state.turn_cap is not None and turn >= state.turn_cap:
        state.ending = Ending(at_turn_cap=True)
        state.stack.clear()
        return True
    if state.columns[SEAT_BIT][player]:
        state.writable(layout.active)[GAME] = player
        state.writable(layout.turn_number)[GAME] = turn + 1
    return False


def _draw(verb: str, state: State, *arguments: object) -> None:
    if state.drawing is not None:
        if len(state.drawing) >= limits.BOARD_PARTS:
            raise board_too_large()
        state.drawing.append((verb, arguments))


def _tip(state: State, words: object, question: object) -> None:
    if state.tips is not None:
        state.tips.append((words, question))


def _put_all(state: State, items: tuple[Thing, ...], place: tuple[int, Thing], end: str) -> None:
    if end != "top" and min(items) > HIDDEN:
        zones.move_all(state, items, place)
        return
    for item in filter(None, items):
        zones.move(state, item, place, end)


# These take a list in place of their first argument.
IN_BULK: Final[dict[str, Action]] = {"put": _put_all}

ACTIONS: Final[dict[str, Action]] = {
    "put": zones.move,
    "shuffle": lambda state, place: zones.shuffle(state, *place),
    "show": tracking.show,
    "roll": _roll,
    "draw_lot": _draw_lot,
    "create": _create,
    "recast": _recast,
    "reset": _reset,
    "expire": _expire,
    "give_turn": _give_turn,
    "check_goals": goals.check,
    "win": goals.end_game,
    "private_moment": log.mark_private_moment,
    "clue": clues.record,
    "tip": _tip,
    **{verb: partial(_draw, verb) for verb in BOARD_VERBS},
}


def action_of(verb: Verb) -> Action | None:
    return ACTIONS.get(verb.name) if verb.is_builtin else None
