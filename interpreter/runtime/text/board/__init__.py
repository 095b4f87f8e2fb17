"""The board for one viewer.

`drawing` runs the game's `show_board` to make drafts, and `automatic` adds what that left out.
`building` words the drafts as the `sections` that a front end lays out, and `panels` turns those
into tables of plain text.
"""

from __future__ import annotations

from interpreter.runtime.data import Thing
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.text.board import automatic, building, drawing
from interpreter.runtime.text.board.panels import as_panels
from interpreter.runtime.text.board.sections import Section
from interpreter.runtime.text.wording import ENGLISH, Reader


def draw(
    true: State, masked: State, viewer: Thing, read: Reader, tracer: Tracer | None = None
) -> tuple[Section, ...]:
    """All that is shown comes from `masked`. `true` says only which fields the viewer sees."""
    draft = drawing.run(masked, viewer, tracer)
    extras = automatic.Extras(true, masked, viewer, draft, read.voice)
    extras.add_to_draft()
    return building.build(masked, draft, extras, read)


def as_text(true: State, masked: State, player: Thing, tracer: Tracer | None) -> str:
    read, lines = Reader(masked, ENGLISH, lambda subject: True), list[str]()
    for panel in as_panels(draw(true, masked, player, read, tracer), ENGLISH):
        lines += [panel.title, " | ".join(panel.headings)]
        lines += [" | ".join(", ".join(cell.lines) for cell in row) for row in panel.rows]
    return "\n".join(filter(None, lines))
