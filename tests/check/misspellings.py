"""Misspelling one word of the shipped rules at a time.

For a larger sample than the tests take:  python -m tests.check.misspellings GAME COUNT
"""

import random
import re
import sys
from collections import defaultdict
from typing import NamedTuple

from attrs import evolve

from interpreter.check.compose import check_bundle, parse_bundle
from interpreter.project.discovery import read_bundle, variants_of
from interpreter.syntax import KEYWORDS, nodes

WORD = re.compile(r"[^\W\d]\w*")
DECLARERS = (
    *(nodes.Field, nodes.Verb, nodes.Parameter, nodes.Note, nodes.Thing, nodes.Rule, nodes.Use),
    *(nodes.Let, nodes.ForEach, nodes.Choose, nodes.Branch, nodes.Where, nodes.Binder),
)


class Word(NamedTuple):
    bundle: object
    source: object
    line: int
    column: int
    text: str
    is_declared: bool


def cells(span):
    return {(span.line, column) for column in range(span.column, span.column + len(span.text))}


def declared_names(node):
    if isinstance(node, nodes.Enum):
        return node.members if node.is_addition else (node.name, *node.members)
    if isinstance(node, DECLARERS) or (isinstance(node, nodes.Kind) and not node.is_extension):
        return [node.name] if node.name else []
    return []


def words_of(bundle, file, uses, used):
    """The words that mean something: not comments, prose, or new names that nothing else uses."""
    source = file.source
    prose, declared, skipped = set(), set(), set()
    pending = list(file.declarations)
    while pending:
        node = pending.pop()
        pending += nodes.children(node)
        if isinstance(node, nodes.PackHeader):
            skipped |= cells(node.span)
        elif isinstance(node, nodes.String):
            inside = (cells(part.span) for part in node.parts if not isinstance(part, str))
            prose |= cells(node.span).difference(*inside)
        for name in declared_names(node):
            if name.span not in uses:
                (declared if name.span in used else skipped).update(cells(name.span))
    skipped |= prose.difference(declared, *map(cells, uses))
    for line, text in enumerate(source.lines, 1):
        comment = next(
            (at for at, sign in enumerate(text) if sign == "#" and (line, at + 1) not in prose),
            None,
        )
        for found in WORD.finditer(text[:comment]):
            cell = (line, found.start() + 1)
            if cell not in skipped:
                yield Word(bundle, source, *cell, found[0], cell in declared)


def all_words(game):
    words = []
    for variant in (None, *variants_of(game)):
        bundle = read_bundle(game, variants=[variant] if variant else [], tests=True)
        if variant:
            bundle = bundle.without_game_tests()
        folder = bundle.folders[-1]
        paths = {folder.path_of(file) for file in folder.files}
        program, _ = check_bundle(bundle, tests=True)
        used, uses = {symbol.span for _, symbol in program.references}, defaultdict(set)
        for span, _ in program.references:
            uses[span.source.path].add(span)
        for pack in parse_bundle(bundle, tests=True)[0]:
            for file in (*pack.files, *pack.test_files):
                if file.source.path in paths:
                    words += words_of(bundle, file, uses[file.source.path], used)
    return words


def misspell(word, chance, taken):
    """One letter dropped, doubled, changed or swapped, so long as that is no other word."""
    while True:
        at, letter = chance.randrange(len(word)), chance.choice("abcdefghijklmnopqrstuvwxyz")
        start, end = word[:at], word[at + 1 :]
        middle = chance.choice(
            [end, word[at] * 2 + end, letter + end, end[:1] + word[at] + end[1:]]
        )
        wrong = start + middle
        if WORD.fullmatch(wrong) and wrong not in taken and not re.fullmatch(r"[dx]\d+", wrong):
            return wrong


def rewritten(word, wrong):
    lines = list(word.source.lines)
    line, start = lines[word.line - 1], word.column - 1
    lines[word.line - 1] = line[:start] + wrong + line[start + len(word.text) :]
    folder = word.bundle.folders[-1]
    files = tuple(
        evolve(file, text="\n".join(lines)) if folder.path_of(file) == word.source.path else file
        for file in folder.files
    )
    folder = evolve(folder, files=files)
    change = (
        {"variants": (*word.bundle.variants[:-1], folder)}
        if word.bundle.variants
        else {"game": folder}
    )
    return evolve(word.bundle, **change), lines[word.line - 1]


def holes(game, count, seed):
    """The misspellings that `check` lets through, or blames on another line."""
    chance, words = random.Random(seed), all_words(game)
    taken = {word.text for word in words} | KEYWORDS
    for word in chance.sample(words, min(count, len(words))):
        bundle, line = rewritten(word, misspell(word.text, chance, taken))
        found = check_bundle(bundle, tests=True)[1]
        places = [one.span.place for one in found if one.severity == "error"]
        place = f"{word.source.path}:{word.line}"
        if not (places if word.is_declared else place in places):
            yield f"{place}: {line.strip()}   (was {word.text}; {[one.code for one in found[:3]]})"


if __name__ == "__main__":
    for hole in holes(sys.argv[1], int(sys.argv[2]), seed=random.random()):
        print(hole, flush=True)
