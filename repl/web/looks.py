"""How a game's things look in a browser: a catalogue of them, and their pictures as SVG."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import Lock
from typing import Any, Final

from attrs import evolve

from interpreter.errors import CardwrightError
from interpreter.program.model import Definition
from interpreter.runtime import Rules
from repl.printing.drawing import fonts, paths
from repl.printing.drawing.colours import BLACK, WHITE
from repl.printing.drawing.fonts import Family, Font
from repl.printing.drawing.model import Clipped, Drawing, Item, Moved, Shape, Text
from repl.printing.drawing.paths import Rect
from repl.printing.drawing.svg import as_svg, font_css
from repl.printing.layout.art import illustration
from repl.printing.layout.backs import card_back
from repl.printing.layout.badges import figure_and_caption
from repl.printing.layout.contents import Back, Front
from repl.printing.layout.designer import Designer
from repl.printing.layout.symbols import draw_symbol
from repl.printing.layout.typesetting import SYMBOL_MARK
from repl.table.language import Language

_SIDES: Final = ("front", "small", "back", "scene", "portrait", "symbol")
# Where each card's corner is, and how far it is turned.
_FAN: Final = ((5, 25, -14), (118, 10, 14), (60.5, 6, 0))
_LOWEST_LETTERS: Final = 56
_PAGE_FONTS: Final = {
    "title": Font(Family.TITLE, fonts.BOLD),
    "text": Font(Family.TEXT, fonts.REGULAR),
    "strong": Font(Family.TEXT, fonts.SEMIBOLD),
}
# A browser fetches the accents only if it needs them.
_PLAIN: Final = "".join(map(chr, range(0x20, 0x7F))) + "·×–—‘’“”…−"
_ACCENTS: Final = "".join(map(chr, range(0xC0, 0x180)))


class Looks:
    """One game's things in one language. Any thread may use it.

    A thing whose face cannot be drawn is left out, and the page gives it a plain frame.
    """

    def __init__(self, rules: Rules, language: Language) -> None:
        self._designer, self._lock = Designer(rules, language), Lock()
        assert rules.program.game
        self._game = rules.program.game
        things = (one for one in rules.program.definitions if not one.author.in_tests)
        self._things = {thing.name: thing for thing in things if thing is not self._game}
        self._pictures: dict[tuple[str, str], bytes] = {}

    def catalogue(self) -> dict[str, Any]:
        """JSON data: under `things`, a description of each by its declared name."""
        with self._lock:
            return {"things": {front.thing.name: _described(front) for front in self._fronts()}}

    def keys(self) -> list[tuple[str, str]]:
        """The side and name of every picture that the page might ask for."""
        return [("back", ""), *((side, name) for name in self._things for side in _SIDES)]

    def picture(self, side: str, name: str) -> bytes | None:
        """A `small` front has no rules or fonts. A back with no name is the game's usual one."""
        with self._lock, suppress(CardwrightError):
            if (side, name) not in self._pictures and (drawing := self._drawing(side, name)):
                svg = as_svg(drawing) if side == "small" else _standalone(drawing, side == "front")
                self._pictures[side, name] = svg.encode()
            return self._pictures.get((side, name))
        return None

    def cover(self) -> bytes:
        """The tops of three of the game's cards in a fan, of as many colours as there are."""
        with self._lock:
            cards = [one for one in self._fronts() if one.thing.copies and _is_card(one)]
            spread = [cards[len(cards) * at // 9] for at in (1, 4, 7, 0, 2, 3, 5, 6, 8) if cards]
            colours = [one.colour for one in spread]
            spread = sorted(spread, key=lambda one: colours[: spread.index(one)].count(one.colour))
            drawings = [self._designer.front(one.thing) for one in spread[:3]]
        fan = [
            Moved(_outlined(one), x, y, 63 / one.width, degrees)
            for one, (x, y, degrees) in zip(drawings, _FAN, strict=False)
        ]
        return _standalone(Drawing(184, 68, tuple(fan))).encode()

    def _fronts(self) -> Iterator[Front]:
        for thing in self._things.values():
            with suppress(CardwrightError):
                yield self._designer.contents.front(thing)

    def _drawing(self, side: str, name: str) -> Drawing | None:
        if (side, name) == ("back", ""):
            return card_back(self._usual_back())
        if (thing := self._things.get(name)) is None:
            return None
        front = self._designer.contents.front(thing)
        match side:
            case "front":
                return self._designer.front(thing)
            case "small":
                whole = self._designer.front(thing)
                return evolve(whole, items=_without_rules(whole.items), description="")
            case "back":
                return card_back(self._back(thing))
            case "scene":
                return _illustration(front, Rect(0, 0, 72, 44), has_emblem=False)
            case "portrait":
                return _illustration(front, Rect(0, 0, 40, 36), has_emblem=True)
            case "symbol" if front.symbol:
                return Drawing(10, 10, (draw_symbol(front.symbol, 5, 5, 10, WHITE),))
        return None

    def _back(self, thing: Definition) -> Back:
        return evolve(self._designer.contents.back(thing), width=63, height=88)

    def _usual_back(self) -> Back:
        """The one that every card has, or else the game's own."""
        printed = (one.thing for one in self._fronts() if one.thing.copies)
        backs = set(map(self._back, printed))
        return backs.pop() if len(backs) == 1 else self._back(self._game)


def page_font(name: str) -> bytes | None:
    """The cards' font for `title`, `text` or `strong`, or with "-accents" its other letters."""
    use = name.removesuffix("-accents")
    with suppress(CardwrightError):
        if font := _PAGE_FONTS.get(use):
            letters = _PLAIN if use == name else _ACCENTS
            return fonts.subset_of_characters(font, letters, is_kerned=use == "title")
    return None


def _described(front: Front) -> dict[str, Any]:
    def words(text: str) -> str:
        return SYMBOL_MARK.sub(lambda mark: mark[1] if mark[1] in front.symbols else mark[0], text)

    face = front.face
    return {
        "name": front.name,
        "layout": "board" if face.parts else face.layout.replace(" ", "_"),
        "shape": round(face.width / face.height, 3),
        "colour": str(front.colour.legible_on(WHITE)),
        "has_colour": bool(face.colour),
        "has_symbol": front.symbol is not None,
        "figure": figure_and_caption(face.left)[0] or words(face.left),
        "facts": [words(one) for one in (face.type, face.left, face.right) if one],
        "text": [words(one) for one in (face.text, face.note) if one],
    }


def _is_card(front: Front) -> bool:
    face = front.face
    is_plain = not (face.parts or face.top or face.bottom) and face.width < face.height
    return is_plain and bool(face.text or face.left or front.art) and bool(face.type)


def _outlined(card: Drawing) -> tuple[Item, ...]:
    edge = Shape(paths.box(card.rect, 1), None, BLACK.lighter(0.3), 0.5)
    return Clipped(card.rect, _without_rules(card.items)), edge


def _without_rules(items: Iterable[Item]) -> tuple[Item, ...]:
    """For a card whose lower half will be covered or cut off."""
    return tuple(
        evolve(one, items=_without_rules(one.items)) if isinstance(one, Moved) else one
        for one in items
        if not (isinstance(one, Text) and one.y > _LOWEST_LETTERS)
    )


def _illustration(front: Front, rect: Rect, *, has_emblem: bool) -> Drawing:
    items = illustration(front, rect, 1, has_emblem=has_emblem)
    return Drawing(rect.width, rect.height, tuple(items))


def _standalone(drawing: Drawing, is_kerned: bool = False) -> str:
    """An <img> cannot use the page's fonts, so it carries the letters that it needs."""
    svg, css = as_svg(drawing), font_css([drawing], is_kerned=is_kerned)
    return f"{svg.removesuffix('</svg>')}<style>{css}</style></svg>" if css else svg
