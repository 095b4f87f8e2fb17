"""Laying out a scene on a screen of some size.

    the board, or another page            │ the notebook,
    ── pages ──────────────── turn ──     │ then the log,
    the question     │ the log, a card    │ if the screen
    the seat's status, or a short reply   │ is wide

The prompt's row, which is the last, is not part of a frame.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from rich.cells import set_cell_size

from repl.table.fullscreen import lines, notebook
from repl.table.fullscreen.board.parts import Detail
from repl.table.fullscreen.lines import SPACE
from repl.table.fullscreen.navigation import (
    LOG,
    NOTEBOOK,
    REPLY,
    RESULT,
    TABLE,
    TURNING_POINTS,
    Navigation,
)
from repl.table.fullscreen.panes import ending, question
from repl.table.fullscreen.scene import Scene
from repl.table.render import text
from repl.table.render.text import Line

LEAST_COLUMNS, LEAST_ROWS = 60, 16
SHORT_REPLY: Final = 4  # rows
TAB, PAGE, NEWS = "@tab:", "@page", "@news"

_WIDE: Final = 120  # from here on, the log has a column of its own
_LEAST_BAND: Final = 6
_GAP: Final = ("", " ")


class Frame(NamedTuple):
    """`step` is how many rows Page Up should move by."""

    rows: list[Line]
    pages: list[str]
    step: int


class Extras(NamedTuple):
    """What the console has been told to show: the `reply` to a line, and a standing `notice`."""

    reply: Sequence[Line] = ()
    notice: str = ""


def main_width(columns: int) -> int:
    """Of all but the log's own column. Terminals differ over a character in the last column."""
    return columns - 1 - (min(70, columns // 3) if columns >= _WIDE else 0)


def is_too_small(columns: int, rows: int) -> bool:
    return columns < LEAST_COLUMNS or rows < LEAST_ROWS


class FrameLayout:
    """`pointed` is the index of the choice that Enter would take."""

    def __init__(
        self,
        scene: Scene,
        navigation: Navigation,
        pointed: int | None,
        extras: Extras,
        size: tuple[int, int],
    ) -> None:
        self._scene, self._at, self._pointed, self.t = scene, navigation, pointed, scene.t
        self._option = None if pointed is None else scene.choices[pointed]
        self._columns, self._rows = size[0] - 1, size[1] - 1
        self._main = main_width(size[0])
        self._is_wide = self._main < self._columns
        self._left = self._main * (11 if self._is_wide else 9) // 20
        self._reply, self._notice = extras
        self._is_long = len(self._reply) > SHORT_REPLY
        # The result is for all to read, and what is said beside it can hold a command to copy.
        if scene.view.is_over and navigation.page != TABLE:
            self._left = self._main
        self._has_news = self._left < self._main and navigation.page != LOG and not self._is_wide
        self._pages = self._list_pages()
        if navigation.page not in self._pages:
            navigation.turn_to(TABLE)
        self._step, self._unseen = 1, 0

    def _list_pages(self) -> dict[str, Line]:
        scene, t = self._scene, self.t
        pages: dict[str, Line] = {}
        if scene.update.ending is not None:
            pages[RESULT] = text.styled(t("Result"))
            if scene.update.ending.turning_points:
                pages[TURNING_POINTS] = text.styled(t("Turning points"))
        pages[TABLE] = text.styled(t("Table"))
        for at, block in enumerate(scene.blocks):
            if block.is_large:
                pages[str(at)] = text.styled(block.title.spans[0].text)
        pages |= {NOTEBOOK: text.styled(t("Notebook"))} if scene.rivals else {}
        pages[LOG] = text.styled(t("Log"))
        return pages | ({REPLY: text.styled(t("Reply"))} if self._is_long else {})

    def draw(self) -> Frame:
        t, main = self.t, self._main
        if is_too_small(self._columns + 1, self._rows + 1):
            notice = t(
                "This window is too small for the table. Make it {columns} by {rows} or more, "
                "or quit and use --plain.",
                columns=LEAST_COLUMNS,
                rows=LEAST_ROWS,
            )
            return Frame(text.wrapped(text.styled(notice, "warning"), max(2, self._columns)), [], 1)
        asking = question.QuestionPane(self._scene, self._left, self._pointed)
        said, foot = self._said_and_foot()
        tips = self._tips()
        room = self._rows - len(foot) - len(tips) - 1
        wanted = len(said) + asking.least_rows
        upper = self._upper(room, min(max(wanted, _LEAST_BAND), (room + 1) // 2), wanted)
        band = self._band(asking, said, room - len(upper))
        side = self._side(self._rows - len(foot)) if self._is_wide else None
        rows = [*upper, *tips, self._divider(), *band]
        if side is not None:
            rows = lines.beside([rows, side], [main, self._columns - main - 1], _GAP)
        return Frame([*rows, *foot], list(self._pages), self._step)

    def _said_and_foot(self) -> tuple[list[Line], list[Line]]:
        """With no question, a short reply takes its place. Otherwise it takes the status's."""
        scene = self._scene
        reply = [] if self._is_long else list(self._reply)
        style = "question" if scene.update.question and not scene.options else "faint"
        said = [text.styled(self._notice, style)] if self._notice else []
        if not scene.options:
            said, reply = [*reply, *said], []
        foot = lines.wrapped(reply, self._columns - 1)[: SHORT_REPLY + 1]
        foot = [[SPACE, *one] for one in foot]
        if not foot and scene.status:
            status, room = scene.painter.phrase(scene.status, "status"), self._columns - 1
            shown = lines.at_most(text.wrapped(status, room), 2, room)
            shown = [status] if self._rows < 22 or scene.is_status_on_board else shown
            foot = [lines.restyled([SPACE, *lines.fitted(one, room)], "status") for one in shown]
        return [[SPACE, *one] for one in lines.wrapped(said, self._left - 1)], foot

    def _tips(self) -> list[Line]:
        if self._at.page != TABLE:
            return []
        tips = (self._scene.painter.phrase(one, "tip") for one in self._scene.tips)
        rows = lines.at_most(lines.wrapped(tips, self._main - 3), self._rows // 3, self._main - 3)
        return [[("tip", " ▌ "), *row] for row in rows]

    def _upper(self, room: int, least_band: int, wanted: int) -> list[Line]:
        scene, page, main = self._scene, self._at.page, self._main
        most = room - least_band
        if page == TABLE:
            usual = room - max(least_band, room // 5 if self._is_wide else room * 2 // 5)
            board = scene.board(self._option, main, usual, most)
            failure = (text.styled(one, "bad") for one in scene.failure.split("\n") if one)
            return board or lines.at_most(lines.wrapped(failure, main), most, main)
        # A page is for reading, so the question keeps only the rows that it needs.
        most = room - min(least_band, max(wanted, 2))
        self._step = most - 1
        if page == LOG:
            rows, self._at.log_offset, _ = scene.log.excerpt(
                main, most, self._at.log_offset, by_turn=True
            )
            return [lines.restyled(text.padded(row, main), NEWS) for row in rows]
        rows = self._page(most)
        if len(rows) > most:
            shown = self._step = most - 1
            start = self._at.page_offset = max(0, min(self._at.page_offset, len(rows) - shown))
            left = len(rows) - start - shown
            more = f"PgDn: {self.t('{number} more', number=left)}" if left else "PgUp"
            rows = [*rows[start : start + shown], text.styled(f" {more}", "key")]
        elif scene.view.is_over:  # so that what is asked stands by the prompt
            rows = lines.filled(rows, most)
        return [lines.restyled(text.padded(row, main), PAGE) for row in rows]

    def _page(self, rows: int) -> list[Line]:
        scene, page = self._scene, self._at.page
        if page == REPLY:
            return lines.wrapped(self._reply, self._main)
        if page == RESULT:
            return ending.result(scene, self._main, rows)
        if page == TURNING_POINTS:
            return ending.turning_points(scene, self._main)
        if page == NOTEBOOK:
            advice = text.styled(
                " " + self.t("To make a note of your own: mark PLAYER WORDS"), "faint"
            )
            return [
                *notebook.page(scene.rivals, scene.painter, self._main, with_clues=True),
                advice,
            ]
        block = scene.blocks[int(page)]
        roomy = block.drawn(Detail.ROOMY, self._main)
        full = roomy if len(roomy) <= rows else block.drawn(Detail.FULL, self._main)
        return full if len(full) <= rows else roomy

    def _band(self, asking: question.QuestionPane, said: list[Line], rows: int) -> list[Line]:
        left = [*said, *asking.draw(max(2, rows - len(said)), self._at)]
        if self._left == self._main:
            return lines.filled([lines.cut(one, self._main) for one in left], rows)
        is_split = left or "play" in self._scene.seat.powers
        room = self._main - self._left if is_split else self._main
        card = self._card(room - 5, is_whole=self._pointed in asking.whole)
        right = [[("", "   "), ("key", "│ "), *row] for row in lines.at_most(card, rows, room - 5)]
        news = rows - len(right) - bool(right)
        if self._has_news and news > 0:
            right += [[("rule", "   ├" + "─" * (room - 4))]] if right else []
            right += self._news(room, news)
        if is_split:
            right = lines.beside([left, right], [self._left, room], ("", ""))
        return lines.filled(right, rows)

    def _card(self, columns: int, *, is_whole: bool) -> list[Line]:
        if self._at.thing:
            return question.about_thing(self._scene, self._at.thing, columns)
        return (
            question.about_option(self._scene, self._option, columns, is_whole=is_whole)
            if self._option
            else []
        )

    def _news(self, columns: int, rows: int) -> list[Line]:
        is_scrolled = self._at.page == TABLE
        # Someone who is only watching reads each line as it comes.
        is_asked = self._scene.update.question is not None
        offset = self._at.log_offset * is_scrolled
        excerpt = self._scene.log.excerpt(columns, rows, offset, may_skip=is_asked)
        self._unseen = excerpt.unseen
        if is_scrolled:
            self._at.log_offset, self._step = excerpt.offset, max(1, rows - 1)
        drawn = [*excerpt.rows, *([("rule", "   │")] for _ in range(rows - len(excerpt.rows)))]
        return [lines.restyled(text.padded(row, columns), NEWS) for row in drawn]

    def _side(self, rows: int) -> list[Line]:
        scene, columns = self._scene, self._columns - self._main - 1
        top: list[Line] = []
        if scene.rivals and self._at.page != NOTEBOOK:
            notes = notebook.page(scene.rivals, scene.painter, columns - 3, with_clues=False)
            top = [lines.ruled(text.styled(self.t("Notebook"), "title"), columns - 3), *notes]
            top = [[("", "   "), *one] for one in top] if len(top) <= rows // 3 else []
        heading = lines.ruled(text.styled(self.t("Log"), "title"), columns - 3)
        return [*top, [("", "   "), *heading], *self._news(columns, rows - len(top) - 1)]

    def _divider(self) -> Line:
        view, t = self._scene.view, self.t
        turn = max(view.turn, self._scene.log.last_turn)
        end = text.styled(t("Game over") if view.is_over else t("Turn {turn}", turn=turn))
        if view.active not in (None, view.seat) and turn == view.turn and not view.is_over:
            end += [("", ": "), *self._scene.painter.phrase(view.names[view.active or 0])]
        if self._at.log_offset:
            self._pages[LOG] += [("news", f" ↑{self._at.log_offset}")]
        elif self._unseen:
            self._pages[LOG] += [("news", f" +{self._unseen}")]
        end = lines.cut(end, self._main // 3)
        return lines.ruled(self._tabs(self._main - text.width(end) - 8), self._main, end)

    def _tabs(self, columns: int) -> Line:
        """The names of the board's pages are shortened to fit, all but the current one."""
        current, pages = self._at.page, self._pages
        loose = [page for page in pages if page.isdigit() and page != current]
        room = columns - sum(2 + text.width(pages[one]) * (one not in loose) for one in pages)
        widths = lines.shared_out([text.width(pages[one]) for one in loose], room)
        tabs: Line = []
        for page, name in pages.items():
            if page in loose and (most := widths[loose.index(page)]) < text.width(name):
                start = text.plain(text.wrapped(name, max(2, most))[0])
                name = text.styled(set_cell_size(start, most).rstrip())
            style = f"{'page' if page == current else ''} {TAB}{page}"
            tabs += lines.restyled([SPACE, *name, SPACE], style)
        return tabs
