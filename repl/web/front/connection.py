"""One WebSocket, held to the limits on size, rate and unread messages."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Final, NamedTuple

from starlette.websockets import WebSocket, WebSocketDisconnect

from repl.web import limits
from repl.web.messages import BadMessageError, Close, Json, Request, encoded

_CLOSING_SECONDS: Final = 2


class Greeting(NamedTuple):
    tokens: list[str]
    lang: str | None


class Connection:
    """`send` never waits, so a slow phone holds up nobody else."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._outbox: asyncio.Queue[str | Close] = asyncio.Queue()
        self._unread = 0
        self._allowance, self._counted_at = float(limits.MESSAGES_AT_ONCE), time.monotonic()
        self._is_closing = asyncio.Event()

    async def run(self, serve: Callable[[Connection, Greeting], Awaitable[None]]) -> None:
        """`serve` is cancelled once the socket is being closed."""
        await self._socket.accept()
        writing = asyncio.create_task(self._write())
        serving = asyncio.create_task(self._greet(serve))
        closing = asyncio.create_task(self._is_closing.wait())
        try:
            await asyncio.wait([writing, serving, closing], return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()
            serving.cancel()
            if self._is_closing.is_set():
                await asyncio.wait([writing], timeout=_CLOSING_SECONDS)
        finally:
            for task in (writing, serving, closing):
                task.cancel()

    async def _greet(self, serve: Callable[[Connection, Greeting], Awaitable[None]]) -> None:
        try:
            text = await asyncio.wait_for(self._next(), limits.GREETING_SECONDS)
            hello = Request(text or "")
            tokens = hello.texts("tokens")[: limits.TOKENS] if hello.type == "hello" else []
            greeting = Greeting(tokens, hello.optional("lang", str))
        except TimeoutError:
            return self.send(Close.TOO_SLOW)
        except BadMessageError:
            return self.send(Close.NO_ENTRY)
        await serve(self, greeting)

    async def _next(self) -> str | None:
        message = await self._socket.receive()
        return None if message["type"] == "websocket.disconnect" else message.get("text") or ""

    async def messages(self) -> AsyncIterator[str]:
        while (text := await self._next()) is not None:
            now, before = time.monotonic(), self._counted_at
            earned = self._allowance + (now - before) * limits.MESSAGES_A_SECOND
            self._allowance, self._counted_at = min(earned, limits.MESSAGES_AT_ONCE) - 1, now
            if self._allowance < 0:
                self.send(Close.TOO_FAST)
                return
            yield text

    def send(self, content: str | Close | Json | None) -> None:
        if content is None or self._is_closing.is_set():
            return
        if self._unread > limits.UNREAD_BYTES:
            content = Close.TOO_SLOW
        if isinstance(content, Close):
            self._is_closing.set()
        else:
            content = content if isinstance(content, str) else encoded(content)
            self._unread += len(content)
        self._outbox.put_nowait(content)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
            while isinstance(content := await self._outbox.get(), str):
                await self._socket.send_text(content)
                self._unread -= len(content)
            await self._socket.close(content)
