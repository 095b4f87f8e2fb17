"""Reserved words, and lines of behaviour per card:  python -m tests.benchmarks.language_size"""

import math
from itertools import takewhile

from interpreter import load
from interpreter.project.discovery import shipped_games
from interpreter.syntax import nodes
from interpreter.syntax.words import KEYWORDS, RESERVED

CARD_KINDS = {"card", "character", "villain"}


def is_card(definition):
    kind = definition.kind
    while kind is not None and kind.name not in CARD_KINDS:
        kind = kind.parent
    return kind is not None and definition.node is not None


def is_constant(value):
    if isinstance(value, nodes.ListOf):
        return all(map(is_constant, nodes.children(value)))
    return isinstance(value, nodes.Number | nodes.String | nodes.Name)


def lines_of(member):
    """Its first line and those indented under it, without blanks and comments."""
    span = member.span
    later = (line for line in span.source.lines[span.line :] if line.strip()[:1] not in ("", "#"))
    return 1 + len(list(takewhile(lambda line: line[: span.column].isspace(), later)))


def behaviour_lines(game):
    """By card. A field that is given a constant is a stat or text, and is not counted."""
    return {
        definition.name: sum(
            lines_of(member)
            for member in definition.node.members
            if not (isinstance(member, nodes.Setting) and is_constant(member.value))
        )
        for definition in load(game).program.definitions
        if is_card(definition)
    }


def percentile(counts, share):
    return sorted(counts)[math.ceil(len(counts) * share / 100) - 1]


def main():
    print(f"{len(RESERVED)} reserved words, of {len(KEYWORDS)} keywords")
    print(f"{'':<16} {'cards':>5} {'median':>6} {'90th':>4}  longest")
    for game in shipped_games():
        cards = behaviour_lines(game)
        counts = [count for count in cards.values() if count]
        if counts:
            longest = max(cards, key=cards.get)
            figures = f"{len(counts):5} {percentile(counts, 50):6} {percentile(counts, 90):4}"
            print(f"{game:<16} {figures}  {longest} ({cards[longest]})")
    print("Cards with no behaviour of their own are left out.")


if __name__ == "__main__":
    main()
