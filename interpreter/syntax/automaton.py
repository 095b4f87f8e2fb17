"""Running the LALR table over tokens: to build nodes, or only to see how far they get."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Protocol

from interpreter.syntax.scanner import WORDS, Token
from interpreter.syntax.source import Source, Span
from interpreter.syntax.table import END, NODE, SPLICE, TOKEN, load_table


class Builder(Protocol):
    """Also has a method for each production, which takes the span and then the children."""

    source: Source

    def leaf(self, token: Token, /) -> object: ...


def build(start: str, tokens: Iterable[Token], builder: Builder) -> Any:
    """What `builder` makes of the tokens, or None if the grammar does not accept them."""
    actions, productions, starts, ends = load_table()
    source, leaf = builder.source, builder.leaf
    states = [starts[start]]
    values: list[Any] = []
    firsts: list[Token] = []
    last = Token(END, "", 1, 1, 1)
    for token in chain(tokens, [last]):
        kind = token.kind
        if kind not in actions[states[-1]] and kind in WORDS:
            kind = "NAME"
            token = token._replace(kind=kind)
        while (action := actions[states[-1]].get(kind)) is not None and action < 0:
            origin, size, method, picks, passes_through = productions[~action]
            if passes_through:
                states[-1] = actions[states[-2]][origin]
                continue
            base = len(values) - size
            children: list[Any] = []
            for pick, index in picks:
                if pick == NODE:
                    children.append(values[base + index])
                elif pick == TOKEN:
                    children.append(leaf(values[base + index]))
                elif pick != SPLICE:
                    children.append(None)
                elif children:
                    children += values[base + index]
                else:
                    children = values[base + index]
            first = firsts[base] if size else token
            if method == "splice":
                value = children
            elif method == "only_child":
                value = children[0]
            else:
                span = Span(source, first.line, first.column, last.line, last.end_column)
                value = getattr(builder, method)(span, *children)
            del states[base + 1 :], values[base:], firsts[base:]
            states.append(actions[states[-1]][origin])
            values.append(value)
            firsts.append(first)
        if action is None:
            return values[0] if kind == END and states[-1] == ends[start] else None
        states.append(action)
        values.append(token)
        firsts.append(token)
        last = token
    return None


class Position:
    """A point in the grammar, from which tokens can be tried without building anything."""

    def __init__(self, states: Sequence[int]) -> None:
        self._states = states

    @classmethod
    def at_start(cls, start: str) -> "Position":
        return cls([load_table().starts[start]])

    def walk(self, kinds: Iterable[str]) -> tuple["Position", int]:
        """The position after as many of the tokens as fit, and how many that is."""
        states, count = list(self._states), 0
        for kind in kinds:
            if not _shift(states, kind):
                break
            count += 1
        return Position(states), count

    def after(self, *kinds: str) -> "Position | None":
        position, count = self.walk(kinds)
        return position if count == len(kinds) else None

    def expected(self) -> set[str]:
        """The kinds of token that can come next."""
        row = load_table().actions[self._states[-1]]
        return {kind for kind in row if not _is_production(kind) and self.after(kind)}


def _is_production(symbol: str) -> bool:
    return symbol[0] == "<" and symbol not in ("<", "<=")


def _shift(states: list[int], kind: str) -> bool:
    """Take one token. If it does not fit, `states` is left as it was."""
    actions, productions, _, _ = load_table()
    if kind not in actions[states[-1]] and kind in WORDS:
        kind = "NAME"
    trial = states[:]
    while (action := actions[trial[-1]].get(kind)) is not None and action < 0:
        production = productions[~action]
        del trial[len(trial) - production.size :]
        trial.append(actions[trial[-1]][production.origin])
    if action is None:
        return False
    states[:] = [*trial, action]
    return True
