"""The hosted game: who is sitting where, whose answer comes next, and what each may see by now."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from attrs import evolve

from interpreter.referee.seating import Seating
from interpreter.referee.table import Referee
from repl.ssh import private_stops
from repl.ssh.bot_worker import Understudy
from repl.ssh.guest import Guest, Still
from repl.ssh.keys import Codes
from repl.ssh.private_stops import Discretion, Stop

_BRIEF_WAIT: Final = 0.15


class Table:
    """`play` runs the game until it is over. Nothing here waits on a connection.

    A `brisk` table does not stop at a private moment with nothing to choose.
    """

    def __init__(self, referee: Referee, codes: Codes, *, brisk: bool = False) -> None:
        self.referee, self.codes, self._is_brisk = referee, codes, brisk
        self.guests: dict[int | None, Guest] = {}
        self.is_over = False
        self.way_in = ""  # the command that guests run
        self.on_saving: list[Callable[[], None]] = []
        self._understudy = Understudy(referee.game, referee.seating)
        # A save may have been made during a private moment, which its position would give away.
        shown, count = referee.notes.get("shown"), referee.game.moment.count
        self._publish(count - shown if type(shown) is int and 0 <= shown <= count else 0)
        self._discretion = Discretion(self._public.game)
        self._stop: Stop | None = None
        self._read_for_sure: dict[int | None, int] = {}
        self._has_changed, self._is_at_rest = asyncio.Event(), asyncio.Event()
        self._is_resumed = referee.game.moment.count > 0
        referee.notes["stubs"] = codes.stubs
        referee.on_rewind.append(self._rewound)

    @property
    def absent(self) -> list[int]:
        return [seat for seat in self.referee.seating.humans if seat not in self.guests]

    def still_for(self, seat: int | None) -> Still:
        return self._private.get(seat, self._public)

    async def play(self) -> None:
        referee = self.referee
        while (decision := referee.game.decision) is not None:
            self._is_at_rest.clear()
            self._has_changed.clear()
            if bot := referee.seating.bots[decision.seat]:
                if (
                    decision.quiet
                    or not private_stops.is_public(referee.game)
                    or self._clear_stops()
                ):
                    await self._let_bot_play(decision.seat, bot)
                    continue
            elif referee.step():
                await asyncio.sleep(0)
                continue
            elif self._clear_stops():
                self._ask(decision.seat)
            self._is_at_rest.set()
            await self._has_changed.wait()
        self._finish()

    async def _let_bot_play(self, seat: int, bot: str) -> None:
        moment = self.referee.game.moment
        index = await asyncio.to_thread(self._understudy.advise, moment, seat, bot)
        if self.referee.seating.bots[seat] == bot:
            self.referee.answer(seat, index)

    def _clear_stops(self) -> bool:
        """Gives whether the game's question can be put. If it is public, all are shown the game."""
        game, humans, order = self.referee.game, self.referee.seating.humans, self._discretion
        stop = order.next_stop(game, humans if len(humans) > 1 and not self._is_brisk else ())
        self._stop = stop if stop and stop.is_idle else None
        for guest in self.guests.values():
            if stop is None or guest.number != stop.seat:
                guest.stop = None
            if stop is not None and guest.number != stop.seat:
                guest.hear_until(stop.first)
            elif stop is not None and stop.is_idle and guest.stop is None:
                guest.stop_at(stop.end - 1)
        if self._stop is not None:
            return False
        if stop is not None:
            order.make(stop)
        if order.holder != self.referee.waiting_for and private_stops.is_public(game):
            order.holder = None
            self._show_all()
        return True

    def _publish(self, answers_ago: int = 0) -> None:
        self._public = Still(self.referee, answers_ago)
        self._private: dict[int | None, Still] = {}
        self.referee.notes["shown"] = self._public.game.moment.count

    def _show_all(self) -> None:
        self._publish()
        asked = self.referee.waiting_for
        for guest in self.guests.values():
            if guest.number != asked or asked not in self.referee.seating.humans:
                guest.watch(self._public)
                if asked is not None:
                    guest.screen.news(guest.view)

    def _ask(self, seat: int) -> None:
        self._private[seat] = Still(self.referee)
        guest = self.guests.get(seat)
        if guest is not None and not guest.is_asked:
            self.act(guest, guest.ask)

    def _finish(self) -> None:
        self.is_over = True
        self.keep()
        self._show_all()
        for guest in self.guests.values():
            guest.stop = None
            guest.show_ending()
        self._is_at_rest.set()

    def act(self, guest: Guest, action: Callable[[], None]) -> None:
        """Run something that may answer the game's question, or take an answer back."""
        game = self.referee.game
        moment, was_public = game.moment, guest.is_asked and private_stops.is_public(game)
        try:
            action()
        finally:
            if game.moment is not moment:
                if was_public and game.moment.count > moment.count:
                    self._discretion.holder = None
                guest.watch(self.still_for(guest.number))
                self.keep()
                self._wake()

    def hear(self, guest: Guest, line: str) -> None:
        # Whoever types has read their screen. What follows may be lost with the connection.
        self._read_for_sure[guest.number] = guest.screen.read
        self.act(guest, lambda: guest.handle(line))
        self.referee.keep()  # an offer may have been queued

    def end_stop(self, guest: Guest) -> None:
        if self._stop is not None:
            self._discretion.make(self._stop)
        guest.stop = self._stop = None
        self._wake()

    def _wake(self) -> None:
        self._is_at_rest.clear()
        self._has_changed.set()

    async def rest(self) -> None:
        """Wait for what comes of an answer, unless that takes a while."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._is_at_rest.wait(), _BRIEF_WAIT)

    def _rewound(self) -> None:
        self._discretion.rewind(self.referee.game)
        for guest in self.guests.values():
            guest.rewound()

    def sit(self, guest: Guest) -> None:
        seat = guest.number
        is_back = seat in self._read_for_sure
        if seat in self.guests:
            self.dismiss(seat, lambda old: old.t("Your seat has been joined from elsewhere."))
        if is_back or self._is_resumed:
            guest.skip_old_news()
        sure = self._read_for_sure.setdefault(seat, guest.screen.read)
        guest.screen.read = min(guest.screen.read, sure)
        if seat is not None:
            self.announce(lambda one: one.t("{player} is here.", player=one.view.names[seat]))
        self.guests[seat] = guest
        is_due = seat in self.referee.seating.humans and seat == self.referee.waiting_for
        if self.is_over:
            guest.show_ending()
        elif seat is not None and not (is_due and self._stop is None):
            guest.recap()
        if not self.is_over:
            self._wake()

    def stand(self, guest: Guest) -> None:
        seat = guest.number
        if self.guests.get(seat) is guest:
            del self.guests[seat]
            if seat is not None:
                self.announce(lambda one: one.t("{player} has left.", player=one.view.names[seat]))

    def dismiss(self, seat: int | None, why: Callable[[Guest], str]) -> None:
        if guest := self.guests.pop(seat, None):
            guest.say(why(guest), "warning")
            guest.has_left = True
            guest.watch(self.still_for(seat))

    def announce(self, news: Callable[[Guest], str], style: str = "faint") -> None:
        """`news` words it for each reader, in their language."""
        for guest in self.guests.values():
            guest.say(news(guest), style, 2)
            guest.refresh()

    def keep(self) -> None:
        self.referee.keep(even_unchanged=True)
        for tell in self.on_saving:
            tell()

    def reseat(self, seat: int, bot: str | None) -> None:
        self.referee.reseat(seat, bot)
        self.referee.habits[seat].forget()
        if guest := self.guests.get(seat):
            guest.stop = None
            guest.watch(self.still_for(seat))
        self.keep()
        if not self.is_over:
            self._wake()

    def rename(self, seat: int, name: str) -> None:
        seating, players = self.referee.seating, self.referee.game.players
        names = [*seating.names, *[""] * players][:players]
        names[seat] = name
        self.referee.seating = evolve(seating, names=Seating.of(players, 0, (), names).names)
        for guest in self.guests.values():
            guest.speak(guest.language)
