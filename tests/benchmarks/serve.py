"""How a busy server answers:  python -m tests.benchmarks.serve [GAME [TABLES [SECONDS [BOTS]]]]

It runs the real `cardwright serve`, with autosave on. Each table has four people on their own
sockets, and once a second whoever is asked picks an option at random. An answer is timed from its
sending until the last of the four has been sent the last update that it led to. These clients
share the machine with the server. Memory is the sum over its processes, with shared pages counted
in each. BOTS is a number of further tables, at which the default bots play without a pause.
"""

import asyncio
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

from tests.web.support import fetch, running_server

PEOPLE = 4
WARM_UP = 5


class Person:
    def __init__(self, socket, has_news):
        self.socket, self.has_news = socket, has_news
        self.room, self.update, self.updated_at = None, None, 0
        self.reading = asyncio.create_task(self.read())

    @classmethod
    async def arrive(cls, url, table, token, has_news):
        socket = await connect(f"ws{url[4:]}t/{table}/ws", proxy=None, open_timeout=60)
        person = cls(socket, has_news)
        await person.send("hello", tokens=[token])
        while person.room is None:
            await asyncio.sleep(0.02)
        return person

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def read(self):
        async for text in self.socket:
            message = json.loads(text)
            assert message["type"] != "error", message
            if message["type"] == "room":
                self.room = message
            elif message["type"] == "update":
                self.update = {name: message[name] for name in ("question", "over")}
                self.updated_at = time.perf_counter()
                self.has_news.set()


async def seat(url, made):
    has_news = asyncio.Event()
    host = await Person.arrive(url, made["table"], made["token"], has_news)
    people, invite = [host], host.room["links"]["invite"].rpartition("=")[2]
    for number in range(1, PEOPLE):
        people.append(await Person.arrive(url, made["table"], invite, has_news))
        await people[-1].send("sit", name=f"Guest {number}")
    return people


async def next_asked(people, answered):
    """None once the game is over."""
    has_news = people[0].has_news
    while True:
        has_news.clear()
        updates = [one.update for one in people]
        for person, update in zip(people, updates, strict=True):
            if update and update["question"] and update["question"]["id"] != answered:
                return person
        if all(update and update["over"] for update in updates):
            return None
        await has_news.wait()


async def play(people, chance, start, end, waits):
    due, answered = start - WARM_UP + chance.random(), None
    await asyncio.sleep(due - time.perf_counter())
    while time.perf_counter() < end:
        if (person := await next_asked(people, answered)) is None:
            for one in people:
                one.update = None
            await people[0].send("rematch")
            continue
        question, sent = person.update["question"], time.perf_counter()
        answered, key = question["id"], chance.choice(question["options"])["key"]
        await person.send("answer", question=answered, key=key)
        await next_asked(people, answered)
        # People keep no beat, so answers at different tables sometimes come together.
        due += chance.uniform(0.5, 1.5)
        await asyncio.sleep(max(due - time.perf_counter(), 0.25))
        if sent >= start:
            waits.append((max(one.updated_at for one in people) - sent) * 1_000)


def processes(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for one in lists for child in one.read_text().split()]
    return [pid, *(one for child in children for one in processes(child))]


def usage(pid):
    """Seconds of processor time, and megabytes resident."""
    stats = [
        Path(f"/proc/{one}/stat").read_text().rpartition(")")[2].split() for one in processes(pid)
    ]
    ticks, pages = (
        sum(int(one[11]) + int(one[12]) for one in stats),
        sum(int(one[21]) for one in stats),
    )
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6


async def measure(server, made, with_bots, seconds):
    tables = [await seat(server.url, one) for one in made]
    cards = server.url + tables[0][0].room["cards"]
    # The answer comes once all the pictures have been drawn.
    await asyncio.to_thread(fetch, cards.replace("index.json", "picture.svg?name=none"))
    screens = [
        await Person.arrive(server.url, one["table"], one["token"], asyncio.Event())
        for one in with_bots
    ]
    start, waits, pid = time.perf_counter() + WARM_UP, [], server.process.pid
    playing = asyncio.gather(
        *(
            play(one, random.Random(n), start, start + seconds, waits)
            for n, one in enumerate(tables)
        )
    )
    await asyncio.sleep(WARM_UP)
    before, memory = usage(pid)
    while not playing.done():
        memory = max(memory, usage(pid)[1])
        await asyncio.wait([playing], timeout=2)
    playing.result()
    cuts = statistics.quantiles(waits, n=100)
    print(f"{len(waits):,} answers, {len(waits) / seconds:.1f} a second")
    print(
        f"answer to all screens: median {cuts[49]:.0f} ms, 95% {cuts[94]:.0f}, 99% {cuts[98]:.0f}"
    )
    print(f"server's processor time: {(usage(pid)[0] - before) / len(waits) * 1_000:.1f} ms each")
    print(f"memory: {memory:.0f} MB in {len(processes(pid))} processes")
    print(f"load average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
    await asyncio.gather(*(one.socket.close() for people in (*tables, screens) for one in people))


def main(game="shadow-hunters", tables=50, seconds=60, bots=0):
    with tempfile.TemporaryDirectory() as folder, running_server(folder) as server:
        print(f"{game}, {tables} tables")
        made = []
        with server.lobby() as lobby:
            for _ in range(int(tables)):
                made.append(
                    lobby.ask("create", game=game, players=PEOPLE, humans=PEOPLE, name="Host")
                )
                time.sleep(0.1)
            with_bots = [lobby.ask("create", game=game, humans=0) for _ in range(int(bots))]
        asyncio.run(measure(server, made, with_bots, int(seconds)))


if __name__ == "__main__":
    main(*sys.argv[1:])
