"""Rewriting a half-typed file into one that parses, so that an editor can still use its names.

Each line is kept as far as it makes sense and then ended in the shortest way. The result has
other positions than the original, and is never shown to anyone.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from interpreter.syntax.builder import NodeBuilder
from interpreter.syntax.lalr import ParserState
from interpreter.syntax.layout import CLOSERS, JOINERS, OPENERS, Line, empty_token, logical_lines
from interpreter.syntax.scanner import Row, Token, scan
from interpreter.syntax.soft_keywords import resolve_line
from interpreter.syntax.source import Source

# Tried in this order: first what ends something, and last what fills a gap.
_ENDINGS = (
    *("_NL", ")", "]", "=", ":", "from", "then", "else", "when", "times", "where", "by", "for"),
    *("NAME", "STRING", "GAME_NAME", "NUMBER", "(", "in", "if", "each", "of", "to", "per"),
    *("after", "chooses", "use", "win", "modify", "rule"),
)
_FILLERS = {"NAME": "nothing", "STRING": '""', "GAME_NAME": "game", "NUMBER": "0"}
_LONGEST_ENDING = 100
# One of these can be the only line of any block.
_EMPTY_BLOCKS = (
    ("pass",),
    ("ignore", "STRING"),
    ("STRING", ":", "pass"),
    ("STRING", ":", "STRING"),
)


class Repaired(NamedTuple):
    """`expected` holds the kinds of token that the grammar allows where the marker stands."""

    text: str
    expected: frozenset[str]


def repair(source: Source, marker: str | None = None) -> Repaired:
    """What follows the token that holds `marker` is left out, to the end of its line."""
    repairer = _Repairer(marker)
    rows = (row for line in logical_lines(scan(source)) for row in _closed(line))
    lines = [line for line in logical_lines(rows) if line.fault not in ("long", "deep")]
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        repairer.add(line, has_block=following is not None and following.depth > line.depth)
    repairer.fill_block()
    return Repaired("".join(repairer.written), repairer.expected)


def _spelling(token: Token, marker: str | None) -> str:
    """The token's text, but an empty text in place of one whose braces have a mistake."""
    if token.kind != "STRING" or "{" not in token.text or (marker and marker in token.text):
        return token.text
    builder = NodeBuilder(Source("", ""))
    builder.leaf(token.kind, token.text, token.span(builder.source))
    return '""' if builder.diagnostics else token.text


def _closed(line: Line) -> list[Row]:
    """A bracket that is never closed must not take in the block below it."""
    for at, row in enumerate(line.rows[:-1] if _unclosed(line.tokens) else ()):
        last, first = row.tokens[-1], line.rows[at + 1].tokens[0]
        if last.kind not in JOINERS and first.kind not in (*JOINERS, *CLOSERS):
            kinds = _unclosed([token for one in line.rows[: at + 1] for token in one.tokens])
            closers = [empty_token(kind, last)._replace(text=kind) for kind in reversed(kinds)]
            line.rows[at] = row._replace(tokens=[*row.tokens, *closers])
            break
    return line.rows


def _unclosed(tokens: list[Token]) -> list[str]:
    wanted: list[str] = []
    for token in tokens:
        if token.kind in OPENERS:
            wanted.append(OPENERS[token.kind])
        elif [token.kind] == wanted[-1:]:
            wanted.pop()
    return wanted


class _Repairer:
    def __init__(self, marker: str | None) -> None:
        self.marker = marker
        self.state = ParserState.at_start("file")
        self.depth = 0
        self.is_open = False  # the last line ended in a colon
        self.written: list[str] = []
        self.expected: frozenset[str] = frozenset()

    def add(self, line: Line, has_block: bool) -> None:
        if line.depth <= self.depth:
            self.fill_block()
        if line.depth > self.depth + self.is_open or not (start := self._at_depth(line.depth)):
            return
        tokens = self._up_to_marker(resolve_line(start, line.tokens), start)
        count = start.accepted(token.kind for token in tokens)
        # `choose x from a to b to` can be ended only by giving up its last word.
        for kept in (tokens[:length] for length in range(count, max(count - 3, 0), -1)):
            kinds = [token.kind for token in kept]
            if line.depth == 0 and kinds == ["NAME"]:
                kinds.append("STRING")
            if self._write(start, line.depth, [*kinds, *_ending(start, kinds, has_block)], kept):
                return

    def fill_block(self) -> None:
        depth = self.depth + 1
        if self.is_open and (start := self._at_depth(depth)):
            any(self._write(start, depth, kinds) for kinds in _EMPTY_BLOCKS)

    def _at_depth(self, depth: int) -> ParserState | None:
        marks = ["_INDENT"] if depth > self.depth else ["_DEDENT"] * (self.depth - depth)
        return self.state.after(*marks)

    def _up_to_marker(self, tokens: list[Token], start: ParserState) -> list[Token]:
        for at, token in enumerate(tokens):
            if self.marker and self.marker in token.text:
                before = start.after(*(one.kind for one in tokens[:at]))
                self.expected = before.expected if before else frozenset()
                return tokens[: at + 1]
        return tokens

    def _write(
        self, start: ParserState, depth: int, kinds: Sequence[str], typed: Sequence[Token] = ()
    ) -> bool:
        if (end := start.after(*kinds, "_NL")) is None:
            return False
        words = [_spelling(token, self.marker) for token in typed]
        words += [_FILLERS.get(kind, kind) for kind in kinds[len(typed) :]]
        self.written.append(" " * depth + " ".join(words) + "\n")
        self.state, self.depth, self.is_open = end, depth, kinds[-1] == ":"
        return True


def _ending(start: ParserState, kinds: list[str], has_block: bool) -> Iterator[str]:
    state = start.advanced(kinds)
    for _ in range(_LONGEST_ENDING):
        if state.after("_NL") and not (has_block and state.after(":", "_NL")):
            return
        expected = state.expected - {"_NL"}
        if (kind := next((one for one in _ENDINGS if one in expected), None)) is None:
            return
        yield (kind := ":" if has_block and state.after(":", "_NL") else kind)
        state = state.advanced([kind])
