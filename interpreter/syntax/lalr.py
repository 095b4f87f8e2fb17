"""Feeding the scanner's tokens to Lark's interactive LALR parser.

Elsewhere, the kind of a keyword or sign is its own text. Lark's names for them stay in this module.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from attrs import frozen

from interpreter.syntax.cache.lark_parser import cached_lark
from interpreter.syntax.scanner import WORDS, Token
from interpreter.syntax.words import GRAMMAR, keywords_in

if TYPE_CHECKING:
    import lark

# What `Lark.parse_interactive` returns. Its methods have no type annotations.
InteractiveParser = Any


class Grammar:
    """A grammar, ready to parse. A `start` is "file", "sandbox" or "expression"."""

    def __init__(self, parser: "lark.Lark", keywords: frozenset[str]) -> None:
        self.keywords = keywords
        self._lark = parser
        self._words = WORDS | keywords
        literals = [one for one in parser.terminals if one.pattern.type == "str"]
        self._terminals = {one.pattern.value: one.name for one in literals}
        self._kinds = {one.name: one.pattern.value for one in literals}

    def parse(self, start: str, tokens: Sequence[Token]) -> "lark.ParseTree | None":
        """Lark's tree, or None if the grammar does not accept the tokens."""
        import lark

        parser = self._lark.parse_interactive(start=start)
        if self.feed(parser, tokens) < len(tokens):
            return None
        try:
            tree: lark.ParseTree = parser.feed_token(lark.Token("$END", ""))
        except lark.UnexpectedToken:
            return None
        return tree

    def initial_state(self, start: str) -> "ParserState":
        return ParserState(self, self._lark.parse_interactive(start=start))

    def feed(self, parser: InteractiveParser, tokens: Sequence[Token]) -> int:
        """How many of the tokens were accepted. A word that cannot stand as itself is a NAME."""
        import lark

        for count, (kind, text, line, column, end_column) in enumerate(tokens):
            terminal = self._terminals.get(kind, kind)
            token = lark.Token(terminal, text, None, line, column, line, end_column)
            try:
                parser.feed_token(token)
            except lark.UnexpectedToken as error:
                if kind not in self._words or "NAME" not in error.expected:
                    return count
                try:
                    parser.feed_token(token.update("NAME"))
                except lark.UnexpectedToken:
                    return count
        return len(tokens)

    def kind_of(self, terminal: str) -> str:
        return self._kinds.get(terminal, terminal)


@cache
def load_grammar() -> Grammar:
    return Grammar(cached_lark(GRAMMAR), keywords_in(GRAMMAR))


@frozen(slots=False, eq=False)
class ParserState:
    """A point in a parse. Tokens can be tried from it, by their kinds, and it stays as it is."""

    grammar: Grammar
    _parser: InteractiveParser

    @classmethod
    def at_start(cls, start: str) -> "ParserState":
        return load_grammar().initial_state(start)

    def after(self, *kinds: str) -> "ParserState | None":
        """The state after all the tokens, or None if they do not fit."""
        state, count = self._fed(kinds)
        return state if count == len(kinds) else None

    def accepted(self, kinds: Iterable[str]) -> int:
        """How many of the tokens fit."""
        return self._fed(kinds)[1]

    def advanced(self, kinds: Sequence[str]) -> "ParserState":
        """The state after as many of the tokens as fit."""
        if not kinds:
            return self
        state, count = self._fed(kinds)
        # Lark may have reduced before it refused a token, so that state is no use.
        return state if count == len(kinds) else self._fed(kinds[:count])[0]

    @cached_property
    def expected(self) -> frozenset[str]:
        """The kinds of token that can come next."""
        return frozenset(map(self.grammar.kind_of, self._parser.accepts() - {"$END"}))

    def _fed(self, kinds: Iterable[str]) -> tuple["ParserState", int]:
        # The copies share their half-built trees, which nothing reads.
        parser = self._parser.copy(deepcopy_values=False)
        count = self.grammar.feed(parser, [Token(kind, "", 1, 1, 1) for kind in kinds])
        return ParserState(self.grammar, parser), count
