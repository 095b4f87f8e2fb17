"""A board as blocks that grow and shrink, and the detail that each gets in the rows there are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import groupby
from typing import Final

from interpreter.runtime import Phrase, TextSpan
from interpreter.runtime.text.board.sections import Cards, Note, Part, Piece, Section
from repl.table.fullscreen import lines
from repl.table.fullscreen.board.parts import Detail, Painter
from repl.table.fullscreen.board.sections import SectionLayout, column_of
from repl.table.fullscreen.lines import SPACE
from repl.table.render.text import Line

_MOST_COLUMNS: Final = 6  # of players' parts. With more, each player has a block.
_SMALL_TABLE: Final = 3  # rows
_BETWEEN_BRIEFS: Final = ("rule", "  │  ")


class Block:
    """A section with those that carry it on or, if it `is_players`, one for each player.

    `remarks` are the seat's own on each player, for a last column.
    """

    def __init__(
        self, sections: Sequence[Section], painter: Painter, remarks: Mapping[int, Line] | None
    ) -> None:
        self.sections, self._painter, self._remarks = sections, painter, remarks
        self.is_players = remarks is not None
        players = Phrase.of([TextSpan("words", painter.t("Players"))])
        self.title = players if self.is_players else sections[0].title
        self.owner = None if self.is_players else sections[0].owner
        self.is_common = self.owner is None and not self.is_players
        self.is_private = sections[0].secrecy != "open_panel"
        self._drawn: dict[tuple[Detail, int], list[Line]] = {}

    @cached_property
    def parts(self) -> list[Part]:
        own = (part for one in self.sections for part in one.parts)
        cells = (cell for one in self.sections for row in one.rows for cell in row.cells)
        return list(_all_of([*own, *(p for one in (*cells, *self.places) for p in one.parts)]))

    @cached_property
    def places(self) -> list[Piece]:
        return [place for one in self.sections for place in one.places]

    @cached_property
    def pieces(self) -> list[Piece]:
        cards = (one for one in self.parts if isinstance(one, Cards))
        return [*self.places, *(piece for one in cards for piece in one.pieces)]

    @cached_property
    def phrases(self) -> list[Phrase]:
        notes = (one.text for one in self.parts if isinstance(one, Note))
        return [*(one.title for one in self.sections), *(one.name for one in self.pieces), *notes]

    @cached_property
    def ids(self) -> Set[str]:
        """Of the things that lie in it or that its title names, and of its owner."""
        named = [*(one.title for one in self.sections), *(one.name for one in self.pieces)]
        owner = () if self.owner is None or self.is_private else (f"p{self.owner + 1}",)
        return {*owner, *(span.id for one in named for span in one.spans if span.id)}

    @property
    def is_large(self) -> bool:
        """Whether it is worth a page of its own."""
        has_texts = any(type(one) is Cards and one.layout == "text_list" for one in self.parts)
        is_long = len(self.sections[0].rows) > _SMALL_TABLE
        return bool(self.title) and bool(self.places or has_texts or self.is_players or is_long)

    def drawn(self, detail: Detail, columns: int) -> list[Line]:
        if (detail, columns) not in self._drawn:
            self._drawn[detail, columns] = self._draw(detail, columns)
        return self._drawn[detail, columns]

    def _draw(self, detail: Detail, columns: int) -> list[Line]:
        layout, sections = SectionLayout(self._painter, columns, detail), self.sections
        if detail is Detail.BRIEF:
            briefs = map(layout.brief, sections if self.is_players else sections[:1])
            return [lines.cut(one, columns - 1) for one in briefs]
        if self._remarks is not None:
            return layout.players(sections, self._remarks)
        if detail is Detail.SHORT and self.is_private and not self.places:
            return [line for one in sections for line in layout.held(one)]
        is_cut = detail < Detail.FULL and sections[0].places
        return [line for one in sections[: 1 if is_cut else None] for line in layout.section(one)]


def _all_of(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        for piece in part.pieces if isinstance(part, Cards) else ():
            yield from _all_of(piece.parts)


def blocks_of(
    sections: Iterable[Section], painter: Painter, remarks: Mapping[int, Line]
) -> list[Block]:
    groups: list[list[Section]] = []
    for section in map(_with_places, sections):
        if section.title or not groups:
            groups.append([])
        groups[-1].append(section)
    blocks = []
    for is_players, run in groupby(groups, _is_one_row):
        alike = list(run)
        labels = {column_of(part) for one in alike for part in one[0].parts}
        if is_players and len(alike) > 1 and len(labels) <= _MOST_COLUMNS:
            blocks.append(Block([one[0] for one in alike], painter, remarks))
        else:
            blocks += [Block(one, painter, None) for one in alike]
    return blocks


def _with_places(section: Section) -> Section:
    """A table whose columns are headed by things is a grid of places, as it is in plain text.

    It belongs to the player whom its title names.
    """
    things = [[span for span in one.spans if span.role == "thing"] for one in section.headings]
    if section.places or not things or not all(things):
        return section
    places = tuple(
        Piece(heading, first.id, first.card, "", Phrase.of(()), (), "plain")
        for heading, (first, *_) in zip(section.headings, things, strict=True)
    )
    named = (
        int(span.id[1:]) - 1 for span in section.title.spans if span.role == "player" and span.id
    )
    owner = next(named, None) if section.owner is None else section.owner
    return section._replace(layout="place_grid", places=places, headings=(), owner=owner)


def _is_one_row(group: Sequence[Section]) -> bool:
    first = group[0]
    is_open = first.owner is not None and first.secrecy == "open_panel"
    return is_open and len(group) == 1 and not (first.rows or first.places)


class Fitting:
    """`ranked` has the blocks that matter most first. They are drawn in the order of `blocks`.

    Those in `spare` say nothing in brief that the screen does not say elsewhere.
    """

    def __init__(
        self, blocks: Sequence[Block], ranked: Sequence[Block], spare: Set[Block], columns: int
    ) -> None:
        self._blocks, self._ranked, self._spare, self._columns = blocks, ranked, spare, columns
        self._details = dict.fromkeys(blocks, Detail.BRIEF)

    def fit(self, rows: int, more_rows: int) -> list[Line]:
        """It keeps to `rows` if what matters most fits there, and otherwise to `more_rows`."""
        ranked, details = self._ranked, self._details
        if not ranked:
            return []
        main = [one for one in ranked if one.places or one.is_players]
        main = main or [one for one in ranked if one.is_large] or list(ranked[:1])
        lesser = [one for one in ranked if one not in main and not one.is_large]
        for block in lesser:
            del details[block]
        self._raise(main[:1], Detail.SHORT, more_rows, is_forced=True)
        self._raise(main[1:2], Detail.SHORT, more_rows)
        if not main[0].is_common:
            self._raise(main[:1], Detail.SYMBOLS if main[0].places else Detail.FULL, more_rows)
        self._raise(
            [one for one in ranked if one.is_private and one.is_large], Detail.SHORT, more_rows
        )
        if not main[0].is_common:
            self._raise(main[:1], Detail.FULL, more_rows)
        for block in lesser:
            details[block] = Detail.BRIEF
            if len(self._lines()) > more_rows:
                del details[block]
        large = [one for one in ranked if one not in lesser]
        self._raise(large, Detail.SHORT, rows)
        self._raise(large, Detail.FULL, rows)
        # A wrapped text is worth more than a small block's heading, but a roomy grid is not.
        self._raise([one for one in large if not one.places], Detail.ROOMY, rows)
        if all(details[one] >= Detail.FULL for one in main):
            self._raise([one for one in lesser if one in details], Detail.FULL, rows)
        self._raise([one for one in ranked if one in details], Detail.ROOMY, rows)
        if len(self._lines(is_spaced=True)) <= rows:
            if all(details[one] is Detail.ROOMY for one in main):
                self._rule_grids(main, rows)
            return self._lines(is_spaced=True)
        for block in reversed(large):
            if block is not main[0] and len(self._lines()) > more_rows:
                del details[block]
        return lines.at_most(self._lines(), more_rows, self._columns)

    def _rule_grids(self, blocks: Sequence[Block], rows: int) -> None:
        """All of them or none, so that they look alike."""
        self._details |= dict.fromkeys(blocks, Detail.RULED)
        if len(self._lines(is_spaced=True)) > rows:
            self._details |= dict.fromkeys(blocks, Detail.ROOMY)

    def _raise(
        self, blocks: Iterable[Block], detail: Detail, rows: int, *, is_forced: bool = False
    ) -> None:
        for block in blocks:
            before, height = self._details[block], len(self._lines())
            if before >= detail or (detail is Detail.ROOMY and before < Detail.FULL):
                continue
            if detail is Detail.ROOMY and height >= rows:
                return
            self._details[block] = detail
            if not is_forced and len(self._lines()) > max(rows, height):
                self._details[block] = before

    def _lines(self, *, is_spaced: bool = False) -> list[Line]:
        """Briefs share a line, if they are nobody's own."""
        drawn: list[Line] = []
        common: list[Line] = []
        for block in self._blocks:
            detail = self._details.get(block)
            if detail is None or (detail is Detail.BRIEF and block in self._spare):
                continue
            own = block.drawn(detail, self._columns)
            if detail is not Detail.BRIEF:
                drawn += [[], *own] if is_spaced and drawn else own
            elif block.is_common:
                common += own
            else:
                drawn += [[SPACE, *line] for line in own]
        briefs = lines.flowed(common, self._columns - 1, _BETWEEN_BRIEFS)
        return [*drawn, *([SPACE, *line] for line in briefs)]
