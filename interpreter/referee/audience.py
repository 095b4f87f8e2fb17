"""The readers of one table: when each is shown more of the game, and who is being asked."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Sequence

from interpreter.referee import undo
from interpreter.referee.auto_answers import AutoAnswers
from interpreter.referee.feed import Asked, Feed
from interpreter.referee.private_stops import Stop, StopSchedule, is_public
from interpreter.runtime import Game


class Audience:
    """There is a feed for each seat, and under None one for onlookers.

    `shown` counts the answers up to the position that everyone has seen.
    """

    def __init__(self, game: Game, auto_answers: Sequence[AutoAnswers]) -> None:
        token, copy = secrets.token_hex(6), game.fork()
        autos: list[tuple[int | None, AutoAnswers]] = [
            *enumerate(auto_answers),
            (None, AutoAnswers()),
        ]
        self.feeds = {seat: Feed(seat, token, copy, auto) for seat, auto in autos}
        self.stops = StopSchedule()
        self.asked: Asked | None = None
        self._last_asked: int | None = None
        self.start_at(game)

    def start_at(self, game: Game) -> None:
        """A game's first decision may come after a private moment, which must have its stop."""
        self.show_all(game)
        if not game.moment.count and game.view(None).private_moments:
            for feed in self.feeds.values():
                feed.end_log_at(feed.game, 0)

    def resume(self, game: Game, shown: object, people: list[int]) -> None:
        """Start from a save's `shown`: it may be at a private moment, which its position tells."""
        if type(shown) is int and 0 <= shown < game.moment.count:
            self.start_at(undo.game_at(game, shown))
            for feed in self.feeds.values():
                feed.passed = None  # it may be an offer from beyond that position
        else:
            self.start_at(game)
        if game.decision is not None and people == [game.decision.seat]:
            self.feeds[game.decision.seat].show(game.fork())

    def show_all(self, game: Game) -> None:
        self.shown, copy = game.moment.count, game.fork()
        for feed in self.feeds.values():
            feed.show(copy)

    def make_stops(
        self, game: Game, decider: int, people: Collection[int], *, is_shared: bool
    ) -> bool:
        """Gives whether the game's question can be put, or else somebody is asked to go on.

        `people` are those who stop. If the question is public, all are shown the game.
        """
        at_screen = self._last_asked if is_shared else None
        if stop := self.stops.next_stop(game, people, self.feeds[None].game, at_screen):
            early = self.stops.early
            if early and early.seat == at_screen and (ahead := early.question_ahead(game)):
                self.ask(ahead, early.seat)
                assert self.asked is not None
                self.asked = self.asked._replace(moment=game.moment, ahead=ahead)
                return False
            copy = game.fork()
            for seat, feed in self.feeds.items():
                feed.extend_log(copy, stop.last if seat == stop.seat else stop.first)
            if stop.is_idle:
                self.ask(game, stop.seat, stop)
                return False
            self.stops.finish(stop)
        if self.stops.holder != decider and is_public(game):
            self.stops.holder = None
            self.show_all(game)
        return True

    def ask(self, game: Game, seat: int, stop: Stop | None = None) -> None:
        """Put the game's question to a person, or an idle stop."""
        feed, self._last_asked = self.feeds[seat], seat
        if stop is None:
            feed.show(game.fork())
        self.asked = Asked(seat, feed.new_question_id(), game.moment, stop)

    def early_answer(self, game: Game) -> int | None:
        return self.stops.early.answer(game) if self.stops.early else None

    def rewind(self, game: Game, seat: int | None, *, openly: bool) -> None:
        """The game has been taken back, by that seat if by any."""
        self.stops.rewind(game, seat)
        self.shown = game.moment.count if openly else min(self.shown, game.moment.count)
        copy = game.fork()
        for reader, feed in self.feeds.items():
            feed.rewind(copy, openly=openly or reader == seat)
