"""For a step written in plain English, the game's own card whose text says most nearly that."""

import re
from collections import Counter
from itertools import islice, pairwise
from textwrap import dedent, indent, shorten
from typing import NamedTuple

from interpreter.program import ir
from interpreter.program.model import Definition, Program
from interpreter.syntax import nodes

_MOST_SEARCHED = 500
_MOST_LINES = 5
_MOST_QUOTED = 70
_LEAST_SHARE = 0.75
_STOP_WORDS = frozenset(
    ("a", "an", "the", "to", "of", "by", "from", "for", "at", "on", "you", "your", "target", "it")
)


def _words(text: str) -> list[str]:
    """Any number matches any other, and a word matches its plural."""
    found = re.findall(r"[a-z]+|\d", re.sub(r"\d+", "0", text.lower()))
    return [word.removesuffix("s") for word in found if word not in _STOP_WORDS]


def _behaviour(thing: Definition) -> list[str]:
    members = thing.node.members if thing.node else ()
    spans = [one.span for one in members if isinstance(one, nodes.Ability)]
    lines = [line for span in spans for line in span.source.lines[span.line - 1 : span.end_line]]
    return [line for line in lines if line.strip() and not line.lstrip().startswith("#")]


class _Card(NamedTuple):
    name: str
    text: str
    words: list[str]
    lines: list[str]


class SimilarCards:
    def __init__(self, program: Program) -> None:
        self._cards: list[_Card] = []
        field = program.fields.first("text")
        own = (one for one in program.definitions if not one.author.pack.is_added)
        for thing in islice(own, _MOST_SEARCHED):
            written, lines = thing.settings.get(field), _behaviour(thing)
            if written and isinstance(written.expr, ir.Text) and 0 < len(lines) <= _MOST_LINES:
                text = written.expr.template.source
                self._cards.append(_Card(thing.name, text, _words(text), lines))
        self._uses = Counter(word for card in self._cards for word in set(card.words))

    def hint(self, sentence: str) -> str:
        """Empty unless some card has most of its words, two of them side by side."""
        words = _words(sentence)
        wanted, pairs = set(words), set(pairwise(words))

        def likeness(card: _Card) -> tuple[int, float, int]:
            rarity = sum(1 / self._uses[word] for word in sorted(wanted.intersection(card.words)))
            return len(pairs.intersection(pairwise(card.words))), rarity, -len(card.words)

        least = _LEAST_SHARE * len(wanted)
        near = (card for card in self._cards if len(wanted.intersection(card.words)) >= least)
        card = max(near, key=likeness, default=None)
        if card is None or not likeness(card)[0]:
            return ""
        text = shorten(card.text, _MOST_QUOTED, placeholder="…")
        steps = indent(dedent("\n".join(card.lines)), "  ")
        return f'Compare "{card.name}": {text}\n{steps}'
