"""The SSH server. It offers one thing, a seat's prompt, and refuses all else that SSH can do."""

from __future__ import annotations

import asyncio
import errno
import os
import re
import socket
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Final, TypeAlias

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.contrib.ssh import PromptToolkitSSHSession
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.utils import is_dumb_terminal

from interpreter import UsageError
from repl.ssh.auth import Authenticator, Client
from repl.ssh.keyboard import Keyboard
from repl.ssh.links import FullScreenLink, Link, PlainLink
from repl.table.console.interactive import TerminalConsole

# Given the code that was typed, it serves a guest until they leave.
SessionHandler: TypeAlias = Callable[[str, Link], Awaitable[None]]

MOST_UNREAD = 1 << 20
_MOST_TYPED_AT_ONCE: Final = 8_000
_TYPED_A_SECOND: Final = 1_000
_COST_OF_RESIZING: Final = 16
# A moving mouse sends many of these, and each is as little work as one key.
_MOUSE_REPORT: Final = re.compile(r"\x1b\[<\d{1,3};\d{1,3};\d{1,3}[Mm]")
_LARGEST_SCREEN: Final = Size(rows=80, columns=250)  # every key can redraw all of it
_PARTING_SECONDS: Final = 2
_WSAEACCES: Final = 10013
# On Windows, os.strerror has no words for the errors of a socket.
_LISTEN_ERRORS: Final = {
    errno.EADDRINUSE: "Another program is using that port",
    errno.EADDRNOTAVAIL: "That is no address of this computer",
    _WSAEACCES: "That port is reserved, or in use",
}


class Server:
    def __init__(self, key: asyncssh.SSHKey, auth: Authenticator, handler: SessionHandler) -> None:
        self._key, self.auth, self.handler = key, auth, handler
        self.connections: set[asyncssh.SSHServerConnection] = set()

    async def open(self, address: str, port: int) -> int:
        """Gives the port, which the system picks if it is 0."""
        try:
            self._listener = await asyncssh.listen(
                address,
                port,
                server_factory=lambda: _Connection(self),
                server_host_keys=[self._key],
                server_version="Cardwright",
                config=None,
                gss_host=None,
                agent_forwarding=False,
                x11_forwarding=False,
                accept_env=["NO_COLOR"],
                compression_algs=["none"],
                line_editor=False,
                errors="replace",
                max_sessions=1,
                max_auth_tries=6,
                # `auth` makes room for a newcomer, where this limit would turn them away.
                max_startups=None,
                login_timeout=120,
                keepalive_interval=15,
                keepalive_count_max=3,
            )
        except (OSError, UnicodeError) as error:
            is_plain = isinstance(error, OSError) and not isinstance(error, socket.gaierror)
            number = getattr(error, "errno", None) if is_plain else None
            cause = _LISTEN_ERRORS.get(number or errno.EADDRNOTAVAIL) or os.strerror(number or 0)
            raise UsageError(
                f"Cannot listen on {address}, port {port}: {cause}. Try another --listen or --port."
            ) from None
        return int(self._listener.sockets[0].getsockname()[1])

    async def close(self) -> None:
        """Guests get a moment to read their last lines."""
        self._listener.close()
        self.auth.close()
        if leaving := [asyncio.create_task(one.wait_closed()) for one in self.connections]:
            await asyncio.wait(leaving, timeout=_PARTING_SECONDS)
        for connection in self.connections.copy():
            connection.abort()


class _Connection(asyncssh.SSHServer):
    """asyncssh refuses every kind of forwarding that a server does not ask for."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._code: str | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        address = (conn.get_extra_info("peername") or ("",))[0]
        self._client = Client(address, conn.abort)
        self._server.connections.add(conn)
        self._server.auth.arrive(self._client)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self._connection)
        self._server.auth.leave(self._client)

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        is_right = await self._server.auth.admits(self._client, password)
        self._code = password if is_right else None
        return is_right

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Any:
        advice = "That is not the code of a seat at this table." if self._client.has_erred else ""
        return "", advice, "", [("Seat code: ", False)]

    async def validate_kbdint_response(self, username: str, responses: Any) -> bool:
        return await self.validate_password(username, "".join(responses))

    def session_requested(self) -> Any:
        return self._code is not None and _Session(self._code, self._server.handler)


class _Session(PromptToolkitSSHSession):
    """asyncssh refuses commands and subsystems, such as file transfer, unless they are allowed."""

    _chan: asyncssh.SSHServerChannel[str]

    def __init__(self, code: str, handler: SessionHandler) -> None:
        super().__init__(lambda _: self._serve(), enable_cpr=True)
        self._code, self._handler = code, handler
        self._receiver: Keyboard | PlainLink = PlainLink(self.write)
        self._allowance, self._counted_at = float(_MOST_TYPED_AT_ONCE), time.monotonic()
        self.stdout = self  # type: ignore[assignment]

    encoding = "utf-8"

    def isatty(self) -> bool:
        return True

    def flush(self) -> None:
        pass

    def write(self, written: str) -> None:
        if not self._chan.is_closing():
            is_raw = isinstance(self._receiver, Keyboard)
            self._chan.write(written.replace("\n", "\r\n") if is_raw else written)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        """Refused one, `ssh` leaves a terminal that cannot move its cursor to edit whole lines."""
        if self.interact_task is not None or is_dumb_terminal(term_type):
            return False
        self._receiver = Keyboard()
        return True

    def _get_size(self) -> Size:
        columns, rows, *_ = self._chan.get_terminal_size()
        most = _LARGEST_SCREEN
        return Size(min(rows or 24, most.rows), min(max(columns or 80, 20), most.columns))

    async def _serve(self) -> None:
        self._chan.set_write_buffer_limits(MOST_UNREAD)
        source = self._receiver
        if isinstance(source, PlainLink):
            await self._handler(self._code, source)
        else:
            screen = self._output
            assert screen is not None
            colour = not self._chan.get_environment().get("NO_COLOR")
            with create_app_session(source, screen) as self.app_session:
                terminal = TerminalConsole(source, screen, colour=colour)
                await self._handler(self._code, FullScreenLink(terminal))
            clear_typeahead(source)
        if self._allowance < 0:
            self.write("\nThat was too much to type at once.\n")
        self._chan.exit(0)

    def data_received(self, data: str, datatype: object) -> None:
        if self._is_within_rate_limit(len(_MOUSE_REPORT.sub(".", data))):
            self._receiver.receive(data)

    def terminal_size_changed(
        self, width: int, height: int, pixwidth: object, pixheight: object
    ) -> None:
        if self._is_within_rate_limit(_COST_OF_RESIZING):
            super().terminal_size_changed(width, height, pixwidth, pixheight)

    def _is_within_rate_limit(self, characters: int) -> bool:
        """Once past the limit, a session is over."""
        if self._allowance >= 0:
            now = time.monotonic()
            earned, self._counted_at = (now - self._counted_at) * _TYPED_A_SECOND, now
            self._allowance = min(self._allowance + earned, _MOST_TYPED_AT_ONCE) - characters
            if self._allowance < 0:
                self._receiver.drop()
        return self._allowance >= 0

    def pause_writing(self) -> None:
        """The guest has stopped reading. They can join again, and will get a recap."""
        # Not at once: the channel is in the middle of a write.
        asyncio.get_running_loop().call_soon(self._chan.get_extra_info("connection").abort)

    def eof_received(self) -> bool:
        self._receiver.close()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._receiver.drop()
