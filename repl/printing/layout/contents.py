"""What is on each side of a card, with its colours, symbols and pictures found and checked."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Any, Final, Literal

from attrs import evolve, frozen

from interpreter import limits
from interpreter.catalogue import Box, Face, Fact, given_fields
from interpreter.errors import RulesError
from interpreter.program.model import Definition, Field
from interpreter.program.types import NUMBER, Kind
from interpreter.project.pictures import read_picture
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span
from repl import terminal
from repl.printing.drawing import pictures
from repl.printing.drawing.colours import Colour, colour_named, colour_names
from repl.printing.drawing.pictures import Picture, PictureError
from repl.printing.layout.symbols import Art, Symbol, built_in
from repl.printing.layout.typesetting import SYMBOL_MARK
from repl.printing.listing import facts
from repl.table.language import Language

# In millimetres. The largest fits on both papers, with cut marks.
_SHORTEST, _MOST_ACROSS, _MOST_ALONG = 20, 190, 260
_PALETTE: Final = (
    *map(Colour.of, ("2b5f8e", "a23b3b", "2f7355", "6a4a94", "a8611c")),
    *map(Colour.of, ("1f7078", "97406f", "5d6b2c", "4a5670", "7b4b32")),
)


@frozen(eq=False)
class Front:
    """Its texts can hold marks such as "[star]". `symbols` has those that mean something."""

    thing: Definition
    face: Face
    name: str
    colour: Colour
    border: Colour
    symbol: Symbol | None
    art: Art | None
    symbols: Mapping[str, Symbol]
    language: str


@frozen
class Back:
    """It holds nothing of a card's own, so the cards of one deck have equal backs."""

    title: str
    colour: Colour
    symbol: Symbol | None
    art: Art | None
    width: int
    height: int
    language: str


class Contents:
    """Reads a game's faces in one language. It raises PlayError if a rule fails.

    Whatever else is wrong goes into `problems`, and the face gets a stand-in for it.
    """

    def __init__(self, rules: Rules, language: Language) -> None:
        self._rules, self._language = rules, language
        self._box = Box(rules, language.voice())
        self._fronts: dict[Definition, Front] = {}
        self._pictures: dict[tuple[str, str], Art | None] = {}
        self._refused: set[tuple[str, str]] = set()
        self._pixels = 0
        self.problems: list[Diagnostic] = []

    def front(self, thing: Definition) -> Front:
        if thing not in self._fronts:
            face = self._inert(self._within_limits(thing, self._filled_in(thing)))
            colour = self._colour(thing, "colour", face.colour) or self._kind_colours[thing.kind]
            self._fronts[thing] = Front(
                thing,
                face,
                terminal.inert(self._language.voice().word(thing.name)),
                colour,
                self._colour(thing, "border", face.border) or colour.darker(0.68),
                self._symbol(thing, "symbol", face.symbol),
                self._picture(thing, "art", face.art),
                self._marked_symbols(thing, face),
                self._language.code,
            )
        return self._fronts[thing]

    def back(self, thing: Definition) -> Back:
        face = self.front(thing).face
        title = face.back or terminal.inert(self._language.voice().word(self._rules.title))
        colour = self._colour(thing, "back_colour", face.back_colour)
        return Back(
            title,
            colour or _PALETTE[zlib.crc32(title.encode()) % len(_PALETTE)],
            self._symbol(thing, "back_symbol", face.back_symbol),
            self._picture(thing, "back_art", face.back_art),
            face.width,
            face.height,
            self._language.code,
        )

    def check(self, thing: Definition) -> None:
        """Finds the problems of both its sides, and of the things that are drawn on them."""
        front = self.front(thing)
        sides = [front]
        if front.face.reverse is None:
            self.back(thing)
        else:
            sides.append(reverse := self.front(front.face.reverse))
            if (reverse.face.width, reverse.face.height) != (front.face.width, front.face.height):
                message = f"{thing} and its reverse, {reverse.thing}, differ in size"
                hint = 'Give both the same "face_width" and "face_height".'
                self._report("bad-size", message, self._box.span(thing, "reverse"), hint, "error")
        parts = [self.front(part) for side in sides for part in side.face.parts]
        for panel in (*sides, *parts):
            for symbol in (*panel.face.top, *panel.face.bottom):
                self.front(symbol)

    def _filled_in(self, thing: Definition) -> Face:
        """Where the rules set no badge or note, two numbers become badges and the rest a note."""
        face, word = self._box.face(thing), self._language.voice().word
        is_set = any(self._box.is_set(thing, part) for part in ("left", "right", "note"))
        kind = _capital(word(thing.kind.name.replace("_", " ")))
        if is_set:
            return face if face.type else evolve(face, type=kind)
        card, badges = self._box.card(thing), ["", ""]
        shown: tuple[Fact, ...] = (face.type, face.deck, None, [])
        rest: dict[str, Fact] = {
            name: fact for name, fact in card.fields.items() if fact not in shown
        }
        for at, field in enumerate(self._badge_fields(thing.kind)):
            value = self._box.fact(thing, field)
            if rest.pop(field.name, None) is not None or value:
                badges[at] = _capital(f"{word(field.name.replace('_', ' '))} {value}")
        note = "\n".join(map(_capital, facts(evolve(card, fields=rest), self._language)))
        return evolve(face, type=face.type or kind, left=badges[0], right=badges[1], note=note)

    def _badge_fields(self, kind: Kind) -> list[Field]:
        """They are chosen for the kind, so that a number is in the same corner on every card."""
        fields = sorted(self._rules.program.fields_of(kind), key=lambda field: field.index)
        return [one for one in fields if one.type == NUMBER and one in self._given_fields][:2]

    @cached_property
    def _given_fields(self) -> set[Field]:
        program = self._rules.program
        return {field for thing in program.definitions for field in given_fields(program, thing)}

    @cached_property
    def _kind_colours(self) -> dict[Kind, Colour]:
        program = self._rules.program
        kinds = dict.fromkeys(thing.kind for thing in program.definitions)
        ordered = sorted(kinds, key=lambda kind: kind.name in ("game", "player"))
        return {kind: _PALETTE[at % len(_PALETTE)] for at, kind in enumerate(ordered)}

    @staticmethod
    def _inert(face: Face) -> Face:
        texts = ("deck", "type", "left", "right", "text", "note", "back")
        inert: dict[str, Any] = {part: terminal.inert(getattr(face, part)) for part in texts}
        keywords = tuple(map(terminal.inert, face.keywords))
        return evolve(face, **inert, keywords=keywords)

    def _within_limits(self, thing: Definition, face: Face) -> Face:
        across, along = sorted((face.width, face.height))
        if across < _SHORTEST or across > _MOST_ACROSS or along > _MOST_ALONG:
            message = f"{thing} would be {face.width:,} by {face.height:,} mm"
            hint = (
                f"A face is from {_SHORTEST} by {_SHORTEST} to {_MOST_ACROSS} by {_MOST_ALONG} mm, "
                "either way up."
            )
            part = "height" if _SHORTEST <= face.width <= _MOST_ACROSS else "width"
            self._report("bad-size", message, self._box.span(thing, part), hint, "error")
            face = evolve(face, width=63, height=88)
        if face.parts:  # a name stands for all of its copies
            face = evolve(face, parts=tuple(dict.fromkeys(face.parts)))
        lists = dict.fromkeys(("parts", "top", "bottom"), limits.FACE_PARTS)
        for part, most in {**lists, "keywords": limits.FACE_KEYWORDS}.items():
            if len(items := getattr(face, part)) > most:
                message = f'the "face_{part}" of {thing} has more than {most} items'
                self._report("too-many", message, self._box.span(thing, part), "", "error")
                face = evolve(face, **{part: items[:most]})
        return face

    def _colour(self, thing: Definition, part: str, name: str) -> Colour | None:
        colour = colour_named(name) if name else None
        if name and colour is None:
            hint = _nearest(name, colour_names()) + 'Write a name such as "teal", or "#205080".'
            self._report(
                "unknown-colour", f'"{name}" is no colour', self._box.span(thing, part), hint
            )
        return colour

    def _symbol(self, thing: Definition, part: str, name: str) -> Symbol | None:
        if name.lower().endswith(pictures.SUFFIXES):
            return self._picture(thing, part, name)
        symbol = built_in().get(name.lower())
        if name and symbol is None:
            hint = _nearest(name, built_in()) + f"The symbols are: {', '.join(built_in())}"
            message = f'there is no symbol called "{name}"'
            self._report("unknown-symbol", message, self._box.span(thing, part), hint)
        return symbol

    def _marked_symbols(self, thing: Definition, face: Face) -> dict[str, Symbol]:
        """Other words in square brackets are ordinary text, except in a keyword."""
        texts = [(part, getattr(face, part)) for part in ("type", "left", "right", "text", "note")]
        found = {}
        for part, text in (*texts, *(("keywords", one) for one in face.keywords)):
            for name in SYMBOL_MARK.findall(text):
                is_meant = part == "keywords" or name.lower().endswith(pictures.SUFFIXES)
                if (is_meant or name in built_in()) and (symbol := self._symbol(thing, part, name)):
                    found[name] = symbol
        return found

    def _picture(self, thing: Definition, part: str, name: str) -> Art | None:
        """A line for a whole kind can name a file in the pack of each of its things."""
        if not name:
            return None
        span = self._box.span(thing, part)
        for place in (span, thing.span):
            key = place.source.path, name
            if key in self._refused or self._pixels > limits.ALL_PICTURE_PIXELS:
                return None
            if key not in self._pictures:
                try:
                    self._pictures[key] = self._opened(place, name)
                except RulesError as error:
                    self.problems += error.diagnostics
                    self._refused.add(key)
                    return None
            if art := self._pictures[key]:
                return art
        hint = 'Name a file in the pack\'s folder, such as "art/leech.png".'
        self._report("missing-picture", f'there is no picture "{name}"', span, hint)
        return None

    def _opened(self, span: Span, name: str) -> Art | None:
        """Only the header is decoded now. The file is read again when it is drawn."""

        def refusal(cause: object) -> RulesError:
            return RulesError([Diagnostic("bad-picture", f'the picture "{name}" {cause}', span)])

        @cache
        def resized(width: int, height: int, crop: bool) -> Picture:
            data = read_picture(self._rules.bundle, span, name) or b""
            try:
                return pictures.resized(data, width, height, crop=crop)
            except PictureError as error:
                raise refusal(error) from None

        if (data := read_picture(self._rules.bundle, span, name)) is None:
            return None
        try:
            self._pixels += pictures.pixels_in(data)
        except PictureError as error:
            raise refusal(error) from None
        if self._pixels > limits.ALL_PICTURE_PIXELS:
            raise refusal(f"brings the pictures past {limits.ALL_PICTURE_PIXELS:,} pixels in all")
        return Art(resized)

    def _report(
        self,
        code: str,
        message: str,
        span: Span,
        hint: str,
        severity: Literal["error", "warning"] = "warning",
    ) -> None:
        self.problems.append(Diagnostic(code, message, span, hint=hint, severity=severity))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _nearest(name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name.lower()[:40], list(known), n=1)
    return f'Did you mean "{close[0]}"? ' if close else ""
