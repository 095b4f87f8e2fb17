"""Having a secret offer and declining it looks, from any other seat, like never having had one."""

import asyncio
from itertools import groupby

import pytest

from interpreter.referee import Table
from repl.ssh import keys
from repl.ssh.guest import Guest
from repl.ssh.links import PlainLink
from repl.ssh.room import Room
from repl.table.language import ENGLISH
from repl.table.render import text
from tests.ssh.support import Reader, on_a_loop
from tests.table.support import table_of

LOOKS = ("board", "log", "secrets", "seats", "recap", "back", "")
SECRET_CHOICES = ("Lightning", "Counterattack", "Bloody Feast", "Teleport")


class Hosted:
    """Three people attack whenever they can, and decline all else. `role` is the first one's."""

    def __init__(self, role, key, brisk=False):
        others = ["Vampire", "Gregor", "Ellen", "Daniel", "Valkyrie"]
        same_side = {"Werewolf": 4, "Unknown": 4, "Franklin": 2, "Emi": 2, "Charles": 3, "Bob": 3}
        del others[same_side[role]]
        self.table = table_of("shadow-hunters", 5, 5, seed=4, cast=[role, *others])
        self.table.private_stops, self.key, self.secret_choices = not brisk, key, 0

    def open(self):
        self.room = Room(self.table, keys.Codes(self.key, 5))
        self.readers = {seat: Reader() for seat in (*range(5), None)}
        for seat, reader in self.readers.items():
            powers = ["hosted", "host" if seat is None else "play"]
            Guest(self.room, seat, PlainLink(reader.take), ENGLISH, powers).join()
        self.playing = asyncio.create_task(self.room.play())

    async def settle(self):
        await self.room.is_idle.wait()
        for guest in self.room.guests.values():
            await guest.link.flush()
        return next(one for one in self.room.guests.values() if one.question_id)

    def answer(self, guest):
        options = guest.options
        if guest.number == 0:
            self.secret_choices += any(word in one for one in options for word in SECRET_CHOICES)
        attacks = [at for at, one in enumerate(options, 1) if one.startswith("Attack")]
        guest.receive(str(attacks[0] if attacks else len(options) or ""))

    async def look(self, seat):
        """The screen, the toolbar, and all that a waiting seat can find out by asking."""
        guest, reader = self.room.guests[seat], self.readers[seat]
        screen = reader.raw
        if not guest.question_id:
            for line in LOOKS:
                guest.receive(line)
        await guest.link.flush()
        found, reader.raw = reader.raw, screen
        return found, [text.plain(line) for line in guest.prompt().toolbar("")]

    async def as_seen_by(self, seats, turns=6):
        """Who the game waits for, which shows as a pause, and what they look at meanwhile."""
        self.open()
        sights = []
        while (due := await self.settle()) and self.room.guests[None].view.turn <= turns:
            sights.append((due.number, [await self.look(seat) for seat in seats]))
            self.answer(due)
        self.playing.cancel()
        return [sight for sight, _ in groupby(sights)]


@pytest.fixture
def key(tmp_path):
    return keys.host_key(tmp_path / "key")


@pytest.mark.parametrize(
    ("role", "other"), [("Franklin", "Emi"), ("Werewolf", "Unknown"), ("Charles", "Bob")]
)
@on_a_loop
async def test_a_declined_offer_shows_on_no_other_screen(role, other, key):
    hosted = Hosted(role, key)
    seen = await hosted.as_seen_by([1, None])
    assert hosted.secret_choices and len(seen) > 5
    assert seen == await Hosted(other, key).as_seen_by([1, None])


@on_a_loop
async def test_a_brisk_table_gives_that_up(key):
    one, other = Hosted("Werewolf", key, brisk=True), Hosted("Unknown", key, brisk=True)
    seen = await one.as_seen_by([1])
    assert "nothing to choose" not in one.readers[0].text
    assert seen != await other.as_seen_by([1])


@on_a_loop
async def test_a_game_hosted_again_does_not_show_where_it_had_stopped(key, tmp_path):
    hosted = Hosted("Charles", key)
    hosted.open()
    while not any("Bloody Feast" in one for one in (await hosted.settle()).options):
        hosted.answer(await hosted.settle())
    hosted.playing.cancel()
    shown = hosted.table.game_seen_by(1).moment.count
    assert shown < hosted.table.game.moment.count
    hosted.table.save_copy(tmp_path / "game.json")
    hosted.table = Table.resume(tmp_path / "game.json")
    hosted.open()
    await hosted.settle()
    assert hosted.table.game_seen_by(1).moment.count == shown
    hosted.playing.cancel()
