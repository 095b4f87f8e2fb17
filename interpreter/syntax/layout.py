"""Joining rows that continue inside brackets, and working out how deeply each line is indented."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Literal

from attrs import define

from interpreter import limits
from interpreter.syntax.scanner import Row, Token

OPENERS = {"(": ")", "[": "]"}
CLOSERS = {")": "(", "]": "["}
_BRACKETS = dict.fromkeys(OPENERS, 1) | dict.fromkeys(CLOSERS, -1)
JOINERS = frozenset((",", "and", "or", "where", "then", "+", "-", "*", "/", *OPENERS))


@define
class Line:
    """A logical line: rows that are read as one. `fault` says why it cannot be parsed at all."""

    rows: list[Row]
    tokens: list[Token]
    depth: int = 0
    fault: Literal["uneven", "mixed", "long", "deep"] | None = None

    @property
    def opens_block(self) -> bool:
        return self.tokens[-1].kind == ":"


def logical_lines(rows: Iterable[Row]) -> list[Line]:
    lines = _join(rows)
    levels = [min((indent_width(line.rows[0].indent) for line in lines), default=(0, 0))]
    for line in lines:
        narrow, wide = width = indent_width(line.rows[0].indent)
        if wide > levels[-1][1] and narrow > levels[-1][0]:
            levels.append(width)
        elif width in levels:
            del levels[levels.index(width) + 1 :]
        else:
            is_mixed = any((narrow - a) * (wide - b) <= 0 for a, b in levels)
            line.fault = "mixed" if is_mixed else "uneven"
        line.depth = len(levels) - 1
        if len(line.tokens) > limits.NESTING and _deepest_bracket(line) > limits.NESTING:
            line.fault = "deep"
        elif len(line.tokens) > limits.LINE_WORDS:
            line.fault = "long"
    return lines


def indent_width(indent: str) -> tuple[int, int]:
    """The width with narrow tabs and with wide ones. Two indents compare only if both agree."""
    if not indent.isascii():
        indent = "".join(char for char in indent.replace("\u3000", "  ") if char.isspace())
    return len(indent.expandtabs(2)), len(indent.expandtabs(8))


def _deepest_bracket(line: Line) -> int:
    return max(accumulate(_BRACKETS.get(token.kind, 0) for token in line.tokens))


def _join(rows: Iterable[Row], by_indent_alone: bool = False) -> list[Line]:
    lines: list[Line] = []
    unclosed = 0
    for row in rows:
        if not row.tokens:
            continue
        if unclosed > 0 and _continues(lines[-1], row, by_indent_alone):
            lines[-1].rows.append(row)
            lines[-1].tokens += row.tokens
        else:
            if unclosed > 0 and not by_indent_alone:
                lines += _join(lines.pop().rows, by_indent_alone=True)
            lines.append(Line([row], list(row.tokens)))
            unclosed = 0
        unclosed += sum([_BRACKETS[token.kind] for token in row.tokens if token.kind in _BRACKETS])
    if unclosed > 0 and not by_indent_alone:
        lines += _join(lines.pop().rows, by_indent_alone=True)
    return lines


def _continues(line: Line, row: Row, by_indent_alone: bool) -> bool:
    """A bracket that is never closed takes only the rows indented under it, not what follows."""
    if line.opens_block:
        return False
    if indent_width(row.indent)[1] > indent_width(line.rows[0].indent)[1]:
        return True
    first = row.tokens[0].kind
    is_joined = first in JOINERS or line.tokens[-1].kind in JOINERS
    return first in CLOSERS or (is_joined and not by_indent_alone)


def empty_token(kind: str, beside: Token) -> Token:
    """A token that takes no room, just after `beside`."""
    return Token(kind, "", beside.line, beside.end_column, beside.end_column)


def token_stream(lines: Iterable[Line]) -> Iterator[Token]:
    """The lines' tokens, with the grammar's marks for line ends and indentation."""
    depth = 0
    end = Token("_NL", "", 1, 1, 1)
    for line in lines:
        if line.depth != depth:
            kind = "_INDENT" if line.depth > depth else "_DEDENT"
            yield from [empty_token(kind, end)] * abs(line.depth - depth)
            depth = line.depth
        yield from line.tokens
        end = empty_token("_NL", line.tokens[-1])
        yield end
    yield from [empty_token("_DEDENT", end)] * depth
