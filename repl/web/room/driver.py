"""Running a room: taking in its clients' messages, and playing on between them."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Final, Protocol

from interpreter import CardwrightError, PlayError, UsageError
from interpreter.referee import BotTurn
from interpreter.referee.bot_turn import BotJob
from repl.web import limits
from repl.web.messages import Close, Request, failure
from repl.web.room import looking, play, requests, seats, votes  # noqa: F401 (they register)
from repl.web.room.requests import AfterThinking
from repl.web.room.room import Client, Outgoing, Room
from repl.web.site import language_or

_BURST_SECONDS: Final = 0.1
# Once one turn has run for this long, the table rests for three times as long as it runs.
_LONG_TURN_SECONDS: Final = 0.5
_REST: Final = 3


class Surroundings(Protocol):
    def deliver(self, outgoing: list[Outgoing]) -> None: ...

    def later(self, job: Callable[[], None], seconds: float = 0) -> None:
        """Run it in the room's own turn. Any thread may ask."""

    def think(self, job: BotJob) -> Future[int]: ...


class Driver:
    """Nothing is delivered until it has been saved, so whatever a player has seen is kept."""

    def __init__(self, room: Room, surroundings: Surroundings) -> None:
        self.room, self._outside = room, surroundings
        self._thinking: BotTurn | None = None
        self._awaiting_hints: set[int | None] = set()
        self._turn, self._spent = 0, 0.0
        self._is_resting = self.is_stopped = False

    def join(self, client_id: int, tokens: list[str], lang: str | None) -> None:
        room = self.room
        with self._change():
            access = room.record.access(room.site, tokens)
            if access is None:
                return room.outbox.append(Outgoing(client_id, Close.NO_ENTRY))
            is_known = access.seat is not None or access.is_host
            alike = [one for one in room.clients.values() if one.access[:2] == access[:2]]
            if not is_known and len(alike) >= limits.SOCKETS_AT_A_TABLE:
                return room.outbox.append(Outgoing(client_id, Close.FULL))
            if is_known and len(alike) >= limits.TABS:
                room.dismiss(alike[0], Close.TOO_MANY_TABS)
            language = language_or(lang, room.table.game.rules.bundle, room.language)
            room.clients[client_id] = Client(client_id, tokens, access, language)

    def leave(self, client_id: int) -> None:
        with self._change():
            self.room.clients.pop(client_id, None)

    def receive(self, client_id: int, text: str) -> None:
        room, asked = self.room, Request(text)
        if (client := room.clients.get(client_id)) is None:
            return
        with self._change(is_settled=True):
            try:
                result = requests.handle(room, client, asked)
                if isinstance(result, AfterThinking):
                    return self._reply_later(client, asked, result)
                reply = asked.reply(result)
            except Exception as error:
                reply = asked.error(error, client.seat)
            # Before any step, since the place of a reply among the updates would count the steps.
            self._attempt(self._settle)
            room.send(client, reply)

    def close(self) -> None:
        with self._change():
            self.room.close()

    def stop(self) -> None:
        """Before it leaves memory."""
        self.is_stopped = True
        self.room.table.save_changes()
        self.room.keep()

    @contextmanager
    def _change(self, *, is_settled: bool = False) -> Iterator[None]:
        room = self.room
        if not (self.is_stopped or room.is_closed):
            room.follow_save()
        yield
        if self.is_stopped:
            return
        if not is_settled:
            self._attempt(self._settle)
        before = room.condition
        self._attempt(self._play_on)
        if room.outbox and not room.is_closed:
            self._attempt(room.table.save_changes)
        room.keep()
        if room.condition != before:
            room.publish_room()
        if room.outbox:
            self._outside.deliver(room.outbox)
            room.outbox = []

    def _attempt(self, action: Callable[[], None]) -> None:
        """Whatever goes wrong stops this table alone."""
        try:
            action()
        except Exception as error:
            self._halt(error)

    def _halt(self, error: Exception) -> None:
        is_play = isinstance(error, PlayError)
        self.room.halt = error if is_play else CardwrightError(failure(error, None))
        self._spent = 0
        self.room.publish_room()

    def _settle(self) -> None:
        room = self.room
        if room.record.phase == "waiting" and not room.free_seats:
            room.record.phase = "playing"
        votes.settle(room)
        room.publish_room()
        room.publish_updates()

    @property
    def _can_play(self) -> bool:
        room = self.room
        is_paused = room.halt or room.is_closed or (room.vote and room.vote.about == "undo")
        is_wanted = room.clients or room.table.seating.humans
        return room.record.phase != "waiting" and not is_paused and bool(is_wanted)

    def _play_on(self) -> None:
        """Until a person or a bot must think. A long run lets waiting requests in as it goes."""
        room, table, started = self.room, self.room.table, time.thread_time()
        while self._can_play and not self._is_resting:
            if turn := table.bot_turn():
                return self._think(turn)
            before = time.thread_time()
            has_moved = table.step()
            is_over = not has_moved and table.waiting_for is None
            room.record.phase = "over" if is_over else "playing"
            if not has_moved:
                self._spent = 0
                return room.publish_updates()
            room.publish_updates()
            self._charge(time.thread_time() - before)
            if (burst := time.thread_time() - started) > _BURST_SECONDS:
                return self._come_back(burst * _REST if self._spent > _LONG_TURN_SECONDS else 0)

    def _charge(self, seconds: float) -> None:
        turn = self.room.table.game.turn
        self._turn, self._spent = turn, seconds + (self._spent if turn == self._turn else 0)
        if self._spent > limits.TURN_SECONDS:
            raise CardwrightError(f"One turn ran for over {limits.TURN_SECONDS} seconds.")

    def _come_back(self, seconds: float) -> None:
        def resume() -> None:
            with self._change():
                self._is_resting = False

        self._is_resting = True
        self._outside.later(resume, seconds)

    def _when_thought(self, turn: BotTurn, then: Callable[[Future[int]], None]) -> None:
        future = self._outside.think(turn.job())
        future.add_done_callback(lambda done: self._outside.later(partial(then, done)))

    def _think(self, turn: BotTurn) -> None:
        def finish(done: Future[int]) -> None:
            with self._change():
                self._thinking = None
                if self.room.table.bot_turn() is turn:
                    self._attempt(lambda: turn.finish(done.result()))

        # One at a time, so that a run of undos cannot pile up thinking that nobody wants.
        if self._thinking is None:
            self._thinking = turn
            self._when_thought(turn, finish)

    def _reply_later(self, client: Client, asked: Request, waiting: AfterThinking) -> None:
        seat = client.seat

        def finish(done: Future[int]) -> None:
            with self._change():
                self._awaiting_hints.remove(seat)
                try:
                    reply = asked.reply(waiting.result(done.result()))
                except CardwrightError as error:
                    reply = asked.error(error, seat)
                self.room.send(client, reply)

        if seat in self._awaiting_hints:
            raise UsageError(client.language.t("The bot is still thinking."))
        self._awaiting_hints.add(seat)
        self._when_thought(waiting.turn, finish)
