"""Cutting text into tokens, however a keyboard or word processor spelt them.

Nothing is refused here: what makes no sense becomes a token that no rule of the grammar accepts.
"""

import re
import unicodedata
from typing import NamedTuple

from interpreter import limits
from interpreter.syntax.source import Source, Span
from interpreter.syntax.words import ORIGINAL_KEYWORDS

STRAY = "STRAY"
UNCLOSED = "UNCLOSED"
# The kinds of token that can be read as a NAME.
WORDS = ORIGINAL_KEYWORDS | {"NAME", "DIE", "COPIES"}


class Token(NamedTuple):
    """`kind` is the grammar's terminal. `text` is the plain spelling; a string's is as typed."""

    kind: str
    text: str
    line: int
    column: int
    end_column: int

    def span(self, source: Source) -> Span:
        return Span(source, self.line, self.column, self.line, self.end_column)


class Row(NamedTuple):
    """A physical line of the file."""

    number: int
    indent: str
    tokens: list[Token]
    comment: str


# One character for one, so that columns stay right.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F) if chr(code) not in '"\\{}'}
    | dict(zip("。、【】×÷", ".,[]x/", strict=True))
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", " ")
)
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!="}

PLACEHOLDER = r"\{(?:[^{}]++|\{[^{}]*+\})*+\}"
_CURLY = "“”„‟＂"
_INSIDE = rf"\\.|{PLACEHOLDER}"
_STRING = "|".join(
    (
        rf'"(?:[^"\\{{]++|{_INSIDE}|\{{)*+"',
        rf'["{_CURLY}](?:{_INSIDE}|“(?=\w)[^"{_CURLY}]*+”(?=[^”]*+”)|[^"{_CURLY}\\])*+["{_CURLY}]',
        rf"「(?:{_INSIDE}|「[^「」]*+」|[^「」\\])*+」",
    )
)
_LETTER = rf"[^\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f\s{_CURLY}「≤≥≠]"
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<NUMBER>[0-9]++(?!{_LETTER}))
    | (?P<word>{_LETTER}++)
    | (?P<sign>[-+=!<>]=|[-+*/=<>:,.()\[\]≤≥≠])
    | (?P<STRING>{_STRING})
    | (?P<comment>\#.*)
    | (?P<{UNCLOSED}>["{_CURLY}「].*)
    | (?P<{STRAY}>.)
    )""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"[dx][0-9]+")
_GAME_NAME = re.compile(rf"(?:{_LETTER}|-)+")
_LABEL_ENDS = frozenset((":", "=", "+=", "-=", "."))
_BARE_HEADINGS = frozenset(("else", "repeat", "offer", "given"))


def scan(source: Source) -> list[Row]:
    return [scan_row(text, number) for number, text in enumerate(source.lines, 1)]


def scan_row(text: str, number: int, column: int = 1) -> Row:
    """Scan `text`, which stands at that line and column."""
    plain = (text if text.isascii() else text.translate(_PLAIN)).rstrip()
    tokens = []
    comment = ""
    for match in _TOKEN.finditer(plain):
        kind = str(match.lastgroup)
        start, end = match.span(kind)
        spelling = plain[start:end]
        if kind == "word":
            if spelling in ORIGINAL_KEYWORDS:
                kind = spelling
            else:
                spelling = unicodedata.normalize("NFC", spelling)
                kind = word_kind(spelling)
        elif kind == "sign":
            kind = spelling = _SIGNS.get(spelling, spelling)
        elif kind == "STRING":
            spelling = text[start:end]
        elif kind == "comment":
            comment = "#" + text[start + 1 : end]
            break
        tokens.append(Token(kind, spelling, number, start + column, end + column))
        # Reading on past these, every later quote could start a search to the end of the line.
        if spelling in ("{", "\\") or len(tokens) > limits.LINE_WORDS:
            break
    if len(tokens) > 1 and tokens[0].kind in ORIGINAL_KEYWORDS:
        _retag_line_start(tokens, plain, column)
    return Row(number, text[: len(plain) - len(plain.lstrip())], tokens, comment)


def word_kind(word: str) -> str:
    if word in ORIGINAL_KEYWORDS:
        return word
    if word[0] in "dx" and _NUMBERED.fullmatch(word):
        return "DIE" if word[0] == "d" else "COPIES"
    return "NAME" if word.isidentifier() else STRAY


def _retag_line_start(tokens: list[Token], plain: str, column: int) -> None:
    first = tokens[0]
    if tokens[1].kind in _LABEL_ENDS and first.kind not in _BARE_HEADINGS:
        # `value: 3` sets a field called value.
        tokens[0] = first._replace(kind="NAME")
    elif first.kind == "pack" and len(tokens) > 3 and tokens[2].kind == "for":
        # A game is named after its folder, hyphens and all.
        start = tokens[3].column
        if match := _GAME_NAME.match(plain, start - column):
            end = match.end() + column
            name = unicodedata.normalize("NFC", match[0])
            rest = [token for token in tokens[3:] if token.column >= end]
            tokens[3:] = [Token("GAME_NAME", name, first.line, start, end), *rest]
