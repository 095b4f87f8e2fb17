"""Facts about a game for bots and reports. They read every secret."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

from interpreter.errors import PlayError
from interpreter.program.ir import CODE
from interpreter.program.model import Ability, Definition, Field, Verb
from interpreter.runtime.compiled.layout import KNOWN, MODEL, ZONE, column_of
from interpreter.runtime.data import FIRST_SEAT, Frame, Thing
from interpreter.runtime.game import Game, Rules
from interpreter.runtime.nearness import nearness
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.vm import goals
from interpreter.runtime.vm.fault_reports import Reading


class Play(NamedTuple):
    card: Definition
    copy: Thing
    seat: int


class Observer(Tracer):
    """Notes the abilities that fire, and the cards that a verb plays."""

    thorough = False

    def __init__(self, verb: Verb | None) -> None:
        self._verb = verb
        self.abilities: set[Ability] = set()
        self.plays: list[Play] = []

    def fired(self, state: State, ability: Ability, frame: Frame) -> None:
        self.abilities.add(ability)

    def resolved(self, state: State, event: Frame, subject: Thing) -> None:
        code = event[CODE]
        if code.verb is self._verb and subject:
            seat = (event[code.you_slot] or state.active) - FIRST_SEAT
            self.plays.append(Play(state.columns[MODEL][subject], subject, seat))


def dice_position(game: Game) -> int:
    """It changes with every roll and shuffle."""
    return game.state.chance.position


def stop_labelling(game: Game) -> None:
    """As in a guess, it takes itself for the truth from now on, and plays several times as fast."""
    game.state.tracks = False


def active_seat(game: Game) -> int:
    """Whose turn it is, which is no secret. Below 0 before the first."""
    return game.state.active - FIRST_SEAT


def keeps_final_score(rules: Rules) -> bool:
    program = rules.program
    assert program.player is not None
    return program.player.formula(program.fields.first("final_score")) is not None


def final_scores(game: Game) -> list[int]:
    """By seat, as they would be if the game ended now."""
    state = game.state
    with Reading(state):
        return [state.compiled.value("final_score").of(state, one) for one in state.players]


def count_owned(game: Game, seat: int, models: Iterable[Definition]) -> list[int]:
    """How many copies of each of these a seat has."""
    layout, player = game.state.compiled.layout, game.state.players[seat]
    owners = game.state.columns[layout.owner]
    return [sum(owners[row] is player for row in layout.copies[model]) for model in models]


def count_hidden(game: Game, seat: int) -> int:
    with Reading(game.state):  # it runs the `seen by` rules, which can fail
        return len(visibility.hidden_things(game.state, 1 << seat))


def prime_memo(game: Game) -> None:
    """Test the goals once, so that forks need not each do so."""
    with suppress(PlayError), Reading(game.state):
        goals.any_met(game.state)


def word_question(game: Game) -> None:
    """Word the waiting question as a table would, for the PlayError that this may raise."""
    if decision := game.decision:
        _ = decision.prompt, decision.labels()


def word_view(game: Game, seat: int | None) -> None:
    """The same for all else that a seat is shown, but for the log, which is filled in as said."""
    view = game.view(seat)
    _ = view.board, view.rules_text, view.reasons, seat is None or view.status


def is_over(game: Game) -> bool:
    return game.state.question is None


def is_under_way(game: Game, verb: Verb | None) -> bool:
    return any(frame[CODE].verb is verb for frame in game.state.stack)


def has_lasted(play: Play, before: Game, after: Game) -> bool:
    """Whether it left its card in play, or a new lasting effect."""
    state = after.state
    stays = state.columns[ZONE][play.copy] in state.compiled.layout.in_play
    return stays or not state.effects.keys() <= before.state.effects.keys()


def is_indirect(play: Play, before: Game, after: Game) -> bool:
    """Whether it moved or showed another thing, or changed a field that a pack adds."""
    old, new, layout = before.state.columns, after.state.columns, after.state.compiled.layout
    for at in (ZONE, KNOWN, layout.holder):
        if old[at] is not new[at]:
            column = list(new[at])
            if play.copy < len(old[at]):
                column[play.copy] = old[at][play.copy]
            if column != old[at]:
                return True
    return any(old[at] != new[at] for at, one in layout.stored.items() if one.author.pack.is_added)


def cards_present(game: Game) -> set[Definition]:
    """What is in some zone, and so not left in the box."""
    return set(compress(game.state.columns[MODEL], game.state.columns[ZONE]))


def roles_held(game: Game, fields: Iterable[Field]) -> list[Definition | None]:
    """By seat, the role that a player names in one of these fields, or else holds."""
    layout, columns, players = game.state.compiled.layout, game.state.columns, game.state.players
    rows = sorted(row for role in game.rules.roles for row in layout.copies[role])
    held = {columns[layout.owner][row]: row for row in rows}
    for column in (columns[column_of(field)] for field in fields):
        held.update((one, column[one]) for one in players if column[one])
    return [columns[MODEL][held[one]] if one in held else None for one in players]


def open_roles(game: Game) -> list[Definition]:
    """Those that players hold in zones that are no secret."""
    layout, columns = game.state.compiled.layout, game.state.columns
    return [
        role
        for role in game.rules.roles
        for row in layout.copies[role]
        if columns[layout.owner][row] and columns[ZONE][row] not in layout.secret
    ]


def about_to_win(game: Game) -> set[int]:
    """The seats whose `win when` holds, in a game that tests it only now and then."""
    state = game.state
    with Reading(state):
        near = [nearness(state, player, can_share=False) for player in state.players]
    return {seat for seat, share in enumerate(near) if share == 100}


def pool_of(rules: Rules, card: Definition) -> str:
    """Empty if the rule that gives it fails."""
    return rules.opening_state(rules.seat_count(None), 0, ()).pools[card]
