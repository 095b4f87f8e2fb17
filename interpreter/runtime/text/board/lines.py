"""Each part of the board as lines of text."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, assert_never

from interpreter.runtime.data import stock_template
from interpreter.runtime.text.board.sections import Cards, Counter, Note, Part, Piece, Token
from interpreter.runtime.text.wording import NO_WORDS, Phrase, TextSpan, Voice


def words(text: str) -> Phrase:
    return Phrase.of([TextSpan("words", text)])


@lru_cache(maxsize=256)
def number(value: int) -> Phrase:
    return Phrase.of([TextSpan("number", str(value))])


def joined(phrases: Iterable[Phrase], between: Phrase = NO_WORDS) -> Phrase:
    first, *rest = list(filter(None, phrases)) or [NO_WORDS]
    if not rest:
        return first
    spans = list(first.spans)
    for phrase in rest:
        spans += between.spans + phrase.spans
    return Phrase.of(spans)


_ATTACHED: Final = words("+ ")
_STANDING: Final = words("> ")
_SLASH: Final = words("/")


@lru_cache(maxsize=256)
def _pieces(parts: tuple[str | int, ...]) -> tuple[TextSpan | int, ...]:
    return tuple(
        [TextSpan("words", one) if isinstance(one, str) else one for one in parts if one != ""]
    )


def is_pawn(part: Part) -> bool:
    return type(part) is Token and not part.label


class Wording:
    """Words parts in one language."""

    def __init__(self, voice: Voice) -> None:
        self._voice, self._comma = voice, words(voice.word(", "))

    def t(self, wording: str, *blanks: Phrase) -> Phrase:
        spans: list[TextSpan] = []
        for part in _pieces(self._voice.parts(stock_template(wording))):
            spans += blanks[part].spans if isinstance(part, int) else (part,)
        return Phrase.of(spans)

    def listed(self, phrases: Iterable[Phrase]) -> Phrase:
        return joined(phrases, self._comma)

    def labelled(self, label: Phrase, value: Phrase) -> Phrase:
        return self.t("{field}: {value}", label, value) if label and value else label or value

    def _noted(self, name: Phrase, notes: Sequence[Phrase]) -> Phrase:
        return self.t("{word} ({details})", name, self.listed(notes)) if notes else name

    def mark(self, part: Token | Counter | Note) -> Phrase:
        """With its label."""
        if isinstance(part, Note):
            return self.labelled(part.label, part.text)
        if isinstance(part, Token):
            is_named = part.label and part.owner_name
            return (
                self._noted(part.label, [part.owner_name])
                if is_named
                else part.label or part.owner_name
            )
        value = self.t("{value} of {limit}", part.value, part.limit) if part.limit else part.value
        return self.t("{counter} {value}", part.label, value) if part.label else value

    def value(self, part: Part) -> Phrase:
        """On one line, for where its label stands beside it or over it."""
        match part:
            case Note():
                return part.text
            case Counter():
                return joined((part.value, part.limit), _SLASH)
            case Token():
                return self.mark(part)
            case Cards():
                names = [self._on_one_line(one) for one in part.pieces]
                if part.layout == "card_pile":
                    names = self._merged(names)
                return self.listed([*names, *self.unlisted(part)]) or self.t("nothing")
        assert_never(part)

    def brief(self, part: Part) -> Phrase:
        if not isinstance(part, Cards):
            return self.mark(part)
        if part.label and (part.face_down or part.layout in ("card_pile", "text_list")):
            return self.t("{counter} {value}", part.label, number(part.total))
        return self.listed(one.name for one in part.pieces)

    def lines(self, part: Part) -> list[Phrase]:
        if not isinstance(part, Cards):
            return [self.mark(part)]
        is_listing = part.layout == "text_list" and part.pieces
        if part.layout == "card_pile" or (part.label and not is_listing):
            return [self.labelled(part.label, self.value(part))]
        lines = [part.label] if part.label else []
        for piece in part.pieces:
            lines.append(self.labelled(self.title(piece), piece.text))
            if piece.parts:
                lines += self.attached(piece)
        return lines + self.unlisted(part)

    def marks(self, piece: Piece) -> list[Phrase]:
        return [self.mark(one) for one in piece.parts if not isinstance(one, Cards)]

    def title(self, piece: Piece) -> Phrase:
        return self._noted(piece.name, self.marks(piece)) if piece.parts else piece.name

    def attached(self, piece: Piece) -> list[Phrase]:
        held = (one for one in piece.parts if isinstance(one, Cards))
        return [joined((_ATTACHED, line)) for one in held for line in self.lines(one)]

    def place(self, piece: Piece, owner: int | None) -> Phrase:
        """With its badges. The pawn of the panel's owner is an arrow."""
        tokens = [one for one in piece.parts if isinstance(one, Token)]
        name = self._noted(piece.name, [self.mark(one) for one in tokens if not is_pawn(one)])
        is_here = owner is not None and any(is_pawn(one) and one.owner == owner for one in tokens)
        return joined((_STANDING, name)) if is_here else name

    def unlisted(self, part: Cards) -> list[Phrase]:
        more = part.total - part.face_down - len(part.pieces)
        lines = [self.t("{number} more", number(more))] if more else []
        if part.face_down:
            lines.append(self.t("{number} face down", number(part.face_down)))
        return lines

    def _on_one_line(self, piece: Piece) -> Phrase:
        if not piece.parts:
            return piece.name
        return joined([self.title(piece), *self.attached(piece)], words(" "))

    def _merged(self, names: list[Phrase]) -> list[Phrase]:
        return [
            name if copies == 1 else joined((name, words(f" ×{copies}")))
            for name, copies in Tally(names).items()
        ]
