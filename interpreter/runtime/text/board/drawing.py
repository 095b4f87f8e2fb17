"""Running a game's `show_board`, and sorting what it drew into drafts that are not yet worded."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, NamedTuple, TypeAlias

from attrs import Factory, define

from interpreter import limits
from interpreter.program.model import Ability
from interpreter.runtime.data import HIDDEN, NO_TEXT, NOTHING, Frame, Text, Thing
from interpreter.runtime.faults import Fault, board_too_large
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.vm import machine
from interpreter.syntax.source import Span


class NoteDraft(NamedTuple):
    label: Text
    text: object


class CounterDraft(NamedTuple):
    label: Text
    value: object
    limit: object = NO_TEXT
    style: str = "plain"


class TokenDraft(NamedTuple):
    label: Text
    owner: Thing = NOTHING
    style: str = "plain"


class CardsDraft(NamedTuple):
    label: Text
    things: tuple[Thing, ...]
    layout: str = "card_row"
    deck: Thing = NOTHING


PartDraft: TypeAlias = NoteDraft | CounterDraft | TokenDraft | CardsDraft


class CellDraft(NamedTuple):
    parts: list[PartDraft]
    style: str


class RowDraft(NamedTuple):
    label: Text
    cells: list[CellDraft]
    style: str


@define
class SectionDraft:
    """The first `above` of the rows came before the places. With no `brief`, one is made."""

    title: object = NO_TEXT
    headings: tuple[Text, ...] = ()
    owner: Thing = NOTHING
    secrecy: str = "open_panel"
    layout: str = "table"
    places: tuple[Thing, ...] = ()
    group: int = 0
    group_label: Text = NO_TEXT
    above: int = 0
    brief: list[Text | PartDraft] | None = None
    parts: list[PartDraft] = Factory(list)
    rows: list[RowDraft] = Factory(list)


@define
class Draft:
    """`on` has the parts that lie on each thing, wherever that is drawn."""

    sections: list[SectionDraft] = Factory(list)
    on: dict[Thing, list[PartDraft]] = Factory(lambda: defaultdict(list))


class _Firings(Tracer):
    """Passes on which abilities draw the board, and none of the drawing's events."""

    def __init__(self, listener: Tracer) -> None:
        self.listener = listener

    def fired(self, state: State, ability: Ability, frame: Frame) -> None:
        self.listener.fired(state, ability, frame)


def run(masked: State, viewer: Thing, tracer: Tracer | None) -> Draft:
    verbs = masked.compiled.program.verbs
    if not verbs.named("show_board"):
        return Draft()
    state = masked.fork()
    if tracer is not None:
        state.trace(_Firings(tracer))
    state.drawing, state.ending = [], None
    state.stack = [machine.event_of(state, "show_board", viewer)]
    machine.run_unattended(state)
    pen = _Pen(viewer, verbs.first("show_board").span)
    for verb, arguments in state.drawing:
        getattr(pen, verb)(*arguments)
    # An onlooker has no secrets of their own.
    kept = [one for one in pen.draft.sections if viewer or one.secrecy == "open_panel"]
    return Draft(kept, pen.draft.on)


class _Pen:
    """Has a method for each of the prelude's board verbs, with the same parameters.

    An enum argument is "" if it is `nothing`, or unknown to the viewer.
    """

    def __init__(self, viewer: Thing, span: Span) -> None:
        self.draft, self._viewer, self._span = Draft(), viewer, span
        self._cell: CellDraft | None = None  # the one that `board_cell` began
        self._room = limits.BOARD_PARTS

    def _count(self, parts: int, columns: int = 0) -> None:
        self._room -= parts
        if self._room < 0:
            raise board_too_large(self._span)
        if columns > limits.BOARD_COLUMNS:
            message = f"a row of the board has more than {limits.BOARD_COLUMNS} cells"
            raise Fault("too-large", message, self._span)

    @property
    def _section(self) -> SectionDraft:
        if not self.draft.sections:
            self.draft.sections.append(SectionDraft())
        return self.draft.sections[-1]

    def _add_cell(self, parts: list[PartDraft], style: str | None) -> CellDraft:
        rows = self._section.rows
        if not rows:
            rows.append(RowDraft(NO_TEXT, [], "plain"))
        row = rows[-1]
        row.cells.append(CellDraft(parts, style or row.style))
        self._count(0, len(row.cells))
        return row.cells[-1]

    def _add(self, parts: list[Any], base: Thing) -> None:
        self._count(len(parts))
        if base:
            self.draft.on[base] += parts
        elif self._cell is not None:
            self._cell.parts.extend(parts)
        elif self._section.rows:
            self._add_cell(parts, None)
        else:
            self._section.parts += parts

    def board_panel(
        self, title: Text, headings: tuple[Text, ...], owner: Thing, secrecy: str
    ) -> None:
        self._count(1 + len(headings), len(headings))
        section = SectionDraft(title, headings, owner, secrecy or "covered_panel")
        if section.secrecy != "open_panel":
            section.owner = owner or self._viewer
        elif title == NO_TEXT and not owner and self.draft.sections:
            section.owner, section.secrecy = self._section.owner, self._section.secrecy
        self.draft.sections.append(section)
        self._cell = None

    def board_row(self, cells: tuple[Text, ...], style: str, label: Text) -> None:
        self._count(1 + len(cells), len(cells))
        style = style or "plain"
        drafts = [CellDraft([NoteDraft(NO_TEXT, text)], style) for text in cells]
        self._section.rows.append(RowDraft(label, drafts, style))
        self._cell = None

    def board_cell(self, lines: tuple[Text, ...], style: str) -> None:
        self._count(1 + len(lines))
        self._cell = self._add_cell([NoteDraft(NO_TEXT, line) for line in lines], style or "plain")

    def board_places(self, places: tuple[Thing, ...], layout: str, group: int, label: Text) -> None:
        self._count(1 + len(places), len(places))
        if self._section.places:
            self.board_panel(NO_TEXT, (), NOTHING, "open_panel")
        section = self._section
        section.places, section.layout = places, layout or "place_grid"
        section.group, section.group_label = max(group, 0), label
        section.above, self._cell = len(section.rows), None

    def board_cards(
        self, things: tuple[Thing, ...], label: Text, layout: str, base: Thing, deck: Thing
    ) -> None:
        if layout == "card_backs":
            things, layout = tuple([HIDDEN for one in things if one]), "card_row"
        self._add([CardsDraft(label, things, layout or "card_row", deck)], base)

    def board_counter(self, label: Text, value: Text, limit: Text, base: Thing, style: str) -> None:
        self._add([CounterDraft(label, value, limit, style or "plain")], base)

    def board_token(self, labels: tuple[Text, ...], base: Thing, owner: Thing, style: str) -> None:
        labels = labels or ((NO_TEXT,) if owner else ())
        self._add([TokenDraft(label, owner, style or "plain") for label in labels], base)

    def board_brief(self, lines: tuple[Text, ...]) -> None:
        self._count(1 + len(lines))
        self._section.brief = [*(self._section.brief or ()), *lines]
