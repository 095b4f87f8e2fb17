"""The back of a card: a lattice, a symbol and the deck's title."""

import math
from collections.abc import Iterator

from repl.printing.drawing import paths
from repl.printing.drawing.model import Clipped, Drawing, Item, Shape
from repl.printing.drawing.paths import Path, Rect, Segment
from repl.printing.layout.contents import Back
from repl.printing.layout.playing import whole_picture
from repl.printing.layout.style import POINT, Canvas, lettering_on, trim_for
from repl.printing.layout.symbols import built_in, draw_symbol
from repl.printing.layout.typesetting import Typesetter

# The margin is wide and plain, since no printer puts a back exactly behind its front.
_MARGIN, _MESH, _RADIUS = 4.5, 7.0, 13.0


def card_back(back: Back) -> Drawing:
    if back.art:
        return whole_picture(back.art, back.width, back.height)
    canvas = Canvas.of(back.width, back.height, most_scale=1.4)
    is_pale = back.colour.luminance > 0.4
    return canvas.finished(back.colour.darker(0.1 if is_pale else 0.45), _design(back, canvas.rect))


def _design(back: Back, rect: Rect) -> Iterator[Item]:
    colour, trim = back.colour, trim_for(back.colour)
    field = rect.inset(_MARGIN)
    yield Shape(paths.box(field, 2), colour, trim, 0.5)
    mesh = field.inset(1.4)
    yield Clipped(mesh, (Shape(_lattice(mesh), None, colour.mixed(trim, 0.24), 0.25),))
    yield Shape(paths.box(mesh, 0.6), None, trim, 0.2)
    x, y = rect.centre[0], rect.centre[1] - 7.5
    disc = colour.lighter(0.4) if colour.luminance > 0.4 else colour.darker(0.45)
    yield Shape(_burst(x, y, _RADIUS + 4.4, _RADIUS + 1.6), trim, colour, 0.5)
    yield Shape(paths.circle(x, y, _RADIUS + 0.8), disc)
    yield Shape(paths.circle(x, y, _RADIUS - 0.4), None, trim, 0.3)
    yield draw_symbol(back.symbol or built_in()["spark"], x, y, _RADIUS * 1.25, trim_for(disc))
    first, _, second = back.title.partition("\n")
    typesetter, ink = Typesetter(back.language), lettering_on(disc)
    plate = Rect.around(x, y + _RADIUS + 12.5, min(mesh.width - 5, 60), 13 if second else 11)
    yield Shape(paths.box(plate, 1.6), disc, trim, 0.4)
    above, below = plate.inset(2, 1).cut(7 if second else 9)
    yield from typesetter.title(first).fitted(above, 13 * POINT, 1.7, ink)
    yield from typesetter.label(second).fitted(below, 8.5 * POINT, 1.6, trim.legible_on(disc))


def _lattice(rect: Rect) -> Path:
    x, reach = rect.centre[0], rect.height / 2 * 0.7
    count = math.ceil((rect.width / 2 + reach) / _MESH)
    path: list[Segment] = []
    for at in range(-count, count + 1):
        for lean in (reach, -reach):
            middle = x + at * _MESH
            path += paths.line([(middle - lean, rect.y), (middle + lean, rect.bottom)])
    return tuple(path)


def _burst(x: float, y: float, outer: float, inner: float) -> Path:
    points = ((at * math.pi / 24, inner if at % 2 else outer) for at in range(48))
    return paths.polygon((x + r * math.sin(angle), y + r * math.cos(angle)) for angle, r in points)
