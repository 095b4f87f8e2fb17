"""Running the LALR table over tokens: to build nodes, or only to see how far they get."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple, Protocol

from interpreter.syntax.scanner import WORDS, Token
from interpreter.syntax.source import Source, Span
from interpreter.syntax.table import END, NODE, PRODUCTION, SPLICE, TOKEN, load_table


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
        while (action := actions[states[-1]].get(kind)) is None or action < 0:
            if action is None:
                if kind == "NAME" or kind not in WORDS:
                    return values[0] if kind == END and states[-1] == ends[start] else None
                kind = "NAME"
                token = token._replace(kind=kind)
                continue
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
        states.append(action)
        values.append(token)
        firsts.append(token)
        last = token
    return None


class Position(NamedTuple):
    """A point in the grammar, from which tokens can be tried without building anything.

    It is the top of a stack that shares what is `below`, so keeping one costs nothing.
    """

    state: int
    below: Any = None

    @classmethod
    def at_start(cls, start: str) -> "Position":
        return cls(load_table().starts[start])

    def walk(self, kinds: Iterable[str]) -> tuple["Position", int]:
        """The position after as many of the tokens as fit, and how many that is."""
        position, count = self, 0
        for kind in kinds:
            if (following := position._take(kind, kind in WORDS)) is None:
                break
            position, count = following, count + 1
        return position, count

    def after(self, *kinds: str) -> "Position | None":
        position, count = self.walk(kinds)
        return position if count == len(kinds) else None

    def expected(self) -> set[str]:
        """The kinds of token that can come next."""
        row = load_table().actions[self.state]
        return {kind for kind in row if not kind.startswith(PRODUCTION) and self._take(kind, False)}

    def _take(self, kind: str, can_be_name: bool) -> "Position | None":
        actions, productions = load_table()[:2]
        top: Any = self
        while True:
            action = actions[top[0]].get(kind)
            if action is None:
                if not can_be_name:
                    return None
                kind, can_be_name = "NAME", False
            elif action >= 0:
                return Position(action, top)
            else:
                production = productions[~action]
                for _ in range(production.size):
                    top = top[1]
                top = (actions[top[0]][production.origin], top)
