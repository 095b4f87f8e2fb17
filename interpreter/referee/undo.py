"""Reading a game's past: how far a seat can go back, and the offers that it has let pass."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Final

from attrs import frozen

from interpreter.referee.auto_answers import is_foregone
from interpreter.runtime import Game, Moment, PassedOffer, has_revealed, has_told_nothing

PASS_KEY: Final = "Pass"
_RECENT_ANSWERS: Final = 200


@frozen
class UndoPoint:
    """A way back to an answer of a seat's. It holds only until the game moves from `latest`.

    One that `is_half_made` takes back nothing that anyone has seen. One that `reveals` crosses a
    roll, a shuffle or the showing of a hidden thing.
    """

    seat: int
    is_half_made: bool
    reveals: bool
    target: Moment
    latest: Moment


def game_at(game: Game, answers: int) -> Game:
    """A copy, as it stood after that many answers."""
    earlier = game.fork()
    if answers < game.moment.count:
        earlier.undo(game.moment.count - answers)
    return earlier


def _answers(game: Game) -> Iterator[tuple[Moment, Moment]]:
    """The moments before and after each answer, newest first."""
    moment = game.moment
    while moment.previous is not None:
        yield moment.previous, moment
        moment = moment.previous


def undo_point(game: Game, seat: int, answers: int, *, is_asked: bool) -> UndoPoint | None:
    """What the table answered by itself does not count as an answer. Sandbox statements do."""
    others_played = False
    for before, moment in _answers(game):
        if moment.quiet and moment.key == PASS_KEY:
            continue
        if moment.seat == seat and game.players == 2 and is_foregone(game_at(game, before.count)):
            continue
        if moment.seat != seat and isinstance(moment.answer, int):
            # That someone passed a secret offer is itself a secret.
            others_played |= moment.key != PASS_KEY
        elif (answers := answers - 1) == 0:
            if not is_asked:  # play has gone on out of the seat's sight, so assume the worst
                return UndoPoint(seat, False, True, before, game.moment)
            then = game_at(game, before.count)
            is_half_made = not others_played and has_told_nothing(then, game, seat)
            reveals = not is_half_made and has_revealed(then, game, seat)
            return UndoPoint(seat, is_half_made, reveals, before, game.moment)
    return None


def still_open(game: Game, seat: int, key: str, people: Collection[int]) -> Moment | None:
    """When the seat passed an offer of that option, if nothing has happened since."""
    for before, moment in _answers(game):
        is_trivial = moment.key == PASS_KEY and (moment.quiet or moment.seat != seat)
        if moment.seat in people and not is_trivial:
            break
        if moment.seat == seat:
            then = game_at(game, before.count)
            is_offered = then.decision is not None and key in then.decision.keys
            return before if is_offered and has_told_nothing(then, game, seat) else None
    return None


def last_quiet_offers(game: Game, seats: Collection[int]) -> dict[int, PassedOffer]:
    found: dict[int, PassedOffer] = {}
    for before, moment in islice(_answers(game), _RECENT_ANSWERS):
        if moment.quiet and moment.seat in seats and moment.seat not in found:
            found[moment.seat] = PassedOffer(game_at(game, before.count))
    return found
