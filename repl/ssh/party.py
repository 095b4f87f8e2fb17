"""A hosted evening from start to end: the server, the table and the host's own prompt."""

from __future__ import annotations

import asyncio
import ipaddress
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

from attrs import frozen

from interpreter import CardwrightError, PlayError
from interpreter.referee import autosave
from interpreter.referee.table import Referee
from repl.ssh import commands, keys, visit
from repl.ssh.auth import Door
from repl.ssh.guest import Guest
from repl.ssh.links import Link, PlainLink, TerminalLink
from repl.ssh.server import Server
from repl.ssh.table import Table
from repl.status import FINE, PROBLEMS
from repl.table.console import local
from repl.table.console.base import LONGEST_LINE, Prompt
from repl.table.console.interactive import TerminalConsole
from repl.table.input.registry import Power
from repl.table.language import Language
from repl.table.render import text

_LAST_WORDS_SECONDS: Final = 3


@frozen
class Venue:
    """`seat` is the host's own, if they play."""

    address: str
    port: int
    seat: int | None = None
    brisk: bool = False


class Party:
    def __init__(self, referee: Referee, language: Language, venue: Venue) -> None:
        self._language, self._venue = language, venue
        self._key = keys.host_key(autosave.home() / "host-key")
        codes = keys.Codes(self._key, referee.game.players, referee.notes.get("stubs"))
        for seat in referee.seating.humans:
            if codes.of(seat) is None:
                codes.renew(seat)
        if venue.seat is not None:
            codes.stubs[venue.seat] = None
        self.table = Table(referee, codes, brisk=venue.brisk)
        self._server = Server(self._key, Door(codes, self._warn_of_guessing), self._welcome)
        self.should_close = asyncio.Event()
        self._languages: dict[int, Language] = {}
        self._is_unattended = self._warned_of_saves = False
        self.port = venue.port

    async def run(self, link: Link) -> int:
        """`link` is the host's console. Gives the exit status."""
        table, venue = self.table, self._venue
        self.port = await self._server.open(venue.address, venue.port)
        powers: list[Power] = ["company", "host"]
        powers += [] if venue.seat is None else ["play"]
        host = self._host = Guest(table, venue.seat, link, self._language, powers)
        self._invite(host)
        table.on_saving.append(self._warn_of_saves)
        table.keep()
        playing = asyncio.create_task(table.play())
        playing.add_done_callback(self._after_play)
        attending = asyncio.create_task(self._attend_host(host))
        attending.add_done_callback(lambda _: self.should_close.set())
        try:
            await self.should_close.wait()
        finally:
            playing.cancel()
            await self._close(attending)
        return self._verdict(playing)

    def _invite(self, host: Guest) -> None:
        t, address = host.t, self._venue.address
        visit.greet(host)
        is_private = address == "localhost"
        with suppress(ValueError):
            is_private = ipaddress.ip_address(address).is_loopback
            if ipaddress.ip_address(address).is_unspecified:
                address = socket.gethostname()
        self.table.way_in = f"ssh -p {self.port} {address}"
        host.say("")
        commands.codes(host, "")
        if is_private:
            advice = t("Only this computer can join. For your network, add: --listen 0.0.0.0")
            host.say(advice, "warning")
        host.say(t("The host's commands are bot, invite, kick, codes and quit."), "faint")

    async def _attend_host(self, host: Guest) -> None:
        try:
            if host.number is not None and host.link.is_screen:
                # The board would push the codes off the screen.
                label = host.t("Pass the codes on, then press Enter to take your seat")
                await visit.next_line(host, Prompt(text.styled(f"{label}> ", "question")))
            if not host.has_left:
                self.table.sit(host)
            await visit.attend(host)
        except EOFError:
            if host.number is not None or host.link.is_screen:
                return
            # Started with no keyboard, the table stays open until the game is done with.
            self._is_unattended = True
            self._close_if_deserted()
            while not host.has_left:
                await host.link.is_stale.wait()
                await host.link.flush()

    async def _welcome(self, code: str, link: Link) -> None:
        table = self.table
        seat = table.codes.seat_for(code)
        if seat is None or self.should_close.is_set():
            return
        guest = Guest(
            table, seat, link, self._languages.get(seat, self._language), ["company", "play"]
        )
        try:
            visit.greet(guest)
            table.sit(guest)
            with suppress(EOFError):
                await visit.attend(guest)
            if table.guests.get(seat) is guest and not table.is_over:
                guest.say(guest.t("Your seat is kept. Join again with the same code."))
        except Exception as error:
            # One guest's trouble is not the table's, and its details could hold a secret.
            if os.environ.get("CARDWRIGHT_DEBUG"):
                raise
            fault = type(error).__name__
            for one in (guest, self._host):
                one.say(one.t("A guest's prompt has failed ({fault}).", fault=fault), "bad")
        finally:
            self._languages[seat] = guest.language
            table.stand(guest)
            await link.flush()
            self._close_if_deserted()

    def _after_play(self, playing: asyncio.Task[None]) -> None:
        if playing.cancelled() or playing.exception():
            self.should_close.set()
        self._close_if_deserted()

    def _close_if_deserted(self) -> None:
        if self._is_unattended and self.table.is_over and list(self.table.guests) == [None]:
            self.should_close.set()

    def _warn_of_guessing(self, address: str, count: int) -> None:
        host = self._host
        news = host.t(
            "A wrong code came from {address} ({count} so far).", address=address, count=count
        )
        host.say(news, "warning")

    def _warn_of_saves(self) -> None:
        error, host = self.table.referee.save_error, self._host
        if error and not self._warned_of_saves:
            host.say(f"{error} {host.t('The game is not being saved.')}", "warning")
        self._warned_of_saves = error is not None

    async def _close(self, attending: asyncio.Task[None]) -> None:
        table = self.table
        self.should_close.set()
        table.referee.keep(even_unchanged=True)
        for seat in list(table.guests):
            table.dismiss(seat, lambda one: one.t("The table has closed."))
        self._host.has_left = True
        self._host.refresh()
        await self._server.close()
        await asyncio.wait_for(attending, _LAST_WORDS_SECONDS)
        self._say_where_saved(self._host)
        await self._host.link.flush()

    def _say_where_saved(self, host: Guest) -> None:
        referee = self.table.referee
        path = referee.autosave.path if referee.autosave else None
        if path is None or referee.save_error is not None:
            return
        name = autosave.name_to_type(path)
        if referee.game.decision is None:
            host.say(host.t("To see it again, from any seat:"), "faint")
            words = f"replay {name}"
        else:
            host.say(host.t("Saved. To carry on, with the same codes:"))
            words = f"host --resume {name}" + ("" if host.number is None else " --play")
        host.console.write([text.styled(f"  cardwright {words}")])

    def _verdict(self, playing: asyncio.Task[None]) -> int:
        referee = self.table.referee
        error = playing.exception() if playing.done() and not playing.cancelled() else None
        if isinstance(error, PlayError) and self._host.number is not None:
            raise CardwrightError(self._host.failure(error))
        if error or referee.save_error:
            raise error or referee.save_error  # type: ignore[misc]
        return PROBLEMS if self._host.saw_failure else FINE


async def serve(referee: Referee, language: Language, venue: Venue) -> int:
    party, loop = Party(referee, language, venue), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError, NotImplementedError):  # Windows has no such handlers
            loop.add_signal_handler(getattr(signal, name), party.should_close.set)
    with _own_link() as link:
        return await party.run(link)


@contextmanager
def _own_link() -> Iterator[Link]:
    with local.open_console() as console:
        if isinstance(console, TerminalConsole):
            yield TerminalLink(console)
            return
        link = PlainLink(lambda written: print(written, end="", flush=True))
        link.is_screen, link.encoding = console.is_screen, console.encoding
        loop = asyncio.get_running_loop()
        threading.Thread(target=_read_keyboard, args=(loop, link), daemon=True).start()
        yield link


def _read_keyboard(loop: asyncio.AbstractEventLoop, link: PlainLink) -> None:
    """It has a file of its own, as Python cannot shut down while a thread reads `sys.stdin`."""
    with suppress(RuntimeError):  # the loop has closed
        with (
            suppress(OSError, AttributeError),
            open(sys.stdin.fileno(), errors="replace", closefd=False) as keyboard,
        ):
            while typed := keyboard.readline(LONGEST_LINE):
                loop.call_soon_threadsafe(link.receive, typed)
        loop.call_soon_threadsafe(link.close)
