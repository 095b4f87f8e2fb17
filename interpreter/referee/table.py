"""The referee: it holds the game, plays the bots and keeps the save. It does no I/O but that."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, Final

from attrs import evolve, frozen

from interpreter import CardwrightError, Game, SaveError, UsageError, View, Voice, limits
from interpreter.bots import Bot, decide, make_bot
from interpreter.referee import hindsight
from interpreter.referee.auto_answers import Habits
from interpreter.referee.autosave import Autosave
from interpreter.referee.seating import Seating
from interpreter.runtime.questions.asking import PASS
from interpreter.runtime.questions.options import Option
from interpreter.runtime.timeline import Moment

_RECENT_ANSWERS: Final = 200


@frozen
class Retreat:
    """A way back to a seat's last answer, and what it would cross."""

    moment: Moment
    reveals: bool
    is_half_made: bool


class Referee:
    """Call `step` until it gives False; then the game is over, or `waiting_for` must `answer`.

    `on_rewind` are told whenever the past changes. `notes` go into every save.
    """

    def __init__(self, game: Game, seating: Seating, autosave: Autosave | None = None) -> None:
        self.game, self.seating, self.autosave = game, seating, autosave
        self.notes: dict[str, Any] = {}
        self.on_rewind: list[Callable[[], None]] = []
        self.save_error: SaveError | None = None
        self.habits = [Habits() for _ in range(game.players)]
        self._bots: dict[int, Bot] = {}
        self._saved = game.moment, self._offers()
        self._owes_save = False
        self._last_asked_in = game.turn
        self._recall_offers()

    @property
    def waiting_for(self) -> int | None:
        """A secret: it is for choosing a console, never for showing."""
        decision = self.game.decision
        return None if decision is None else decision.seat

    def view(self, seat: int | None, voice: Voice) -> View:
        return self.game.view(seat, voice)

    def reseat(self, seat: int, bot: str | None) -> None:
        """Give a seat to a bot, or with None to a person."""
        bots = list(self.seating.bots)
        bots[seat] = bot
        self.seating = evolve(self.seating, bots=tuple(bots))
        self._bots.pop(seat, None)

    def step(self) -> bool:
        """Give one answer that needs no person, if there is one."""
        game, decision = self.game, self.game.decision
        index = None
        if decision is not None and self.seating.bots[decision.seat] is not None:
            index = self._think(decision.seat)
        elif decision is not None:
            habits = self.habits[decision.seat]
            habits.passed = hindsight.PassedOffer(game.state) if decision.quiet else habits.passed
            index = habits.answer(decision, game.turn)
        if index is None:
            self._last_asked_in = game.turn
            self.keep()
            return False
        if game.turn - self._last_asked_in > limits.BOT_TURNS:
            raise CardwrightError(f"The bots played {limits.BOT_TURNS:,} turns with no end.")
        self._choose(index)
        return True

    def _choose(self, index: int) -> None:
        decision = self.game.decision
        self.game.choose(index)
        if decision and decision.can_pass and index == len(decision.options) - 1:
            self.game.moment.key = PASS.value

    def _think(self, seat: int) -> int:
        if self._owes_save:
            self.keep()
        if seat not in self._bots:
            seed = self.game.setup.seed if self.game.setup else 0
            self._bots[seat] = make_bot(str(self.seating.bots[seat]), seed * 101 + seat + 1)
        return decide(self._bots[seat], self.game)

    def answer(self, seat: int, index: int) -> None:
        if seat != self.waiting_for:
            raise UsageError("It is not that seat's decision.")
        self._choose(index)
        self._owes_save = True

    def all_notes(self) -> dict[str, Any]:
        game = self.game
        summary = {"title": game.rules.title, "turn": game.turn, "over": game.decision is None}
        return {**self.notes, **self.seating.to_notes(), "offers": self._offers(), **summary}

    def _offers(self) -> list[dict[str, Any]]:
        return [habits.to_notes() for habits in self.habits]

    def restore(self, notes: Mapping[str, Any]) -> None:
        """Take up the queued and waved-off offers in a save's notes."""
        if isinstance(offers := notes.get("offers"), list):
            for habits, saved in zip(self.habits, offers, strict=False):
                habits.restore(saved)
        self._saved = self.game.moment, self._offers()

    def keep(self, even_unchanged: bool = False) -> None:
        """Autosave. A failure is left in `save_error`, since play can go on without."""
        self._owes_save = False
        now = self.game.moment, self._offers()
        if self.autosave is None or (self._saved == now and not even_unchanged):
            return
        try:
            self.autosave.write(self.game, self.all_notes())
            self._saved, self.save_error = now, None
        except SaveError as error:
            self.save_error = error

    def replace(self, game: Game) -> None:
        """Carry on with another game, such as this one replayed under edited rules."""
        game.voice = self.game.voice  # of the log in its saves
        self.game = game
        self._recall_offers()
        self._rewound()

    def rewind(self, moment: Moment) -> None:
        self.game.undo(self.game.moment.count - moment.count)
        self.replace(self.game)

    def _recall_offers(self) -> None:
        """Find each person's last quiet offer in the game's past."""
        owed = set(self.seating.humans)
        for habits in self.habits:
            habits.passed = None
        for moment in islice(hindsight.answers(self.game), _RECENT_ANSWERS):
            if moment.quiet and moment.seat in owed and moment.previous is not None:
                owed.remove(moment.seat)
                self.habits[moment.seat].passed = hindsight.PassedOffer(moment.previous.rebuild())

    def _rewound(self) -> None:
        self._owes_save = True
        for habits in self.habits:
            habits.forget()
        for tell in self.on_rewind:
            tell()

    def retreat(self, seat: int, answers: int = 1) -> Retreat | None:
        """Passes of quiet offers do not count as answers, and sandbox statements do."""
        others_played = False
        for moment in hindsight.answers(self.game):
            before = moment.previous
            if before is None or self._is_quiet_pass(moment):
                continue
            if moment.seat != seat and isinstance(moment.answer, int):
                # That someone passed a secret offer is itself a secret.
                others_played |= moment.key != PASS.value
            elif (answers := answers - 1) == 0:
                then, now = before.rebuild(), self.game.state
                is_half_made = (
                    not others_played
                    and self.waiting_for == seat
                    and hindsight.has_told_nothing(then, now, seat)
                )
                reveals = not is_half_made and hindsight.has_revealed(then, now, seat)
                return Retreat(before, reveals, is_half_made)
        return None

    @staticmethod
    def _is_quiet_pass(moment: Moment) -> bool:
        return moment.quiet and moment.key == PASS.value

    def quiet_options(self, seat: int, voice: Voice) -> tuple[Option, ...]:
        """What this turn's last quiet offer to a seat would hold, if it were made again now."""
        passed = self.habits[seat].passed
        return passed.again(self.game.state, voice) if passed else ()

    def take_quiet(self, seat: int, key: str) -> bool:
        """Take a quiet option: at once if nothing has happened since it was passed, or else at
        its next offer. Gives whether it was at once."""
        for moment in hindsight.answers(self.game):
            before, is_person = moment.previous, self.seating.bots[moment.seat] is None
            is_trivial = moment.key == PASS.value and (moment.quiet or moment.seat != seat)
            if before is None or (is_person and not is_trivial):
                break
            if moment.seat == seat:
                if not hindsight.has_told_nothing(before.rebuild(), self.game.state, seat):
                    break
                probe = self.game.fork()
                probe.undo(self.game.moment.count - before.count)
                if probe.decision is None or key not in probe.decision.keys:
                    break
                self.rewind(before)
                self.answer(seat, probe.decision.keys.index(key))
                return True
        self.habits[seat].queued[key] = self.game.turn
        return False
