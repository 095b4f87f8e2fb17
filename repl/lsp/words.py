"""The words of a document, each with what it stands for."""

import re
from collections.abc import Iterator

from attrs import frozen

from interpreter import limits
from interpreter.program.names import Symbol
from interpreter.syntax import RESERVED, nodes, parse
from interpreter.syntax.scanner import PLACEHOLDER, WORDS, Token, scan_row
from interpreter.syntax.source import Span
from repl.lsp.documents import Document
from repl.lsp.index import Index

_BRACES = re.compile(rf"\\.|{PLACEHOLDER}")


@frozen
class Word:
    """`inner` holds the words between a string's braces."""

    token: Token
    symbol: Symbol | None
    inner: tuple["Word", ...] = ()


class Words:
    def __init__(self, document: Document, index: Index) -> None:
        self._document, self._index = document, index
        self._unread = set(_unread_lines(document))

    def on_line(self, number: int) -> tuple[list[Word], str]:
        """Its words, and its comment."""
        source = self._document.source
        if len(source.text) > limits.FILE_BYTES:
            return [], ""
        row = scan_row(source.lines[number - 1], number)
        return [self._word(token) for token in row.tokens], row.comment

    def at(self, cursor: Span) -> Word | None:
        """The word under the cursor or, failing that, the one that ends there."""
        words = [one for word in self.on_line(cursor.line)[0] for one in (*word.inner, word)]
        words = [word for word in words if word.token.kind in WORDS or word.token.kind == "STRING"]
        under = (one for one in words if one.token.column <= cursor.column < one.token.end_column)
        before = (one for one in words if one.token.end_column == cursor.column)
        return next(under, None) or next(before, None)

    def _word(self, token: Token, is_inner: bool = False) -> Word:
        symbol = self._index.symbol(self._document.file, token)
        if symbol is None and token.line in self._unread and token.kind not in RESERVED:
            symbol = self._index.guess(token)
        if token.kind != "STRING" or is_inner:
            return Word(token, symbol)
        inner = [
            self._word(one, is_inner=True)
            for braces in _BRACES.finditer(token.text)
            if braces[0].startswith("{")
            for one in scan_row(
                braces[0][1:-1], token.line, token.column + braces.start() + 1
            ).tokens
        ]
        return Word(token, symbol, tuple(inner))


def _unread_lines(document: Document) -> Iterator[int]:
    """The lines of the parts that did not parse."""
    declarations = parse(document.source)[0].declarations
    parts = [part for node in declarations for part in (node, *getattr(node, "members", ()))]
    ends = [*(part.span.line for part in parts[1:]), len(document.source.lines) + 1]
    for part, end in zip(parts, ends, strict=False):
        if isinstance(part, nodes.Broken):
            yield from range(part.span.line, end)
