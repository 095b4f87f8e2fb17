"""A hosted game from start to end: the server, the table and the host's own prompt."""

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
from interpreter.referee import Table, autosave
from repl.ssh import commands, keys, session
from repl.ssh.auth import Authenticator
from repl.ssh.guest import Guest
from repl.ssh.links import FullScreenLink, Link, PlainLink, TerminalLink
from repl.ssh.room import Room
from repl.ssh.server import Server
from repl.status import FINE, PROBLEMS
from repl.table import commands as table_commands  # noqa: F401 (it registers them)
from repl.table.console import local
from repl.table.console.base import LONGEST_LINE, Prompt
from repl.table.console.interactive import TerminalConsole
from repl.table.input.registry import Power
from repl.table.language import Language
from repl.table.render import text

_CLOSING_SECONDS: Final = 3


@frozen
class HostOptions:
    """`seat` is the host's own, if they play. With `is_plain`, their own terminal scrolls."""

    address: str
    port: int
    seat: int | None = None
    is_plain: bool = False


class HostedGame:
    def __init__(self, table: Table, language: Language, options: HostOptions) -> None:
        self._language, self._options = language, options
        self._key = keys.host_key(autosave.home() / "host-key")
        codes = keys.Codes(self._key, table.game.players, table.notes.get("stubs"))
        for seat in table.seating.humans:
            if codes.of(seat) is None:
                codes.renew(seat)
        if options.seat is not None:
            codes.salts[options.seat] = None
        self.table, self.room = table, Room[Guest](table, codes)
        self._server = Server(
            self._key, Authenticator(codes, self._warn_of_guessing), self._serve_guest
        )
        self.should_close = asyncio.Event()
        self._languages: dict[int, Language] = {}
        self._is_unattended = self._warned_of_saves = False
        self.port = options.port

    async def run(self, link: Link) -> int:
        """`link` is the host's console. Gives the exit status."""
        room, options = self.room, self._options
        self.port = await self._server.open(options.address, options.port)
        powers: list[Power] = ["hosted", "host"]
        powers += [] if options.seat is None else ["play"]
        host = self._host = Guest(room, options.seat, link, self._language, powers)
        self._invite(host)
        room.on_idle = self._warn_of_saves
        self.table.save()
        playing = asyncio.create_task(room.play())
        playing.add_done_callback(self._after_play)
        host_session = asyncio.create_task(self._serve_host(host))
        host_session.add_done_callback(lambda _: self.should_close.set())
        try:
            await self.should_close.wait()
        finally:
            playing.cancel()
            await self._close(host_session)
        return self._exit_status(playing)

    def _invite(self, host: Guest) -> None:
        t, address = host.t, self._options.address
        session.greet(host)
        is_private = address == "localhost"
        with suppress(ValueError):
            is_private = ipaddress.ip_address(address).is_loopback
            if ipaddress.ip_address(address).is_unspecified:
                address = socket.gethostname()
        self.room.ssh_command = f"ssh -p {self.port} {address}"
        host.say("")
        commands.codes(host, "")
        if is_private:
            advice = t("Only this computer can join. For your network, add: --listen 0.0.0.0")
            host.say(advice, "warning")
        host.say(t("The host's commands are bot, invite, kick, codes and quit."), "faint")

    async def _serve_host(self, host: Guest) -> None:
        try:
            if host.number is not None and host.link.is_screen:
                # The board would push the codes off the screen.
                label = host.t("Pass the codes on, then press Enter to take your seat")
                await session.next_line(host, Prompt(text.styled(f"{label}> ", "question")))
            if not host.has_left:
                await self.room.settle()
                host.link.follow(host)
                host.join()
            await session.run_prompt(host)
        except EOFError:
            if host.number is not None or host.link.is_screen:
                return
            # Started with no keyboard, the table stays open until the game is done with.
            self._is_unattended = True
            self._close_if_finished()
            while not host.has_left:
                await host.link.is_stale.wait()
                await host.link.flush()

    async def _serve_guest(self, code: str, link: Link) -> None:
        room = self.room
        seat = room.codes.seat_for(code)
        if seat is None or self.should_close.is_set():
            return
        guest = Guest(
            room, seat, link, self._languages.get(seat, self._language), ["hosted", "play"]
        )
        try:
            link.follow(guest)
            session.greet(guest)
            guest.join()
            with suppress(EOFError):
                await session.run_prompt(guest)
            if room.guests.get(seat) is guest and not room.is_over:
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
            guest.leave()
            await link.finish()
            self._close_if_finished()

    def _after_play(self, playing: asyncio.Task[None]) -> None:
        if playing.cancelled() or playing.exception():
            self.should_close.set()
        self._close_if_finished()

    def _close_if_finished(self) -> None:
        if self._is_unattended and self.room.is_over and list(self.room.guests) == [None]:
            self.should_close.set()

    def _warn_of_guessing(self, address: str, count: int) -> None:
        host = self._host
        news = host.t(
            "A wrong code came from {address} ({count} so far).", address=address, count=count
        )
        host.console.tell(news, "warning")

    def _warn_of_saves(self) -> None:
        error, host = self.table.save_error, self._host
        if error and not self._warned_of_saves:
            host.say(f"{error} {host.t('The game is not being saved.')}", "warning")
        self._warned_of_saves = error is not None

    async def _close(self, host_session: asyncio.Task[None]) -> None:
        self.should_close.set()
        self.table.save()
        for guest in list(self.room.guests.values()):
            guest.dismiss(guest.t("The table has closed."))
        self._host.has_left = True
        self._host.refresh()
        await self._server.close()
        await asyncio.wait_for(host_session, _CLOSING_SECONDS)
        await self._host.link.finish()
        self._say_where_saved(self._host)
        await self._host.link.flush()

    def _say_where_saved(self, host: Guest) -> None:
        table = self.table
        path = table.autosave.path if table.autosave else None
        if path is None or table.save_error is not None:
            return
        name = autosave.name_to_type(path)
        if table.game.decision is None:
            host.say(host.t("To see it again, from any seat:"), "faint")
            words = f"replay {name}"
        else:
            host.say(host.t("Saved. To carry on, with the same codes:"))
            words = f"host --resume {name}" + ("" if host.number is None else " --play")
        host.console.write([text.styled(f"  cardwright {words}")])

    def _exit_status(self, playing: asyncio.Task[None]) -> int:
        table = self.table
        error = playing.exception() if playing.done() and not playing.cancelled() else None
        if isinstance(error, PlayError) and self._host.number is not None:
            raise CardwrightError(self._host.failure(error))
        if error or table.save_error:
            raise error or table.save_error  # type: ignore[misc]
        return PROBLEMS if self._host.saw_failure else FINE


async def serve(table: Table, language: Language, options: HostOptions) -> int:
    hosted, loop = HostedGame(table, language, options), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError, NotImplementedError):  # Windows has no such handlers
            loop.add_signal_handler(getattr(signal, name), hosted.should_close.set)
    # A host who only keeps the table has codes to copy, and no board of their own to watch.
    with _own_link(is_plain=options.is_plain or options.seat is None) as link:
        try:
            return await hosted.run(link)
        finally:
            await link.finish()


@contextmanager
def _own_link(*, is_plain: bool) -> Iterator[Link]:
    with local.open_console() as console:
        if isinstance(console, TerminalConsole):
            yield TerminalLink(console) if is_plain else FullScreenLink(console)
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
