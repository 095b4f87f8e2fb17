"""A finished game, looked back on: who was who, and the turns that mattered most."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean
from typing import Final, NamedTuple

from interpreter.runtime import timeline
from interpreter.runtime.aids.roles import seen_roles
from interpreter.runtime.compiled.layout import KNOWN, MODEL
from interpreter.runtime.data import FIRST_SEAT, Thing, things_in
from interpreter.runtime.game import Game
from interpreter.runtime.secrets import masking
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.log import Said, read_log
from interpreter.runtime.text import wording
from interpreter.runtime.text.wording import Phrase, Reader, Voice
from interpreter.runtime.vm.fault_reports import Reading

_TURNING_POINTS: Final = 4
_LINES_EACH: Final = 3
_PLAIN_LINE: Final = 3  # one that names no card must be this much rarer to be picked
_LATEST_TURNS: Final = 200


class Identity(NamedTuple):
    """Both are empty if the player has no role that the reader sees."""

    role: Phrase
    team: Phrase


class TurningPoint(NamedTuple):
    """A turn of that seat's. One that `helped_winners` widened their lead; any other cut it."""

    turn: int
    seat: int
    helped_winners: bool
    lines: tuple[Phrase, ...]


def identities(game: Game, seat: int | None, voice: Voice) -> list[Identity]:
    """By seat."""
    observers, nobody = visibility.mask_for(game.state, seat), Phrase.of(())
    with Reading(game.state):
        state, found = masking.masked(game.state, observers), []
        read = Reader(state, voice, lambda subject: True)
        for player in state.players:
            held = tuple(seen_roles(game.state, player, observers))
            team = read(state.compiled.value("team").of(state, player)) if held else nobody
            role = read(held) if held else nobody
            found.append(Identity(role, nobody if team == role else team))
    return found


def turning_points(game: Game, voice: Voice) -> list[TurningPoint]:
    """The turns in which the winners' lead in `score` changed most, each with its rarest lines.

    They rest on what everyone saw, and on the roles that everyone knows by the end.
    """
    end, everyone = game.state, visibility.mask_for(game.state, None)
    winners = [end.players[seat] for seat in game.winners]
    if not 0 < len(winners) < game.players:
        return []
    with Reading(end):
        shown = [role for one in end.players for role in seen_roles(end, one, everyone)]
        leads = [
            (state.turn_number, state.active - FIRST_SEAT, _lead(state, winners, shown))
            for state in deque(_ends_of_turns(game), _LATEST_TURNS)
        ]
    said = [one for one, _ in read_log(end.log, everyone) if isinstance(one, Said)]
    uses, turns = Counter(one.text.template.source for one in said), {one.turn for one in said}
    swings = [(turn, seat, lead - was) for (_, _, was), (turn, seat, lead) in pairwise(leads)]
    swings = [one for one in swings[:-1] if one[2] and one[0] in turns]
    # The last turn decided the game, whatever the scores say.
    last = [(end.turn_number, end.active - FIRST_SEAT, 1)] if end.turn_number in turns else []
    largest = sorted(swings, key=lambda one: -abs(one[2]))[: _TURNING_POINTS - len(last)]

    def dullness(line: Said) -> int:
        names_a_card = any(one > end.players[-1] for one in things_in(line.text))
        return uses[line.text.template.source] * (1 if names_a_card else _PLAIN_LINE)

    found = []
    for turn, seat, swing in [*sorted(largest), *last]:
        lines = [one for one in said if one.turn == turn]
        best = sorted(sorted(range(len(lines)), key=lambda at: dullness(lines[at]))[:_LINES_EACH])
        worded = tuple(wording.line(end, voice, lines[at], everyone) for at in best)
        found += [TurningPoint(turn, seat, swing > 0, worded)] if seat >= 0 else []
    return found


def _ends_of_turns(game: Game) -> Iterator[State]:
    """A turn cap stops play just there. Where the nearest question fell could be a secret."""
    first, *moments = game.moment.path()
    state = first.rebuild()
    state.keeps_log = False
    for moment in moments:
        before = state.fork()
        timeline.apply(state, moment.answer)
        for turn in range(before.turn_number, state.turn_number)[-_LATEST_TURNS:]:
            capped = before.fork()
            capped.turn_cap = turn
            timeline.apply(capped, moment.answer)
            yield capped
    yield state


def _lead(state: State, winners: list[Thing], shown: list[Thing]) -> float:
    everyone = visibility.mask_for(state, None)
    for role in shown:
        if role < len(state.columns[MODEL]):
            state.writable(KNOWN)[role] = everyone
    with Reading(state):
        masked = masking.masked(state, everyone)
    with Reading(masked):
        scores = {one: masked.compiled.value("score").of(masked, one) for one in state.players}
    losers = [one for one in scores if one not in winners]
    return fmean(map(scores.__getitem__, winners)) - fmean(map(scores.__getitem__, losers))
