"""The badges in a card's corners, and the label that gives its type."""

import re
from collections.abc import Iterator
from typing import Final

from repl.printing.drawing import paths
from repl.printing.drawing.colours import Colour
from repl.printing.drawing.model import Item, Shape
from repl.printing.drawing.paths import Rect
from repl.printing.layout.contents import Front
from repl.printing.layout.style import GOLD, INK, PAPER, POINT, lettering_on, typesetter_for
from repl.printing.layout.symbols import draw_symbol
from repl.printing.layout.typesetting import Typesetter

BADGE: Final = 11.6
_WIDEST: Final = 19
_FIGURE: Final = r"[-+−]?\d{1,4}\+?|(?<![A-Za-z])[A-Z?](?![A-Za-z])"
_CAPTIONED: Final = (
    re.compile(rf"(?P<caption>(?:[^\d\n]|(?<=[a-z])\d){{0,40}}?):? ?(?P<figure>{_FIGURE})"),
    re.compile(rf"(?P<figure>{_FIGURE}) ?(?P<caption>[^\d\n]{{1,40}})"),
)
_SHIELD: Final = paths.parse(
    "M 50 0 C 64 5 82 7 99 6 L 99 72 C 99 94 72 104 50 112 "
    "C 28 104 1 94 1 72 L 1 6 C 18 7 36 5 50 0 Z"
)


def figure_and_caption(text: str) -> tuple[str, str]:
    """ "Cost 3" is a large 3 over a small word. Other text has no figure."""
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _CAPTIONED)), None)
    return (found["figure"], found["caption"]) if found else ("", text)


def badge_width(text: str, typesetter: Typesetter) -> float:
    figure, caption = figure_and_caption(text)
    needed = typesetter.label(caption).width * (4.6 if figure else 9) * POINT + 3.4
    return min(max(BADGE, needed), _WIDEST) if text else 0


def badge(front: Front, text: str, x: float, y: float, *, is_right: bool = False) -> Iterator[Item]:
    """From a top corner. The right one is a dark shield, so the two differ in more than place."""
    typesetter = typesetter_for(front)
    width = badge_width(text, typesetter)
    if not width:
        return
    rect = Rect(x - width * is_right, y, width, BADGE)
    dark = front.colour.darker(0.62)
    fill, ink = (dark, lettering_on(dark)) if is_right else (PAPER, INK)
    is_shield = is_right and width == BADGE
    outline = paths.stretched(_SHIELD, rect) if is_shield else paths.box(rect, BADGE / 2)
    yield Shape(outline, None, dark.darker(0.4), 1.3)
    yield Shape(outline, fill, GOLD, 0.6)
    figure, caption = figure_and_caption(text)
    inside = rect.inset(1.5, 1.2)
    if figure and caption:
        above, below = inside.cut(6.5)
        yield from typesetter.title(figure).fitted(above.inset(0.5, -1), 7, 2, ink)
        yield from typesetter.label(caption).fitted(below.inset(0.3, -0.1), 5.4 * POINT, 1.3, ink)
    elif figure:
        yield from typesetter.title(figure).fitted(inside, 7.4, 2, ink)
    else:
        block = typesetter.title(text)
        yield from block.fitted(
            inside, max(min(6, inside.width / (block.width + 0.02)), 3), 1.6, ink
        )


def type_label(front: Front, rect: Rect, fill: Colour) -> Iterator[Item]:
    """In the middle of `rect`, and as wide as its words need."""
    block, ink = typesetter_for(front).label(front.face.type), lettering_on(fill)
    size, symbol_room = rect.height * 0.6, rect.height * 0.82 if front.symbol else 0
    width = min(block.width * size + symbol_room + 2 * rect.height, rect.width)
    pill = Rect.around(*rect.centre, width, rect.height)
    yield Shape(paths.box(pill, rect.height / 2), fill, GOLD, 0.35)
    inside = pill.inset(rect.height * 0.95, 0.3)
    if front.symbol:
        x = inside.x + symbol_room * 0.36
        yield draw_symbol(front.symbol, x, rect.centre[1], rect.height * 0.64, ink)
    words = Rect.between(inside.x + symbol_room, inside.y, inside.right, inside.bottom)
    yield from block.fitted(words, size, size * 0.6, ink)
