"""One line tried against the grammar: how far it gets, and whether a fix makes it parse."""

from functools import cached_property

from attrs import field, frozen

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.lalr import ParserState
from interpreter.syntax.layout import Line, empty_token
from interpreter.syntax.scanner import Token, scan_row
from interpreter.syntax.soft_keywords import resolve_line
from interpreter.syntax.source import Source, Span


@frozen(slots=False)
class Attempt:
    """`has_block` says that the next line is indented under this one."""

    source: Source
    state: ParserState
    line: Line
    has_block: bool
    _expected: dict[int, frozenset[str]] = field(init=False, factory=dict)
    _ends: dict[tuple[str, ...], ParserState | None] = field(init=False, factory=dict)

    @cached_property
    def tokens(self) -> list[Token]:
        """With the mark for the end of the line."""
        return [*self.line.tokens, empty_token("_NL", self.line.tokens[-1])]

    @cached_property
    def kinds(self) -> list[str]:
        return [token.kind for token in self.tokens]

    @cached_property
    def index(self) -> int:
        """Which token is the first that does not fit. Past the end if they all do."""
        return self.state.accepted(self.kinds)

    @cached_property
    def start(self) -> int:
        """Where the step with the mistake begins: it may follow a colon on the same line."""
        colons = [at for at, kind in enumerate(self.kinds[: self.index]) if kind == ":"]
        return colons[-1] + 1 if colons and "let" in self.expected(colons[-1] + 1) else 0

    @property
    def bad_token(self) -> Token:
        return self.tokens[min(self.index, len(self.tokens) - 1)]

    def kind_at(self, index: int) -> str:
        return self.kinds[index] if 0 <= index < len(self.kinds) else ""

    def expected(self, index: int) -> frozenset[str]:
        if index not in self._expected:
            self._expected[index] = self.state.advanced(self.kinds[:index]).expected
        return self._expected[index]

    def span(self, first: int, last: int | None = None) -> Span:
        span = self.tokens[first].span(self.source)
        return span if last is None else span.through(self.tokens[last].span(self.source))

    def gap_after(self, index: int) -> Span:
        return empty_token("", self.tokens[index]).span(self.source)

    def after_line(self, tokens: list[Token]) -> ParserState | None:
        """The state if the line had these tokens, or None if they do not fit."""
        kinds = tuple(token.kind for token in resolve_line(self.state, tokens))
        if kinds not in self._ends:
            self._ends[kinds] = self.state.after(*kinds, "_NL")
        return self._ends[kinds]

    def fits(self, tokens: list[Token]) -> bool:
        end = self.after_line(tokens)
        if end is None or not tokens:
            return False
        return end.after("_INDENT") is not None if self.has_block else tokens[-1].kind != ":"

    def lacks_only_colon(self) -> bool:
        return self.fits([*self.line.tokens, empty_token(":", self.line.tokens[-1])])

    def fixed(self, diagnostic: Diagnostic) -> list[Token]:
        """The line's tokens once the diagnostic's fix is made."""
        span = diagnostic.span
        if diagnostic.fix is None or span.line != span.end_line:
            return self.line.tokens
        text = span.line_text
        text = text[: span.column - 1] + diagnostic.fix + text[span.end_column - 1 :]
        rows = [scan_row(text, span.line) if r.number == span.line else r for r in self.line.rows]
        return resolve_line(self.state, [token for row in rows for token in row.tokens])

    def fixed_if_valid(self, diagnostic: Diagnostic) -> list[Token] | None:
        """The same, if the line then fits or lacks only its colon."""
        tokens = self.fixed(diagnostic)
        if tokens and self.has_block and tokens[-1].kind != ":":
            tokens = [*tokens, empty_token(":", tokens[-1])]
        if tokens and tokens[-1].kind == ":" and not self.has_block:
            return tokens if self.after_line(tokens) else None
        return tokens if self.fits(tokens) else None
