"""What every connection and request must pass, and the headers of every response."""

from __future__ import annotations

import asyncio
import ipaddress
import socket
from contextlib import suppress
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from repl.web import limits

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
# These obey the page's policy. Repeating it on each would be a tenth of the first load.
_PARTS_OF_A_PAGE: Final = ("text/css", "text/javascript")
_PART_HEADERS: Final = {"referrer-policy": "no-referrer", "x-content-type-options": "nosniff"}
_HEADERS: Final = {
    **_PART_HEADERS,
    "content-security-policy": _POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_USUAL_PORTS: Final = {"http": ":80", "https": ":443"}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _origin(scheme: str, host: str) -> str:
    return f"{scheme}://{host.lower().removesuffix(_USUAL_PORTS[scheme])}"


class Guard:
    """`url` is the page's public address. A proxy may pass its path on, or strip it."""

    def __init__(self, app: ASGIApp, url: str) -> None:
        public, own = urlsplit(url), socket.gethostname().lower()
        self._app, self._prefix = app, public.path.rstrip("/")
        self._origin = _origin(public.scheme, public.netloc)
        self._names = {"localhost", public.hostname, own, f"{own.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_part = headers.get("content-type", "").startswith(_PARTS_OF_A_PAGE)
                for name, value in (_PART_HEADERS if is_part else _HEADERS).items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        if refusal is None:
            if self._prefix and f"{scope['path']}/".startswith(f"{self._prefix}/"):
                scope = {**scope, "root_path": self._prefix}
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_own(host):
            return "This server does not go by that name. Its host can add it with --url."
        if origin not in (None, self._origin, _origin("http", host)):
            return "This server answers only its own page."
        return None

    def _is_own(self, host: str) -> bool:
        """A stranger's name can be pointed at this computer, but a number is nobody's name."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        return False


class LimitedProtocol(H11Protocol):
    """uvicorn would keep any number of connections, for as long as they left a request unsent."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > limits.CONNECTIONS or self._is_one_of_too_many():
            transport.abort()
        else:
            self._watch(None)

    def _is_one_of_too_many(self) -> bool:
        """All that a proxy passes on comes from one address."""
        address, most = self.client[0] if self.client else "", limits.CONNECTIONS_FROM_ONE_ADDRESS
        if len(self.connections) <= most or is_loopback(address):
            return False
        peers = (getattr(one, "client", None) for one in self.connections)
        return sum(peer is not None and peer[0] == address for peer in peers) > most

    def _watch(self, request: object) -> None:
        def check() -> None:
            if self not in self.connections:  # it is closed, or has become a WebSocket
                return
            if self.cycle is request and (self.cycle is None or self.cycle.response_complete):
                self.transport.close()
            else:
                self._watch(self.cycle)

        self.loop.call_later(limits.GREETING_SECONDS, check)
