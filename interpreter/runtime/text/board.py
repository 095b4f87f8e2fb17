"""The board, as a game's `show_board` draws it for one viewer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import Factory, frozen

from interpreter import limits
from interpreter.program.model import Ability
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.data import HIDDEN, NO_TEXT, Frame, Thing, stock
from interpreter.runtime.faults import Fault, board_too_large
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.text.thing_ids import ThingIds
from interpreter.runtime.text.wording import ENGLISH, Page, Phrase, Reader, Voice
from interpreter.runtime.vm import machine
from interpreter.syntax.source import Span


@frozen
class Cell:
    """`style` is plain, strong, faint, good or bad."""

    lines: tuple[Phrase, ...]
    style: str = "plain"


@frozen
class Panel:
    title: Phrase
    headings: tuple[Phrase, ...] = ()
    rows: list[list[Cell]] = Factory(list)


class _Firings(Tracer):
    """Passes on which abilities draw the board, and none of the drawing's events."""

    def __init__(self, listener: Tracer) -> None:
        self.listener = listener

    def fired(self, state: State, ability: Ability, frame: Frame) -> None:
        self.listener.fired(state, ability, frame)


def draw(
    masked: State, viewer: Thing, voice: Voice, tracer: Tracer | None = None
) -> tuple[Panel, ...]:
    read = partial(Reader(masked, voice, lambda subject: True, ThingIds(masked, None)), page=Page())
    if not masked.compiled.program.verbs.named("show_board"):
        return _plain_board(masked, read)
    state = masked.fork()
    if tracer is not None:
        state.trace(_Firings(tracer))
    state.drawing, state.ending = [], None
    state.stack = [machine.event_of(state, "show_board", viewer)]
    machine.run_unattended(state)
    _refuse_huge(state.drawing, masked.compiled.program.verbs.first("show_board").span)
    panels: list[Panel] = []
    for verb, first, second in state.drawing:
        if verb == "board_panel":
            panels.append(Panel(read(first), tuple(map(read, second))))
            continue
        if not panels:
            panels.append(Panel(read(NO_TEXT)))
        rows = panels[-1].rows
        if verb == "board_row":
            rows.append([Cell((read(text),), second) for text in first])
            continue
        if not rows:
            rows.append([])
        rows[-1].append(Cell(tuple(map(read, first)), second))
    return tuple(panels)


def _refuse_huge(drawing: list[tuple[str, Any, Any]], span: Span) -> None:
    parts = columns = 0
    for verb, first, second in drawing:
        texts = len(second if verb == "board_panel" else first)
        parts, columns = parts + 1 + texts, columns + 1 if verb == "board_cell" else texts
        if parts > limits.BOARD_PARTS:
            raise board_too_large(span)
        if columns > limits.BOARD_COLUMNS:
            message = f"a row of the board has more than {limits.BOARD_COLUMNS} cells"
            raise Fault("too-large", message, span)


def _plain_board(state: State, read: Callable[[object], Phrase]) -> tuple[Panel, ...]:
    """For a game that draws nothing: what the game and each player hold."""
    layout, panels = state.compiled.layout, []
    for holder in (layout.copy(state.compiled.program.game), *state.players):
        kind = "player" if state.columns[SEAT_BIT][holder] else "game"
        rows = []
        for at, field in layout.stored.items():
            if field.kind.name == kind and field.author.pack is not field.kind.author.pack:
                value: object = state.columns[at][holder]
                rows.append([Cell((read(field.name),)), Cell((read(_brief(value)),))])
        panels.append(Panel(read(holder), (), rows))
    return tuple(panels)


def _brief(value: object) -> object:
    """Blanks are counted, not listed."""
    if not isinstance(value, tuple) or not (blanks := sum(item is HIDDEN for item in value)):
        return value
    return (*(item for item in value if item is not HIDDEN), stock("{number} hidden", blanks))


def as_text(masked: State, player: Thing, tracer: Tracer | None) -> str:
    lines: list[str] = []
    for panel in draw(masked, player, ENGLISH, tracer):
        lines += [panel.title, " | ".join(panel.headings)]
        lines += [" | ".join(", ".join(cell.lines) for cell in row) for row in panel.rows]
    return "\n".join(filter(None, lines))
