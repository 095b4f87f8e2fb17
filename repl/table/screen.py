"""What one seat is shown. All of it is read from that seat's view."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import evolve

from interpreter import View
from interpreter.referee import Update
from interpreter.runtime import Panel
from interpreter.runtime import view as views
from interpreter.runtime.saves.format import LogLine
from repl.table.console.base import Console
from repl.table.language import Language
from repl.table.render import aids, boards, text
from repl.table.render.text import Line


class Screen:
    """`read` counts the lines of the log that have been shown.

    A full screen draws the news, tips and ending of its `seat` itself.
    """

    def __init__(self, console: Console, language: Language, seat: object = None) -> None:
        self.console, self.t, self._seat = console, language.t, seat
        self._language = language
        self.read = self._turn = 0
        self._drawn: tuple[Panel, ...] = ()

    def paragraphs(self, lines: Iterable[Line], hang: int = 0) -> None:
        columns = self.console.width
        self.console.write([part for line in lines for part in text.wrapped(line, columns, hang)])

    def heading(self, title: str) -> None:
        self.console.write(boards.heading(text.styled(title, "title"), self.console.width))

    def panels(self, view: View, panels: Iterable[Panel]) -> None:
        self.console.write(boards.draw(panels, self.console.width, view.names, self.t("nothing")))

    def board(self, view: View) -> None:
        self._drawn = view.board
        self.panels(view, view.board)

    def board_changes(self, view: View) -> None:
        """The grids that have changed since they were drawn, each with what has in its notes."""
        before, self._drawn = self._drawn, view.board
        changed, follows_grid = [], False
        for panel in view.board:
            if panel.title or panel.headings:
                follows_grid = boards.is_grid(panel) and panel not in before
                changed += [panel] if follows_grid else []
            elif follows_grid:
                old = [row for one in before for row in one.rows]
                changed.append(evolve(panel, rows=[row for row in panel.rows if row not in old]))
        self.panels(view, changed)

    def log(
        self,
        view: View | None,
        entries: Sequence[views.Line | LogLine],
        turn: int = 0,
        *,
        marked: bool = True,
    ) -> None:
        """Each turn's number is in the margin, unless it is the `turn` being continued."""
        lines = []
        for entry in entries:
            margin = f"{entry.turn if entry.turn and entry.turn != turn else '':>3} │ "
            turn = entry.turn
            line = text.styled(entry.text, players=view.names if view else ())
            if entry.private and marked:
                line += text.styled(f" {self.t('(secret)')}", "secret")
            for part in text.wrapped(line, self.console.width - len(margin), 2):
                lines.append([("rule", margin), *part])
                margin = f"{'│ ':>{len(margin)}}"
        self.console.write(lines)

    def news(self, view: View, title: str = "") -> bool:
        """The lines not yet read. Gives whether there were any."""
        if self.console.is_full_screen:
            self.console.follow(self._seat)
            before, self.read = self.read, view.log_length
            return self.read > before
        entries = view.log_since(self.read) if view.log_length > self.read else ()
        if entries and title:
            self.heading(title)
        self.read += len(entries)
        self.log(view, entries, 0 if title else self._turn)
        self._turn = entries[-1].turn if entries else self._turn
        return bool(entries)

    def options(self, labels: Sequence[Line], numbers: Sequence[int] = ()) -> None:
        numbers = numbers or range(1, len(labels) + 1)
        digits = len(str(max(numbers, default=0)))
        pairs = zip(numbers, labels, strict=True)
        self.paragraphs([[("key", f"  {at:>{digits}}. "), *one] for at, one in pairs], digits + 4)

    def tips(self, view: View, tips: Sequence[str]) -> None:
        if self.console.is_full_screen:
            return
        label = text.styled(f"{self.t('Tip:')} ", "good strong")
        lines = [[*label, *text.styled(tip, "good", view.names)] for tip in tips]
        self.paragraphs([[], *lines] if lines else [], text.cells(self.t("Tip:")) + 1)

    def question(
        self, view: View, prompt: str, options: Sequence[Line], numbers: Sequence[int]
    ) -> None:
        self.paragraphs([[], text.styled(prompt, "question", view.names)])
        self.options(options, numbers)

    def ending(self, update: Update) -> None:
        view, ending, language = update.view, update.ending, self._language
        assert ending is not None
        if self.console.is_full_screen:
            return
        self.console.write([[]])
        if ending.turning_points:
            self.heading(self.t("Turning points"))
            self.paragraphs(aids.turning_point_lines(ending, view, language), 4)
        if any(one.role for one in ending.results):
            self.heading(self.t("Who was who"))
            self.console.write(boards.table(aids.role_rows(ending, view), self.console.width))
        self.heading(self.t("Game over"))
        self.paragraphs(
            [*aids.winner_lines(ending, view, language), aids.verdict(view, language)], 2
        )
