"""A board of panels side by side, and one such panel as a card of its own."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import evolve

from interpreter.program.model import Definition
from repl.printing.drawing import paths
from repl.printing.drawing.model import Drawing, Item, Moved, Shape
from repl.printing.drawing.paths import Rect
from repl.printing.layout import art, badges
from repl.printing.layout.contents import Front
from repl.printing.layout.style import (
    BORDER,
    GOLD,
    INK,
    PAPER,
    POINT,
    SMALLEST_TYPE,
    Canvas,
    lettering_on,
    trim_for,
    typesetter_for,
)
from repl.printing.layout.symbols import draw_symbol
from repl.printing.layout.text_box import TextBox

_ROW, _PLATE, _GUTTER, _PANEL_WIDTH = 20.0, 7.5, 0.7, 58.0
_SIZES = (11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6)


FrontOf: TypeAlias = Callable[[Definition], Front]


def board(front: Front, front_of: FrontOf) -> Drawing:
    face = front.face
    scale = min(face.height / 98, face.width / 130, 1.5)
    canvas = Canvas(Rect(0, 0, face.width / scale, face.height / scale), scale)
    inside = canvas.rect.inset(BORDER - _GUTTER, BORDER)
    panels, foot = inside.cut(inside.height - 22)
    items: list[Item] = []
    for part, rect in zip(face.parts, panels.columns(len(face.parts)), strict=True):
        rect = rect.inset(min(_GUTTER, rect.width / 20), 0)
        shrink = min(rect.width / _PANEL_WIDTH * 1.25, 1)
        room = Rect(0, 0, rect.width / shrink, rect.height / shrink)
        panel = _panel(front_of(part), room, scale * shrink, front, front_of)
        items.append(Moved(tuple(panel), rect.x, rect.y, shrink))
    items += _foot(front, foot.cut(2 * _GUTTER)[1].inset(_GUTTER, 0), scale)
    return canvas.finished(front.border, items)


def panel_alone(front: Front, front_of: FrontOf) -> Drawing:
    canvas = Canvas.of(front.face.width, front.face.height)
    panel = _panel(front, canvas.rect.inset(BORDER), canvas.scale, front, front_of)
    return canvas.finished(front.border, panel)


def _panel(
    front: Front, rect: Rect, scale: float, board: Front, front_of: FrontOf
) -> Iterator[Item]:
    face, colour = front.face, front.colour
    top, rest = rect.cut(_ROW if face.top else 0)
    rest, bottom = rest.cut(rest.height - (_ROW if face.bottom else 0))
    rest, plate = rest.cut(rest.height - _PLATE)
    box = TextBox.of(front)
    splits = [rest.cut(rest.height * share) for share in (0.76, 0.62, 0.48, 0.3)]
    window, words = next((one for one in splits if box.fits(one[1], 7.5 * POINT)), splits[-1])
    window = window if box else rest
    yield Shape(paths.box(rect), PAPER)
    has_emblem = front.symbol is not None
    yield from art.illustration(front, window, scale, has_emblem=has_emblem)
    yield Shape(paths.box(plate), colour)
    name = typesetter_for(front).title(front.name)
    yield from name.fitted(plate.inset(2, 0.5), 11.5 * POINT, 1.8, lettering_on(colour))
    if box:
        yield from _text(box, words, scale, 8.5)
    for things, row, shade in ((face.top, top, 0.2), (face.bottom, bottom, 0.05)):
        if things:
            yield Shape(paths.box(row), PAPER.mixed(colour, shade))
            yield from _row(things, row, front, front_of)
    yield from badges.badge(front, face.left, window.x + 1.8, window.y + 1.8)
    yield from badges.badge(front, face.right, window.right - 1.8, window.y + 1.8, is_right=True)
    yield from _rounded(rect, board)


def _row(
    things: tuple[Definition, ...], rect: Rect, panel: Front, front_of: FrontOf
) -> Iterator[Item]:
    for thing, cell in zip(things, rect.inset(1.5, 0).columns(len(things)), strict=True):
        front = front_of(thing)
        typesetter, radius = typesetter_for(front), min(5.9, cell.width * 0.44)
        x, y = cell.centre[0], cell.y + 7.8
        fill = front.colour if front.face.colour else panel.colour.darker(0.3)
        ink = lettering_on(fill)
        yield Shape(paths.circle(x, y, radius), fill)
        yield Shape(paths.circle(x, y, radius * 0.9), None, trim_for(fill), 0.25)
        disc = Rect.around(x, y, 2 * radius, 2 * radius)
        if front.symbol:
            yield draw_symbol(front.symbol, x, y, radius * 1.12, ink)
        else:
            initial = typesetter.title(front.name[:1].upper())
            yield from initial.drawn(disc, radius * 1.1, ink)
        if front.face.left:
            tag = Rect.around(x + radius, y + radius * 0.45, radius * 1.05, radius * 1.05)
            yield Shape(paths.box(tag, radius), PAPER, fill, 0.45)
            figure = typesetter.title(front.face.left)
            yield from figure.fitted(tag.inset(radius * 0.1, 0), radius * 0.8, radius / 4, INK)
        caption = Rect.between(cell.x, y + 6.1, cell.right, cell.bottom - 0.6)
        caption = caption.inset(min(0.5, cell.width / 10), 0)
        yield from typesetter.label(front.name).fitted(caption, 7.5 * POINT, 1.3, INK)


def _foot(front: Front, rect: Rect, scale: float) -> Iterator[Item]:
    """Its picture and name on the left, then its text, then its note."""
    typesetter, face = typesetter_for(front), front.face
    window = Rect(rect.x, rect.y, rect.height * 1.25, rect.height)
    plate = Rect(window.right, rect.y, min(rect.width * 0.2, 52), rect.height)
    panel = Rect.between(plate.right, rect.y, rect.right, rect.bottom)
    yield Shape(paths.box(rect), front.colour)
    yield from art.illustration(front, window, scale)
    name, kind = plate.inset(2.5, 1.5).cut(plate.height - 8.5)
    ink = lettering_on(front.colour)
    yield from typesetter.title(front.name).fitted(name, 19 * POINT, 2, ink)
    line = " · ".join(filter(None, (face.type, face.left, face.right)))
    yield from typesetter.label(line).fitted(kind, 8.5 * POINT, 1.6, GOLD.legible_on(front.colour))
    yield Shape(paths.box(panel), PAPER)
    whole = TextBox.of(front)
    empty = typesetter.prose("")
    boxes = [box for box in (evolve(whole, note=empty), evolve(whole, text=empty)) if box]
    for box, room in zip(boxes, panel.inset(0.6).columns(len(boxes)), strict=True):
        yield from _text(box, room, scale, 11 if box.note else 10)
    yield from _rounded(rect, front)


def _text(box: TextBox, rect: Rect, scale: float, largest: float) -> Iterator[Item]:
    smallest = min(SMALLEST_TYPE / scale, largest * POINT)
    sizes = [size * POINT for size in _SIZES if smallest < size * POINT <= largest * POINT]
    return box.drawn(rect, next((one for one in sizes if box.fits(rect, one)), smallest))


def _rounded(rect: Rect, board: Front) -> Iterator[Item]:
    yield Shape(paths.box(rect.inset(-0.3)) + paths.box(rect, 1.8), board.border)
    yield Shape(paths.box(rect, 1.8), None, trim_for(board.border), 0.35)
