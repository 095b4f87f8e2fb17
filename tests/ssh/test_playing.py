"""Guests and the host at a table, through asyncssh's client."""

import asyncio
import threading

import asyncssh
import pytest

from interpreter import resume
from interpreter.referee import BotTurn
from interpreter.referee.autosave import Autosave
from repl.ssh import server
from tests.ssh.support import hosting, on_a_loop, until
from tests.table.support import table_of

QUESTION = "What do you do?"


@on_a_loop
async def test_two_guests_play_to_the_end_and_each_answer_is_saved(tmp_path):
    path = tmp_path / "game.json"
    async with hosting(table_of(humans=2, players=2, autosave=Autosave(path))) as host:
        guests, game = [await host.join(0), await host.join(1)], host.table.game
        while game.decision is not None:
            guest = guests[game.decision.seat]
            await guest.sees(QUESTION)
            moment = game.moment
            guest.type("gamble\n")
            await until(lambda: game.moment is not moment)  # noqa: B023
            await host.room.is_idle.wait()
            assert resume(path).moment.count == game.moment.count
        (winner,) = game.winners
        await guests[winner].sees("You won")
        await guests[1 - winner].sees("You lost")
        await host.sees("A full stomach.")
    assert "Quince" in guests[1].text and "Quince" not in guests[0].text + host.text
    assert "Pêche" in guests[0].text and "Pêche" not in guests[1].text + host.text
    assert resume(path).winners == [winner] and "cardwright replay" in host.text


@on_a_loop
async def test_nobody_answers_for_another():
    async with hosting() as host:
        first, second = await host.join(0), await host.join(1)
        await first.sees(QUESTION)
        moment = host.table.game.moment
        await second.asks("1", "Waiting for the others.")
        await second.asks("gamble", "is not an option")
        await second.asks("back", "no answer to take back")
        await host.asks("gamble", "is not an option")
        assert host.table.game.moment is moment and QUESTION not in second.text


@on_a_loop
async def test_a_guest_has_none_of_the_powers_of_the_host_or_the_machine(tmp_path):
    async with hosting(table_of("crazy-eights", humans=2, players=2)) as host:
        guest = await host.join(host.table.waiting_for)
        await guest.sees("1. ")
        moment = host.table.game.moment
        for line in (
            *(f"save {tmp_path}/mine", "undo", "codes", "bot 2", "kick 2", "invite 2"),
            *("you.points = 9", "reload", f"record {tmp_path}/mine", "trace on", "!ls"),
        ):
            await guest.asks(line, "is not an option or a command")
        assert host.table.game.moment is moment and not list(tmp_path.iterdir())
        assert not any(host.room.codes.of(seat) in guest.text for seat in (0, 1))


@on_a_loop
async def test_a_dropped_guest_rejoins_and_is_told_what_they_missed():
    async with hosting() as host:
        first, second = await host.join(0), await host.join(1)
        second.connection.abort()
        await first.sees("Player 2 has left.")
        await first.asks("eat, crab apple", "eats Crab Apple")
        again = await host.join(1)
        recap = await again.sees(QUESTION)
        assert "Scores" in recap and "Player 1 eats Crab Apple." in recap
        await again.asks("rest", "Player 2 rests.")


@on_a_loop
async def test_the_newer_connection_takes_the_seat():
    async with hosting() as host:
        old, new = await host.join(0), await host.join(0)
        await old.sees("joined from elsewhere")
        await old.leaves()
        await new.sees(QUESTION)
        await new.asks("rest", "Player 1 rests.")
        assert "has left" not in host.text


@on_a_loop
async def test_a_seat_goes_to_a_bot_and_back():
    async with hosting(table_of(humans=2, players=2, seed=2)) as host:
        second = await host.join(1)
        await host.asks("bot 3", "1 to 2")
        await host.asks("bot player 2 random", "A bot now plays for Player 2.")
        await second.asks("1", "A bot is playing your seat.")
        await host.asks("invite 2", host.room.codes.of(1))
        assert host.table.seating.bots == (None, None)


@on_a_loop
async def test_bots_play_on_for_guests_who_have_gone():
    async with hosting(table_of("crazy-eights", humans=2, players=2)) as host:
        host.type("bot 1 random\nbot 2 random\n")
        await host.sees("Game over")
        late = await host.join(0)
        await late.sees("Game over")


@on_a_loop
async def test_kicking_changes_the_code():
    async with hosting() as host:
        guest, old = await host.join(0), host.room.codes.of(0)
        await host.asks("kick 1", "The code for Player 1 is")
        await guest.sees("taken your seat back")
        await guest.leaves()
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect(old)
        await (await host.join(0)).sees(QUESTION)


@on_a_loop
async def test_the_host_can_play():
    async with hosting(seat=0) as host:
        guest = await host.join(1)
        await host.sees(QUESTION)
        await host.asks("rest", "Player 1 rests.")
        await guest.sees(QUESTION)
        assert host.room.codes.of(0) is None and "Quince" not in host.text


@on_a_loop
async def test_backing_out_and_quiet_offers_work_from_afar():
    async with hosting() as host:
        first, second = await host.join(0), await host.join(1)
        await first.asks("eat", "Eat what?")
        await first.asks("back", QUESTION)
        await second.asks("sing", "Queued for your next chance")
        await first.asks("rest", "Player 2 sings.")


@on_a_loop
async def test_what_a_guest_writes_stays_text():
    async with hosting() as host:
        first, second = await host.join(0), await host.join(1, term_type="xterm")
        first.type("say \x1b]0;title\x07 \x9b2J\u202e <b>{player}</b> %s\rPlayer 2 wins.\n")
        for reader in (host, second):
            await reader.sees("<b>{player}</b>")
            assert not set("\x07\x9b\u202e") & set(reader.raw) and "\x1b]0;" not in reader.raw
        assert "\r" not in host.raw
        await first.asks("name \x1b[31mKit", "plain letters")
        await first.asks("name player 2", "taken")
        await first.asks("name the HOST", "taken")
        await first.asks("name " + "x" * 21, "at most 20")
        await first.asks("name {name}", "Player 1 is now called {name}.")
        await first.asks("rest", "{name} rests.")


@on_a_loop
async def test_a_rule_that_fails_under_an_answer_leaves_the_table_open():
    async with hosting() as host:
        guest = await host.join(0)
        told = await guest.asks("stumble", "The game is as it was.")
        assert " game.rules:" in told and "orchard" not in told
        await guest.asks("rest", "Player 1 rests.")


@on_a_loop
async def test_guests_are_served_while_a_bot_thinks(monkeypatch):
    is_thinking, may_answer, think = threading.Event(), threading.Event(), BotTurn.think

    def ponder(*arguments):
        is_thinking.set()
        may_answer.wait(60)
        return think(*arguments)

    monkeypatch.setattr(BotTurn, "think", ponder)
    async with hosting(table_of(humans=2, players=3)) as host:
        await until(is_thinking.is_set)
        first, second = await host.join(0), await host.join(1)
        await first.asks("board", "Scores")
        first.type("say still here\n")
        await second.sees("still here")
        assert QUESTION not in first.text
        may_answer.set()
        await first.sees(QUESTION)


@on_a_loop
async def test_a_guest_who_stops_reading_is_dropped_and_holds_nobody_up(monkeypatch):
    monkeypatch.setattr(server, "MOST_UNREAD", 2_000)
    async with hosting() as host:
        first, stuck = await host.join(0), await host.join(1, window=2_000)
        stuck.channel.pause_reading()
        stuck.type("help\n" * 20)
        await first.sees("Player 2 has left.")
        await first.asks("rest", "Player 1 rests.")


@pytest.mark.parametrize("terminal", [{}, {"term_type": "xterm"}])
@on_a_loop
async def test_a_huge_paste_costs_only_that_connection(terminal):
    async with hosting() as host:
        first, second = await host.join(0), await host.join(1, **terminal)
        second.type("x" * 200_000)
        await second.leaves()
        assert "too much to type" in second.text
        await first.asks("rest", "Player 1 rests.")
        await (await host.join(1)).sees(QUESTION)


@on_a_loop
async def test_keys_reach_no_editor_and_repeat_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("VISUAL", f"touch {tmp_path}/opened")
    async with hosting() as host:
        guest = await host.join(0, term_type="xterm", term_size=(10**9, 10**9))
        guest.type("\x18\x05\x1b!\x1a\x03")
        guest.type("say \x1b999a\r")
        await host.sees('says "999a"')
        guest.channel.change_terminal_size(0, 0)
        guest.type("\x04")
        await guest.sees("Your seat is kept.")
        await guest.leaves()
        assert guest.channel.get_exit_status() == 0 and not list(tmp_path.iterdir())


@on_a_loop
async def test_a_host_with_no_keyboard_stays_until_the_game_is_done_with():
    async with hosting(table_of("crazy-eights", humans=1, players=2)) as host:
        host.link.close()
        guest = await host.join(0)
        while "Game over" not in guest.text:
            await asyncio.sleep(0.01)
            guest.type("1\n")
        assert not host.running.done()
        guest.channel.write_eof()
        assert await host.running == 0
