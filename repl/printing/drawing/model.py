"""What a drawing is made of. Lengths are in millimetres, from the top left corner."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Final, TypeAlias

from attrs import frozen

from repl.printing.drawing.colours import Colour
from repl.printing.drawing.fonts import Font
from repl.printing.drawing.paths import Path, Rect
from repl.printing.drawing.pictures import Picture

MM_IN_AN_INCH: Final = 25.4
MM_IN_A_POINT: Final = MM_IN_AN_INCH / 72
DPI: Final = 300
MOST_BLEED: Final = 5


@frozen
class Shape:
    """It is filled by the even-odd rule, and its line has round ends and joins."""

    path: Path
    fill: Colour | None = None
    line: Colour | None = None
    line_width: float = 0
    opacity: float = 1


@frozen
class Text:
    """A run in one font, from the left end of its baseline."""

    x: float
    y: float
    text: str
    font: Font
    size: float
    width: float
    colour: Colour


@frozen
class Image:
    rect: Rect
    picture: Picture


@frozen
class Clipped:
    rect: Rect
    items: tuple[Item, ...]


@frozen
class Moved:
    """Its items are scaled, turned clockwise by `degrees`, and then moved."""

    items: tuple[Item, ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    degrees: float = 0


@frozen(eq=False)
class Drawing:
    """`title` and `description` say in words what it shows.

    `surround` goes under the items, and reaches `MOST_BLEED` past each edge. It is drawn only
    where there is bleed.
    """

    width: float
    height: float
    items: tuple[Item, ...]
    title: str = ""
    description: str = ""
    surround: tuple[Item, ...] = ()

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, self.width, self.height)


@frozen
class Copy:
    """Another drawing inside this one. A file stores each once, however many copies it has."""

    drawing: Drawing
    bleed: float = 0

    def contents(self) -> Clipped:
        drawing = self.drawing
        surround = drawing.surround if self.bleed else ()
        return Clipped(drawing.rect.inset(-self.bleed), (*surround, *drawing.items))


Item: TypeAlias = Shape | Text | Image | Clipped | Moved | Copy


def with_bleed(drawing: Drawing, bleed: float) -> Drawing:
    size = drawing.rect.inset(-bleed)
    return Drawing(size.width, size.height, (Moved((Copy(drawing, bleed),), bleed, bleed),))


def texts_in(drawings: Iterable[Drawing]) -> Iterator[Text]:
    """Those of a copied drawing come once."""
    seen: set[Drawing] = set()

    def walk(items: Iterable[Item]) -> Iterator[Text]:
        for item in items:
            if isinstance(item, Text):
                yield item
            elif isinstance(item, Clipped | Moved):
                yield from walk(item.items)
            elif isinstance(item, Copy) and item.drawing not in seen:
                seen.add(item.drawing)
                yield from walk(item.drawing.items)

    return walk(map(Copy, drawings))


def number(value: float, places: int = 2) -> str:
    """As SVG and PDF both read it: short, and with no exponent."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")
