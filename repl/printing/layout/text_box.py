"""A card's main text with its note beneath: how much room they need, and drawing them."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve, frozen

from repl.printing.drawing import paths
from repl.printing.drawing.fonts import SEMIBOLD
from repl.printing.drawing.model import Item, Shape
from repl.printing.drawing.paths import Rect
from repl.printing.layout.contents import Front
from repl.printing.layout.style import INK, PAPER, typesetter_for
from repl.printing.layout.typesetting import Block

_NOTE_SIZE = 0.86
_PADDING, _NOTE_PADDING, _GAP = 2.2, 1.0, 1.0


@frozen
class TextBox:
    front: Front
    text: Block
    note: Block

    @classmethod
    def of(cls, front: Front) -> TextBox:
        typesetter, face = typesetter_for(front), front.face
        return cls(front, typesetter.prose(face.text), typesetter.prose(face.note, SEMIBOLD))

    def __bool__(self) -> bool:
        return bool(self.text or self.note)

    def fits(self, rect: Rect, size: float) -> bool:
        text = self.text.height(rect.width - 2 * _PADDING, size)
        return text + self._note_height(rect, size) + 3 * _GAP <= rect.height

    def drawn(self, rect: Rect, size: float) -> Iterator[Item]:
        """On `PAPER`. If it does not fit, the note joins the text, and that is cut short."""
        colour = self.front.colour
        if not self.fits(rect, size):
            room = rect.inset(_PADDING, _GAP)
            whole = evolve(self.text, paragraphs=self.text.paragraphs + self.note.paragraphs)
            yield from whole.shortened(room, size).drawn(room, size, INK)
            return
        text, note = self._areas(rect, size)
        yield from self.text.drawn(text, size, INK, colour.legible_on(PAPER))
        if self.note:
            tint = PAPER.mixed(colour, 0.16)
            ink = colour.darker(0.5).legible_on(tint)
            yield Shape(paths.box(note, 1), tint)
            yield from self.note.drawn(note.inset(_PADDING - _GAP, 0), size * _NOTE_SIZE, ink)

    def _areas(self, rect: Rect, size: float) -> tuple[Rect, Rect]:
        inside, height = rect.inset(_GAP), self._note_height(rect, size)
        text, note = inside.cut(inside.height - height)
        return text.inset(_PADDING - _GAP, 0), note if self.text else inside

    def _note_height(self, rect: Rect, size: float) -> float:
        height = self.note.height(rect.width - 2 * _PADDING, size * _NOTE_SIZE)
        return height + 2 * _NOTE_PADDING if self.note else 0
