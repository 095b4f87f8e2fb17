"""A table on a free loopback port, and guests who reach it with asyncssh's client."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

import asyncssh

from repl.ssh.hosting import HostedGame, HostOptions
from repl.ssh.links import PlainLink
from repl.table.language import ENGLISH
from tests.table.support import table_of

LOOPBACK = "127.0.0.1"
PATIENCE = 60


def on_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 2 * PATIENCE))

    return run


async def until(is_met, shown=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not is_met():
        assert time.monotonic() < deadline, shown()
        await asyncio.sleep(0.005)


class Reader:
    """All that one person has been sent."""

    def __init__(self):
        self.raw, self._seen = "", 0

    def take(self, written):
        self.raw += written

    @property
    def text(self):
        return " ".join(self.raw.split())

    async def sees(self, wanted):
        """Gives what has come since the last thing that was looked for."""
        start = self._seen
        await until(lambda: wanted in self.text[start:], lambda: self.raw)
        self._seen = self.text.index(wanted, start) + len(wanted)
        return self.text[start:]

    async def asks(self, line, wanted):
        self.type(line + "\n")
        return await self.sees(wanted)


class Visitor(Reader, asyncssh.SSHClientSession):
    has_gone = False

    def connection_made(self, channel):
        self.channel, self.connection = channel, channel.get_connection()

    def data_received(self, data, datatype):
        self.take(data)
        if "\x1b[6n" in data:
            self.type("\x1b[1;1R" * data.count("\x1b[6n"))

    def connection_lost(self, error):
        self.has_gone = True
        self.connection.close()  # as ssh does when its session ends

    def type(self, keys):
        if not self.channel.is_closing():
            self.channel.write(keys)

    async def leaves(self):
        await until(lambda: self.has_gone, lambda: self.raw)


class Host(Reader):
    def __init__(self, table, **options):
        super().__init__()
        self.table, self.link = table, PlainLink(self.take)
        self.hosted = HostedGame(table, ENGLISH, HostOptions(LOOPBACK, 0, **options))
        self.room, self.type = self.hosted.room, self.link.receive

    def connect(self, code, **options):
        return asyncssh.connect(
            LOOPBACK,
            self.hosted.port,
            username="guest",
            password=code,
            preferred_auth="password",
            **{"known_hosts": None, "config": None, "client_keys": None, "agent_path": None},
            gss_host=None,
            **options,
        )

    async def join(self, seat, **session):
        connection = await self.connect(self.room.codes.of(seat))
        _, visitor = await connection.create_session(Visitor, **session)
        await visitor.sees("You are")
        return visitor


@asynccontextmanager
async def hosting(table=None, **options):
    host = Host(table or table_of(humans=2, players=2), **options)
    host.running = asyncio.create_task(host.hosted.run(host.link))
    try:
        await host.sees("fingerprint")
        yield host
    finally:
        host.hosted.should_close.set()
        await host.running
