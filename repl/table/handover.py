"""Passing one keyboard round, with the screen cleared between seats."""

from __future__ import annotations

from repl.table.console.base import Prompt
from repl.table.render import text
from repl.table.seat import Seat


class Handover:
    """`holder` is the seat whose secrets are on the screen."""

    def __init__(self, onlooker: Seat) -> None:
        self._onlooker, self._console = onlooker, onlooker.console
        self.holder: Seat | None = None

    def pass_to(self, seat: Seat) -> None:
        if seat is self.holder or seat.number is None:
            return
        onlooker = self._onlooker
        view, t = onlooker.view, onlooker.t
        self.clear()
        onlooker.screen.news(view, t("At the table"))
        name = view.names[seat.number]
        self._console.say("\n" + t("Pass the keyboard to {player}.", player=name), "question")
        self._wait(t("{player}, press Enter when only you can see", player=name))
        self._console.clear()
        self.holder = seat
        seat.redraw()

    def make_stop(self, seat: Seat) -> None:
        """A private stop with nothing to choose."""
        question = seat.update.question
        assert question is not None
        seat.screen.news(seat.view, seat.t("Since you last looked"))
        seat.say(f"\n{question.prompt}", "question")
        self._wait(seat.t("Press Enter to go on"))
        seat.choose(0)

    def _wait(self, label: str) -> None:
        if self._console.read(Prompt(text.styled(f"{label}> "))).strip().casefold() == "quit":
            raise EOFError

    def clear(self) -> None:
        if self.holder is not None:
            self._console.clear()
        self.holder = None
