"""How a game ended, for one reader: who was who, why each won, and the turning points."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from interpreter.errors import PlayError
from interpreter.referee.json_text import spans
from interpreter.runtime import Game, Phrase, TurningPoint, View, identities, turning_points


class Result(NamedTuple):
    """One player's. A text that the game does not give, or the reader cannot know, is empty."""

    seat: int
    name: Phrase
    role: Phrase
    team: Phrase
    won: bool
    reason: Phrase
    score: int | None
    place: int | None


class Ending:
    """Worked out as it is read."""

    def __init__(self, game: Game, view: View) -> None:
        self._game, self._view = game, view

    @cached_property
    def results(self) -> tuple[Result, ...]:
        view, nothing = self._view, Phrase.of(())
        scores, places = (dict(enumerate(one)) for one in view.standings[:2])
        return tuple(
            Result(
                seat,
                view.names[seat],
                *who,
                seat in view.winners,
                view.reasons.get(seat, nothing),
                scores.get(seat),
                places.get(seat),
            )
            for seat, who in enumerate(identities(self._game, view.seat, view.voice))
        )

    @cached_property
    def turning_points(self) -> tuple[TurningPoint, ...]:
        # The scores are read where bots never read them, so a fault only means that there are none.
        with suppress(PlayError):
            return tuple(turning_points(self._game, self._view.voice))
        return ()

    def to_dict(self) -> dict[str, Any]:
        texts = ("name", "role", "team", "reason")
        return {
            "results": [
                {**one._asdict(), **{name: spans(getattr(one, name)) for name in texts}}
                for one in self.results
            ],
            "is_tie": self._view.standings.is_tie,
            "turning_points": [
                {**one._asdict(), "lines": list(map(spans, one.lines))}
                for one in self.turning_points
            ],
        }
