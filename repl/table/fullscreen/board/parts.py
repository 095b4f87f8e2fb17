"""The parts of a board as styled lines, with what has changed marked."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Final, assert_never

from interpreter.runtime import Phrase
from interpreter.runtime.text.board.lines import is_pawn
from interpreter.runtime.text.board.sections import Cards, Counter, Note, Part, Piece, Token
from repl.table.fullscreen import lines
from repl.table.fullscreen.board.changes import Changes
from repl.table.fullscreen.lines import SPACE
from repl.table.language import Language
from repl.table.render import text
from repl.table.render.text import Line

_LONGEST_TRACK: Final = 20
_SHORTEST_NAME: Final = 8


class Detail(IntEnum):
    BRIEF = 0  # a line
    SHORT = 1  # the cards and counts, without symbols and texts
    SYMBOLS = 2  # a grid with its symbols, but not the panels that carry it on
    FULL = 3  # all of it, clipped to fit
    ROOMY = 4  # all of it, wrapped
    RULED = 5  # and with a line between the rows of a grid


class Painter:
    def __init__(self, players: Sequence[str], language: Language, changes: Changes) -> None:
        self._players, self.t, self._changes = players, language.t, changes
        self.comma = ("", language.t(", "))

    def phrase(self, phrase: str, style: str = "") -> Line:
        return lines.tagged(phrase, "" if style == "plain" else style, self._players)

    def _marked(self, line: Line, part: object) -> Line:
        return line if self._changes.was(part) is None else lines.restyled(line, "changed")

    def prose(self, phrase: Phrase, part: object, style: str = "") -> Line:
        """Only the stretches that differ are marked."""
        line, was = self.phrase(phrase, style), self._changes.was(part)
        if not isinstance(was, Phrase) or len(was.spans) != len(phrase.spans):
            return self._marked(line, part)
        return [
            (own if old.text == new.text else f"{own} changed", words)
            for (own, words), old, new in zip(line, was.spans, phrase.spans, strict=True)
        ]

    def counter(self, part: Counter, *, with_track: bool = False) -> Line:
        """Without its label."""
        line = self._marked(self.phrase(part.value, part.style), part)
        line += self.phrase(f"/{part.limit}", part.style) if part.limit else []
        value, limit = _number(part.value), _number(part.limit)
        if with_track and value is not None and limit and 0 <= value <= limit <= _LONGEST_TRACK:
            track = [(part.style, "■" * value), ("rule", "·" * (limit - value))]
            line = [("", " " * (5 - text.width(line))), *line, SPACE, *track]
        return line + self._difference(part.value, part)

    def _difference(self, said: str, part: Part) -> Line:
        now, was = _number(said), _number(self._changes.was(part) or "")
        return [] if now is None or was is None else [("change", f" {now - was:+}")]

    def token(self, part: Token) -> Line:
        owner = self.phrase(part.owner_name)
        line = self.phrase(part.label, part.style)
        return self._marked(_noted(line, owner) if line else owner, part)

    def value(self, part: Part, detail: Detail, style: str = "") -> Line:
        """On one line, for where its label stands beside it or over it."""
        match part:
            case Note():
                return self.prose(part.text, part, style) + self._difference(part.text, part)
            case Counter():
                return self.counter(part, with_track=detail >= Detail.ROOMY)
            case Token():
                return self.token(part)
            case Cards():
                if part.layout == "card_row" and part.total == part.face_down == 1:
                    return self._marked([("faint", "?")], part)
                if is_count(part, detail):
                    return self._marked([("", str(part.total))], part)
                names = merged(self._with_attached(one, style) for one in part.pieces)
                return lines.listed([*names, *self._unlisted(part)], self.comma) or [("faint", "-")]
        assert_never(part)

    def labelled(self, part: Part, detail: Detail) -> Line:
        value = self.value(part, detail)
        if isinstance(part, Token) or not part.label:
            return value
        is_number = isinstance(part, Counter) or (type(part) is Cards and is_count(part, detail))
        return [*self.phrase(part.label), ("", " " if is_number else ": "), *value]

    def marks(self, piece: Piece) -> Line:
        own = (one for one in piece.parts if not isinstance(one, Cards) and not is_pawn(one))
        return lines.listed((self.labelled(one, Detail.FULL) for one in own), self.comma)

    def name(self, piece: Piece, style: str = "") -> Line:
        style = style if piece.style == "plain" else piece.style
        return self._marked(self.phrase(piece.name, style), piece)

    def title(self, piece: Piece, style: str = "", columns: int | None = None) -> Line:
        """To fit in `columns`, the name gives way before its marks do."""
        name, marks = self.name(piece, style), self.marks(piece)
        if columns is not None and marks:
            name = lines.cut(name, max(_SHORTEST_NAME, columns - text.width(marks) - 3))
        return _noted(name, marks)

    def pawns(self, place: Piece, owner: int | None) -> list[Line]:
        """All but that of the panel's owner."""
        pawns = (one for one in place.parts if isinstance(one, Token) and is_pawn(one))
        return [self.token(one) for one in pawns if owner is None or one.owner != owner]

    def place(self, place: Piece, owner: int | None, columns: int | None = None) -> Line:
        """The pawn of the panel's owner is an arrow."""
        for one in place.parts:
            if isinstance(one, Token) and is_pawn(one) and one.owner == owner is not None:
                title = self.title(place, "", columns and columns - 2)
                return self._marked(lines.restyled([("", "> "), *title], "here"), one)
        return self.title(place, "", columns)

    def stacked(
        self, part: Part, detail: Detail, cell_style: str, style: str, columns: int | None
    ) -> list[Line]:
        """In a cell of a grid, with a line for each card. `style` is for the cards' names."""
        if not isinstance(part, Cards) or part.label or part.layout == "card_pile":
            return [lines.restyled(self.labelled(part, detail), cell_style)]
        if part.layout == "icon_row":
            return [self._icon(one, detail) for one in part.pieces if detail > Detail.SHORT]
        if detail is Detail.SHORT:
            return merged(self._with_attached(one, style) for one in part.pieces) + self._unlisted(
                part
            )
        found: list[list[Line]] = []
        for piece in part.pieces:
            found.append([self.title(piece, style, columns)])
            found[-1] += [
                [("faint", "+ "), *self.title(one, style, columns and columns - 2)]
                for one in _attached(piece)
            ]
        alone = merged(one[0] for one in found if len(one) == 1)
        return [
            *(line for one in found if len(one) > 1 for line in one),
            *alone,
            *self._unlisted(part),
        ]

    def _icon(self, piece: Piece, detail: Detail) -> Line:
        """One that is out of use has a cross, in place of the reason."""
        if piece.style == "faint" and detail < Detail.ROOMY:
            return [("faint", "× "), *self.name(piece)]
        return lines.restyled(self.title(piece), "icon")

    def _with_attached(self, piece: Piece, style: str) -> Line:
        held = ([("faint", "+ "), *self.title(one, style)] for one in _attached(piece))
        return text.joined([self.title(piece, style), *held], SPACE)

    def _unlisted(self, part: Cards) -> list[Line]:
        more = part.total - part.face_down - len(part.pieces)
        said = [self.t("{number} more", number=more)] if more else []
        said += [self.t("{number} face down", number=part.face_down)] if part.face_down else []
        return [text.styled(one, "faint") for one in said]


def is_count(part: Cards, detail: Detail) -> bool:
    """Whether all that is drawn of some cards is how many there are."""
    is_pile = part.layout == "card_pile"
    return (is_pile and detail < Detail.ROOMY) or (not part.pieces and (is_pile or part.total > 0))


def _attached(piece: Piece) -> list[Piece]:
    held = (one for part in piece.parts if isinstance(part, Cards) for one in part.pieces)
    return [each for one in held for each in (one, *_attached(one))]


def _noted(line: Line, notes: Line) -> Line:
    return [*line, ("", " ("), *notes, ("", ")")] if notes else line


def _number(said: str) -> int | None:
    return int(said) if len(said) < 10 and said.removeprefix("-").isdecimal() else None


def merged(names: Iterable[Line]) -> list[Line]:
    """Copies share a line. A new one comes last, and its mark is kept."""
    alike: dict[str, list[Line]] = {}
    for name in names:
        alike.setdefault(text.plain(name), []).append(name)
    return [[*same[-1], *([("", f" ×{len(same)}")] if same[1:] else [])] for same in alike.values()]
