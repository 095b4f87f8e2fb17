"""On a shared screen, asking whoever has it what they would be handed it back for.

One player's possible offer is often followed, with no line in between, by a private moment of the
player at the screen. That moment is taken first, on the assumption that the offer is passed, which
saves two hand-overs. If the offer is taken in the open, the moment comes again.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from attrs import Factory, define

from interpreter.errors import PlayError
from interpreter.runtime import Game, Mark

_MOST_PASSES: Final = 200


@define
class EarlyTurn:
    """A seat's private moments from number `start`, while the public log has `line` lines.

    `keys` are its answers to questions that the game has not come to yet.
    """

    seat: int
    start: int
    line: int
    keys: list[str] = Factory(list)

    def covers(self, marks: Sequence[Mark]) -> set[int]:
        """The moments that it stands for. Only offers, which can be passed, may come first."""
        found = set()
        for at, mark in enumerate(marks[self.start :], self.start):
            is_own = mark.seat == self.seat
            if (
                mark.line != self.line
                or mark.cause == "rule"
                or not (is_own or mark.cause == "offer")
            ):
                break
            found |= {at} if is_own else set()
        return found

    def is_asking(self, game: Game) -> bool:
        """Whether the game's question belongs to one of those moments."""
        decision = game.decision
        if decision is None or decision.seat != self.seat or decision.quiet:
            return False
        view = game.view(None)
        return view.log_length == self.line and len(view.private_marks) - 1 in self.covers(
            view.private_marks
        )

    def question_ahead(self, game: Game) -> Game | None:
        """A copy at the seat's next such question, if every other offer is passed."""
        trial, given = game.fork(), list(self.keys)
        with suppress(PlayError):
            for _ in range(_MOST_PASSES):
                decision = trial.decision
                if decision is None or trial.view(None).log_length != self.line:
                    break
                if self.is_asking(trial):
                    if not given:
                        return trial
                    trial.choose(decision.keys.index(given.pop(0)))
                elif decision.can_pass and (decision.quiet or decision.seat != self.seat):
                    trial.choose(len(decision.options) - 1)
                else:
                    break
        return None

    def answer(self, game: Game) -> int | None:
        """The option that the seat has picked already, once the game comes to that question."""
        if not (self.keys and self.is_asking(game)):
            return None
        assert game.decision is not None
        key, keys = self.keys.pop(0), game.decision.keys
        return keys.index(key) if key in keys else None
