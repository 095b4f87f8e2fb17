"""The usual card: a name between two badges, a picture, a type, and text in a panel."""

from collections.abc import Iterator
from typing import Final

from repl.printing.drawing import paths
from repl.printing.drawing.model import Drawing, Item, Shape
from repl.printing.drawing.paths import Rect
from repl.printing.layout import art, badges
from repl.printing.layout.contents import Front
from repl.printing.layout.style import (
    BORDER,
    PAPER,
    POINT,
    SMALLEST_TYPE,
    Canvas,
    lettering_on,
    trim_for,
    typesetter_for,
)
from repl.printing.layout.text_box import TextBox

_HEAD, _FOOT, _LABEL, _RIM = 11.2, 4.0, 5.0, 1.3
# Text gets smaller, and then the picture does: its share of the room, and sizes in points.
_STEPS: Final = (
    (0.56, (10, 9.5, 9, 8.5, 8)),
    (0.46, (8.5, 8, 7.5)),
    (0.32, (7.5, 7)),
    (0.0, (7.5, 7, 6.5, 6, 5.5)),
)


def framed_card(front: Front) -> Drawing:
    canvas = Canvas.of(front.face.width, front.face.height)
    frame = canvas.rect.inset(BORDER)
    foot = _FOOT if front.face.deck else _RIM
    body = Rect.between(frame.x + _RIM, frame.y + _HEAD, frame.right - _RIM, frame.bottom - foot)
    box, smallest = TextBox.of(front), SMALLEST_TYPE / canvas.scale
    tries = [(share, max(points * POINT, smallest)) for share, sizes in _STEPS for points in sizes]
    found = next((one for one in tries if box.fits(_areas(body, one[0])[1], one[1])), None)
    share, size = (found or tries[-1]) if box else (1.0, smallest)
    window, panel = _areas(body, share)
    items: list[Item] = [Shape(paths.box(frame, 2.2), front.colour, trim_for(front.border), 0.3)]
    items.append(Shape(paths.box(body), PAPER))
    if share:
        items += art.illustration(front, window, canvas.scale)
    items += _edges(front, body, window)
    label_y = min(window.bottom, body.bottom - _LABEL * 0.8) + (0 if share else _LABEL * 0.2)
    label = Rect.around(body.centre[0], label_y, body.width - (4 if share else 20), _LABEL)
    items += badges.type_label(front, label, front.colour.darker(0.55))
    if box:
        items += box.drawn(panel, size)
    items += _heading(front, frame)
    deck = Rect.between(body.x, body.bottom, body.right, frame.bottom).inset(1, 0.3)
    ink = lettering_on(front.colour)
    items += typesetter_for(front).label(front.face.deck).fitted(deck, 6.2 * POINT, 1.6, ink)
    return canvas.finished(front.border, items)


def _areas(body: Rect, share: float) -> tuple[Rect, Rect]:
    """The picture's window, and the room for text below the type's label."""
    window, rest = body.cut(body.height * share)
    return window, rest.cut(_LABEL * (0.45 if share else 0.7))[1]


def _edges(front: Front, body: Rect, window: Rect) -> Iterator[Item]:
    """Rounds the corners of the picture and panel, by painting the frame over them."""
    dark = front.colour.darker(0.55)
    if 0 < window.height < body.height:
        across = paths.line([(body.x, window.bottom), (body.right, window.bottom)])
        yield Shape(across, None, dark, 0.5)
    yield Shape(paths.box(body.inset(-0.5)) + paths.box(body, 1.4), front.colour)
    yield Shape(paths.box(body, 1.4), None, dark, 0.35)


def _heading(front: Front, frame: Rect) -> Iterator[Item]:
    typesetter, face = typesetter_for(front), front.face
    left, right = (
        max(badges.badge_width(one, typesetter), 0.5) + 2.4 for one in (face.left, face.right)
    )
    name, head = typesetter.title(front.name), frame.cut(_HEAD)[0].inset(0, 0.7)
    room = head.inset(max(left, right), 0)
    if name.width * 11 * POINT > room.width:  # it leaves the middle sooner than shrink
        room = Rect.between(head.x + left, head.y, head.right - right, head.bottom)
    one_line = room.width / (name.width + 0.01)
    largest = min(14 * POINT, one_line if one_line >= 10.5 * POINT else 11.5 * POINT)
    yield from name.fitted(room, largest, 1.7, lettering_on(front.colour))
    yield from badges.badge(front, face.left, frame.x + 0.6, frame.y + 0.6)
    yield from badges.badge(front, face.right, frame.right - 0.6, frame.y + 0.6, is_right=True)
