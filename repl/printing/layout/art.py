"""A card's picture; or where it has none, a landscape that is drawn from its name."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Final

from repl.printing.drawing import paths
from repl.printing.drawing.colours import Colour
from repl.printing.drawing.model import Clipped, Image, Item, Shape
from repl.printing.drawing.paths import Path, Point, Rect, Segment
from repl.printing.drawing.raster import pixels_for
from repl.printing.layout.contents import Front
from repl.printing.layout.style import PAPER, typesetter_for
from repl.printing.layout.symbols import Art, draw_symbol

_GLOWS: Final = tuple(map(Colour.of, ("ffd98a", "ffc6a0", "fff0c2", "c9efe6", "e9d3ff", "ffe2d6")))
_SKY_RINGS, _LAYERS = 5, 3


def picture(art: Art, rect: Rect, scale: float = 1) -> Image:
    """Cropped to fill `rect`, which will be drawn `scale` times as large."""
    pixels = pixels_for(rect.width * scale), pixels_for(rect.height * scale)
    return Image(rect, art.resized(*pixels, True))


def illustration(front: Front, rect: Rect, scale: float, *, has_emblem: bool = True) -> list[Item]:
    if front.art is None:
        return [Clipped(rect, tuple(_landscape(front, rect, has_emblem)))]
    backing = Shape(paths.box(rect), front.colour.lighter(0.75))
    return [backing, picture(front.art, rect, scale)]


def _landscape(front: Front, rect: Rect, has_emblem: bool) -> Iterator[Item]:
    chance, colour = Random(front.thing.name), front.colour
    glow = _GLOWS[int(chance.random() * len(_GLOWS))]
    is_night = chance.random() < 0.4
    x, y = rect.centre[0], rect.y + rect.height * 0.44
    radius = min(rect.height * 0.33, rect.width * 0.27)
    if not has_emblem:
        x, radius = x + rect.width * chance.uniform(-0.3, 0.3), radius * 0.55
    sky = colour.darker(0.4) if is_night else colour.mixed(glow, 0.3)
    reach = math.hypot(rect.width, rect.height) / 2
    yield Shape(paths.box(rect), sky)
    for ring in range(1, _SKY_RINGS):
        share = ring / _SKY_RINGS
        near = colour.mixed(glow, 0.5 if is_night else 0.85)
        size = radius + (reach - radius) * (1 - share) ** 1.5
        yield Shape(paths.circle(x, y, size), sky.mixed(near, share))
    if is_night:
        yield Shape(_stars(rect, chance), glow.lighter(0.5), opacity=0.85)
    else:
        yield Shape(_rays(x, y, 2 * reach, chance), glow.lighter(0.5), opacity=0.16)
    disc = glow.mixed(PAPER, 0.65)
    skyline = _SKYLINES[int(chance.random() * len(_SKYLINES))]
    layers = [_layer(skyline, rect, depth, chance) for depth in range(_LAYERS)]
    shades = [colour.mixed(glow, 0.12).darker(0.12), colour.darker(0.36), colour.darker(0.6)]
    land = [Shape(layer, shade) for layer, shade in zip(layers, shades, strict=True)]
    if not has_emblem:
        yield from (Shape(paths.circle(x, y, radius), disc), *land)
        return
    ink = colour.darker(0.2).legible_on(disc)
    yield from land
    yield Shape(paths.circle(x, y, radius * 1.09), None, disc, radius * 0.025)
    yield Shape(paths.circle(x, y, radius), disc)
    if front.symbol:
        yield draw_symbol(front.symbol, x, y, radius * 1.3, ink)
    else:
        name = re.sub(r"^(A|An|The) ", "", front.name)
        initial = next(filter(str.isalnum, name), "").upper()
        inside = Rect.around(x, y, 2 * radius, 2 * radius)
        yield from typesetter_for(front).title(initial).drawn(inside, radius * 1.25, ink)


def _stars(rect: Rect, chance: Random) -> Path:
    path: list[Segment] = []
    for _ in range(16):
        x = chance.uniform(rect.x, rect.right)
        y = rect.y + rect.height * chance.uniform(0.03, 0.62)
        far = chance.uniform(0.35, 1.0)
        points = ((at * math.pi / 4, far * 0.28 if at % 2 else far) for at in range(8))
        path += paths.polygon((x + r * math.cos(a), y + r * math.sin(a)) for a, r in points)
    return tuple(path)


def _rays(x: float, y: float, length: float, chance: Random) -> Path:
    count = 10 + 2 * int(chance.random() * 5)
    path: list[Segment] = []
    for ray in range(count):
        sides = ((2 * ray + side) * math.pi / count - math.pi / 2 for side in (-0.4, 0.4))
        tips = [(x + length * math.cos(one), y + length * math.sin(one)) for one in sides]
        path += paths.polygon([(x, y), *tips])
    return tuple(path)


# Each gives an outline from left to right, in a square of 100 with the ground at the bottom.
def _peaks(chance: Random) -> Path:
    points: list[Point] = []
    x, is_top = chance.uniform(-14, -2), True
    while not points or points[-1][0] < 100:
        points.append((x, chance.uniform(0, 40) if is_top else chance.uniform(62, 92)))
        x, is_top = x + chance.uniform(7, 15), not is_top
    return paths.line(points)


def _hills(chance: Random) -> Path:
    x, y = chance.uniform(-30, 0), chance.uniform(20, 90)
    path = [Segment("M", (x, y))]
    while x < 100:
        step, end = chance.uniform(24, 44), chance.uniform(*((15, 45) if y > 55 else (65, 95)))
        path.append(Segment("C", (x + step * 0.45, y, x + step * 0.55, end, x + step, end)))
        x, y = x + step, end
    return tuple(path)


def _waves(chance: Random) -> Path:
    step, x = chance.uniform(13, 18), chance.uniform(-14, 0)
    path = [Segment("M", (x, 58))]
    while x < 100:
        path.append(Segment("C", (x + step * 0.1, 96, x + step * 0.7, 104, x + step, 58)))
        x += step
    return tuple(path)


def _forest(chance: Random) -> Path:
    points: list[Point] = []
    x = chance.uniform(-6, 0)
    while x < 104:
        top, half = chance.uniform(0, 55), chance.uniform(2.6, 4)
        waist = (top + 96) / 2
        side = [(half, 96.0), (half * 0.35, waist), (half * 0.68, waist)]
        points += [(x - across, y) for across, y in side] + [(x, top)]
        points += [(x + across, y) for across, y in reversed(side)]
        x += half + chance.uniform(4, 6)
    return paths.line([(-10, 96), *points, (115, 96)])


def _roofs(chance: Random) -> Path:
    points: list[Point] = []
    x = chance.uniform(-6, 0)
    while x < 100:
        is_tower = chance.random() < 0.3
        width = chance.uniform(3.5, 5) if is_tower else chance.uniform(6, 11)
        eaves = chance.uniform(25, 45) if is_tower else chance.uniform(65, 95)
        rise = 34 if is_tower else 24 * (chance.random() < 0.7)
        points += [(x, eaves), (x + width / 2, eaves - rise), (x + width, eaves)]
        x += width
    return paths.line(points)


_SKYLINES: Final = (_peaks, _hills, _waves, _forest, _roofs)


def _layer(skyline: Callable[[Random], Path], rect: Rect, depth: int, chance: Random) -> Path:
    height = min(rect.height, rect.width * 0.7)
    ground = rect.bottom - height * (0.27, 0.15, 0.03)[depth]
    band = Rect(rect.x, ground - height * 0.27, rect.width, height * 0.27)
    outline = paths.stretched(skyline(chance), band)
    left, right, below = outline[0].numbers[0], outline[-1].numbers[-2], rect.bottom + 1
    return (*outline, Segment("L", (right, below)), Segment("L", (left, below)), Segment("Z"))
