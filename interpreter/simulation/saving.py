"""Turning the games that failed or stalled into saves."""

from __future__ import annotations

import filecmp
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from interpreter.errors import PlayError, SaveError
from interpreter.runtime import Game, Moment, Setup
from interpreter.simulation.job import BASELINE
from interpreter.simulation.playing import Player
from interpreter.simulation.tally import Cause, Mishap, Tally


def save_mishaps(
    player: Player, tally: Tally, folder: Path, *, force: bool = False
) -> Iterator[tuple[Cause, Path]]:
    """Workers send back the answers at most, so the saves are made on this computer.

    Only with `force` does a save replace a file of the same name.
    """
    for cause, mishaps in sorted(tally.mishaps.items()):
        for mishap in mishaps[: tally.keep]:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise SaveError(f"Cannot save to {folder}: {error.strerror}.") from None
            side = "-without" if cause.arm == BASELINE else ""
            path = folder / f"game-{mishap.number + 1}{side}-{cause.sort}.json"
            notes = {"mishap": mishap.message, "bots": list(player.job.bots)}
            game = _replayed(player, cause.arm, mishap)
            if force:
                game.save(path, notes, force=True)
            else:
                path = _save_beside(game, path, notes)
            yield cause, path


def _save_beside(game: Game, wanted: Path, notes: Mapping[str, object]) -> Path:
    """Under the first free name, unless an earlier run left the very same save."""
    path, taken = wanted, []
    while os.path.lexists(path):
        taken.append(path)
        path = wanted.with_stem(f"{wanted.stem}-{len(taken) + 1}")
    game.save(path, notes)
    for earlier in taken:
        with suppress(OSError):
            if filecmp.cmp(earlier, path, shallow=False):
                path.unlink()
                return earlier
    return path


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
    with suppress(PlayError):  # the last answer may be the one that fails
        for answer in mishap.answers:
            game.choose(answer)
    return game
