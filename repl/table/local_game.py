"""A whole game at one console: alone, sharing the keyboard, or watching."""

from __future__ import annotations

import time
from contextlib import suppress

from interpreter import CardwrightError, PlayError
from interpreter.referee import autosave
from interpreter.referee.table import Referee
from repl.status import FINE, PROBLEMS
from repl.table.additions import additions
from repl.table.console.base import Console
from repl.table.handover import Handover
from repl.table.input.prompting import prompt_for
from repl.table.input.registry import Power
from repl.table.language import Language
from repl.table.render import text
from repl.table.seat import Seat


class Evening:
    """`pace` is how many seconds to dwell on each line while the bots play."""

    def __init__(
        self, referee: Referee, console: Console, language: Language, pace: float = 0
    ) -> None:
        self.referee, self.console, self.t, self._pace = referee, console, language.t, pace
        powers: list[Power] = ["play", "local"]
        powers += ["sandbox"] if referee.game.rules.sandbox else []
        humans = referee.seating.humans
        self.seats = {seat: Seat(referee, seat, console, language, powers) for seat in humans}
        self.onlooker = Seat(referee, None, console, language, ["local"])
        # The one whose view is safe to show with everybody looking.
        self._host = self.seats[humans[0]] if len(humans) == 1 else self.onlooker
        is_shared = len(humans) > 1 and console.is_screen
        self._handover = Handover(referee, self.seats, self.onlooker) if is_shared else None
        self._flashed = 0
        for habits in referee.habits if len(humans) > 1 else ():
            habits.stops_always = False  # from a hosted game: here it would show a secret choice

    def play(self) -> int:
        """Gives the exit status."""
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
            self._part()
        return PROBLEMS if any(seat.saw_failure for seat in self.seats.values()) else FINE

    def _welcome(self) -> None:
        game, host = self.referee.game, self._host
        if game.moment.count:
            for seat in (*self.seats.values(), self.onlooker):
                seat.skip_old_news()
        title = self.t(game.rules.title)
        self.console.say(
            self.t("{game}, for {count} players.", game=title, count=game.players), "title"
        )
        for line in additions(game.rules, host.language):
            self.console.say(line)
        if host.number is not None:
            who = self.t("You are {player}.", player=host.view.names[host.number])
            self.console.say(f"{who} {host.view.status}")
        if self.seats:
            advice = self.t("Answer by number or by name. New to the game? Type rules, or help.")
            self.console.say(advice, "faint")

    def _take_a_line(self) -> bool:
        self._let_others_play()
        number = self.referee.waiting_for
        if number is None:
            return self._finish()
        if self._handover:
            self._handover.bring_to(number)
        seat = self.seats[number]
        if seat.present():
            seat.handle(self.console.read(prompt_for(seat)))
        return not seat.has_left

    def _let_others_play(self) -> None:
        referee = self.referee
        began, said = referee.game.turn, referee.game.state.log
        self._flashed = self._host.screen.read
        while True:
            try:
                if not referee.step():
                    return
                if referee.game.state.log is not said:
                    said = referee.game.state.log
                    self._narrate(referee.game.turn - began)
            except KeyboardInterrupt:
                if not self.console.is_screen:
                    raise
                self._pause()

    def _narrate(self, turns_waited: int) -> None:
        """News waits for the next question, and is glimpsed meanwhile, unless none is coming."""
        host = self._host
        if len(self.seats) > 1:
            return
        if not self.seats or turns_waited > host.view.players:
            if host.screen.news(host.view):
                time.sleep(self._pace)
        elif self.console.is_screen and host.view.active != host.number:
            lines = host.view.log_since(self._flashed)
            self._flashed += len(lines)
            for line in lines if self._pace else lines[-1:]:
                self.console.flash(text.styled(line.text, players=host.view.names))
                time.sleep(self._pace)

    def _pause(self) -> None:
        """Ctrl-C while the bots play. A seat's question, if it has come, waits for the loop."""
        host = Seat(self.referee, self._host.number, self.console, self._host.language, ["local"])
        if self._handover:
            self._handover.put_away()
        host.say("\n" + self.t("Paused. Enter carries on, and quit leaves."), "warning")
        while line := self.console.read(prompt_for(host)):
            host.handle(line)
            if host.has_left:
                raise EOFError

    def _finish(self) -> bool:
        if self._handover:
            self._handover.put_away()
        if not self.seats:
            self._host.screen.news(self._host.view)
        self._host.show_ending()
        return False

    def _part(self) -> None:
        referee = self.referee
        if self._handover:
            self._handover.put_away()
        referee.keep(even_unchanged=True)
        path = referee.autosave.path if referee.autosave else None
        if referee.save_error is not None:
            raise referee.save_error
        if path is None:
            return
        name = autosave.name_to_type(path)
        if referee.game.decision is None:
            self.console.say(self.t("To see it again, from any seat:"), "faint")
            self.console.write([text.styled(f"  cardwright replay {name}")])
        else:
            self.console.say(self.t("Saved. To carry on:"))
            self.console.write([text.styled(f"  cardwright resume {name}")])
