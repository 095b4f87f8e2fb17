"""A whole game at one console: alone, sharing the keyboard, or watching."""

from __future__ import annotations

from contextlib import suppress

from interpreter import CardwrightError, PlayError
from interpreter.referee import Table, autosave
from repl.status import FINE, PROBLEMS
from repl.table import commands  # noqa: F401 (it registers them)
from repl.table.additions import additions
from repl.table.console.base import Console, Prompt
from repl.table.handover import Handover
from repl.table.input.registry import Power
from repl.table.language import Language
from repl.table.menus import Menus
from repl.table.prompting import prompt_for
from repl.table.render import text
from repl.table.seat import Seat


class LocalGame:
    """`pace` is how many seconds to dwell on each line while the bots play."""

    def __init__(self, table: Table, console: Console, language: Language, pace: float = 0) -> None:
        self.console, self._language, self.t, self._pace = console, language, language.t, pace
        self._sit_at(table)

    def _sit_at(self, table: Table) -> None:
        self.table, console, language = table, self.console, self._language
        powers: list[Power] = ["play", "local"]
        powers += ["sandbox"] if table.game.rules.sandbox else []
        humans = table.seating.humans
        self.seats = {seat: Seat(table, seat, console, language, powers) for seat in humans}
        self.onlooker = Seat(table, None, console, language, ["local"])
        # The one whose view is safe to show with everybody looking.
        self._viewer = self.seats[humans[0]] if len(humans) == 1 else self.onlooker
        table.shared_screen = len(humans) > 1
        table.private_stops = table.shared_screen and console.is_screen
        self._handover = Handover(self.onlooker) if table.private_stops else None
        self._flashed = 0

    def play(self) -> int:
        """With any rematches. Gives the exit status."""
        status = self._play_once()
        while self.table.game.decision is None and self._wants_rematch():
            self._sit_at(self.table.rematch())
            status = max(status, self._play_once())
        if self.console.is_full_screen and self.table.game.decision is None:
            self._say_where_saved()
        return status

    def _wants_rematch(self) -> bool:
        try:
            if self.console.is_full_screen and not self.seats:  # or the last board would go unseen
                self.console.read(Prompt(text.styled(f"{self.t('Press Enter to go on')}> ")))
            if not (self.seats and self.console.is_screen) or self.table.game.rules.sandbox:
                return False
            return Menus(self.console, self._language).yes(
                self.t("A rematch, with the same seats?"), usual=False
            )
        except EOFError:
            return False

    def _play_once(self) -> int:
        self._welcome()
        try:
            with suppress(EOFError):
                while self._take_a_line():
                    pass
        except PlayError as error:
            # Everyone here will read it, so it says no more than any of them may know.
            told = [seat.failure(error) for seat in self.seats.values()]
            raise CardwrightError(min(told, key=len, default=str(error))) from None
        finally:
            self._close()
        return PROBLEMS if any(seat.saw_failure for seat in self.seats.values()) else FINE

    def _welcome(self) -> None:
        game, viewer = self.table.game, self._viewer
        if game.moment.count:
            for seat in (*self.seats.values(), self.onlooker):
                seat.skip_old_news()
        self.console.follow(viewer)
        title = self.t(game.rules.title)
        self.console.tell(
            self.t("{game}, for {count} players.", game=title, count=game.players), "title"
        )
        for line in additions(game.rules, viewer.language):
            self.console.tell(line)
        if viewer.number is not None:
            who = self.t("You are {player}.", player=viewer.view.names[viewer.number])
            self.console.tell(who if self.console.is_full_screen else f"{who} {viewer.view.status}")
        if self.seats:
            advice = self.t(
                "Answer by number or by name. New to the game? Type guide, rules or help."
            )
            if any(map(self.table.guide, self.seats)):
                advice = self.t(
                    "Answer by number or by name. If you are stuck, type hint, rules or help."
                )
            self.console.tell(advice, "faint")

    def _take_a_line(self) -> bool:
        self._let_others_play()
        number = self.table.waiting_for
        if number is None:
            return self._finish()
        seat = self.seats[number]
        if self._handover:
            self._handover.pass_to(seat)
            if (question := seat.update.question) and question.is_stop:
                self._handover.make_stop(seat)
                return True
        if seat.present():
            seat.handle(self.console.read(prompt_for(seat)))
        return not seat.has_left

    def _let_others_play(self) -> None:
        table, viewer = self.table, self._viewer
        began, told, has_begun = table.game.turn, viewer.view.log_length, False
        self._flashed = viewer.screen.read
        while True:
            try:
                if self.console.is_full_screen and (turn := table.bot_turn()):
                    self.console.wait_for(turn.think)
                has_moved = table.step()
                has_begun |= has_moved
                if has_begun and len(self.seats) < 2 and viewer.view.log_length != told:
                    told = viewer.view.log_length
                    self._narrate(viewer.view.turn - began)
                if not has_moved:
                    return
            except KeyboardInterrupt:
                if not self.console.is_screen:
                    raise
                self._pause()

    def _narrate(self, turns_waited: int) -> None:
        """News waits for the next question, and is flashed meanwhile, unless none is coming."""
        viewer = self._viewer
        if not self.seats or turns_waited > viewer.view.players:
            if viewer.screen.news(viewer.view):
                self.console.dwell(self._pace)
        elif self.console.is_screen:
            view = viewer.view
            news, self._flashed = view.log_since(self._flashed), view.log_length
            lines = [one for one in news if view.active != view.seat or one.turn < view.turn]
            for line in lines if self._pace else lines[-1:]:
                self.console.flash(text.styled(line.text, players=view.names))
                self.console.dwell(self._pace)

    def _pause(self) -> None:
        """Ctrl-C while the bots play. A seat's question, if it has come, waits for the loop."""
        viewer = Seat(
            self.table, self._viewer.number, self.console, self._viewer.language, ["local"]
        )
        if self._handover:
            self._handover.clear()
        self.console.follow(viewer)
        viewer.say("\n" + self.t("Paused. Enter carries on, and quit leaves."), "warning")
        while line := self.console.read(prompt_for(viewer)):
            viewer.handle(line)
            if viewer.has_left:
                raise EOFError
        self.console.follow(self._viewer)

    def _finish(self) -> bool:
        if self._handover:
            self._handover.clear()
        if not self.seats:
            self._viewer.screen.news(self._viewer.view)
        self._viewer.show_ending()
        return False

    def _close(self) -> None:
        table = self.table
        if self._handover:
            self._handover.clear()
        table.save()
        if table.save_error is not None:
            raise table.save_error
        # A full screen stays up for the result, and this is for the terminal under it.
        if not (self.console.is_full_screen and table.game.decision is None):
            self._say_where_saved()

    def _say_where_saved(self) -> None:
        table = self.table
        path = table.autosave.path if table.autosave else None
        if path is None:
            return
        name = autosave.name_to_type(path)
        if table.game.decision is None:
            self.console.say(self.t("To see it again, from any seat:"), "faint")
            self.console.write([text.styled(f"  cardwright replay {name}")])
        else:
            self.console.say(self.t("Saved. To carry on:"))
            self.console.write([text.styled(f"  cardwright resume {name}")])
