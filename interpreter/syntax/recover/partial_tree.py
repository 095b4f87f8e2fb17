"""The tree of a file with mistakes: each damaged part becomes a `Broken` node."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve

from interpreter.syntax import nodes
from interpreter.syntax.scanner import STRAY, UNCLOSED, WORDS, Row, Token

N = TypeVar("N", bound=nodes.Node)
Declarations = tuple[nodes.Declaration, ...]
_HAVE_MEMBERS = (nodes.Kind, nodes.Thing, nodes.Change, nodes.Defaults)


def partial_tree(
    declarations: Declarations, rows: list[Row], damaged: Iterable[int]
) -> Declarations:
    numbers = sorted(damaged)

    def is_damaged(start: int, end: int) -> bool:
        return bisect_left(numbers, start) < bisect_left(numbers, end)

    def names_in(start: int, end: int) -> frozenset[str]:
        return frozenset(name for row in rows[start - 1 : end - 1] for name in _names(row.tokens))

    def prune(parts: Declarations, last_end: int) -> Iterator[nodes.Declaration]:
        for part, start, end in _with_rows(parts, last_end):
            if not is_damaged(start, end):
                yield part
            elif isinstance(part, _HAVE_MEMBERS) and has_valid_heading(part, part.members):
                yield evolve(part, members=tuple(prune(part.members, end)))
            elif isinstance(part, nodes.Part | nodes.Hook) and has_valid_heading(part, part.body):
                yield from prune_steps(part, end)
            elif isinstance(part, nodes.Translation) and not is_damaged(start, start + 1):
                pairs = (one for one in part.entries if isinstance(one, tuple))  # or Broken
                lines = ((pair[0].span.line, pair) for pair in pairs)
                valid = tuple(pair for line, pair in lines if not is_damaged(line, line + 1))
                yield evolve(part, entries=valid)
                yield nodes.Broken(part.span, frozenset())
            else:
                yield nodes.Broken(part.span, names_in(start, end))

    def has_valid_heading(part: nodes.Node, block: Sequence[nodes.Node]) -> bool:
        if not block or block[0].span.line == part.span.line:
            return False
        return not is_damaged(part.span.line, block[0].span.line)

    def prune_steps(ability: nodes.Part | nodes.Hook, last_end: int) -> Iterator[nodes.Declaration]:
        """The valid steps stay, so that one run finds their mistakes too."""
        kept, lost = [], set[str]()
        for step, start, end in _with_rows(ability.body, last_end):
            if is_damaged(start, end):
                lost |= names_in(start, end)
            else:
                kept.append(step)
        if kept:
            yield evolve(ability, body=tuple(kept))
        else:
            lost |= names_in(ability.span.line, last_end)
        yield nodes.Broken(ability.span, frozenset(lost))

    return tuple(prune(declarations, len(rows) + 1))


def _with_rows(parts: Sequence[N], last_end: int) -> Iterator[tuple[N, int, int]]:
    """Each part, with the number of its first row and of the one after its last."""
    starts = [part.span.line for part in parts]
    return zip(parts, starts, [*starts[1:], last_end], strict=False)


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
