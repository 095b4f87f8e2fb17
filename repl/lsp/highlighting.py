"""Semantic tokens. They cover comments and strings too, so an editor needs no grammar."""

from collections.abc import Iterator

from lsprotocol import types

from interpreter.check.bodies.functions import FUNCTIONS
from interpreter.check.scope import CONSTANTS
from interpreter.syntax import KEYWORDS
from interpreter.syntax.scanner import STRAY, UNCLOSED
from repl.lsp.documents import Document, Documents
from repl.lsp.symbol_kinds import SORTS, sort_of
from repl.lsp.words import Word, Words

_OF_KIND = {
    **dict.fromkeys(KEYWORDS, "keyword"),
    **dict.fromkeys(("NUMBER", "DIE", "COPIES"), "number"),
    **dict.fromkeys(("STRING", UNCLOSED), "string"),
    **dict.fromkeys(("+", "-", "*", "/", "=", "+=", "-="), "operator"),
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), "operator"),
    "GAME_NAME": "namespace",
}
_OF_NAME = {
    **dict.fromkeys(FUNCTIONS, "function"),
    **dict.fromkeys(("number", "truth", "text", "list", "zone"), "type"),
    **dict.fromkeys(("you", "this", "it", *CONSTANTS), "keyword"),
}
_COLOURS = sorted({"comment", *_OF_KIND.values(), *(sort.colour for sort in SORTS.values())})
LEGEND = types.SemanticTokensLegend(token_types=_COLOURS, token_modifiers=[])


def semantic_tokens(documents: Documents, document: Document, words: Words) -> list[int]:
    data: list[int] = []
    last_line, units = 1, documents.codec.client_num_units
    for number, text in enumerate(document.source.lines, 1):
        # `gap` is the distance from the start of the last token, which is how places are sent.
        gap, column = units(document.lead) if number == 1 else 0, 1
        for start, end, colour in _on_line(words, number, text):
            gap += units(text[column - 1 : start - 1])
            length = units(text[start - 1 : end - 1])
            data += [number - last_line, gap, length, _COLOURS.index(colour), 0]
            last_line, gap, column = number, length, end
    return data


def _on_line(words: Words, number: int, text: str) -> Iterator[tuple[int, int, str]]:
    found, comment = words.on_line(number)
    for word in found:
        for start, end, colour in _segments(word):
            if colour and text[start - 1 : end - 1].strip():
                yield start, end, colour
    if comment:
        end = len(text.rstrip()) + 1
        yield max(end - len(comment), found[-1].token.end_column if found else 1), end, "comment"


def _segments(word: Word) -> Iterator[tuple[int, int, str | None]]:
    """Not every editor takes overlapping tokens, so a string is cut around what it holds."""
    start, colour = word.token.column, _colour(word)
    for inner in word.inner:
        yield start, inner.token.column, colour
        yield inner.token.column, inner.token.end_column, _colour(inner)
        start = inner.token.end_column
    yield start, word.token.end_column, colour


def _colour(word: Word) -> str | None:
    token = word.token
    if token.kind == STRAY:
        return None
    if word.symbol and _OF_NAME.get(token.text) != "keyword":
        return sort_of(word.symbol).colour
    kind = token.text if token.text in KEYWORDS else token.kind  # a soft keyword is a NAME
    return _OF_KIND.get(kind) or _OF_NAME.get(token.text)
