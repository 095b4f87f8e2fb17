"""A bot's thinking, as a job that another thread can do while the table is served."""

from __future__ import annotations

from threading import Lock

from interpreter.bots import Bot, decide, make_bot
from interpreter.runtime import Game, Moment


class BotTurn:
    """One decision of one bot. For another thread, `game` must be a copy of the table's."""

    def __init__(self, bot: Bot, game: Game) -> None:
        self._bot, self._game, self._lock = bot, game, Lock()
        self._index: int | None = None

    @property
    def is_done(self) -> bool:
        return self._index is not None

    def think(self) -> int:
        """Work out the index of the bot's answer, once. It changes nothing at the table."""
        with self._lock:
            if self._index is None:
                self._index = decide(self._bot, self._game)
            return self._index


class Bots:
    """A table's bots, each made when it is first needed, and the decision that one has been put."""

    def __init__(self) -> None:
        self._bots: dict[tuple[int, str], Bot] = {}
        self._asked: tuple[Moment, Bot] | None = None
        self._turn: BotTurn | None = None

    def ask(self, game: Game, seat: int, name: str) -> None:
        self.withdraw()
        if (seat, name) not in self._bots:
            seed = game.setup.seed if game.setup else 0
            self._bots[seat, name] = make_bot(name, seed * 101 + seat + 1)
        self._asked = game.moment, self._bots[seat, name]

    def turn(self, game: Game, *, for_a_thread: bool = False) -> BotTurn | None:
        """None unless a bot has been asked the game's question."""
        if self._asked is None or self._asked[0] is not game.moment:
            return None
        if for_a_thread and self._turn is None:
            self._turn = BotTurn(self._asked[1], game.fork())
        return self._turn or BotTurn(self._asked[1], game)

    def withdraw(self) -> None:
        if self._turn is not None and not self._turn.is_done:
            self._bots.clear()  # another thread may still be using one
        self._asked = self._turn = None
