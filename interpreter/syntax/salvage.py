"""Keeping what is sound in a file with mistakes: each damaged part becomes a `Broken` node."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from attrs import evolve

from interpreter.syntax import nodes
from interpreter.syntax.scanner import STRAY, UNCLOSED, WORDS, Row, Token

Declarations = tuple[nodes.Declaration, ...]
_HAVE_MEMBERS = (nodes.Kind, nodes.Thing, nodes.Change, nodes.Defaults)


def salvage(declarations: Declarations, rows: list[Row], damaged: Iterable[int]) -> Declarations:
    numbers = sorted(damaged)

    def is_damaged(start: int, end: int) -> bool:
        return bisect_left(numbers, start) < bisect_left(numbers, end)

    def sift(parts: Declarations, last_end: int) -> Iterator[nodes.Declaration]:
        ends = [*(part.span.line for part in parts[1:]), last_end]
        for part, end in zip(parts, ends, strict=False):
            start = part.span.line
            if not is_damaged(start, end):
                yield part
            elif (
                isinstance(part, _HAVE_MEMBERS)
                and part.members
                and not is_damaged(start, part.members[0].span.line)
            ):
                yield evolve(part, members=tuple(sift(part.members, end)))
            else:
                names = [name for row in rows[start - 1 : end - 1] for name in _names(row.tokens)]
                yield nodes.Broken(part.span, frozenset(names))

    return tuple(sift(declarations, len(rows) + 1))


def _names(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.kind == "STRING":
            yield token.text[1:-1]
        elif token.kind == UNCLOSED:
            yield token.text[1:].rstrip(": ")
            yield token.text[1:].rstrip(": ").rpartition(" x")[0]
        elif token.kind in WORDS:
            yield token.text
    # A card's name that has lost its quotes.
    words = [token.text for token in tokens[1:] if token.kind not in ("COPIES", ":", STRAY)]
    yield " ".join(words)
