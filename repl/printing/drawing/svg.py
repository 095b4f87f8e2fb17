"""A drawing as SVG that is safe to put inside a page.

It has no scripts, links, styles or ids, and refers to nothing outside itself. A pack's words are
only ever text, and its pictures are encoded afresh. Each run of text is held to its measured
width, so the layout stays as it is where `font_css` is left out and the browser picks a font.
"""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from html import escape
from typing import Final, assert_never

from repl.printing.drawing import fonts
from repl.printing.drawing.fonts import Family, Font
from repl.printing.drawing.model import (
    Clipped,
    Copy,
    Drawing,
    Image,
    Item,
    Moved,
    Shape,
    Text,
    number,
    texts_in,
)
from repl.printing.drawing.paths import Path

_FAMILIES: Final = {
    Family.TEXT: "card-text,sans-serif",
    Family.TITLE: "card-title,serif",
    Family.CJK: "card-cjk,sans-serif",
    None: "sans-serif",
}
_NEEDLESS: Final = re.compile(r" (?=-)|(?<!\d)0(?=\.)")
_NOT_XML: Final = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def as_svg(drawing: Drawing) -> str:
    """It has its true size, and scales to any that a page gives it."""
    return SvgWriter().svg(drawing)


def font_css(drawings: Iterable[Drawing], *, is_kerned: bool = True) -> str:
    """`@font-face` rules that hold the characters of these drawings, as `data:` URLs."""
    characters: dict[Font, set[str]] = defaultdict(set)
    for text in texts_in(drawings):
        if (font := text.font).family:
            weight = font.weight if font.has_weights else fonts.REGULAR
            characters[Font(font.family, weight)].update(text.text)
    subset = partial(fonts.subset_of_characters, is_kerned=is_kerned)
    return "".join(
        f"@font-face {{ font-family: {_FAMILIES[font.family].partition(',')[0]}; "
        f"font-weight: {font.weight}; "
        f"src: url({_data_url('font/sfnt', subset(font, used))}); }}\n"
        for font, used in characters.items()
    )


class SvgWriter:
    """Writes the drawings of one page. A `Copy` gets an id, by which later ones refer to it."""

    def __init__(self) -> None:
        self._ids: dict[Copy, int] = {}

    def svg(self, drawing: Drawing) -> str:
        width, height = number(drawing.width), number(drawing.height)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}" role="{"img" if drawing.title else "group"}" '
            'fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round" '
            'text-rendering="geometricPrecision">'
            f"{_words(drawing)}{self._items(drawing.items)}</svg>"
        )

    def _items(self, items: Iterable[Item]) -> str:
        return "".join(map(self._item, items))

    def _item(self, item: Item) -> str:
        match item:
            case Shape():
                return _shape(item)
            case Text():
                return _text(item)
            case Image(rect, picture):
                url = _data_url(f"image/{picture.format}", picture.data)
                place = _numbers(x=rect.x, y=rect.y, width=rect.width, height=rect.height)
                return f'<image {place} preserveAspectRatio="none" href="{url}"/>'
            case Clipped(rect, items):
                # An inner <svg> clips, and unlike a <clipPath> it needs no id.
                sides = {"x": rect.x, "y": rect.y, "width": rect.width, "height": rect.height}
                view = " ".join(map(number, sides.values()))
                return f'<svg {_numbers(**sides)} viewBox="{view}">{self._items(items)}</svg>'
            case Moved(items, x, y, scale, degrees):
                steps = f"translate({number(x)} {number(y)})"
                steps += f" rotate({number(degrees)})" if degrees else ""
                steps += f" scale({number(scale, 5)})" if scale != 1 else ""
                return f'<g transform="{steps}">{self._items(items)}</g>'
            case Copy():
                if item in self._ids:
                    return f'<use href="#copy-{self._ids[item]}"/>'
                count = self._ids[item] = len(self._ids) + 1
                inside = _words(item.drawing) + self._item(item.contents())
                return f'<g id="copy-{count}" role="img">{inside}</g>'
            case _:
                assert_never(item)


def _shape(shape: Shape) -> str:
    paint = f'fill="{shape.fill or "none"}"'
    if shape.line:
        paint += f' stroke="{shape.line}" stroke-width="{number(shape.line_width)}"'
    if shape.opacity < 1:
        paint += f' opacity="{number(shape.opacity)}"'
    return f'<path d="{_steps(shape.path)}" {paint}/>'


def _steps(path: Path) -> str:
    """Relative steps compress better. They join rounded points, so no error builds up."""
    steps, here, start = [], [0.0, 0.0], [0.0, 0.0]
    for command, numbers in path:
        points = [round(one, 2) for one in numbers]
        offsets = (number(one - here[at % 2]) for at, one in enumerate(points))
        steps.append(command.lower() + " ".join(offsets))
        here = points[-2:] or start
        if command == "M":
            start = here
    return _NEEDLESS.sub("", "".join(steps))


def _text(text: Text) -> str:
    font = text.font
    return (
        f"<text {_numbers(x=text.x, y=text.y, textLength=text.width)} "
        f'lengthAdjust="spacingAndGlyphs" font-family="{_FAMILIES[font.family]}" '
        f'font-size="{number(text.size)}" font-weight="{font.weight}" fill="{text.colour}" '
        f'lang="{_escaped(font.language)}">{_escaped(text.text)}</text>'
    )


def _words(drawing: Drawing) -> str:
    parts = {"title": drawing.title, "desc": drawing.description}
    return "".join(f"<{tag}>{_escaped(words)}</{tag}>" for tag, words in parts.items() if words)


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _numbers(**attributes: float) -> str:
    return " ".join(f'{name}="{number(value)}"' for name, value in attributes.items())


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
