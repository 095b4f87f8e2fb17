"""Playing a game again under edited rules, and finding where it first goes differently."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from itertools import zip_longest
from typing import Final, Literal

from attrs import define, frozen

from interpreter.errors import PlayError, RulesError, UsageError
from interpreter.runtime.game import Game, Rules
from interpreter.runtime.questions.asking import PASS
from interpreter.runtime.state import log
from interpreter.runtime.state.game_state import Chain
from interpreter.runtime.text import narration, wording
from interpreter.runtime.timeline import Moment

_MOST_NEW_OFFERS: Final = 50  # in a row


@frozen
class Difference:
    """A side is None where there was nothing."""

    sort: Literal["log", "options", "position"]
    turn: int
    before: str | None
    after: str | None


@define
class Reloaded:
    """`lost` answers did not fit, from the one called `misfit` on. A rule may have failed there."""

    game: Game
    difference: Difference | None = None
    lost: int = 0
    misfit: str = ""
    error: PlayError | RulesError | None = None


class _Run:
    """One of the two games, and the lines of its log that are yet to be compared."""

    def __init__(self, game: Game, rules: Rules) -> None:
        setup = game.setup
        if setup is None:
            raise UsageError("A resampled game has no past to play again.")
        self.game = rules.new_game(
            setup.players, setup.seed, setup.cast, first=setup.first, turn_cap=setup.turn_cap
        )
        self.lines: deque[tuple[int, str]] = deque()
        self._read: Chain = None

    def catch_up(self) -> None:
        state = self.game.state
        for entry, _ in log.read_log(state.log, 0, self._read):
            if isinstance(entry, log.Said):
                self.lines.append((entry.turn, wording.plain(state, entry.text)))
        self._read = state.log


def reloaded(game: Game, rules: Rules) -> Reloaded:
    """The game is left as it is. A new offer is passed, and one that has gone is skipped."""
    old, new = _Run(game, game.rules), _Run(game, rules)
    result, moments = Reloaded(new.game), game.moment.with_keys()
    for done, moment in enumerate(moments):
        result.difference = result.difference or _in_log(old, new) or _in_options(old, new)
        try:
            fits = _answer(new.game, moment)
        except (PlayError, RulesError) as error:
            fits, result.error = False, error
        if not fits:
            result.lost, result.misfit = len(moments) - done, moment.key or str(moment.answer)
            return result
        _answer(old.game, moment)
    result.difference = (
        result.difference
        or _in_log(old, new, at_end=True)
        or _in_position(old.game, new.game)
        or _in_options(old, new)
    )
    return result


def _answer(game: Game, moment: Moment) -> bool:
    if isinstance(moment.answer, str):
        game.execute(moment.answer)
        return True
    for _ in range(_MOST_NEW_OFFERS):
        decision = game.decision
        if decision and decision.seat == moment.seat and moment.key in decision.keys:
            game.choose(decision.keys.index(moment.key))
            game.moment.key = moment.key
            return True
        if moment.key == PASS.value:
            return True
        if decision is None or not decision.can_pass:
            return False
        if decision.seat == moment.seat and not decision.quiet and not _fits_next(game, moment):
            return False
        game.choose(len(decision.options) - 1)
        game.moment.key = PASS.value
    return False


def _fits_next(game: Game, moment: Moment) -> bool:
    """Whether passing leads straight to the question that the answer was for."""
    trial = game.fork()
    while (
        (decision := trial.decision)
        and decision.can_pass
        and (trial.moment is game.moment or (decision.quiet and moment.key not in decision.keys))
    ):
        trial.choose(len(decision.options) - 1)
    return bool(decision and decision.seat == moment.seat and moment.key in decision.keys)


def _in_log(old: _Run, new: _Run, *, at_end: bool = False) -> Difference | None:
    old.catch_up()
    new.catch_up()
    while old.lines and new.lines and old.lines[0] == new.lines[0]:
        old.lines.popleft()
        new.lines.popleft()
    if not (old.lines and new.lines) and not at_end:
        return None
    for before, after in zip_longest(old.lines, new.lines):
        return Difference("log", (before or after)[0], before and before[1], after and after[1])
    return None


def _only_in(these: Sequence[str], those: Sequence[str]) -> str | None:
    return "; ".join(one for one in these if one not in those) or None


def _in_options(old: _Run, new: _Run) -> Difference | None:
    one, other = old.game.decision, new.game.decision
    if (one and (one.seat, one.keys)) == (other and (other.seat, other.keys)):
        return None
    before, after = (
        [f"p{asked.seat + 1}: {label}" for label in asked.options] if asked else []
        for asked in (one, other)
    )
    gone, come = _only_in(before, after), _only_in(after, before)
    return Difference("options", old.game.turn, gone, come) if gone or come else None


def _in_position(old: Game, new: Game) -> Difference | None:
    before, after = narration.position(old.state), narration.position(new.state)
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            sides = (f"{name} = {side[name]}" if name in side else None for side in (before, after))
            return Difference("position", old.turn, *sides)
    return None
