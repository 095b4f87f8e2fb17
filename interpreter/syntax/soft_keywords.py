"""Keywords that came after the first release, which are names wherever they can be.

The scanner gives such a word as a NAME. It becomes a keyword only in a line that does not parse
otherwise. So a file that was written before the word was a keyword gives the tree that it always
gave. Older keywords are tried before newer ones, which keeps that true for every release.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import or_
from typing import NamedTuple

from interpreter.syntax import words
from interpreter.syntax.lalr import ParserState
from interpreter.syntax.scanner import Token

# Keeps the work linear. The reading with only names comes first, so it is never dropped.
_MOST_READINGS = 32


class _Reading(NamedTuple):
    """A way to read the start of a line. `keywords` has the indexes of the tokens read as such."""

    state: ParserState
    keywords: tuple[int, ...] = ()


def resolve_line(state: ParserState, tokens: list[Token]) -> list[Token]:
    """A line's tokens, with the soft keywords that it needs marked as keywords.

    `tokens` leaves out the line's end. If no reading fits, this is the one that gets furthest.
    """
    if not _has_soft_keyword(state, tokens):
        return tokens
    released = accumulate(words.KEYWORDS_BY_RELEASE, or_)
    for keywords in (*released, state.grammar.keywords):
        reading, fits = _best_reading(state, tokens, keywords - words.ORIGINAL_KEYWORDS)
        if fits:
            break
    marked = set(reading.keywords)
    return [one._replace(kind=one.text) if at in marked else one for at, one in enumerate(tokens)]


def resolve_all(state: ParserState, tokens: list[Token]) -> list[Token]:
    """The same for many lines, each with its end."""
    return list(_resolved(state, tokens)) if _has_soft_keyword(state, tokens) else tokens


def _resolved(state: ParserState, tokens: list[Token]) -> Iterator[Token]:
    start = 0
    for end, token in enumerate(tokens):
        if token.kind == "_NL":
            line = [*resolve_line(state, tokens[start:end]), token]
            yield from line
            state, start = state.advanced([one.kind for one in line]), end + 1
    yield from tokens[start:]


def _has_soft_keyword(state: ParserState, tokens: list[Token]) -> bool:
    soft = state.grammar.keywords - words.ORIGINAL_KEYWORDS
    return bool(soft) and any(one.kind == "NAME" and one.text in soft for one in tokens)


def _best_reading(
    state: ParserState, tokens: list[Token], soft: frozenset[str]
) -> tuple[_Reading, bool]:
    """The first reading that fits the whole line, and True; or else the one that gets furthest."""
    kinds = [*(token.kind for token in tokens), "_NL"]
    forks = {at for at, one in enumerate(tokens) if one.kind == "NAME" and one.text in soft}
    readings = [_Reading(state)]
    for start, end in pairwise(sorted({0, *forks, len(kinds)})):
        options = [(one, kinds[start:end]) for one in readings]
        if start in forks:
            as_keyword = [tokens[start].text, *kinds[start + 1 : end]]
            options = list(_with_keyword(options, start, as_keyword))
        readings = [
            one._replace(state=after) for one, run in options if (after := one.state.after(*run))
        ][:_MOST_READINGS]
        if not readings:
            # The first wins a tie. No call ends in a colon, so a heading's keyword should.
            options = options[::-1] if tokens[-1].kind == ":" else options
            return max(options, key=lambda option: option[0].state.accepted(option[1]))[0], False
    return readings[0], True


def _with_keyword(
    options: list[tuple[_Reading, list[str]]], at: int, as_keyword: list[str]
) -> Iterator[tuple[_Reading, list[str]]]:
    """Each option, and after it the one with a keyword at `at`, if the keyword can stand there."""
    for reading, as_name in options:
        yield reading, as_name
        if as_keyword[0] in reading.state.expected:
            yield reading._replace(keywords=(*reading.keywords, at)), as_keyword
