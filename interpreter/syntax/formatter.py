"""The formatter for rule files. It changes spacing and signs, never line breaks."""

import re
from collections.abc import Iterator

from interpreter.syntax import nodes
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.layout import CLOSERS, OPENERS, Line, indent_width, logical_lines
from interpreter.syntax.parser import parse
from interpreter.syntax.scanner import PLACEHOLDER, Row, Token, scan
from interpreter.syntax.source import Source

_STEP = "  "
_QUOTE = re.compile(rf'(\\.|{PLACEHOLDER})|"')


def format_source(source: Source) -> tuple[str, list[Diagnostic]]:
    """The file's text in the standard layout, or unchanged if it has mistakes."""
    file, diagnostics = parse(source)
    if diagnostics:
        return source.text, diagnostics
    printer = _Printer(scan(source), set(_joined(file)))
    return "".join(f"{text}\n" for text in printer.write()), []


def _joined(file: nodes.File) -> Iterator[tuple[int, int]]:
    """Where the signs and function names are that take no space after them."""
    waiting: list[nodes.Node] = list(file.declarations)
    while waiting:
        node = waiting.pop()
        if isinstance(node, nodes.Call) or (
            isinstance(node, nodes.Unary) and node.operator != "not"
        ):
            yield node.span.line, node.span.column
        waiting += nodes.children(node)


class _Printer:
    def __init__(self, rows: list[Row], joined: set[tuple[int, int]]) -> None:
        self._rows = rows
        self._joined = joined
        self._written: list[str] = []
        # How wide each open block's indent was as typed, to place the comments inside it.
        self._widths: list[int] = []

    def write(self) -> list[str]:
        done = 0
        previous = None
        lines = logical_lines(self._rows)
        for line in lines:
            between = self._rows[done : line.rows[0].number - 1]
            self._write_gap(between, previous, line)
            self._widths[line.depth :] = [_width(line.rows[0])]
            self._write_line(line)
            done, previous = line.rows[-1].number, line
        self._write_gap(self._rows[done:], previous, None)
        return self._written[:-1] if self._written[-1:] == [""] else self._written

    def _write_gap(self, rows: list[Row], previous: Line | None, following: Line | None) -> None:
        """Comments and blank lines. A comment directly above a line stays so: it documents it."""
        depth = following.depth if following else 0
        start = len(self._written)
        is_block_start = previous is None or previous.opens_block
        for row in rows:
            if row.comment:
                closing = self._widths[depth + 1 :]
                steps = depth + sum(width <= _width(row) for width in closing)
                self._written.append(_STEP * steps + row.comment)
            elif self._written[-1:] != [""] and not (
                is_block_start and len(self._written) == start
            ):
                self._written.append("")
        gap = self._written[start:]
        # A declaration with a block stands apart from its neighbours.
        is_apart = (
            previous and following and not depth and (previous.depth or following.opens_block)
        )
        if is_apart and "" not in gap and not any(text.startswith(_STEP) for text in gap):
            self._written.insert(start, "")

    def _write_line(self, line: Line) -> None:
        # Under a heading, continued rows go in twice as far as its block, to stand apart from it.
        hang = 2 if line.opens_block else 1
        opened: list[int] = []
        for row in self._rows[line.rows[0].number - 1 : line.rows[-1].number]:
            steps = line.depth
            if opened:
                is_closing = bool(row.tokens) and row.tokens[0].kind in CLOSERS
                steps = opened[-1] + (0 if is_closing else hang)
            for token in row.tokens:
                if token.kind in OPENERS:
                    opened.append(steps)
                elif token.kind in CLOSERS:
                    opened.pop()
            if text := "  ".join(filter(None, (self._spaced(row.tokens), row.comment))):
                self._written.append(_STEP * steps + text)

    def _spaced(self, tokens: list[Token]) -> str:
        pieces = []
        is_joined = True
        for token in tokens:
            if not is_joined and token.kind not in (",", ":", ".", *CLOSERS):
                pieces.append(" ")
            pieces.append(_straight(token.text) if token.kind == "STRING" else token.text)
            is_joined = token.kind in (".", *OPENERS) or (token.line, token.column) in self._joined
        return "".join(pieces)


def _width(row: Row) -> int:
    return indent_width(row.indent)[1]


def _straight(quoted: str) -> str:
    inside = _QUOTE.sub(lambda match: match[1] or '\\"', quoted[1:-1])
    return f'"{inside}"'
