"""Spoiling the shipped rules: blindly, or in ways that have a fair chance of passing `check`."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from attrs import evolve

from interpreter.check.compose import check_bundle
from interpreter.project import discovery
from interpreter.project.bundle import is_translation
from repl.targets import find_targets
from tests.syntax.samples import mutated

ALIKE = [
    words.split(";")
    for words in (
        "before;after;instead of;early before;late after",
        "forbid;must",
        "==;!=;<;>;<=;>=;in;not in",
        "=;+=;-=",
        "+;-;*;/",
        "and;or;and not",
        "yes;no",
        "you;this;it;active;origin;nothing;you.left;players;first(all(thing))",
        "first;last;count;sum;max",
        "choose;may choose;choose 2;choose any;choose up to 2",
        "once per game;once per turn",
        "by;to",
        "stop;pass",
        "in play;dealt;seen by nobody;seen by owner",
        "if;repeat while;if not",
    )
]
NUMBERS = ["0", "1", "2", "3", "7", "-1", "100", "1000000000", "d6", "turn_number"]


class Original(NamedTuple):
    """`uses` has the spans of the names in each file; `namesakes` the names of each sort."""

    bundle: object
    uses: dict
    namesakes: dict


@cache
def targets():
    """Every shipped game: alone, with each variant, and with each fan pack."""
    found = find_targets(
        [*discovery.shipped_games(), *map(str, discovery.shipped_packs().values())]
    )
    return found[0]


def _sort(symbol):
    parameters = getattr(symbol, "parameters", ())
    shape = [(one.preposition, str(one.type)) for one in parameters[:1]]
    return type(symbol).__name__, str(getattr(symbol, "type", "")), str(shape)


@cache
def original(target_number):
    bundle = targets()[target_number].read()
    uses, namesakes = defaultdict(list), defaultdict(set)
    for span, symbol in check_bundle(bundle, tests=True)[0].references:
        if span.line == span.end_line:
            uses[span.source.path].append((span, _sort(symbol)))
            namesakes[_sort(symbol)].add(span.text)
    return Original(bundle, uses, {sort: sorted(names) for sort, names in namesakes.items()})


def _statements(lines):
    return [at for at, line in enumerate(lines) if line.strip() and line.strip()[0] != "#"] or [0]


def _depth(line):
    return len(line) - len(line.lstrip())


def _block(lines, start):
    end = start + 1
    while end < len(lines) and _depth(lines[end]) > _depth(lines[start]):
        end += 1
    return slice(start, end)


def rename(lines, chance, source, path):
    """One name for another of the same sort and type."""
    if uses := source.uses[path]:
        span, sort = chance.choice(uses)
        if span.line <= len(lines):
            line, other = lines[span.line - 1], chance.choice(source.namesakes[sort])
            start = span.column - 1
            lines[span.line - 1] = line[:start] + line[start:].replace(span.text, other, 1)


def reword(lines, chance, *_):
    """A keyword, sign or number for one like it."""
    rows = [(rf"(?<![\w=<>!+-]){re.escape(one)}(?![\w=])", row) for row in ALIKE for one in row]
    at = chance.choice(_statements(lines))
    spots = [
        (found, row)
        for pattern, row in (*rows, (r"(?<![\w\"])\d+\b", NUMBERS))
        for found in re.finditer(pattern, lines[at])
    ]
    if spots:
        found, row = chance.choice(spots)
        lines[at] = lines[at][: found.start()] + chance.choice(row) + lines[at][found.end() :]


def drop(lines, chance, *_):
    lines[_block(lines, chance.choice(_statements(lines)))] = [""]


def graft(lines, chance, source, _path):
    """A block from this file or another, put where something as deep stands."""
    at = chance.choice(_statements(lines))
    donor = chance.choice([lines, chance.choice(source.bundle.game.files).text.split("\n")])
    if fitting := [one for one in _statements(donor) if _depth(donor[one]) == _depth(lines[at])]:
        lines[at:at] = donor[_block(donor, chance.choice(fitting))]


def garble(lines, chance, *_):
    block = _block(lines, chance.choice(_statements(lines)))
    lines[block] = mutated("\n".join(lines[block]), chance).split("\n")


def spoilt_text(text, chance, source, path):
    lines = text.split("\n")
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        change = chance.choices([rename, reword, drop, graft, garble], [6, 6, 2, 4, 2])[0]
        change(lines, chance, source, path)
    return "\n".join(lines)


def with_text(bundle, folder, file, text):
    def changed(one):
        files = tuple(evolve(old, text=text) if old is file else old for old in one.files)
        return evolve(one, files=files) if one is folder else one

    variants, packs = (tuple(map(changed, some)) for some in (bundle.variants, bundle.packs))
    return evolve(bundle, game=changed(bundle.game), variants=variants, packs=packs)


def pick_target(chance, game=None):
    """Each game is as likely as any other, however many variants it has."""
    game = game or chance.choice(discovery.shipped_games())
    numbers = [at for at, one in enumerate(targets()) if one.location.game.name == game]
    return original(chance.choice([numbers[0], chance.choice(numbers)]))


def spoilt_bundle(chance, game=None):
    """A shipped game with one file changed. Gives that file's path, and its old and new text."""
    source = pick_target(chance, game)
    folder = chance.choice(source.bundle.folders)
    weights = [
        (1 if ".test." in one.name else 6) * (2_000 if is_translation(one.name) else len(one.text))
        for one in folder.files
    ]
    (file,) = chance.choices(folder.files, weights)
    path = folder.path_of(file)
    text = spoilt_text(file.text, chance, source, path)
    return with_text(source.bundle, folder, file, text), path, file.text, text
