"""From a save to a game."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from os import PathLike
from typing import TypeAlias

from interpreter.runtime.game import Game, Rules
from interpreter.runtime.saves import format1, playback
from interpreter.runtime.saves.cursor import Cursor
from interpreter.runtime.saves.format import KeyList, Save
from interpreter.runtime.saves.reader import opening, read_save
from interpreter.runtime.saves.writer import Recorder

# Gives the rules that a save holds, so that a caller can share one copy among its games.
RulesLoader: TypeAlias = Callable[[Save], Rules]


def stored_rules(save: Save) -> Rules:
    return Rules.from_bundle(save.bundle, sandbox=save.sandbox, stored=True)


def play_save(save: Save, load: RulesLoader | None = None) -> Game:
    """The game at the last decision that holds. Raises if its rules cannot be loaded or set up."""
    rules, setup = (load or stored_rules)(save), save.setup
    begun = rules.new_game(
        setup.players, setup.seed, setup.cast, first=setup.first, turn_cap=setup.turn_cap
    )
    answers = save.answers
    if isinstance(answers, KeyList):
        outcome = format1.play(Cursor.start(begun.state, begun.moment, len(answers.keys)), answers)
    else:
        start = Cursor.start(begun.state, begun.moment, len(answers.steps))
        outcome = playback.play(start, answers)
    game = Game(rules, begun.setup, outcome.state, outcome.moment)
    game.salvage = outcome.salvage
    if outcome.steps:
        game.recorder = Recorder(game.state, game.moment, outcome.steps)
    return game


def open_save(path: str | PathLike[str], load: RulesLoader | None = None) -> tuple[Save, Game]:
    """A save's contents, and its game. The caller must tell people of any `Game.salvage`."""
    save = read_save(path)
    advice = f"Its log can still be read: cardwright replay {path}" if save.log else ""
    with opening(path, advice):
        return save, play_save(save, load)


def resume(path: str | PathLike[str]) -> Game:
    """Open a saved game. It brings its own rules, so no rule file is read.

    If the game may not be just as it was saved, its `salvage` says why, and so does a warning.
    """
    game = open_save(path)[1]
    if game.salvage is not None:
        warnings.warn(f"{path}: {game.salvage}", stacklevel=2)
    return game
