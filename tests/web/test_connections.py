"""The limits on connections, made small, in a server that runs in this process."""

import asyncio
import json
from types import SimpleNamespace

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidMessage

from repl.web import limits
from repl.web.front import guard, server
from repl.web.front.connection import Connection
from repl.web.messages import Close


async def flood(connection, greeting):
    for _ in range(10):
        connection.send("x" * 1_000)
    async for _ in connection.messages():
        pass


def served(visit):
    async def endpoint(socket):
        await Connection(socket).run(flood)

    async def run():
        app = Starlette(routes=[WebSocketRoute("/ws", endpoint)])
        config = uvicorn.Config(app, http=guard.LimitedProtocol, lifespan="off", log_config=None)
        running, listener = uvicorn.Server(config), server.listen("127.0.0.1", 0)
        task = asyncio.create_task(running.serve([listener]))
        try:
            return await asyncio.wait_for(visit(listener.getsockname()[1]), 30)
        finally:
            running.should_exit = True
            await task

    return asyncio.run(run())


async def close_code(port, *messages):
    async with connect(f"ws://127.0.0.1:{port}/ws", proxy=None) as socket:
        for message in messages:
            await socket.send(json.dumps(message))
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                await socket.recv()
    return closed.value.rcvd.code


def test_a_connection_that_says_nothing_is_closed(monkeypatch):
    async def visit(port):
        code = await close_code(port)
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"GET / HTTP/1.1\r\n")
        rest = await reader.read()
        writer.close()
        return code, rest

    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.5)
    assert served(visit) == (Close.TOO_SLOW, b"")


def test_a_socket_that_falls_behind_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 5_000)
    assert served(lambda port: close_code(port, {"type": "hello"})) == Close.TOO_SLOW


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_FROM_ONE_ADDRESS"])
def test_one_connection_too_many_is_dropped(monkeypatch, limit):
    async def visit(port):
        url = f"ws://127.0.0.1:{port}/ws"
        async with connect(url, proxy=None), connect(url, proxy=None) as second:
            with pytest.raises((OSError, InvalidMessage)):
                await connect(url, proxy=None)
            await second.send('{"type": "hello"}')
            return await second.recv()

    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr(guard, "is_loopback", lambda _: False)
    assert served(visit) == "x" * 1_000


def test_guests_are_given_the_home_networks_address(monkeypatch):
    ips = ["127.0.0.1", ("fe80::1", 0, 0), "172.17.0.1", "10.8.0.2", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=one) for one in ips])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8323))
    assert server.urls_of(listener) == ("http://127.0.0.1:8323/", "http://192.168.1.20:8323/")
