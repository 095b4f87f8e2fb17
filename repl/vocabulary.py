"""The first page of `cardwright words`: what the game's own cards are written with."""

import re
import shutil
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from interpreter.check.hints.glossary import Word
from repl import terminal

_MOST = {"kind": 10, "verb": 14, "field": 45}
_WIDEST_PHRASE = 34


def width() -> int:
    return min(max(shutil.get_terminal_size().columns, 40), 100) - 1


def overview(words: list[Word]) -> None:
    used = [word for word in words if word.examples and word.name != "game"]
    used.sort(key=lambda word: -len(word.examples))
    kinds = [word for word in used if word.sort == "kind"][: _MOST["kind"]]
    _section("What a card can be", [(word.name, _gist(word)) for word in kinds], 2)
    verbs = [word for word in used if word.sort == "verb"][: _MOST["verb"]]
    _section("What cards do most, and react to", [(_core(one), _line(one)) for one in verbs])
    holders: dict[str, list[str]] = defaultdict(list)
    for word in [one for one in used if one.sort in ("field", "value", "zone")][: _MOST["field"]]:
        holders[f"of {word.holder}" if word.holder else "by themselves"].append(word.name)
    _section("What cards read and set most", [(k, ", ".join(v)) for k, v in holders.items()], 4)


def _gist(word: Word) -> str:
    return word.meaning.partition(". ")[0].removesuffix(".")


def _core(verb: Word) -> str:
    """Without its optional parts."""
    return re.sub(r" \[.*?\]| gives .*", "", verb.written)


def _line(verb: Word) -> str:
    """A line that can be copied: its own part or a whole step, if a card has either."""
    lines = [example.line for example in verb.examples]
    parts = (line for line in lines if line.startswith(f"on {verb.name}:"))
    steps = (line for line in lines if not line.endswith(":"))
    return next(chain(parts, steps), lines[0])


def _section(title: str, rows: Iterable[tuple[str, str]], most_lines: int = 1) -> None:
    if rows := list(rows):
        terminal.show(title, "strong")
        column = min(max(len(name) for name, _ in rows), _WIDEST_PHRASE, width() // 2)
        for name, about in rows:
            start = f"  {name:{column}}  "
            room = max(width() - len(start), 10)
            lines = textwrap.wrap(about, room, max_lines=most_lines, placeholder=" ...")
            terminal.show((start + ("\n" + " " * len(start)).join(lines)).rstrip())
        terminal.show()
