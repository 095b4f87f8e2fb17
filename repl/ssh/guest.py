"""One person at a hosted table: a guest, or the host."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from typing import Final

from attrs import evolve

from interpreter import PlayError, View
from interpreter.referee.update import without_folders
from repl.ssh.links import Link
from repl.ssh.room import Room
from repl.table.console.base import Prompt, Suggestion
from repl.table.input import matching
from repl.table.input.registry import Power
from repl.table.language import Language
from repl.table.prompting import prompt_for
from repl.table.render import text
from repl.table.render.text import Line
from repl.table.seat import Seat

_LONG_WAIT: Final = 20


class Guest(Seat):
    """Its screen follows the table while it waits for a line."""

    def __init__(
        self,
        room: Room[Guest],
        number: int | None,
        link: Link,
        language: Language,
        powers: Iterable[Power],
    ) -> None:
        super().__init__(room.table, number, link, language, powers)
        self.room, self.link = room, link
        self._typed_at = time.monotonic()
        self._prompt: Prompt | None = None
        self._caught_up_with: View | None = None
        self._rung_for = ""

    def join(self) -> None:
        room, seat = self.room, self.number
        if (old := room.guests.get(seat)) is not None:
            old.dismiss(old.t("Your seat has been joined from elsewhere."))
        if seat in room.lines_read or room.is_resumed:
            self.skip_old_news()
        self.screen.read = min(self.screen.read, room.lines_read.setdefault(seat, self.screen.read))
        if seat is not None:
            self.announce(lambda one: one.t("{player} is here.", player=one.view.names[seat]))
        room.guests[seat] = self
        if seat is not None and not (room.is_over or self.options):
            self._recap()
        self.catch_up()

    def _recap(self) -> None:
        """For someone who sits down while the game is waiting for another."""
        self.console.write([[]])
        self._draw(self.screen.board)
        self._board_turn = self.view.turn
        self.screen.news(self.view, self.t("Since you last looked"))

    def leave(self) -> None:
        seat = self.number
        if self.room.guests.get(seat) is self:
            del self.room.guests[seat]
            if seat is not None:
                self.announce(lambda one: one.t("{player} has left.", player=one.view.names[seat]))

    def dismiss(self, reason: str) -> None:
        del self.room.guests[self.number]
        self.say(reason, "warning")
        self.has_left = True
        self.refresh()

    def announce(self, news: Callable[[Guest], str], style: str = "faint") -> None:
        """Tell everyone. `news` words it for each reader, in their language."""
        for guest in self.room.guests.values():
            guest.console.tell(news(guest), style)
            guest.refresh()

    def set_language(self, language: Language) -> None:
        self.language, self.t, self.screen.t = language, language.t, language.t
        self._voice = language.voice()

    def refresh(self) -> None:
        """Have the toolbar drawn again."""
        self._prompt = None
        self.link.is_stale.set()

    def catch_up(self) -> None:
        """With nothing new it sends nothing, since even a redraw would tell of a secret step."""
        view, question = self.view, self.update.question
        if view is self._caught_up_with:
            return
        self._caught_up_with = view
        if self.room.is_over:
            self.show_ending()
        elif question is None:
            self.screen.news(view)
        elif question.id != self._rung_for:
            self._rung_for = question.id
            self._ring()
            if question.is_stop:
                self.screen.news(view)
                if not self.console.is_full_screen:  # there, it is the notice
                    self.say(f"{question.prompt} {self.t('Press Enter.')}", "question")
            elif not self.present():
                self.room.wake()
        self.refresh()

    def _ring(self) -> None:
        if time.monotonic() - self._typed_at > _LONG_WAIT:
            self.link.ring()

    def receive(self, line: str) -> None:
        """A line that was typed."""
        # Whoever types has read their screen. What follows may be lost with the connection.
        self.room.lines_read[self.number] = self.screen.read
        self._typed_at = time.monotonic()
        is_answer = not line.strip() or matching.number_in(line) is not None
        try:
            if self.options or self.confirming or not is_answer:
                self.handle(line)
            elif self.question_id:
                self.choose(0)
            else:
                self.say(self.waiting_notice() or self.t("Type help for the commands."), "faint")
        finally:
            self.refresh()
            self.room.wake()

    def failure(self, error: PlayError) -> str:
        """A guest is not told where on the host's computer the rules are."""
        told = super().failure(error)
        return told if "host" in self.powers else without_folders(told)

    def waiting_notice(self) -> str:
        """It never says whose answer is awaited."""
        if self.view.is_over:
            return self.t("The game is over. Type quit to leave.")
        question = self.update.question
        if question is not None and question.is_stop:
            return self.t("Press Enter to go on")
        if self.number is None or question is not None:
            return ""
        if self.table.seating.bots[self.number] is not None:
            return self.t("A bot is playing your seat. The host can give it back.")
        return self.t("Waiting for the others.")

    def prompt(self) -> Prompt:
        """Its toolbar and completion keep up with play while a line is being typed."""
        now = self._current()
        if self.confirming:
            return now
        return evolve(
            now, toolbar=self._toolbar, suggest=self._suggest, history="hosted", notice=self._notice
        )

    def _current(self) -> Prompt:
        self._prompt = self._prompt or prompt_for(self)
        return self._prompt

    def _suggest(self, typed: str) -> Iterable[Suggestion]:
        suggest = self._current().suggest
        return suggest(typed) if suggest else ()

    def _notice(self) -> str:
        names, question = self.view.names, self.update.question
        absent = self.t(", ").join(names[seat] for seat in self.room.absent)
        notes = [self.waiting_notice(), absent and self.t("Not here: {players}", players=absent)]
        if question is not None and question.is_stop and self.console.is_full_screen:
            notes[0] = f"{question.prompt} {self.t('Press Enter.')}"
        return " ".join(filter(None, notes))

    def _toolbar(self, typed: str) -> list[Line]:
        toolbar, notice = self._current().toolbar, self._notice()
        line = text.clipped(text.styled(notice), self.console.width - 2)
        return [*(toolbar(typed) if toolbar else ()), *([line] if notice else [])]
