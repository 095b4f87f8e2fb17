"""A bot's thinking, as a job that another thread or process can do while the table is served."""

from __future__ import annotations

from threading import Lock
from typing import NamedTuple

from interpreter import limits
from interpreter.bots import Bot, decide, make_bot
from interpreter.errors import CardwrightError
from interpreter.project.bundle import Bundle
from interpreter.runtime import Game, Moment, Rules, Setup


class BotJob(NamedTuple):
    """A decision as data that can be pickled. With no `seat`, it is for a bot with no past."""

    bundle: Bundle
    setup: Setup
    answers: tuple[int | str, ...]
    bot: str
    seed: int
    seat: int | None


class Replica:
    """Does one table's jobs in another process. It keeps up by playing only the new answers."""

    def __init__(self, rules: Rules, setup: Setup) -> None:
        self.game = rules.new_game(
            setup.players, setup.seed, setup.cast, first=setup.first, turn_cap=setup.turn_cap
        )
        self._bots: dict[tuple[int | None, str], Bot] = {}

    def think(self, job: BotJob) -> int:
        game, shared = self.game, 0
        for moment, answer in zip(game.moment.path()[1:], job.answers, strict=False):
            if moment.answer != answer:
                break
            shared += 1
        if shared < game.moment.count:
            game.undo(game.moment.count - shared)
        for answer in job.answers[shared:]:
            game.execute(answer) if isinstance(answer, str) else game.choose(answer)
        if job.seat is None or (job.seat, job.bot) not in self._bots:
            self._bots[job.seat, job.bot] = make_bot(job.bot, job.seed)
        return decide(self._bots[job.seat, job.bot], game)


class Thinker(NamedTuple):
    """A bot, and all that it takes to make its like."""

    bot: Bot
    name: str
    seed: int
    seat: int | None

    @classmethod
    def of(cls, name: str, seed: int, seat: int | None = None) -> Thinker:
        return cls(make_bot(name, seed), name, seed, seat)


class BotTurn:
    """One decision of one bot. For another thread, `game` must be a copy of the table's."""

    def __init__(self, thinker: Thinker, game: Game) -> None:
        self._thinker, self._game, self._lock = thinker, game, Lock()
        self._index: int | None = None

    @property
    def is_done(self) -> bool:
        return self._index is not None

    def think(self) -> int:
        """Work out the index of the bot's answer, once. It changes nothing at the table."""
        with self._lock:
            if self._index is None:
                self._index = decide(self._thinker.bot, self._game)
            return self._index

    def job(self) -> BotJob:
        """For a `Replica` to do in place of `think`. Pass its result to `finish`."""
        game = self._game
        assert game.setup is not None
        answers = tuple(moment.answer for moment in game.moment.path()[1:])
        return BotJob(game.rules.bundle, game.setup, answers, *self._thinker[1:])

    def finish(self, index: int) -> None:
        self._index = index


class Bots:
    """A table's bots, each made when it is first needed, and the decision that one has been put."""

    def __init__(self) -> None:
        self._bots: dict[tuple[int, str], Thinker] = {}
        self._asked: tuple[Moment, Thinker] | None = None
        self._turn: BotTurn | None = None

    def ask(self, game: Game, seat: int, name: str) -> None:
        self.withdraw()
        if (seat, name) not in self._bots:
            seed = game.setup.seed if game.setup else 0
            self._bots[seat, name] = Thinker.of(name, seed * 101 + seat + 1, seat)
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


class Unattended:
    """Counts how long play has gone on since a person was last asked, to stop an endless game."""

    def __init__(self, game: Game) -> None:
        self._first_turn = self._turn = game.turn
        self._decisions = 0

    def count_decision(self, game: Game) -> None:
        self._decisions = self._decisions + 1 if game.turn == self._turn else 1
        self._turn = game.turn
        if game.turn - self._first_turn > limits.BOT_TURNS:
            raise CardwrightError(f"The bots played {limits.BOT_TURNS:,} turns with no end.")
        if self._decisions > limits.BOT_DECISIONS:
            raise CardwrightError(f"One turn went on for over {limits.BOT_DECISIONS:,} decisions.")
