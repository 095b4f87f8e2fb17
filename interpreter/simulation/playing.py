"""Playing a job's games, and counting what happened in them."""

from __future__ import annotations

import os
import threading
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import NamedTuple

from interpreter import limits
from interpreter.bots import decide, make_bot
from interpreter.errors import CardwrightError, PlayError
from interpreter.runtime import machine, reporting
from interpreter.runtime.chance import Chance
from interpreter.runtime.faults import Fault
from interpreter.runtime.game import Game
from interpreter.runtime.rules import Rules
from interpreter.simulation.census import Census, Observer
from interpreter.simulation.focus import Focus
from interpreter.simulation.gains import Appraiser
from interpreter.simulation.job import SUBJECT, Job
from interpreter.simulation.statistics import Result
from interpreter.simulation.tally import Arm, Cause, Mishap, Sort, Tally


class Batch(NamedTuple):
    tally: Tally
    seconds: float


class _Ending(NamedTuple):
    roles: list[Result]
    seats: list[Result]
    length: int | None  # None unless it finished


def _picker(game: Game, bot_name: str, seed: int) -> Callable[[int], int]:
    """From how many options there are to a bot's choice. A random bot needs to be told no more."""
    if bot_name == "random":
        return Chance.seeded(seed).below
    bot = make_bot(bot_name, seed)
    return lambda _: decide(bot, game)


def _answer(game: Game, pickers: machine.Pickers, answers: array[int]) -> None:
    """If a rule fails, the answers are left as they were before the one that led to it."""
    state = game.state
    assert state.question is not None
    _, chooser, options, _ = state.question
    answers.append(index := pickers[chooser](len(options)) if len(options) > 1 else 0)
    try:
        if state.put is None:
            game.choose(index)
        else:
            try:
                machine.answer(state, index)
            except Fault as fault:
                raise reporting.play_error(state, fault) from None
    except Exception:
        answers.pop()
        raise


class Player:
    """Plays any of a job's games. Each depends on its number alone."""

    def __init__(self, job: Job, rules: Sequence[Rules] = ()) -> None:
        self.job = job
        self.rules = list(rules) or [Rules.from_bundle(bundle) for bundle in job.arms]
        self.censuses = [Census(one) for one in self.rules]
        self.focus = Focus(job, self.rules, self.censuses[SUBJECT])

    def empty_tally(self) -> Tally:
        return Tally([Arm() for _ in self.rules], self.job.keep)

    def play(self, numbers: range) -> Batch:
        started, tally = perf_counter(), self.empty_tally()
        for number in numbers:
            seed = self.focus.seed_of(number)
            endings = [self._play_one(number, seed, arm, tally) for arm in range(len(self.rules))]
            tally.games += 1
            tally.roles.add([result for ending in endings for result in ending.roles])
            tally.seats.add([result for ending in endings for result in ending.seats])
            match endings:
                case [_Ending(length=int(length)), _Ending(length=int(before))]:
                    tally.changes[length - before] += 1
        return Batch(tally, perf_counter() - started)

    def start(self, seed: int, arm: int, observer: Observer | None = None) -> Game:
        job = self.job
        return self.rules[arm].new_game(
            job.players, seed, job.cast, turn_cap=job.turn_cap, log=False, tracer=observer
        )

    def _play_one(self, number: int, seed: int, arm: int, tally: Tally) -> _Ending:
        observer = Observer(self.censuses[arm].verb)
        appraiser = Appraiser(self.censuses[arm].verb, observer)
        game: Game | None = None
        answers = array("H")

        def note(sort: Sort, message: str, place: str = "") -> None:
            tally.causes[Cause(arm, sort, place)] += 1
            tally.remember(Cause(arm, sort, place), [Mishap(number, message, answers)])

        try:
            game = self.start(seed, arm, observer)
            self._play_out(game, seed, answers, appraiser)
            ending = self._count_ending(game, arm, observer, tally.arms[arm])
        except PlayError as error:
            note("error", str(error), error.diagnostic.span.place)
            ending = _Ending([], [], None)
        except Exception as error:
            if isinstance(error, CardwrightError) or os.environ.get("CARDWRIGHT_DEBUG"):
                raise
            sort = type(error).__name__
            note("error", f"Cardwright has a fault of its own ({sort}: {error}).", sort)
            ending = _Ending([], [], None)
        else:
            if game.hit_turn_cap:
                note("turn-cap", f"Nobody had won after {self.job.turn_cap:,} turns.")
            elif (decision := game.decision) is not None:
                message = f"One turn went on for over {limits.BOT_DECISIONS:,} decisions."
                note("endless-turn", f"{message} The last was asked at {decision.place}.")
        self._count_play(game, arm, observer, tally.arms[arm])
        names = self.censuses[arm].names
        tally.arms[arm].add_gains({names[card]: gain for card, gain in appraiser.gains().items()})
        return ending

    def _count_play(self, game: Game | None, arm: int, observer: Observer, counts: Arm) -> None:
        """What happened, even in a game that then failed."""
        census = self.censuses[arm]
        played = Counter(play.card for play in observer.plays)
        present = played.keys() | (census.present(game.state) if game else ())
        counts.turns += game.turn if game else 0
        counts.fired.update(ability.index for ability in observer.abilities)
        counts.plays.update({census.names[card]: times for card, times in played.items()})
        counts.present.update(map(census.names.__getitem__, present - census.roles))

    def _play_out(self, game: Game, seed: int, answers: array[int], appraiser: Appraiser) -> None:
        """To the end, or until it is plain that a turn will not finish."""
        job, state = self.job, game.state
        seats = zip(state.players, job.bots, job.bot_seeds(seed), strict=True)
        pickers = {player: _picker(game, name, own) for player, name, own in seats}
        # Only a bot that thinks has a use for the game's past, or plays cards for what they gain.
        if is_blind := set(job.bots) == {"random"}:
            state.put = machine.answering_blindly(pickers, answers)
        turn, most = game.turn, limits.BOT_DECISIONS
        while state.question and len(answers) < most:
            if not is_blind:
                appraiser.look(game)
            _answer(game, pickers, answers)
            if state.turn_number != turn:
                turn, most = state.turn_number, len(answers) + limits.BOT_DECISIONS
        if not is_blind:
            appraiser.look(game)

    def _count_ending(self, game: Game, arm: int, observer: Observer, counts: Arm) -> _Ending:
        census, seats, winners = self.censuses[arm], range(game.players), game.winners
        names, roles = census.names, census.roles_by_seat(game.state)
        teams = [game.team(seat) for seat in seats]
        counts.first_plays.update(
            (names[card], roles[seat], seat in winners)
            for card, seat in {play.card: play.seat for play in reversed(observer.plays)}.items()
            if seat in seats
        )
        counts.present.update(set(filter(None, roles)))
        is_finished = game.state.question is None and not game.hit_turn_cap
        if is_finished:
            counts.lengths[game.turn] += 1
            counts.drawn += not winners
        return _Ending(
            [(arm, roles[seat], teams[seat], seat in winners) for seat in seats],
            [(arm, str(seat), "", seat in winners) for seat in seats],
            game.turn if is_finished else None,
        )


# Rules compile as they are first used, so threads do not share them.
_local = threading.local()


def play_remotely(job: Job, numbers: range) -> Batch:
    """What a worker runs. It checks the rules once, and keeps them for the job's next batch."""
    player: Player | None = getattr(_local, "player", None)
    if player is None or player.job != job:
        player = _local.player = Player(job)
    return player.play(numbers)
