"""Which of a question's options would show the table its chooser's secret role."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Final, TypeVar

from interpreter.runtime.aids.roles import seen_roles
from interpreter.runtime.faults import Fault
from interpreter.runtime.questions import options
from interpreter.runtime.secrets.resampling import Resampler
from interpreter.runtime.state import visibility
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.game_state import Closing, State
from interpreter.runtime.vm import machine

T = TypeVar("T")

_GUESSES: Final = 4
_MOST_TRIED: Final = 40


class _ChanceMetError(Exception):
    pass


class _NoChance(Chance):
    """Ends a trial where the result would stop being certain."""

    def below(self, bound: int) -> int:
        raise _ChanceMetError

    def by_lot(self, items: Iterable[T], lots: Mapping[T, int]) -> tuple[T, ...]:
        raise _ChanceMetError


def revealing_keys(state: State) -> frozenset[str]:
    """Those that do so in every guess at the secrets, before any roll, question or new turn."""
    assert state.question is not None
    chooser, everyone = state.question.chooser, visibility.mask_for(state, None)
    observers = visibility.mask_of(state, chooser)
    own = seen_roles(state, chooser, observers)
    secret = [one for one in own if not visibility.is_seen(state, one, everyone)]
    if not secret:
        return frozenset()

    def reveals(guess: State, index: int) -> bool:
        trial = guess.fork()
        trial.chance, trial.keeps_log, trial.turn_cap = _NoChance(0), False, trial.turn_number
        trial.fuel = state.fuel // (_GUESSES * _MOST_TRIED)
        assert trial.question is not None
        with suppress(_ChanceMetError, Fault):
            machine.take(trial, trial.question.options[index])
        trial.fuel = state.fuel
        return any(visibility.is_seen(trial, one, everyone) for one in secret)

    listed = enumerate(state.question.options[:_MOST_TRIED])
    left = [index for index, option in listed if not isinstance(option, Closing)]
    resampler = Resampler(state, observers)
    for seed in range(_GUESSES):
        if left:
            guess = resampler.dealt(seed)
            left = [index for index in left if reveals(guess, index)]
    return frozenset(map(options.keys(state).__getitem__, left))
