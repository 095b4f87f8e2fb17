"""Playing one trial: a game with a card or role, and its twin without.

The twin is given the same answers until the card comes to somebody, and then plays on by itself
with the same dice. So whatever leads to a player's getting a card counts the same on both sides.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Final, NamedTuple

from attrs import Factory, define

from interpreter import limits
from interpreter.bots import Bot, decide, make_bot
from interpreter.errors import PlayError, RulesError
from interpreter.runtime import Decision, Game, Observer, Rules, Setup, Thing, inspection, steering
from interpreter.simulation.amending import amended
from interpreter.simulation.census import Census
from interpreter.simulation.gains import Gain, GainMeter
from interpreter.simulation.job import Job
from interpreter.simulation.tally import Matchup, own_fault
from interpreter.simulation.trials.deals import Cast, Dealer
from interpreter.simulation.trials.subjects import Subject

ROUNDS_AHEAD: Final = 3
_TURNS_KEPT: Final = 100  # positions take memory, so later turns are compared by their questions


class Order(NamedTuple):
    """Trials to play. If `urged`, bots take or play the card whenever they can."""

    subject: int
    urged: bool
    numbers: range
    silences: bool = False  # whether to find out if its abilities made a difference


class Outcome(NamedTuple):
    """For one seat. `lead` is its final score less the best of its rivals', if there are scores."""

    share: float
    lead: int | None = None


@define
class Trial:
    """`pair` is how the holder did with it and without, or None if it came to nobody.

    `later_gain` is how much higher the holder's `score` was with it, ROUNDS_AHEAD after it came.
    """

    pair: tuple[Outcome, Outcome] | None = None
    was_offered: bool = False
    was_used: bool = False
    did_nothing: bool | None = None
    later_gain: int | None = None
    gains: dict[str, Gain] = Factory(dict)
    matchups: list[Matchup] = Factory(list)
    failure: str = ""


class _Step(NamedTuple):
    """`before` is the game as it stood, at the first question of a turn."""

    seat: int
    keys: tuple[str, ...]
    answer: int
    is_the_cards: bool = False
    before: Game | None = None


class _EndlessTurn(Exception):
    pass


class _Table:
    """One game. The dice after a question depend on the seed, the turn and the question alone.

    So twins that have parted still roll alike when they do alike.
    """

    def __init__(self, job: Job, game: Game, seed: int) -> None:
        self.game, self._job, self._seed = game, job, seed
        self._turn, self._asked = game.turn, Counter[int]()
        self._bots: list[Bot] = []
        self.noted_turn: int | None = None
        self._noted: Game | None = None

    def seat_new_bots(self) -> None:
        self._bots = list(map(make_bot, self._job.bots, self._job.bot_seeds(self._seed)))

    def decisions(self) -> Iterator[Decision]:
        while decision := self.game.decision:
            if self.game.turn != self._turn:
                self._turn, self._asked = self.game.turn, Counter()
                if not self._noted and self.noted_turn and self._turn >= self.noted_turn:
                    self._noted = self.game.fork()
            if self._asked.total() >= limits.BOT_DECISIONS:
                raise _EndlessTurn
            yield decision

    @property
    def is_new_turn(self) -> bool:
        return not self._asked

    def noted_score(self, seat: int) -> int:
        """As of `noted_turn`, or of the end if that came first."""
        return (self._noted or self.game).score(seat)

    def think(self, decision: Decision) -> int:
        return decide(self._bots[decision.seat], self.game)

    def answer(self, decision: Decision, index: int, *, keep_dice: bool = False) -> None:
        line = int(decision.place.rpartition(":")[2])
        self._asked[-1 if keep_dice else line] += 1
        if not keep_dice:
            moment = (self._seed << 32 | self._turn) << 32 | line
            steering.set_dice(self.game, moment << 32 | self._asked[line])
        self.game.choose(index)

    def follow(self, steps: Sequence[_Step]) -> None:
        """For as long as they fit."""
        for step, decision in zip(steps, self.decisions(), strict=False):
            key = step.keys[step.answer]
            if decision.seat != step.seat or key not in decision.keys:
                return
            self.answer(decision, decision.keys.index(key), keep_dice=step.is_the_cards)

    def play_out(self) -> Game:
        self.seat_new_bots()
        for decision in self.decisions():
            self.answer(decision, self.think(decision))
        return self.game


class _CardGame:
    """The game with the card. `parting` counts the steps that were taken before anyone had it."""

    def __init__(
        self, table: _Table, observer: Observer, census: Census, copies: tuple[Thing, ...]
    ) -> None:
        self.table, self._plays, self._verb, self._copies = (
            table,
            observer.plays,
            census.verb,
            copies,
        )
        self.meter = GainMeter(census.verb, observer)
        self.steps: list[_Step] = []
        self.holder: int | None = None
        self.parting, self.was_offered = 0, False
        # Such a card may lie with its victim, and is worth something to whoever turns it up.
        self._is_aimed = steering.is_aimed_at_another(table.game, copies[0])
        place = steering.place_of(table.game, copies[0])
        self._victim = place.seat if place.is_face_down else None
        self._has_come = False

    @property
    def was_played(self) -> bool:
        return any(play.copy in self._copies and play.seat == self.holder for play in self._plays)

    def play_out(self, order: Order) -> None:
        table, game, urged_on = self.table, self.table.game, None
        table.seat_new_bots()
        self._look()
        for decision in table.decisions():
            way = self._way_to_use(decision) if order.urged or not self.was_offered else None
            self.was_offered |= way is not None
            if order.urged and way is not None and urged_on != game.turn:
                index, urged_on = way, game.turn  # it might come straight back to the hand
            else:
                index = table.think(decision)
            is_the_cards = steering.is_asked_by(game, self._copies)
            if order.silences or not self._has_come:
                is_kept = order.silences and table.is_new_turn and game.turn <= _TURNS_KEPT
                before = game.fork() if is_kept else None
                self.steps.append(_Step(decision.seat, decision.keys, index, is_the_cards, before))
            table.answer(decision, index, keep_dice=is_the_cards)
            self._look()

    def _look(self) -> None:
        game = self.table.game
        self.meter.look(game)
        if self._has_come:
            return
        players = [play.seat for play in self._plays if play.copy in self._copies]
        held = (steering.seat_holding(game, one) for one in self._copies)
        owners = [seat for seat in held if seat is not None]
        if players or owners:
            self._has_come, self.parting = True, len(self.steps)
            self.holder = (players or owners)[0]
            if self._is_aimed and not players:
                self.holder = steering.active_seat(game)
            if self._is_aimed and self.holder == self._victim:
                self.holder = None
            self.table.noted_turn = game.turn + ROUNDS_AHEAD * game.players
            self.table.seat_new_bots()  # as the twin's will be

    def _way_to_use(self, decision: Decision) -> int | None:
        """An option by which the chooser gets the card, or plays it."""
        game, seat, copies = self.table.game, decision.seat, self._copies
        if self._has_come and seat != self.holder:
            return None
        for index in steering.options_about(game, copies):
            ahead, observer = game.fork(), Observer(self._verb)
            ahead.trace(observer)
            ahead.choose(index)
            if (
                any(play.copy in copies for play in observer.plays)
                or steering.is_doing(ahead, self._verb, copies)
                > steering.is_doing(game, self._verb, copies)
                or (
                    not self._has_come and seat in (steering.seat_holding(ahead, c) for c in copies)
                )
            ):
                return index
        return None


class Tester:
    """Plays any trial of a job. Each depends on its subject, its number and being urged alone."""

    def __init__(
        self, job: Job, rules: Sequence[Rules], censuses: Sequence[Census], subjects: list[Subject]
    ) -> None:
        self._job, self._rules, self._censuses, self.subjects = job, rules, censuses, subjects
        self.dealers = [Dealer(job, *one) for one in zip(rules, censuses, strict=True)]

    def play(self, order: Order, number: int) -> Trial:
        subject, trial = self.subjects[order.subject], Trial()
        try:
            if subject.is_role:
                self._try_role(subject, number, trial)
            else:
                self._try_card(subject, order, number, trial)
        except _EndlessTurn:
            return Trial()  # the ordinary games report these
        except PlayError as error:
            return Trial(failure=str(error))
        except Exception as error:
            return Trial(failure=own_fault(error))
        return trial

    def _table(
        self,
        rules: Rules,
        setup: Setup,
        spare: Sequence[Thing] = (),
        observer: Observer | None = None,
    ) -> _Table:
        game = steering.new_game_without(rules, setup, spare, observer)
        return _Table(self._job, game, setup.seed)

    def _try_card(self, subject: Subject, order: Order, number: int, trial: Trial) -> None:
        rules, census = self._rules[subject.arm], self._censuses[subject.arm]
        dealer, every = self.dealers[subject.arm], steering.copies_of(rules, subject.thing)
        spare = () if subject.is_named else dealer.spare_copies(subject.thing)
        copies = every[: len(every) - len(spare)]
        setup, observer = (
            dealer.setup(dealer.seed_with(number, copies, spare)),
            Observer(census.verb),
        )
        main = _CardGame(self._table(rules, setup, spare, observer), observer, census, copies)
        main.play_out(order)
        gains = {census.names[card]: gain for card, gain in main.meter.gains().items()}
        trial.gains = {n: g for n, g in gains.items() if n == subject.name or n in subject.peers}
        trial.was_offered = main.was_offered
        if main.holder is None or main.holder not in range(setup.players):
            return
        arm = -1 if subject.earlier else subject.arm
        if subject.earlier:
            every = steering.copies_of(self._rules[arm], subject.earlier)[1:] if spare else ()
        twin = self._table(self._rules[arm], setup, every)
        twin.follow(main.steps[: main.parting])
        twin.noted_turn = main.table.noted_turn
        game, other = main.table.game, twin.play_out()
        if not subject.earlier and subject.thing in inspection.cards_present(other):
            return  # a rule fetched it by name
        trial.pair = _outcome(game, census, main.holder), _outcome(other, census, main.holder)
        trial.was_used = main.was_played or not subject.is_playable
        with suppress(PlayError):  # a score that fails is for the bots to report
            trial.later_gain = main.table.noted_score(main.holder) - twin.noted_score(main.holder)
        if order.silences and trial.was_used and (silenced := _silenced(rules, subject)):
            trial.did_nothing = _goes_the_same(self._table(silenced, setup, spare), main)

    def _try_role(self, subject: Subject, number: int, trial: Trial) -> None:
        dealer, seed = self.dealers[subject.arm], self._job.trial_seed(number)
        if not (tables := dealer.tables(subject.name)):
            return
        cast = tables[number % len(tables)]
        other = cast if subject.earlier else dealer.with_a_peer(subject.name, cast, seed)
        if other is None:
            return
        seat, outcomes = cast.index(subject.name), []
        sides: list[tuple[int, Cast]] = [
            (subject.arm, cast),
            (-1 if subject.earlier else subject.arm, other),
        ]
        for arm, names in sides:
            census = self._censuses[arm]
            game = self._table(self._rules[arm], dealer.setup(seed, names)).play_out()
            outcomes.append(_outcome(game, census, seat))
            match names, census.shares(game):
                case (str(first), str(second)), [won, lost] if arm == subject.arm:
                    trial.matchups.append(Matchup(first, second, won, lost))
        trial.pair, trial.was_used = (outcomes[0], outcomes[1]), True


def _outcome(game: Game, census: Census, seat: int) -> Outcome:
    scores = game.standings.scores
    rivals = scores[:seat] + scores[seat + 1 :]
    return Outcome(census.shares(game)[seat], scores[seat] - max(rivals) if rivals else None)


@lru_cache(maxsize=3)
def _silenced(rules: Rules, subject: Subject) -> Rules | None:
    try:
        return Rules.from_bundle(amended(rules, subject.thing, "silenced", "yes"))
    except RulesError:
        return None


def _goes_the_same(table: _Table, main: _CardGame) -> bool:
    """Whether the same answers meet the same questions, and lead to the same positions."""
    steps, game = [step for step in main.steps if not step.is_the_cards], table.game
    try:
        for step, decision in zip(steps, table.decisions(), strict=False):
            is_same = (decision.seat, decision.keys) == (step.seat, step.keys)
            if not is_same or (step.before and not steering.is_same_position(step.before, game)):
                return False
            table.answer(decision, step.answer)
    except PlayError:
        return False
    return inspection.is_over(game) and steering.is_same_position(main.table.game, game)
