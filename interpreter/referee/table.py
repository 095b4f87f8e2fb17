"""One game, with its people and bots. Front ends only draw its updates and pass on answers."""

from __future__ import annotations

from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Self

from attrs import evolve

from interpreter.errors import SaveError, UsageError
from interpreter.referee import undo
from interpreter.referee.aids import Aids, Hint, restored
from interpreter.referee.audience import Audience
from interpreter.referee.auto_answers import AutoAnswers, restore_all
from interpreter.referee.autosave import Autosave, remember
from interpreter.referee.bot_turn import Bots, BotTurn, Unattended
from interpreter.referee.feed import Asked, Feed
from interpreter.referee.notebook import Rival, notebook
from interpreter.referee.private_stops import is_public
from interpreter.referee.rematch import next_game
from interpreter.referee.seating import Seating
from interpreter.referee.undo import UndoPoint
from interpreter.referee.update import Update
from interpreter.runtime import Decision, Game, Moment, RulesLoader, Voice, has_guide, open_save


class StaleAnswerError(UsageError):
    """An answer to a question that is not open, or not that seat's. Nothing has changed."""


class Table:
    """Call `advance`, show each seat its `updates`, pass on an `answer`, and so on.

    One thread at a time may use a table; only a `bot_turn` can run beside it. `game` and
    `waiting_for` are secrets. `notes` are the caller's own JSON data, and go into every save.
    """

    def __init__(
        self,
        game: Game,
        seating: Seating,
        autosave: Autosave | None = None,
        *,
        private_stops: bool = True,
        shared_screen: bool = False,
    ) -> None:
        if len(seating.bots) != game.players:
            raise UsageError(f"The game has {game.players} seats, not {len(seating.bots)}.")
        self.game, self.seating, self.autosave = game, seating, autosave
        self.private_stops, self.shared_screen = private_stops, shared_screen
        self.notes: dict[str, Any] = {}
        self.save_error: SaveError | None = None
        self._auto = [AutoAnswers() for _ in range(game.players)]
        self._aids = [Aids() for _ in range(game.players)]
        self._name_seats()
        self._recall_offers()
        self._audience, self._bots = Audience(game, self._auto), Bots()
        self._unattended = Unattended(game)
        self._saved: Moment | None = game.moment
        self._owes_save = False

    # Opening and saving

    @classmethod
    def resume(cls, path: str | PathLike[str], load: RulesLoader | None = None) -> Self:
        """An autosave that opens whole carries on in place. Any other save stays as it is."""
        in_place = Autosave.taking_over(Path(path))
        save, game = open_save(path, load)
        seating = Seating.from_notes(save.notes, game.players)
        is_whole = game.salvage is None
        table = cls(
            game, seating, in_place if is_whole and save.notes.get("autosave") else Autosave()
        )
        own = {*table._own_notes(), "autosave"}
        table.notes = {name: note for name, note in save.notes.items() if name not in own}
        table._aids = restored(save.notes.get("aids"), game.players)
        if is_whole:  # the table's own notes belong to the decision that was saved
            restore_all(table._auto, save.notes.get("offers"))
            table._audience.resume(game, save.notes.get("shown"), seating.humans)
        return table

    def _own_notes(self) -> dict[str, Any]:
        game, offers = self.game, [auto.to_notes(self.game.turn) for auto in self._auto]
        summary = {"title": game.rules.title, "turn": game.turn, "over": game.decision is None}
        own = {"offers": offers, "aids": [aids.to_notes() for aids in self._aids]}
        return {**self.seating.to_notes(), **own, "shown": self._audience.shown, **summary}

    def save(self) -> None:
        """Write the autosave now. A failure is left in `save_error`, since play can go on."""
        self._owes_save, self._saved = False, None
        try:
            if self.autosave is not None:
                self.autosave.write(self.game, {**self.notes, **self._own_notes()})
            self._saved, self.save_error = self.game.moment, None
        except SaveError as error:
            self.save_error = error

    def save_changes(self) -> None:
        if self._owes_save or self._saved is not self.game.moment:
            self.save()

    def save_copy(self, path: str | PathLike[str]) -> None:
        """Write a save that play will not update."""
        self.game.save(path, {**self.notes, **self._own_notes()})
        remember(Path(path))

    # Looking

    @property
    def _asked(self) -> Asked | None:
        asked = self._audience.asked
        return asked if asked is not None and asked.moment is self.game.moment else None

    @property
    def waiting_for(self) -> int | None:
        """The seat that has a question to answer. It is for choosing a screen, not for showing."""
        return None if self._asked is None else self._asked.seat

    def _feed(self, seat: int | None) -> Feed:
        if seat is not None and (type(seat) is not int or not 0 <= seat < self.game.players):
            last = self.game.players - 1
            raise UsageError(f"There is no seat {seat!r}: they run from 0 to {last}.")
        return self._audience.feeds[seat]

    def _auto_answers(self, seat: int) -> AutoAnswers:
        if self._feed(seat).seat is None:
            raise UsageError("An onlooker cannot play.")
        return self._auto[seat]

    def updates(
        self, seat: int | None, since: str | None = None, voice: Voice | None = None
    ) -> Update:
        """What a seat, or with None an onlooker, may be told. `since` is its last `cursor`."""
        feed, asked = self._feed(seat), self._asked if seat == self.waiting_for else None
        aids = Aids() if seat is None else self._aids[seat]
        tips_read = aids.tips_read if aids.is_guided else None
        return feed.update(since, voice or self.game.voice, self.seating.names, asked, tips_read)

    def game_seen_by(self, seat: int | None) -> Game:
        """A copy at the position that a seat has been shown, for explaining. It holds secrets."""
        return self._feed(seat).game.fork()

    # Playing on

    def advance(self) -> None:
        """Play on until a person must answer, or the game is over. Bots think in this thread."""
        while self.step():
            pass

    def step(self) -> bool:
        """One step of `advance`. Gives False if there are no more."""
        has_moved = False
        try:
            has_moved = self._step()
        finally:
            if not has_moved:
                self.save_changes()
                self._unattended = Unattended(self.game)
        return has_moved

    def _step(self) -> bool:
        game, decision, asked = self.game, self.game.decision, self._asked
        if decision is None:
            self._audience.show_all(game)
            return False
        if asked is not None and (asked.stop or asked.ahead):
            return False
        seat, bot = decision.seat, self.seating.bots[decision.seat]
        if bot is None:
            if (index := self._audience.early_answer(game)) is None:
                index = self._auto[seat].answer(game, can_stop=not self.shared_screen)
        elif turn := self._bots.turn(game):
            index = turn.think()
            self._apply_requests(seat)
        else:
            return self._ask_bot(seat, bot)
        if index is None:
            if asked is None and self._make_stops(seat):
                self._audience.ask(game, seat)
            return False
        self._unattended.count_decision(game)
        self._choose(decision, index)
        return True

    def _make_stops(self, decider: int) -> bool:
        humans = self.seating.humans
        people = humans if self.private_stops and len(humans) > 1 else ()
        return self._audience.make_stops(self.game, decider, people, is_shared=self.shared_screen)

    def _ask_bot(self, seat: int, bot: str) -> bool:
        """On a shared screen nobody watches the bots, so the stops can wait until they are done."""
        if not (self.seating.humans or self.private_stops):
            self._audience.show_all(self.game)
        elif not self.shared_screen and is_public(self.game) and not self._make_stops(seat):
            return False
        self._bots.ask(self.game, seat, bot)
        if self._owes_save:
            self.save()
        return True

    def bot_turn(self) -> BotTurn | None:
        """The thinking that the next `step` would do, if any, to be done in another thread."""
        turn = self._bots.turn(self.game, for_a_thread=True)
        return None if turn is None or turn.is_done else turn

    def _choose(self, decision: Decision, index: int) -> None:
        self.game.choose(index)
        if decision.can_pass and index == len(decision.options) - 1:
            self.game.moment.key = undo.PASS_KEY
        self._withdraw_question()

    def _withdraw_question(self) -> None:
        self._audience.asked = None
        self._bots.withdraw()

    def _apply_requests(self, decider: int) -> None:
        """For each seat that can tell how far the game has got, now that its question is put."""
        for auto in self._auto if is_public(self.game) else [self._auto[decider]]:
            auto.apply_requests(self.game.turn)

    def _after_request(self, seat: int) -> None:
        self._owes_save = True
        if self._is_deciding(seat):
            self._auto[seat].apply_requests(self.game.turn)

    def _is_deciding(self, seat: int) -> bool:
        return self._asked is not None and self._asked.seat == seat and self._asked.stop is None

    # Answering

    def _open(self, seat: int, question_id: str) -> Asked:
        asked = self._asked
        if asked is None or (asked.seat, asked.id) != (seat, question_id):
            raise StaleAnswerError("That question is no longer open.")
        return asked

    def answer(self, seat: int, question_id: str, key: str) -> None:
        """Take an option of a seat's question. If it is refused or fails, nothing changes."""
        *_, stop, ahead = self._open(seat, question_id)
        decision, early = (ahead or self.game).decision, self._audience.stops.early
        assert decision is not None
        if key not in (("Done",) if stop else decision.keys):
            raise UsageError("That is not one of the question's options.")
        if stop is not None:
            self._audience.stops.finish(stop)
            self._withdraw_question()
            return
        tips_read = self._aids[seat].read_after(ahead or self.game)
        if ahead and early:
            early.keys.append(key)
            self._aids[seat].tips_read = tips_read
            return self._withdraw_question()
        ends_stop = self.shared_screen or is_public(self.game)
        self._apply_requests(seat)
        self._choose(decision, decision.keys.index(key))
        self._owes_save, self._aids[seat].tips_read = True, tips_read
        if ends_stop:
            self._audience.stops.holder = None

    def wave_off(self, seat: int, question_id: str) -> None:
        """Pass an offer for the rest of the turn, unless it comes with something new."""
        *_, stop, ahead = self._open(seat, question_id)
        decision, turn = (ahead or self.game).decision, self.game.turn
        if stop or decision is None or not decision.can_pass:
            raise UsageError("Only an offer that may be passed can be waved off.")
        self.answer(seat, question_id, decision.keys[-1])
        self._auto[seat].wave_off(decision, turn)

    def take_offer(self, seat: int, question_id: str | None, key: str) -> bool:
        """Take one of an update's `offers`. Gives whether it was at once, or else it is queued.

        It is at once if the seat has that question, and nothing has happened since the offer.
        """
        auto, feed = self._auto_answers(seat), self._feed(seat)
        is_asked = question_id is not None and self._open(seat, question_id).stop is None
        if key not in [option.key for option in self.updates(seat).offers]:
            raise UsageError("That is not on offer.")
        if is_asked and (moment := undo.still_open(self.game, seat, key, self.seating.humans)):
            self._rewind(seat, moment, openly=False)
            decision = self.game.decision
            assert decision is not None
            self._choose(decision, decision.keys.index(key))
            return True
        auto.request_queue(key)
        feed.queued = tuple(sorted({*feed.queued, key}))
        self._after_request(seat)
        return False

    def clear_offers(self, seat: int) -> None:
        """Forget what a seat has queued or waved off."""
        self._auto_answers(seat).request_clear()
        self._feed(seat).queued = ()
        self._after_request(seat)

    def stop_at_offers(self, seat: int, stops: bool | None = None) -> bool:
        """Set whether a seat is asked its quiet offers, or with None switch it. Gives which."""
        auto = self._auto_answers(seat)
        auto.wants_stops = not auto.wants_stops if stops is None else bool(stops)
        self._after_request(seat)
        return auto.wants_stops

    def stops_at_offers(self, seat: int) -> bool:
        return self._auto_answers(seat).wants_stops

    # Help

    def notebook(self, seat: int | None, voice: Voice | None = None) -> tuple[Rival, ...]:
        """What a seat knows of each other player, at the position that it has been shown."""
        feed, marks = self._feed(seat), {} if seat is None else self._aids[seat].marks
        return notebook(feed.game, feed.view(voice or self.game.voice, self.seating.names), marks)

    def mark(self, seat: int, rival: int, words: str) -> None:
        """Write a seat's own note on a rival, in place of the last."""
        self._auto_answers(seat), self._auto_answers(rival)
        self._aids[seat].mark(rival, words)
        self._owes_save = True

    def guide(self, seat: int, is_on: bool | None = None) -> bool:
        """Set whether a seat's questions come with tips, or with None leave it. Gives which."""
        self._auto_answers(seat)
        if is_on is not None:
            self._aids[seat].is_guided, self._owes_save = is_on and has_guide(self.game), True
        return self._aids[seat].is_guided

    def hinter(self, seat: int, question_id: str) -> Hint:
        """A function that gives the key which a bot would take. It can run in another thread."""
        *_, stop, ahead = self._open(seat, question_id)
        return Hint(None if stop else ahead or self.game)

    def rematch(self, first: int | None = None) -> Self:
        """A new table with the same rules, seats and cast. This one is left as it is."""
        table = type(self)(next_game(self.game, first), self.seating, self.autosave and Autosave())
        table.private_stops, table.shared_screen = self.private_stops, self.shared_screen
        table.notes, table._aids = (
            deepcopy(self.notes),
            [evolve(one, marks={}) for one in self._aids],
        )
        return table

    # Going back

    def undo_point(self, seat: int, answers: int = 1) -> UndoPoint | None:
        """The way back to a seat's last answer, or an earlier one, if it has given that many."""
        self._auto_answers(seat)
        return undo.undo_point(self.game, seat, answers, is_asked=self._is_deciding(seat))

    def undo(self, point: UndoPoint) -> None:
        if point.latest is not self.game.moment:
            raise StaleAnswerError("The game has moved on since then.")
        self._rewind(point.seat, point.target, openly=not point.is_half_made)

    def replace(self, game: Game) -> None:
        """Carry on with this game at another position, or replayed under edited rules."""
        game.voice = self.game.voice
        self.game = game
        self._rewind(None, game.moment, openly=True)

    def _rewind(self, seat: int | None, target: Moment, *, openly: bool) -> None:
        game = self.game
        if target is not game.moment:
            game.undo(game.moment.count - target.count)
        self._withdraw_question()
        self._recall_offers()
        for owner, auto in enumerate(self._auto):
            if openly or owner == seat:
                auto.clear()
        self._audience.rewind(game, seat, openly=openly)
        self._owes_save, self._unattended = True, Unattended(game)

    def _recall_offers(self) -> None:
        passed = undo.last_quiet_offers(self.game, self.seating.humans)
        for seat, auto in enumerate(self._auto):
            auto.passed = passed.get(seat)

    # Seats

    def reseat(self, seat: int, bot: str | None) -> None:
        """Give a seat to a bot, or with None to a person."""
        auto, decision = self._auto_answers(seat), self.game.decision
        self.seating = self.seating.with_bot(seat, bot)
        is_due = self._asked is None and decision is not None and decision.seat == seat
        if is_due or seat == self.waiting_for:
            self._withdraw_question()
        auto.clear()
        self._feed(seat).queued, self._owes_save = (), True

    def rename(self, seat: int, name: str) -> None:
        self._auto_answers(seat)
        self.seating, self._owes_save = self.seating.with_name(seat, name), True
        self._name_seats()

    def _name_seats(self) -> None:
        """The game's voice words the log in its saves."""
        if self.seating.names:
            self.game.voice = Voice(self.game.voice.translations, self.seating.names)
