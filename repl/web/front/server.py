"""Listening, telling the host where, and running until interrupted."""

from __future__ import annotations

import asyncio
import errno
import ipaddress
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

import ifaddr
import uvicorn
from attrs import evolve, frozen

from interpreter import CardwrightError
from repl.table.language import Language
from repl.web import limits
from repl.web.front import banner
from repl.web.front.app import application
from repl.web.front.cards import Cards
from repl.web.front.guard import LimitedProtocol
from repl.web.front.lobby import Lobby
from repl.web.front.tables import Tables
from repl.web.records import Record
from repl.web.shelf import Shelf
from repl.web.site import Site
from repl.web.workers import Worker

_CLOSING_SECONDS: Final = 2
_SPARE_FILES: Final = 256


@frozen
class Options:
    """`own_url` is the page's address on this computer. `table` is one that has just been dealt."""

    own_url: str
    shelf: Shelf
    language: Language
    table: Record | None
    is_guided: bool
    is_plain: bool
    opens_browser: bool


def listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        is_both = address == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((address, port), family=family, dualstack_ipv6=is_both)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None)
        reason = os.strerror(number) if number and number > 0 else "there is no such address"
        advice = "Choose another with --port." if number == errno.EADDRINUSE else ""
        message = f"Cannot listen on port {port} of {address}: {reason}. {advice}"
        raise CardwrightError(message.strip()) from None


def urls_of(listener: socket.socket) -> tuple[str, str]:
    """The page's address for this computer, and for the others."""
    address, port = listener.getsockname()[:2]
    is_any = ipaddress.ip_address(address).is_unspecified
    hosts = ("127.0.0.1", _network_address()) if is_any else (address, address)
    own, public = (f"http://{f'[{one}]' if ':' in one else one}:{port}/" for one in hosts)
    return own, public


def _network_address() -> str:
    """A home network's comes first: the other private ranges are often a VPN's or a container's."""
    given = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    known = (ipaddress.IPv4Address(one) for one in given if isinstance(one, str))
    usable = [str(one) for one in known if not (one.is_loopback or one.is_link_local)]
    usable.sort(key=lambda one: (not one.startswith("192.168."), not one.startswith("10.")))
    return usable[0] if usable else socket.gethostname()


def _is_under_nohup() -> bool:
    return sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own raises each signal again, before the tables could be closed."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            is_ignored = name == "SIGHUP" and _is_under_nohup()
            if hasattr(signal, name) and not is_ignored:
                signal.signal(getattr(signal, name), self.handle_exit)
        yield


async def serve(listener: socket.socket, site: Site, options: Options) -> None:
    _allow_open_files(limits.CONNECTIONS + _SPARE_FILES)
    # For the workers: glibc would give each thread a heap, which keeps room for a whole save.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    tables, background = Tables(site), Worker()
    lobby = Lobby(site, options.shelf, tables, background, options.language, options.is_guided)
    config = uvicorn.Config(
        application(lobby, Cards(site, background)),
        http=LimitedProtocol,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
    )
    server = _Server(config)
    try:
        with server.capture_signals():
            _invite(lobby, options)
            await server.serve([listener])
    finally:
        await asyncio.gather(tables.stop(), asyncio.to_thread(background.close))


def _invite(lobby: Lobby, options: Options) -> None:
    site, table = lobby.site, options.table
    banner.show(lobby, table, options.language, has_picture=not options.is_plain)
    if options.opens_browser and _has_desktop():
        token = table.token(site, "host") if table else lobby.host_token
        place = {"t": table.id} if table else {}
        link = evolve(site, url=options.own_url).link(**place, k=lobby.ticket_for(token))
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(OSError, ValueError):
                wanted = count if hard < 0 else min(count, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
