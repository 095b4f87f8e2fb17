"""Whole games in which every answer is random, played without a pause."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.runtime.game import Game
from interpreter.runtime.modes import Asking
from interpreter.runtime.picking import CarefulPicker, LongTurn, Picker, QuickPicker
from interpreter.runtime.rules import Rules
from interpreter.runtime.state import initial
from interpreter.runtime.timeline import Moment, Setup
from interpreter.runtime.vm import fault_reports
from interpreter.runtime.vm.faults import Fault
from interpreter.runtime.vm.tracer import Tracer


def play_quickly(
    rules: Rules, setup: Setup, seed: int, tracer: Tracer | None = None
) -> Game | None:
    """The game when it is over. None if anything stopped it: `play_carefully` then tells what."""
    picker = QuickPicker(seed)
    game = _prepared(rules, setup, Asking.DRAWS, picker, tracer)
    game.state.fuel = picker.tank
    try:
        initial.begin(game.state)
    except Exception:
        return None
    return game


def play_carefully(
    rules: Rules, setup: Setup, seed: int, tracer: Tracer | None = None
) -> tuple[Game, Exception | None, Sequence[int]]:
    """The same game, what stopped it, and the answers that take an ordinary game as far.

    The answer that led to a fault is left out.
    """
    picker = CarefulPicker(seed)
    game = _prepared(rules, setup, Asking.NOTES, picker, tracer)
    try:
        initial.begin(game.state)
    except LongTurn as long_turn:
        return game, long_turn, picker.answers
    except Fault as fault:
        return game, fault_reports.play_error(game.state, fault), picker.answers[:-1]
    except Exception as error:
        return game, error, picker.answers[:-1]
    return game, None, picker.answers


def _prepared(
    rules: Rules, setup: Setup, asking: Asking, picker: Picker, tracer: Tracer | None
) -> Game:
    """One with no log and no past, for reading the result from."""
    assert tracer is None or not (tracer.thorough or tracer.hears_changes)
    state = rules.opening_state(setup.players, setup.seed, rules.cast_of(setup.cast), asking)
    state.turn_cap, state.keeps_log = setup.turn_cap, False
    state.picker, state.tracer = picker, tracer
    return Game(rules, None, state, Moment(None, 0, -1, False))
