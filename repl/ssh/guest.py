"""One person at a hosted table: a guest, or the host."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from attrs import evolve

from interpreter import Option, PlayError, View, Voice
from interpreter.referee import hindsight
from interpreter.referee.table import Referee, Retreat
from repl.ssh.links import Link
from repl.ssh.private_stops import lines_before
from repl.table.console.base import Prompt, Suggestion
from repl.table.input import matching
from repl.table.input.prompting import prompt_for
from repl.table.input.registry import Power
from repl.table.language import Language
from repl.table.render import text
from repl.table.render.text import Line
from repl.table.seat import Seat

if TYPE_CHECKING:
    from repl.ssh.table import Table

_LONG_WAIT: Final = 20
_FOLDERS: Final = re.compile(r"^  .*[/\\](?=[^/\\\n]+:\d+:\d+$)", re.MULTILINE)


class Still(Referee):
    """The game as it stood at one time, for a seat that is waiting.

    Every command reads the game through its seat's referee, so none can tell how far play has gone.
    """

    def __init__(self, live: Referee, answers_ago: int = 0) -> None:
        vars(self).update(vars(live))
        self._live, self.game, self.autosave, self.on_rewind = live, live.game.fork(), None, []
        self._passed = [habits.passed for habits in live.habits]
        if answers_ago:
            self.game.undo(answers_ago)
            self._passed = [None] * len(live.habits)

    @property
    def waiting_for(self) -> None:
        return None

    def view(self, seat: int | None, voice: Voice) -> View:
        return View(self.game.state.fork(), seat, voice, None)

    def retreat(self, seat: int, answers: int = 1) -> Retreat:
        return Retreat(self.game.moment, reveals=False, is_half_made=False)

    def quiet_options(self, seat: int, voice: Voice) -> tuple[Option, ...]:
        passed = self._passed[seat]
        return passed.again(self.game.state, voice) if passed else ()

    def take_quiet(self, seat: int, key: str) -> bool:
        self.habits[seat].queued[key] = self._live.game.turn
        return False


class Guest(Seat):
    """Its `referee` is the real one only while it is being asked. Otherwise it is a `Still`.

    `stop` is the private moment at which it owes an Enter, if there is one.
    """

    def __init__(
        self,
        table: Table,
        number: int | None,
        link: Link,
        language: Language,
        powers: Iterable[Power],
    ) -> None:
        super().__init__(table.still_for(number), number, link, language, powers)
        self.table, self.link = table, link
        self.stop: int | None = None
        self._typed_at = time.monotonic()
        self._prompt: Prompt | None = None
        self.speak(language)

    @property
    def is_asked(self) -> bool:
        return self.referee is self.table.referee

    def speak(self, language: Language) -> None:
        """Also takes up the seats' names, if they have changed."""
        self.language, self.t, self.screen.t = language, language.t, language.t
        self.voice = language.voice(self.table.referee.seating.names)
        self.watch(self.referee)

    def watch(self, referee: Referee) -> None:
        self.referee, self._view = referee, None
        self.refresh()

    def refresh(self) -> None:
        """Have the toolbar drawn again."""
        self._prompt = None
        self.link.is_stale.set()

    def rewound(self) -> None:
        if self.is_asked:
            self._rewound()
        told = hindsight.lines_told(self.table.referee.game.state, self.number)
        self.screen.read = min(self.screen.read, told)

    def recap(self) -> None:
        """For someone who sits down while the game is waiting for another."""
        self.console.write([[]])
        self._draw(self.screen.board)
        self._board_turn = self.view.turn
        self.screen.news(self.view, self.t("Since you last looked"))

    def hear_until(self, moment: int) -> None:
        """The log runs ahead of the board, as far as a private moment."""
        live = self.table.referee
        until = lines_before(live.game.state, self.number, moment)
        self.screen.news(live.view(self.number, self.voice), until=until)

    def ask(self) -> None:
        self.watch(self.table.referee)
        self._ring()
        self.present()
        self.refresh()

    def stop_at(self, moment: int) -> None:
        self.stop = moment
        self.hear_until(moment)
        self._ring()
        notice = self.t("You have nothing to choose, but only you know that.")
        self.say(f"{notice} {self.t('Press Enter.')}", "question")
        self.refresh()

    def _ring(self) -> None:
        if time.monotonic() - self._typed_at > _LONG_WAIT:
            self.link.ring()

    def handle(self, line: str) -> None:
        self._typed_at = time.monotonic()
        is_answer = not line.strip() or matching.number_in(line) is not None
        if self.is_asked or self.confirming or not is_answer:
            super().handle(line)
        elif self.stop is not None:
            self.table.end_stop(self)
        else:
            self.say(self.standing() or self.t("Type help for the commands."), "faint")
        self.refresh()

    def failure(self, error: PlayError) -> str:
        """A guest is not told where on the host's computer the rules are."""
        told = super().failure(error)
        return told if "host" in self.powers else _FOLDERS.sub("  ", told)

    def standing(self) -> str:
        """It never says whose answer is awaited."""
        if self.view.is_over:
            return self.t("The game is over. Type quit to leave.")
        if self.stop is not None:
            return self.t("Press Enter to go on")
        if self.number is None or self.is_asked:
            return ""
        if self.table.referee.seating.bots[self.number] is not None:
            return self.t("A bot is playing your seat. The host can give it back.")
        return self.t("Waiting for the others.")

    def prompt(self) -> Prompt:
        """Its toolbar and completion keep up with play while a line is being typed."""
        now = self._current()
        if self.confirming:
            return now
        return evolve(now, toolbar=self._toolbar, suggest=self._suggest, history="hosted")

    def _current(self) -> Prompt:
        self._prompt = self._prompt or prompt_for(self)
        return self._prompt

    def _suggest(self, typed: str) -> Iterable[Suggestion]:
        suggest = self._current().suggest
        return suggest(typed) if suggest else ()

    def _toolbar(self, typed: str) -> list[Line]:
        toolbar, names = self._current().toolbar, self.view.names
        absent = self.t(", ").join(names[seat] for seat in self.table.absent)
        notes = (self.standing(), absent and self.t("Not here: {players}", players=absent))
        line = text.clipped(text.styled(" ".join(filter(None, notes))), self.console.width - 2)
        return [*(toolbar(typed) if toolbar else ()), *([line] if any(notes) else [])]
