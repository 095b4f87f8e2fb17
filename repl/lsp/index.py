"""What each name in a checked program stands for, by its place, and where each is used."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain

from interpreter.check.scope import Variable
from interpreter.program.model import Program
from interpreter.program.names import Symbol
from interpreter.syntax.scanner import Token
from interpreter.syntax.source import Span
from repl.lsp.documents import file_of

# A file, a line and a column. Unlike a symbol, it stays the same from one check to the next.
Place = tuple[str, int, int]


def place_of(span: Span) -> Place:
    return file_of(span.source.path), span.line, span.column


def is_written(symbol: Symbol) -> bool:
    """Whether anyone declared it: `you`, `it` and the like are simply there."""
    return not isinstance(symbol, Variable) or symbol.span.text == symbol.name


class Index:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._file_of = cache(file_of)
        self._symbols: dict[Place, Symbol] = {}
        self._uses: dict[tuple[Place, str], dict[Place, Span]] = defaultdict(dict)
        for span, symbol in program.references:
            self._symbols[self._place(span)] = symbol
            self._uses[self._place(symbol.span), symbol.name][self._place(span)] = span
        used = (symbol for _, symbol in program.references)
        for symbol in filter(is_written, chain(self._declared(), used)):
            self._symbols.setdefault(self._place(symbol.span), symbol)

    def _place(self, span: Span) -> Place:
        return self._file_of(span.source.path), span.line, span.column

    def _declared(self) -> Iterator[Symbol]:
        program = self._program
        yield from chain[Symbol](program.types, program.members, program.fields, program.verbs)
        yield from chain[Symbol](program.definitions, program.named_rules, program.locals)
        for word in (*program.verbs, *program.fields):
            yield from (Variable(one.name, one.span, 0, one.type) for one in word.parameters)

    def symbol(self, file: str, token: Token) -> Symbol | None:
        """What the checker took the token for."""
        return self._symbols.get((file, token.line, token.column))

    def guess(self, token: Token) -> Symbol | None:
        """By spelling alone, for lines that the checker could not read."""
        program = self._program
        if token.kind == "STRING":
            return next(iter(program.definitions.named(token.text[1:-1])), None)
        spaces = (program.verbs, program.fields, program.types, program.members)
        return next((one for space in spaces for one in space.named(token.text)), None)

    def uses(self, symbol: Symbol) -> dict[Place, Span]:
        """The symbol may come from another check of the same files."""
        return dict(self._uses.get((self._place(symbol.span), symbol.name), {}))
