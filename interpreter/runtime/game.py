"""Rules that are ready to play, and a game in progress. Each leads to the other."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from typing import Any, SupportsIndex

from interpreter import limits
from interpreter.check.compose import check_bundle
from interpreter.errors import RulesError, UsageError
from interpreter.project.bundle import Bundle
from interpreter.project.discovery import read_bundle
from interpreter.runtime.data import Text
from interpreter.runtime.faults import Fault
from interpreter.runtime.questions.decision import Decision
from interpreter.runtime.rule_set import RuleSet
from interpreter.runtime.saves import writer
from interpreter.runtime.saves.cursor import Salvage
from interpreter.runtime.saves.format import Save
from interpreter.runtime.secrets import resampling
from interpreter.runtime.standings import Standings, standings_of
from interpreter.runtime.state.chance import seed_or_fresh
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.text import wording
from interpreter.runtime.text.log_lines import LogCache
from interpreter.runtime.text.wording import ENGLISH, Voice
from interpreter.runtime.timeline import Moment, Setup
from interpreter.runtime.view import View, winners_of
from interpreter.runtime.vm import fault_reports, machine


class Rules(RuleSet):
    """One starts any number of games, in any number of threads."""

    @classmethod
    def from_bundle(
        cls, bundle: Bundle, tests: bool = False, *, sandbox: bool = False, stored: bool = False
    ) -> Rules:
        """Check rule sources. Only `sandbox` rules let a game `execute` statements.

        `stored` rules, such as a save's, are refused only if they cannot run.
        """
        program, diagnostics = check_bundle(bundle, tests, stored=stored)
        if any(diagnostic.severity == "error" for diagnostic in diagnostics):
            raise RulesError(diagnostics)
        return cls(bundle, program, diagnostics, sandbox=sandbox)

    def new_game(
        self,
        players: int | None = None,
        seed: int | None = None,
        cast: Sequence[str | None] | None = None,
        *,
        first: int | None = None,
        turn_cap: int | None = limits.BOT_TURNS,
        log: bool = True,
        tracer: Tracer | None = None,
    ) -> Game:
        """Set up a game and play it to its first decision.

        `cast` names roles by seat, in any of the game's languages; None or "" leaves a seat to
        chance. With no `seed` the game is unpredictable. `first` is the seat that starts. A game
        with no `log` plays faster, and its views have no log. A `tracer` watches from before the
        set-up.
        """
        count, names = self.seat_count(players, cast), list(cast or ())
        if not isinstance(seed, int | None):
            raise UsageError(f"A seed is a whole number, not {seed!r}.")
        roles = self.cast_of(names)
        seed = seed_or_fresh(seed)
        qualified = tuple(self.full_name(role) if role else None for role in roles)
        state = self.opening_state(count, seed, roles)
        if first is not None:
            self.pick_starter(state, first)
        state.turn_cap, state.keeps_log = turn_cap, log
        state.trace(tracer)
        return Game.start(self, Setup(count, seed, qualified, turn_cap, first), state)


class Game:
    """The referee's game: it holds every secret. Give a player `view` or `resample`.

    `setup` is None for a resampled game, and `voice` is the language of decisions and views.
    `salvage` is set if it was opened from a save, and may not be just as it was saved.
    """

    __slots__ = ("_logs", "moment", "recorder", "rules", "salvage", "setup", "state", "voice")

    def __init__(self, rules: Rules, setup: Setup | None, state: State, moment: Moment) -> None:
        self.rules, self.setup, self.state, self.moment = rules, setup, state, moment
        self.voice = ENGLISH
        self.recorder: writer.Recorder | None = None
        self.salvage: Salvage | None = None
        self._logs: LogCache | None = None

    @classmethod
    def start(cls, rules: Rules, setup: Setup, state: State) -> Game:
        with fault_reports.Reading(state):
            machine.begin(state)
        return cls(rules, setup, state, Moment.first(state))

    @property
    def decision(self) -> Decision | None:
        """The question that the game is waiting on, or None once it is over."""
        question = self.state.question
        return (
            None
            if question is None
            else Decision(partial(self.state_at, self.moment), question, self.voice)
        )

    @property
    def players(self) -> int:
        return len(self.state.players)

    @property
    def turn(self) -> int:
        """How many turns have begun."""
        return self.state.turn_number

    @property
    def winners(self) -> list[int]:
        """Their seats. Empty until the game is over, and at the turn cap."""
        return winners_of(self.state)

    @property
    def standings(self) -> Standings:
        """The final scores and places, and whether the win is a tie."""
        return standings_of(self.state)

    @property
    def hit_turn_cap(self) -> bool:
        return self.state.ending is not None and self.state.ending.at_turn_cap

    def choose(self, index: SupportsIndex) -> None:
        """Take the option of that index, and play on to the next decision."""
        state = self.state
        if state.question is None:
            raise UsageError("The game is over.")
        count = len(state.question.options)
        if type(index) is not int:
            if not isinstance(index, SupportsIndex):
                raise UsageError(f"An option is chosen by its index, not by {index!r}.")
            index = operator.index(index)
        if not 0 <= index < count:
            raise UsageError(f"There is no option {index}: they run from 0 to {count - 1}.")
        self._advance(index)

    def execute(self, statements: str) -> None:
        """In a sandbox game, run statements of the language. They can be undone and saved."""
        if not self.rules.sandbox:
            raise UsageError("Statements can be run only in a sandbox game.")
        self._advance(statements)

    def _advance(self, answer: int | str) -> None:
        try:
            self.moment = self.moment.then(self.state, answer)
        except Fault as fault:
            error = fault_reports.play_error(self.state, fault)
            self._go_to(self.moment)
            raise error from None
        except KeyboardInterrupt:
            self._go_to(self.moment)
            raise

    def _go_to(self, moment: Moment) -> None:
        tracer = self.state.tracer
        self.state, self.moment = moment.rebuild(), moment
        self.state.trace(tracer)

    def state_at(self, moment: Moment) -> State:
        return self.state if moment is self.moment else moment.rebuild()

    def _check_seat(self, seat: int) -> None:
        if not isinstance(seat, int) or not 0 <= seat < self.players:
            raise UsageError(f"There is no seat {seat!r}: they run from 0 to {self.players - 1}.")

    def view(self, seat: int | None, voice: Voice | None = None) -> View:
        """What a seat may know now; with None, what everyone may."""
        if seat is not None:
            self._check_seat(seat)
        decision, voice = self.decision, voice or self.voice
        own = decision.in_voice(voice) if decision and decision.seat == seat else None
        self._logs = self._logs or LogCache()
        return View(self.state.fork(), seat, voice, own, self._logs)

    def fork(self) -> Game:
        """An independent copy, with the same past and the same dice to come."""
        copy = Game(self.rules, self.setup, self.state.fork(), self.moment)
        copy.voice = self.voice
        return copy

    def resample(self, seat: int, seed: int | None = None, *, log: bool = True) -> Game:
        """A copy in which all that the seat has not seen is dealt again. It has no past to undo."""
        return self.resampler(seat, log=log)(seed_or_fresh(seed), None)

    def resampler(self, seat: int, *, log: bool = True) -> Callable[[int, int | None], Game]:
        """`resample`, for many copies of this moment. It takes a seed, and one for the dice."""
        self._check_seat(seat)
        with fault_reports.Reading(self.state):
            secrets = resampling.Resampler(self.state, 1 << seat)

        def resampled(seed: int, dice: int | None) -> Game:
            state = secrets.dealt(seed, dice)
            state.keeps_log &= log
            state.tracks &= log
            copy = Game(self.rules, None, state, Moment.first(state))
            copy.voice = self.voice
            return copy

        return resampled

    def undo(self, answers: int = 1) -> None:
        """Take back the last answer, or several."""
        if not 0 <= answers <= self.moment.count:
            raise UsageError("There is nothing more to undo.")
        moment = self.moment
        for _ in range(answers):
            moment = moment.previous or moment
        self._go_to(moment)

    def trace(self, tracer: Tracer | None) -> None:
        """Have a tracer watch play from now on. Forks are not traced."""
        self.state.trace(tracer)

    def score(self, seat: int) -> int:
        """The game's own `score` for a seat. It reads every secret."""
        score: int = self._value_for(seat, "score")
        return score

    def doubt(self, seat: int) -> int:
        """The game's own `doubt` for a seat. It reads every secret."""
        doubt: int = self._value_for(seat, "doubt")
        return doubt

    def team(self, seat: int) -> str:
        """The game's own `team` for a seat. It reads every secret."""
        team: Text = self._value_for(seat, "team")
        return team.words or wording.plain(self.state, team)

    def _value_for(self, seat: int, name: str) -> Any:
        self._check_seat(seat)
        with fault_reports.Reading(self.state):
            return self.state.compiled.value(name).of(self.state, self.state.players[seat])

    def save(
        self,
        path: str | PathLike[str],
        notes: Mapping[str, Any] | None = None,
        *,
        force: bool = False,
    ) -> None:
        """Write the game, with its rules, as JSON. `notes` are the caller's own JSON data.

        Only with `force` does it replace a file that is not a save.
        """
        writer.write(self.to_save(notes or {}), path, force)

    def to_save(self, notes: Mapping[str, Any]) -> Save:
        """What `save` writes. The log is worded in `voice`."""
        if self.setup is None:
            raise UsageError("A resampled game has no past, so it cannot be saved.")
        state, rules = self.state, self.rules
        recorder = self.recorder = self.recorder or writer.Recorder(state, self.moment)
        answers = recorder.transcript(state, self.moment)
        log = recorder.log(state, self.voice, lambda seat, start: self.view(seat).log_since(start))
        result = state.question is None, tuple(self.winners)
        return Save(rules.bundle, self.setup, rules.sandbox, dict(notes), answers, *result, log)


def load(
    game: str | PathLike[str],
    packs: Iterable[str | PathLike[str]] = (),
    variants: Iterable[str] = (),
) -> Rules:
    """Read and check a shipped game or a game's folder, with any packs and variants on top."""
    return Rules.from_bundle(read_bundle(game, list(packs), list(variants)))
