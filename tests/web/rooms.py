"""A room in this process, with no sockets. Its bots think at once, unless they are held."""

import json
import tempfile
from concurrent.futures import Future
from itertools import count
from pathlib import Path

from interpreter import CardwrightError
from interpreter.referee import Autosave, Seating, Table
from interpreter.referee.bot_turn import Replica
from repl.web import new_tables, records
from repl.web.messages import Close
from repl.web.room.driver import Driver
from repl.web.room.room import Room
from repl.web.site import Site
from tests.shipped import rules_of
from tests.table.support import ORCHARD
from tests.web.support import Client


class Tab(Client):
    """`sent` has each message as it would have been sent."""

    def __init__(self, venue, tokens, lang=None):
        self.venue, self.tokens, self.number = venue, list(tokens), len(venue.tabs)
        self.messages, self.log, self.chat, self._ids = [], [], [], count(1)
        self.room = self.update = self.closed = None
        self.sent = []
        venue.tabs.append(self)
        venue.driver.join(self.number, list(tokens), lang)
        venue.settle()

    def send(self, kind, **fields):
        self.venue.driver.receive(self.number, json.dumps({"type": kind, **fields}))
        self.venue.settle()

    def ask(self, kind, **fields):
        self.send(kind, id=(number := next(self._ids)), **fields)
        return self.checked(next(one for one in self.messages if one.get("id") == number))

    def take(self, label):
        options = self.question["options"]
        return self.answer(next(one["key"] for one in options if one["key"].startswith(label)))

    def again(self):
        return Tab(self.venue, self.tokens)

    def leave(self):
        self.venue.driver.leave(self.number)
        self.venue.settle()


class Venue:
    """The host has the first seat. With `is_full`, guests have taken the other people's."""

    def __init__(
        self,
        folder,
        rules=None,
        humans=2,
        players=None,
        seed=1,
        cast=None,
        bot="random",
        is_full=True,
        site=None,
    ):
        self.site = site or Site(
            Path(tempfile.mkdtemp(dir=folder)), b"k" * 32, "http://games.test/"
        )
        game = (rules or rules_of(ORCHARD)).new_game(players or max(humans, 2), seed, cast)
        table = Table(game, Seating.of(game.players, humans, [bot]), Autosave())
        self.id = new_tables.register(self.site, table, "Ann", is_brisk=False).id
        self.rules, self.is_holding_bots = game.rules, False
        self.restart()
        self.host = self.tab("host")
        self.players = [self.host]
        for name in ("Ben", "Cy", "Di", "Ed")[: humans - 1 if is_full else 0]:
            self.players.append(self.tab("invite"))
            self.players[-1].ask("sit", name=name)

    def restart(self):
        """With no chance to save."""
        self.tabs, self.jobs, self.held, self.replica = [], [], [], None
        self.room = Room(self.site, records.read(self.site, self.id))
        self.driver = Driver(self.room, self)

    def tab(self, purpose, **options):
        return Tab(self, [self.room.record.token(self.site, purpose)], **options)

    def follow(self, link):
        return Tab(self, [link.rpartition("=")[2]])

    @property
    def asked(self):
        return next((one for one in self.players if one.question), None)

    def play(self, *labels):
        """Whoever is asked takes each in turn. Idle stops are passed."""
        for label in (*labels, None):
            while self.asked and self.asked.question["is_stop"]:
                self.asked.answer()
            if label:
                self.asked.take(label)

    def finish(self):
        while self.asked:
            self.play("Gamble")

    def settle(self):
        while self.jobs:
            self.jobs.pop(0)()

    def release_bots(self):
        self.is_holding_bots = False
        while self.held:
            self._think(*self.held.pop(0))
        self.settle()

    # What a driver needs

    def deliver(self, outgoing):
        for number, content in outgoing:
            tab = self.tabs[number]
            if isinstance(content, Close):
                tab.closed = content
            else:
                tab.sent.append(content)
                tab.note(json.loads(content))

    def later(self, job, seconds=0):
        self.jobs.append(job)

    def think(self, job):
        future = Future()
        self.held.append((job, future)) if self.is_holding_bots else self._think(job, future)
        return future

    def _think(self, job, future):
        if self.replica is None or self.replica.game.setup != job.setup:
            self.replica = Replica(self.rules, job.setup)
        try:
            future.set_result(self.replica.think(job))
        except CardwrightError as error:
            future.set_exception(error)
