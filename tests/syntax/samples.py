"""Rule text for the syntax tests, and seeded ways to spoil it."""

import re
from pathlib import Path

from interpreter.resources import resource
from interpreter.syntax import KEYWORDS, nodes, parse, source_from_text

EVERYTHING = Path(__file__).with_name("everything.txt").read_text(encoding="utf-8")

_PIECE = re.compile(r"\w+|\n| +|.")
_JUNK = [
    *sorted(KEYWORDS),
    *"()[]{}\"'“”「」：，（）\\#:,.=+-*/<>!;\t\n\r\x1b\0\u0301\u200b\u202e\u2028\u3000\xa0\ud800🎲名",
    *("  ", "\n  ", "\n\t", ":\n", "==", "x2", "d6", "2d6", "9" * 30, "Name", '"{', '}"', '\\"'),
]


def shipped_files():
    return sorted(resource("rules").rglob("*.rules"))


def parsed(text):
    return parse(source_from_text("cards.rules", text))


def tree(text):
    file, diagnostics = parsed(text)
    assert not diagnostics, "\n".join(map(str, diagnostics))
    return file.declarations


def mutated(text, random):
    """A few declarations of `text`, with up to four small accidents."""
    blocks = re.split(r"\n\n(?=\S)", text)
    start = random.randrange(len(blocks))
    pieces = _PIECE.findall("\n\n".join(blocks[start : start + 3])) or [""]
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(pieces))
        pieces[at] = random.choice(
            [
                "",
                random.choice(_JUNK),
                f"{pieces[at]} {random.choice(_JUNK)} ",
                random.choice(pieces),
                pieces[at] * 2,
                pieces[at].upper(),
                pieces[at][1:],
            ]
        )
    return "".join(pieces[: random.choice([None, None, None, random.randrange(len(pieces))])])


def everything_under(node):
    yield node
    for child in nodes.children(node):
        yield from everything_under(child)
