"""Playing a job's games, and counting what happened in them."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping, Sequence
from time import perf_counter
from typing import Final, NamedTuple

from interpreter import limits
from interpreter.bots import decide, make_bot
from interpreter.errors import PlayError
from interpreter.program.model import Definition
from interpreter.runtime import Decision, Game, Observer, Rules, inspection
from interpreter.simulation.census import Census, Dealt
from interpreter.simulation.focus import Focus
from interpreter.simulation.gains import Gain, GainMeter
from interpreter.simulation.job import SUBJECT, Job
from interpreter.simulation.statistics import Result
from interpreter.simulation.tally import Arm, Cause, Matchup, Mishap, Sort, Tally, own_fault
from interpreter.simulation.trials.pairs import Order, Tester, Trial
from interpreter.simulation.trials.subjects import subjects

# A board costs as much as several of a bot's decisions, so only some games are read.
_READ_EVERY: Final = 5  # games
_BOARD_EVERY: Final = 250  # decisions

Work = range | Order  # the numbers of some games, or some trials


class LongTurn(Exception):
    """A turn that will not end. `place` is that of its last question."""

    def __init__(self, place: str) -> None:
        self.place = place


class Batch(NamedTuple):
    tally: Tally
    seconds: float
    trials: list[Trial]


class _Reader:
    """Words enough of a game to meet the rules that fail only when somebody reads them."""

    def __init__(self, seed: int) -> None:
        self._seed, self._places = seed, set[str]()

    def sample(self, game: Game, decision: Decision, count: int) -> None:
        """Each question when it is first asked, and everything at decisions that the seed picks."""
        is_picked = not count or (self._seed + count) % _BOARD_EVERY == 0
        if is_picked or decision.place not in self._places:
            self._places.add(decision.place)
            inspection.word_question(game)
        if is_picked:
            inspection.word_view(game, decision.seat)

    def finish(self, game: Game) -> None:
        inspection.word_view(game, self._seed % game.players)


class _Ending(NamedTuple):
    roles: list[Result]
    seats: list[Result]
    length: int | None  # None unless it finished


class _Played(NamedTuple):
    """`game` is None if it failed before its first decision. `answers` lead to where it stopped."""

    game: Game | None
    observer: Observer
    stoppage: Exception | None
    answers: Sequence[int]
    gains: Mapping[Definition, Gain]
    dealt: list[Dealt]


class Player:
    """Plays any of a job's games. Each depends on its number alone."""

    def __init__(self, job: Job, rules: Sequence[Rules] = ()) -> None:
        self.job = job
        self.rules = list(rules) or [Rules.from_bundle(bundle) for bundle in job.arms]
        self.censuses = [Census(one) for one in self.rules]
        self.focus = Focus(job, self.rules, self.censuses[SUBJECT])
        tried = subjects(job, self.rules, self.censuses)
        self.tester = Tester(job, self.rules, self.censuses, tried)

    def empty_tally(self) -> Tally:
        return Tally([Arm() for _ in self.rules], self.job.keep)

    def play(self, work: Work) -> Batch:
        started, tally = perf_counter(), self.empty_tally()
        if isinstance(work, Order):
            trials = [self.tester.play(work, number) for number in work.numbers]
            return Batch(tally, perf_counter() - started, trials)
        for number in work:
            seed = self.focus.seed_of(number)
            endings = [self._play_one(number, seed, arm, tally) for arm in range(len(self.rules))]
            tally.games += 1
            tally.roles.add([result for ending in endings for result in ending.roles])
            tally.seats.add([result for ending in endings for result in ending.seats])
            match endings:
                case [_Ending(length=int(length)), _Ending(length=int(before))]:
                    tally.changes[length - before] += 1
        return Batch(tally, perf_counter() - started, [])

    def start(
        self, seed: int, arm: int, observer: Observer | None = None, log: bool = True
    ) -> Game:
        job = self.job
        return self.rules[arm].new_game(
            job.players, seed, job.cast, turn_cap=job.turn_cap, log=log, tracer=observer
        )

    def _play_one(self, number: int, seed: int, arm: int, tally: Tally) -> _Ending:
        game, observer, stoppage, answers, gains, dealt = self._play_game(number, seed, arm)
        ending, counts = _Ending([], [], None), tally.arms[arm]
        if game and (stoppage is None or isinstance(stoppage, LongTurn)):
            try:
                ending = self._count_ending(game, arm, observer, counts, dealt)
            except PlayError as error:
                stoppage = error
        if stoppage or (game and game.hit_turn_cap):
            sort, place, message = self._explain(stoppage)
            tally.causes[Cause(arm, sort, place)] += 1
            tally.remember(Cause(arm, sort, place), [Mishap(number, message, answers)])
        self._count_play(game, arm, observer, counts)
        names = self.censuses[arm].names
        counts.add_gains({names[card]: gain for card, gain in gains.items()})
        return ending

    def _explain(self, stoppage: Exception | None) -> tuple[Sort, str, str]:
        """Its sort, its place and a message. None is for a game that reached the turn cap."""
        if stoppage is None:
            return "turn-cap", "", f"Nobody had won after {self.job.turn_cap:,} turns."
        if isinstance(stoppage, PlayError):
            return "error", stoppage.diagnostic.span.place, str(stoppage)
        if isinstance(stoppage, LongTurn):
            message = f"One turn went on for over {limits.BOT_DECISIONS:,} decisions."
            return "endless-turn", "", f"{message} The last was asked at {stoppage.place}."
        return "error", type(stoppage).__name__, own_fault(stoppage)

    def _play_game(self, number: int, seed: int, arm: int) -> _Played:
        observer = Observer(self.censuses[arm].verb)
        meter = GainMeter(self.censuses[arm].verb, observer)
        reader = None if number % _READ_EVERY else _Reader(seed)
        game, stoppage, answers = None, None, array("H")
        census, dealt = self.censuses[arm], list[Dealt]()
        try:
            game = self.start(seed, arm, observer, log=reader is not None)
            dealt = self._dealt(seed, arm)
            for _ in self._play_out(game, seed, answers, meter, reader):
                dealt = census.dealt(game, dealt)  # some roles are picked in play
        except Exception as error:
            stoppage = error
        return _Played(game, observer, stoppage, answers, meter.gains(), dealt)

    def _dealt(self, seed: int, arm: int) -> list[Dealt]:
        """A role may have changed by the first decision, so this stops short of the first turn."""
        job, rules = self.job, self.rules[arm]
        if not rules.roles:
            return []
        set_up = rules.new_game(job.players, seed, job.cast, turn_cap=0, log=False)
        return self.censuses[arm].dealt(set_up)

    def _count_play(self, game: Game | None, arm: int, observer: Observer, counts: Arm) -> None:
        """What happened, even in a game that then failed."""
        census = self.censuses[arm]
        name_of, played = census.names.__getitem__, [card for card, _, _ in observer.plays]
        present = inspection.cards_present(game) if game else set()
        counts.turns += game.turn if game else 0
        counts.fired.update([ability.index for ability in observer.abilities])
        counts.plays.update(map(name_of, played))
        counts.present.update(map(name_of, present.union(played) - census.roles))

    def _play_out(
        self, game: Game, seed: int, answers: array[int], meter: GainMeter, reader: _Reader | None
    ) -> Iterator[None]:
        """To the end, or until it is plain that a turn will not finish. It yields each turn."""
        bots = list(map(make_bot, self.job.bots, self.job.bot_seeds(seed)))
        turn, most = game.turn, limits.BOT_DECISIONS
        # What a play gains says little when nobody chooses it for a reason.
        look = meter.look if set(self.job.bots) != {"random"} else lambda game: None
        look(game)
        while decision := game.decision:
            if len(answers) >= most:
                raise LongTurn(decision.place)
            if reader:
                reader.sample(game, decision, len(answers))
            index = decide(bots[decision.seat], game)
            game.choose(index)
            answers.append(index)
            look(game)
            if game.turn != turn:
                turn, most = game.turn, len(answers) + limits.BOT_DECISIONS
                yield
        if reader:
            reader.finish(game)

    def _count_ending(
        self, game: Game, arm: int, observer: Observer, counts: Arm, dealt: list[Dealt]
    ) -> _Ending:
        census, seats = self.censuses[arm], range(game.players)
        dealt, held = census.dealt(game, dealt), census.roles_by_seat(game)
        names, roles = census.names, [one.role for one in dealt]
        teams = [game.team(at) if held[at] == roles[at] else dealt[at].team for at in seats]
        shares, standings = census.shares(game), game.standings
        counts.first_plays.update(
            (names[card], roles[seat], shares[seat])
            for card, seat in {card: seat for card, _, seat in reversed(observer.plays)}.items()
            if seat in seats
        )
        counts.present.update(set(filter(None, roles + held)))
        if game.players == 2 and all(roles):
            counts.matchups[Matchup(roles[0], roles[1], shares[0], shares[1])] += 1
        is_finished = inspection.is_over(game) and not game.hit_turn_cap
        if is_finished:
            counts.lengths[game.turn] += 1
            counts.drawn += not game.winners
            counts.tied += 0 < max(shares) < 1
            counts.scores.update(enumerate(standings.scores))
            counts.role_scores.update(zip(roles, standings.scores, strict=False))
            counts.places.update(enumerate(standings.places if standings.scores else ()))
        return _Ending(
            [(arm, roles[seat], teams[seat], shares[seat]) for seat in seats],
            [(arm, str(seat), "", shares[seat]) for seat in seats],
            game.turn if is_finished else None,
        )
