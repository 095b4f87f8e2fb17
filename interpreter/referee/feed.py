"""How much of the game one reader has been shown, and the cursors and ids that count it.

A reader never sees the live game, whose position would tell how many secret decisions have passed.
They see a copy from when they were last asked, or from the last question that everyone expected.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from interpreter.referee.auto_answers import AutoAnswers
from interpreter.referee.private_stops import Stop
from interpreter.referee.update import Offers, Position, Question, Seen, Update
from interpreter.runtime import Game, Moment, PassedOffer, View, Voice, has_same_board


class Asked(NamedTuple):
    """A question that has been put to a person: the game's at that moment, or else a `stop`.

    One that is asked early is that of `ahead`, a copy that has been played on.
    """

    seat: int
    id: str
    moment: Moment
    stop: Stop | None
    ahead: Game | None = None


class Feed:
    """`game` is the copy that the reader sees, and is never played on. `passed` and `queued` are
    as of then.

    `token` is new for each table, so a cursor or id from before a resume fits nothing.
    """

    def __init__(self, seat: int | None, token: str, game: Game, auto: AutoAnswers) -> None:
        self._auto = auto
        self.seat, self._prefix = seat, f"{token}-{'x' if seat is None else seat}"
        self._questions = self._lines_sent = 0
        self._cuts: list[int] = []  # the log's length after each undo that took sent lines back
        self.game = game
        self.passed: PassedOffer | None = None
        self._positions: dict[object, Position] = {}
        self._offers: dict[object, Offers] = {}
        self.show(game)

    def show(self, game: Game) -> None:
        if game.moment is not self.game.moment:
            self._offers = {}
            if not (self._positions and has_same_board(self.game, game)):
                self._positions = {}
        self.game, self.passed, self.queued = game, self._auto.passed, self._auto.queued
        self._later_log: tuple[Game, int] | None = None
        self._views: dict[object, Seen] = {}

    def end_log_at(self, game: Game, private_moment: int) -> None:
        """Show the log as far as a private moment of that game, and leave the board as it is."""
        self._later_log, self._views = (game, private_moment), {}

    def extend_log(self, game: Game, private_moment: int) -> None:
        """As `end_log_at`, unless the reader has seen that far already."""
        longer = game.view(self.seat)
        longer.take_log_from(game.view(self.seat), private_moment)
        if longer.log_length > self._view(None).log_length:
            self.end_log_at(game, private_moment)

    def rewind(self, game: Game, *, openly: bool) -> None:
        """Unless it is done `openly`, a reader who loses no line by it notices nothing."""
        if self._lines_sent or not openly:
            kept = game.view(self.seat).log_length if game.rules is self.game.rules else 0
            if kept < self._lines_sent:
                self._cuts.append(kept)
                self._lines_sent = kept
            openly = openly or kept < self._view(None).log_length
        if openly:
            self.show(game)

    def new_question_id(self) -> str:
        """Undo does not wind the count back, so no id is used twice."""
        self._questions += 1
        return f"{self._prefix}-q{self._questions}"

    def _view(self, voice: Voice | None) -> View:
        view = self.game.view(self.seat, voice)
        if self._later_log is not None:
            view.take_log_from(self._later_log[0].view(self.seat), self._later_log[1])
        return view

    def view(self, voice: Voice, names: tuple[str, ...]) -> View:
        return self._view(Voice(voice.translations, names or voice.seat_names))

    def update(
        self,
        since: str | None,
        voice: Voice,
        names: tuple[str, ...],
        asked: Asked | None,
        tips_read: frozenset[int] | None,
    ) -> Update:
        """`tips_read` is None unless the reader is guided."""
        key = voice, names, asked and asked.id, tips_read
        if key not in self._views:
            view = self.view(voice, names)
            if asked is None or asked.stop is not None:
                view.decision = None
            self._views[key] = Seen(
                self.game,
                view,
                asked and Question(asked.id, self.game, view, tips_read),
                self._positions.setdefault((voice, names), Position(view)),
                self._offers.setdefault(
                    (voice, names, self.passed), Offers(self.game, view.voice, self.passed)
                ),
            )
        seen = self._views[key]
        length = self._lines_sent = seen.view.log_length
        return Update(
            seen,
            cursor=f"{self._prefix}-{len(self._cuts)}-{length}",
            start=min(self._lines_held(since), length),
            queued=self.queued,
        )

    def _lines_held(self, cursor: object) -> int:
        """How many of the lines that a cursor's holder has are still true. A foreign one has 0."""
        pattern = rf"{self._prefix}-([0-9]{{1,9}})-([0-9]{{1,9}})"
        found = re.fullmatch(pattern, cursor) if isinstance(cursor, str) else None
        if found is None or int(found[1]) > len(self._cuts):
            return 0
        return min([int(found[2]), *self._cuts[int(found[1]) :]])
