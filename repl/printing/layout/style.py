"""What the layouts share: colours, sizes of type, and the border of a card."""

from collections.abc import Iterable
from typing import Final

from attrs import frozen

from repl.printing.drawing import paths
from repl.printing.drawing.colours import Colour
from repl.printing.drawing.model import MM_IN_A_POINT, MOST_BLEED, Drawing, Item, Moved, Shape
from repl.printing.drawing.paths import Rect
from repl.printing.layout.contents import Front
from repl.printing.layout.typesetting import Typesetter

PAPER: Final = Colour.of("fcf8ee")
INK: Final = Colour.of("211d1b")
GOLD: Final = Colour.of("dcbc72")
POINT: Final = MM_IN_A_POINT
SMALLEST_TYPE: Final = 5.5 * POINT
BORDER: Final = 2.4
_USUAL_WIDTH: Final = 63


@frozen
class Canvas:
    """A card is laid out in `rect`, and then made `scale` times as large."""

    rect: Rect
    scale: float

    @classmethod
    def of(cls, width: float, height: float, most_scale: float = 2) -> "Canvas":
        """Its shorter side is that of the usual card, so that one layout suits every size."""
        scale = min(min(width, height) / _USUAL_WIDTH, most_scale)
        return cls(Rect(0, 0, width / scale, height / scale), scale)

    def finished(self, border: Colour, items: Iterable[Item]) -> Drawing:
        """The border is square, and runs into the bleed. Whoever cuts the card rounds it."""
        whole = Rect(0, 0, self.rect.width * self.scale, self.rect.height * self.scale)
        inside = Shape(paths.box(whole), border), Moved(tuple(items), scale=self.scale)
        bleed = Shape(paths.box(whole.inset(-MOST_BLEED - 1)), border)
        return Drawing(whole.width, whole.height, inside, surround=(bleed,))


def typesetter_for(front: Front) -> Typesetter:
    return Typesetter(front.language, front.symbols, front.face.keywords)


def trim_for(background: Colour) -> Colour:
    """The colour of thin lines on it."""
    return GOLD if GOLD.contrast(background) > 1.8 else GOLD.darker(0.35)


def lettering_on(background: Colour) -> Colour:
    return PAPER if PAPER.contrast(background) >= 3.6 else INK.legible_on(background)
