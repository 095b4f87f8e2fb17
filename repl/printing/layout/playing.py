"""A traditional playing card, and a card that is all picture."""

from collections.abc import Iterator
from typing import Final

from attrs import evolve

from repl.printing.drawing import paths
from repl.printing.drawing.model import MOST_BLEED, Drawing, Item, Moved, Shape
from repl.printing.drawing.paths import Rect
from repl.printing.layout import art
from repl.printing.layout.contents import Front
from repl.printing.layout.style import (
    PAPER,
    POINT,
    SMALLEST_TYPE,
    Canvas,
    lettering_on,
    typesetter_for,
)
from repl.printing.layout.symbols import Art, Symbol, built_in, draw_symbol
from repl.printing.layout.text_box import TextBox

# For each number of pips: how many are in each side column, and how far down the others are.
_PIPS: Final = {
    1: (0, (0.5,)),
    2: (0, (0, 1)),
    3: (0, (0, 0.5, 1)),
    4: (2, ()),
    5: (2, (0.5,)),
    6: (3, ()),
    7: (3, (0.25,)),
    8: (3, (0.25, 0.75)),
    9: (4, (0.5,)),
    10: (4, (1 / 6, 5 / 6)),
}
# As text grows: the share of the room that pips keep, and the size of type in points.
_STEPS: Final = ((0.82, 7.5), (0.76, 7.5), (0.62, 7.5), (0.45, 7), (0.3, 6.5), (0.3, 5.5))


def playing_card(front: Front) -> Drawing:
    canvas, face = Canvas.of(front.face.width, front.face.height), front.face
    rect, symbol = canvas.rect, front.symbol or built_in()["star"]
    middle, box = rect.inset(13.5, 8), TextBox.of(front)
    index = tuple(_index(front, symbol))
    items: list[Item] = [*index, Moved(index, rect.right, rect.bottom, degrees=180)]
    if box:
        shares = [
            (share, max(size * POINT, SMALLEST_TYPE / canvas.scale)) for share, size in _STEPS
        ]
        found = [one for one in shares if box.fits(middle.cut(middle.height * one[0])[1], one[1])]
        share, size = (found or shares[-1:])[0]
        middle, panel = middle.cut(middle.height * share)
        items += box.drawn(panel, size)
    if face.pips in _PIPS and not front.art:
        items += _pips(front, symbol, middle)
    else:
        items += _court(front, middle, canvas.scale)
    return canvas.finished(front.border if face.border else PAPER, items)


def _index(front: Front, symbol: Symbol) -> Iterator[Item]:
    ink = front.colour.legible_on(PAPER)
    block = typesetter_for(front).title(front.face.left)
    yield from block.fitted(Rect(2.6, 3.2, 8.8, 9.6), 8, 1.6, ink)
    yield draw_symbol(symbol, 7, 15.8, 6.2, ink)


def _pips(front: Front, symbol: Symbol, rect: Rect) -> Iterator[Item]:
    count, ink = front.face.pips, front.colour.legible_on(PAPER)
    size = rect.width * 0.74 if count == 1 else min(rect.width * 0.33, rect.height * 0.19)
    size = min(size, rect.height * 0.9)
    field, (in_a_side, others) = rect.inset(size / 2 + 1), _PIPS[count]
    places = [(x, at / (in_a_side - 1)) for x in (field.x, field.right) for at in range(in_a_side)]
    for x, down in (*places, *((field.centre[0], one) for one in others)):
        pip = draw_symbol(symbol, 0, 0, size, ink)
        yield Moved((pip,), x, field.y + field.height * down, degrees=180 * (down > 0.5))


def _court(front: Front, rect: Rect, scale: float) -> Iterator[Item]:
    window, plate = rect.cut(rect.height - 10)
    yield Shape(paths.box(rect.inset(-0.6), 1.2), front.colour)
    yield from art.illustration(front, window, scale)
    name = typesetter_for(front).title(front.name)
    yield from name.fitted(plate.inset(1, 0.6), 10.5 * POINT, 1.7, lettering_on(front.colour))


def whole_picture(picture: Art, width: float, height: float) -> Drawing:
    """For bleed, a copy is stretched beneath it, so that a cut that strays finds like colours."""
    image = art.picture(picture, Rect(0, 0, width, height))
    if image.picture.format == "png":
        return Canvas(image.rect, 1).finished(PAPER, [image])
    beyond = evolve(image, rect=image.rect.inset(-MOST_BLEED - 1))
    return Drawing(width, height, (image,), surround=(beyond,))
