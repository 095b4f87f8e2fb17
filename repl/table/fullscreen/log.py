"""One seat's log: in a pane that scrolls, or as a digest when the news would not fit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from itertools import groupby
from typing import Final, NamedTuple

from interpreter import View
from interpreter.runtime import Phrase
from repl.table.fullscreen import lines
from repl.table.fullscreen.board.parts import Painter
from repl.table.fullscreen.lines import SPACE
from repl.table.render import text
from repl.table.render.text import Line

_MARGIN: Final = 5
_MOST_DIGESTED: Final = 100  # lines
_LATEST: Final = 9  # the weight of the line that the question follows on from


class Remark(NamedTuple):
    """Something said at the table, once the log had so many lines."""

    after: int
    line: Line
    is_new: bool = True


class _Entry(NamedTuple):
    turn: int
    line: Line
    is_new: bool
    weight: int


class Excerpt(NamedTuple):
    """`unseen` counts the new lines that are left out."""

    rows: list[Line]
    offset: int
    unseen: int


class Log:
    """`people` has the seat for the id of each player and role; `places` are ids too."""

    def __init__(
        self,
        view: View,
        painter: Painter,
        read: int,
        remarks: Sequence[Remark],
        people: Mapping[str, int],
        places: Set[str],
    ) -> None:
        self._view, self._paint, self._remarks = view, painter, remarks
        self._read, self._people, self._places = min(read, view.log_length), people, places
        self._start: int | None = None
        self._entries: list[_Entry] = []
        self._wrapped: dict[tuple[int, bool], list[tuple[_Entry, Line]]] = {}
        self.worded: list[Phrase] = []

    def _reach(self, count: int) -> None:
        """Lines are worded from the end, only as far back as anyone looks."""
        length = self._view.log_length
        count = max(count, min(length - self._read, _MOST_DIGESTED))
        if self._start is not None and self._start <= max(0, length - count):
            return
        start = self._start = max(0, length - count * (1 if self._start is None else 2))
        log = self._view.log_since(start)
        self.worded, self._wrapped = [one.text for one in log], {}
        placed: list[tuple[float, _Entry]] = []
        for at, one in enumerate(log, start):
            line = self._paint.phrase(one.text)
            line += text.styled(f" {self._paint.t('(secret)')}", "secret") if one.private else []
            weight = _LATEST if at == length - 1 else 5 * one.private or self._weight(one.text)
            placed.append((at, _Entry(one.turn, line, at >= self._read, weight)))
        for after, line, is_new in (one for one in self._remarks if one.after >= start):
            before = log[: after - start]
            turn = before[-1].turn if before else 0
            placed.append((min(after, length) - 0.5, _Entry(turn, line, is_new, 6)))
        self._entries = [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]

    @property
    def last_turn(self) -> int:
        self._reach(1)
        return self._entries[-1].turn if self._entries else 0

    def _weight(self, said: Phrase) -> int:
        """How much a line is likely to matter, judged only by what it names."""
        ids = {span.id for span in said.spans if span.id}
        seats = {self._people[one] for one in ids if one in self._people}
        if len(seats) > 1:
            return 4
        if ids - self._people.keys() - self._places:
            return 3
        return 2 if self._view.seat in seats else 1 if said.endswith(("!", "！")) else 0

    def _rows(
        self, entries: Sequence[_Entry], columns: int, gaps: Set[int] = frozenset()
    ) -> list[tuple[_Entry, Line]]:
        rows, turn = [], 0
        for at, entry in enumerate(entries):
            line = entry.line if entry.is_new else lines.restyled(entry.line, "old")
            number, turn = entry.turn if entry.turn != turn else 0, entry.turn
            bar = ("news", "┇" if at in gaps else "┃") if entry.is_new else ("rule", "│")
            for part in text.wrapped(line, columns - _MARGIN, 1):
                rows.append((entry, [("rule", f"{number or '':>3}"), bar, SPACE, *part]))
                number, bar = 0, ("news", "┃") if entry.is_new else bar
        return rows

    def _paragraphs(self) -> list[_Entry]:
        turns = groupby(self._entries, lambda one: (one.turn, one.is_new))
        return [
            _Entry(turn, text.joined((one.line for one in run), SPACE), is_new, 0)
            for (turn, is_new), run in turns
        ]

    def excerpt(
        self, columns: int, rows: int, offset: int, *, by_turn: bool = False, may_skip: bool = False
    ) -> Excerpt:
        """The rows that end `offset` from the end. `by_turn` makes a paragraph of each turn.

        If it `may_skip` lines, news that does not fit becomes a digest.
        """
        self._reach((rows + offset + 1) * (columns // 16 if by_turn else 1))
        if (columns, by_turn) not in self._wrapped:
            entries = self._paragraphs() if by_turn else self._entries
            self._wrapped[columns, by_turn] = self._rows(entries, columns)
        every = self._wrapped[columns, by_turn]
        offset = max(0, min(offset, len(every) - rows))
        start = max(0, len(every) - offset - rows)
        if may_skip and start and not offset and every[start - 1][0].is_new:
            return self._digest(columns, rows)
        return Excerpt([row for _, row in every[start : start + rows]], offset, 0)

    def _digest(self, columns: int, rows: int) -> Excerpt:
        """The new lines that matter most, in order. A broken bar shows where some are left out."""
        new = [one for one in self._entries if one.is_new]
        kept, room = list[int](), rows
        for at in sorted(range(len(new)), key=lambda at: (new[at].weight, at), reverse=True):
            height = len(text.wrapped(new[at].line, columns - _MARGIN, 1))
            if height <= room or not kept:
                kept.append(at)
                room -= height
        kept.sort()
        gaps = {nth for nth, at in enumerate(kept) if at and at - 1 not in kept}
        drawn = [row for _, row in self._rows([new[at] for at in kept], columns, gaps)]
        beyond = max(0, (self._start or 0) - self._read)
        return Excerpt(lines.at_most(drawn, rows, columns), 0, beyond + len(new) - len(kept))
