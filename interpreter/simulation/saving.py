"""Turning the games that failed or stalled into saves."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from interpreter.errors import PlayError, SaveError
from interpreter.runtime.game import Game, Setup
from interpreter.runtime.timeline import Moment
from interpreter.simulation.job import BASELINE
from interpreter.simulation.playing import Player
from interpreter.simulation.tally import Cause, Mishap, Tally


def save_mishaps(player: Player, tally: Tally, folder: Path) -> Iterator[tuple[Cause, Path]]:
    """Workers send back the answers at most, so the saves are made on this computer."""
    for cause, mishaps in sorted(tally.mishaps.items()):
        for mishap in mishaps[: tally.keep]:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise SaveError(f"Cannot save to {folder}: {error.strerror}.") from None
            side = "-without" if cause.arm == BASELINE else ""
            path = folder / f"game-{mishap.number + 1}{side}-{cause.sort}.json"
            notes = {"mishap": mishap.message, "bots": list(player.job.bots)}
            _replayed(player, cause.arm, mishap).save(path, notes)
            yield cause, path


def _replayed(player: Player, arm: int, mishap: Mishap) -> Game:
    seed = player.focus.seed_of(mishap.number)
    try:
        game = player.start(seed, arm)
    except PlayError:
        # It failed before its first decision, and will do so again when the save is opened.
        job, rules = player.job, player.rules[arm]
        setup = Setup(job.players, seed, job.cast, job.turn_cap)
        state = rules.opening_state(setup.players, setup.seed, ())
        return Game(rules, setup, state, Moment.first(state))
    game.keeps_keys = True
    with suppress(PlayError):  # random play skips some work, which may fail here: save that far
        for answer in player.answers_of(mishap, arm):
            game.choose(answer)
    return game
