"""Setting text: symbols and keywords, breaking into lines, and finding a size that fits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Final, NamedTuple, TypeAlias

from attrs import evolve, frozen

from repl.printing.drawing import fonts
from repl.printing.drawing.colours import Colour
from repl.printing.drawing.fonts import BOLD, SEMIBOLD, Family, Font
from repl.printing.drawing.model import Item, Text
from repl.printing.drawing.paths import Rect
from repl.printing.layout.symbols import Symbol, draw_symbol

SYMBOL_MARK: Final = re.compile(r"\[([^\[\]\n]{1,200})\]")
_WIDE: Final = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
_IS_WIDE: Final = re.compile(f"[{_WIDE}]")
# A line can end after a space or a hyphen, and beside a Chinese character; but it cannot end with
# an opening sign or a number, or just before a closing sign.
_CLOSING: Final = "，。、：；！？）」』】》〉…%,.:;!?)”’ "
_OPENING: Final = "（「『【《〈(“‘"
_BREAK: Final = re.compile(
    rf"(?<=\D )|(?<=\d )(?=\d)|(?<=[^\W\d]-)(?=[^\W\d])"
    rf"|(?<=[{_WIDE}])(?<![{_OPENING}])(?![{_CLOSING}])"
    rf"|(?<=[^{_OPENING}\ufffc\d+−-])(?=[{_WIDE}])(?![{_CLOSING}])"
)
_CLAUSE_ENDS: Final = "，。、：；！？"
CUT_MARK: Final = "[…]"
_LONGEST_LABEL: Final = 400
_SYMBOL: Final = "\ufffc"  # holds a symbol's place in a string
_LEAD_IN: Final = re.compile(r"[^,.;:!?，。；：！？]{2,32}(?::(?= )|：)")
_SYMBOL_WIDTH, _SYMBOL_SIZE, _SYMBOL_RISE = 1.08, 0.9, 0.33
_PARAGRAPH_GAP: Final = 0.35


class Piece(NamedTuple):
    """A symbol, or text in one font. Its width is in units of the type size."""

    content: str | Symbol
    font: Font
    width: float


@frozen(eq=False)
class Word:
    """What stays together on a line. `space` follows it, unless it ends the line."""

    pieces: tuple[Piece, ...]
    width: float
    space: Piece | None

    @cached_property
    def letters(self) -> list[Word]:
        """For when it is longer than a line."""
        pieces: list[Piece] = []
        for content, font, width in self.pieces:
            if isinstance(content, str):
                pieces += (Piece(one, font, fonts.width_of(one, font)) for one in content)
            else:
                pieces.append(Piece(content, font, width))
        return [*(_word([piece], None) for piece in pieces[:-1]), _word(pieces[-1:], self.space)]


Line: TypeAlias = list[Word]


@frozen
class Block:
    """Paragraphs, ready to be set at any size. `leading` is the height of a line."""

    paragraphs: tuple[tuple[Word, ...], ...]
    leading: float

    def __bool__(self) -> bool:
        return bool(self.paragraphs)

    @property
    def width(self) -> float:
        """Of its longest paragraph on one line, in units of the type size."""
        return max(map(_line_width, self.paragraphs), default=0)

    def height(self, width: float, size: float) -> float:
        lines = sum(len(_wrapped(words, width / size)) for words in self.paragraphs)
        gaps = max(len(self.paragraphs) - 1, 0) * _PARAGRAPH_GAP
        return (lines * self.leading + gaps) * size

    def size_for(self, rect: Rect, largest: float, smallest: float) -> float:
        """The largest size at which it fits with no word split; or else `smallest`."""
        widest = max((word.width for words in self.paragraphs for word in words), default=0)
        size = min(largest, rect.width / (widest + 0.01))
        while size > smallest and self.height(rect.width, size) > rect.height:
            size *= 0.96
        return max(size, smallest)

    def lines(self, width: float, size: float) -> list[Block]:
        """Each line, as a block of its own."""
        wrapped = (line for words in self.paragraphs for line in _wrapped(words, width / size))
        return [evolve(self, paragraphs=(tuple(line),)) for line in wrapped]

    def shortened(self, rect: Rect, size: float) -> Block:
        """As much of it as fits, with `CUT_MARK` if that is not all."""
        if self.height(rect.width, size) <= rect.height + 0.01:
            return self
        words = [word for paragraph in self.paragraphs for word in paragraph]
        most = max(int(rect.height / size / self.leading), 1)
        lines = _wrapped(words, rect.width / size - 1.7)[:most]
        font = evolve(words[0].pieces[0].font, family=Family.TEXT)
        end = _word([Piece(CUT_MARK, font, fonts.width_of(CUT_MARK, font))], None)
        *kept, last = (word for line in lines for word in line)
        return evolve(self, paragraphs=((*kept, evolve(last, space=None), end),))

    def drawn(
        self,
        rect: Rect,
        size: float,
        colour: Colour,
        accent: Colour | None = None,
        *,
        is_centred: bool = True,
    ) -> Iterator[Item]:
        """Half way down the rectangle. Symbols are in the `accent` colour."""
        top = rect.y + (rect.height - self.height(rect.width, size)) / 2
        for words in self.paragraphs:
            for line in (_balanced if is_centred else _wrapped)(words, rect.width / size):
                pieces = _joined(line)
                spare = rect.width - sum(piece.width for piece in pieces) * size
                x, y = rect.x + spare / 2 * is_centred, top + (self.leading / 2 + 0.34) * size
                for content, font, width in pieces:
                    if not isinstance(content, str):
                        middle = x + width * size / 2, y - _SYMBOL_RISE * size
                        yield draw_symbol(content, *middle, _SYMBOL_SIZE * size, accent or colour)
                    elif words_only := content.strip(" "):
                        # SVG drops the spaces at either end of a text.
                        indent = fonts.width_of(" " * content.index(words_only[0]), font) * size
                        length = fonts.width_of(words_only, font) * size
                        yield Text(x + indent, y, words_only, font, size, length, colour)
                    x += width * size
                top += self.leading * size
            top += _PARAGRAPH_GAP * size

    def fitted(self, rect: Rect, largest: float, smallest: float, colour: Colour) -> Iterator[Item]:
        size = self.size_for(rect, largest, smallest)
        return self.shortened(rect, size).drawn(rect, size, colour)


@frozen
class Typesetter:
    """`symbols` are what "[star]" and the like stand for."""

    language: str
    symbols: Mapping[str, Symbol] = {}
    keywords: tuple[str, ...] = ()

    def title(self, text: str) -> Block:
        return self._block(text, Font(Family.TITLE, 800, self.language), 1.1, is_prose=False)

    def label(self, text: str) -> Block:
        return self._block(text, Font(Family.TEXT, SEMIBOLD, self.language), 1.05, is_prose=False)

    def prose(self, text: str, weight: int = 450) -> Block:
        """Keywords are in bold with their symbols, and so are a few opening words and a colon."""
        return self._block(text, Font(Family.TEXT, weight, self.language), 1.2, is_prose=True)

    def _block(self, text: str, font: Font, leading: float, *, is_prose: bool) -> Block:
        if not is_prose and len(text) > _LONGEST_LABEL:
            text = text[:_LONGEST_LABEL] + CUT_MARK
        lines = filter(None, (re.sub(" +", " ", line).strip() for line in text.split("\n")))
        paragraphs = tuple(tuple(self._words(line, font, is_prose)) for line in lines)
        return Block(paragraphs, leading + 0.17 * bool(_IS_WIDE.search(text)))

    def _words(self, line: str, font: Font, is_prose: bool) -> Iterator[Word]:
        text, bold, symbols = "", list[bool](), list[Symbol]()
        inside_keywords: set[int] = set()
        lead_in = _LEAD_IN.match(line) if is_prose else None
        parts = [(lead_in[0], True), (line[lead_in.end() :], False)] if lead_in else [(line, False)]
        for part, is_lead_in in parts:
            for stretch, is_keyword in _with_keywords(part, self.keywords if is_prose else ()):
                marked = self._without_marks(stretch, symbols)
                text += marked.replace(f"{_SYMBOL} ", _SYMBOL) if is_keyword else marked
                if is_keyword and " " not in text[len(bold) :]:
                    inside_keywords.update(range(len(bold) + 1, len(text)))
                bold += [is_lead_in or is_keyword] * (len(text) - len(bold))
        strong, marks = evolve(font, weight=max(font.weight, BOLD)), iter(symbols)
        breaks = {found.start() for found in _BREAK.finditer(text)} - inside_keywords
        for start, end in pairwise(sorted({0, *breaks, len(text)})):
            word, pieces = text[start:end], []
            letters = zip(word.rstrip(" "), bold[start:end], strict=False)
            for (is_symbol, is_bold), run in groupby(letters, lambda x: (x[0] == _SYMBOL, x[1])):
                if is_symbol:
                    pieces += [Piece(next(marks), font, _SYMBOL_WIDTH) for _ in run]
                else:
                    pieces += _pieces("".join(one for one, _ in run), strong if is_bold else font)
            yield _word(pieces, _space_after(pieces[-1], font) if word.endswith(" ") else None)

    def _without_marks(self, text: str, found: list[Symbol]) -> str:
        def replace(mark: re.Match[str]) -> str:
            if mark[1] not in self.symbols:
                return mark[0]
            found.append(self.symbols[mark[1]])
            return _SYMBOL

        return SYMBOL_MARK.sub(replace, text.replace(_SYMBOL, "\ufffd"))


def _with_keywords(text: str, keywords: tuple[str, ...]) -> Iterator[tuple[str, bool]]:
    """The text in stretches, and whether each is a keyword, which now has its symbol."""
    pattern, entries = _keyword_table(keywords)
    for at, part in enumerate(pattern.split(text)):
        is_keyword = at % 2 == 1 and part in entries
        yield entries[part] if is_keyword else part, is_keyword


@lru_cache(maxsize=64)
def _keyword_table(keywords: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """Each is also known with a capital letter, and with an s."""
    entries: dict[str, str] = {}
    for entry in keywords:
        if word := SYMBOL_MARK.sub("", entry).strip():
            before, found, after = entry.rpartition(word)
            for form in (word[0].upper() + word[1:], word) if found else ():
                entries |= {one: before + one + after for one in (form, f"{form}s")}
    letter = f"[^\\W\\d{_WIDE}]"

    def whole(word: str) -> str:
        before = f"(?<!{letter})" if re.match(letter, word[0]) else ""
        return before + re.escape(word) + (f"(?!{letter})" if re.match(letter, word[-1]) else "")

    # A mark is matched too, so that no keyword is found inside one.
    choices = [r"\[[^\[\]]{1,200}\]", *map(whole, sorted(entries, key=len, reverse=True))]
    return re.compile(f"({'|'.join(choices)})"), entries


def _pieces(text: str, font: Font) -> list[Piece]:
    return [Piece(run, used, fonts.width_of(run, used)) for run, used in fonts.runs(text, font)]


def _space_after(piece: Piece, font: Font) -> Piece:
    """In the word's own font, so that a line of words is one run."""
    used = piece.font if isinstance(piece.content, str) else font
    return Piece(" ", used, fonts.width_of(" ", used))


def _word(pieces: Sequence[Piece], space: Piece | None) -> Word:
    return Word(tuple(pieces), sum(piece.width for piece in pieces), space)


def _line_width(line: Sequence[Word]) -> float:
    spaces = sum(word.space.width for word in line[:-1] if word.space)
    return sum(word.width for word in line) + spaces


def _wrapped(words: Iterable[Word], room: float) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0.0
    for whole in words:
        for word in (whole,) if whole.width <= room else whole.letters:
            if lines[-1] and used + word.width > room:
                lines.append([])
                used = 0
            lines[-1].append(word)
            used += word.width + (word.space.width if word.space else 0)
    return lines


def _balanced(words: Sequence[Word], room: float) -> list[Line]:
    """As few lines as will do, of nearly equal lengths."""
    lines = _wrapped(words, room)
    if len(lines) > 1 and len(_wrapped(clauses := _clauses(words, room), room)) == len(lines):
        words, lines = clauses, _wrapped(clauses, room)
    narrow = max(room / 2, *(word.width for word in words))
    for _ in range(6 if len(lines) > 1 and narrow < room else 0):
        middle = (narrow + room) / 2
        if len(tried := _wrapped(words, middle)) == len(lines):
            lines, room = tried, middle
        else:
            narrow = middle
    return lines


def _clauses(words: Sequence[Word], room: float) -> list[Word]:
    """Chinese reads best when a line ends at punctuation. A clause that fits becomes one word."""
    texts = [
        "".join(one if isinstance(one, str) else _SYMBOL for one, _, _ in word.pieces)
        for word in words
    ]
    pairs = enumerate(pairwise(texts), 1)
    ends = [at for at, (one, other) in pairs if one[-1] in _CLAUSE_ENDS or other[0] == "（"]
    found: list[Word] = []
    for start, end in pairwise(sorted({0, *ends, len(words)})):
        clause = words[start:end]
        is_whole = ends and _line_width(clause) <= room
        found += [_word(_joined(clause), clause[-1].space)] if is_whole else clause
    return found


def _joined(line: Sequence[Word]) -> list[Piece]:
    """Neighbours in one font become one run, which is then kerned as a whole."""
    pieces = [piece for word in line[:-1] for piece in (*word.pieces, word.space) if piece]
    joined: list[Piece] = []
    for font, run in groupby(
        [*pieces, *line[-1].pieces], lambda one: isinstance(one.content, str) and one.font
    ):
        if isinstance(font, Font):
            text = "".join(str(piece.content) for piece in run)
            joined.append(Piece(text, font, fonts.width_of(text, font)))
        else:
            joined += run
    return joined
