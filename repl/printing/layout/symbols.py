"""Symbols: the built-in ones in symbols.txt, and a pack's own pictures."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Final, TypeAlias

from attrs import evolve, frozen

from repl.printing.drawing import paths
from repl.printing.drawing.colours import BLACK, Colour
from repl.printing.drawing.model import Image, Item, Moved, Shape
from repl.printing.drawing.pictures import Picture

_GRID: Final = 100
_PICTURE_PIXELS: Final = 400


@frozen(eq=False)
class Art:
    """A picture in a pack. `resized` takes a width and height in pixels, and whether to crop."""

    resized: Callable[[int, int, bool], Picture]


@frozen(eq=False)
class Icon:
    name: str
    layers: tuple[Shape, ...]


Symbol: TypeAlias = Icon | Art


@cache
def built_in() -> Mapping[str, Icon]:
    layers: dict[str, list[Shape]] = {}
    current: list[Shape] = []
    for line in files(__package__).joinpath("symbols.txt").read_text("utf-8").splitlines():
        match line.split():
            case [name] if not line.startswith("#"):
                current = layers[name] = []
            case ["fill", *path]:
                current.append(Shape(paths.parse(" ".join(path)), fill=BLACK))
            case ["line", width, *path]:
                current.append(Shape(paths.parse(" ".join(path)), None, BLACK, float(width)))
    return {name: Icon(name, tuple(shapes)) for name, shapes in layers.items()}


def draw_symbol(symbol: Symbol, x: float, y: float, size: float, colour: Colour) -> Item:
    """In a square about a point. A picture keeps its own colours and proportions."""
    if isinstance(symbol, Art):
        picture = symbol.resized(_PICTURE_PIXELS, _PICTURE_PIXELS, False)
        scale = size / max(picture.width, picture.height)
        return Image(
            paths.Rect.around(x, y, picture.width * scale, picture.height * scale), picture
        )
    layers = (
        evolve(layer, fill=colour) if layer.fill else evolve(layer, line=colour)
        for layer in symbol.layers
    )
    return Moved(tuple(layers), x - size / 2, y - size / 2, size / _GRID)
