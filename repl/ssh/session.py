"""One person's session: their lines go in, and their news comes out meanwhile."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress

from repl.ssh.guest import Guest
from repl.table.additions import additions
from repl.table.console.base import Prompt


def greet(guest: Guest) -> None:
    game, t = guest.table.game, guest.t
    title = t("{game}, for {count} players.", game=t(game.rules.title), count=game.players)
    guest.console.tell(title, "title")
    for line in additions(game.rules, guest.language):
        guest.console.tell(line)
    if guest.number is not None:
        guest.console.tell(t("You are {player}.", player=guest.view.names[guest.number]))
        guest.console.tell(
            t("Answer by number or by name. New to the game? Type guide, rules or help."), "faint"
        )
        guest.console.tell(
            t("Type name to choose your name, and say to talk to the table."), "faint"
        )


async def run_prompt(guest: Guest) -> None:
    """Until they quit or are dismissed. Raises EOFError if their input ends first."""
    await guest.room.settle()
    while (line := await next_line(guest, guest.prompt())) is not None:
        began = time.monotonic()
        guest.receive(line)
        # However fast someone types, half of the time is left for the others.
        await asyncio.sleep(time.monotonic() - began)
        await guest.room.settle()


async def next_line(guest: Guest, prompt: Prompt) -> str | None:
    """None once they have left."""
    link = guest.link
    await link.flush()
    if guest.has_left:
        return None
    reading = asyncio.create_task(link.next_line(prompt))
    reading.add_done_callback(lambda _: link.is_stale.set())
    try:
        while not (reading.done() or guest.has_left):
            await link.is_stale.wait()
            if not guest.has_left:
                await link.flush()
        return None if guest.has_left else reading.result()
    finally:
        reading.cancel()
        with suppress(asyncio.CancelledError, EOFError):
            await reading
