"""Half-typed files, made to parse for an editor."""

from random import Random

import pytest

from interpreter.syntax import parse
from interpreter.syntax.recover.repair import repair
from interpreter.syntax.source import Source
from tests.syntax.samples import EVERYTHING, tree


def repaired(text, marker=None):
    return repair(Source("half.rules", text), marker)


def test_a_valid_file_keeps_its_tree():
    assert tree(repaired(EVERYTHING).text) == tree(EVERYTHING)


@pytest.mark.parametrize(
    ("half", "whole"),
    [
        ("verb rest (n: number\n  pass", "verb rest (n: number):\n  pass"),
        ("verb rest:\n  if (1 +", "verb rest:\n  if (1 + nothing):\n    pass"),
        ("verb rest:\n  choose x", "verb rest:\n  choose x from nothing"),
        ('verb rest: say "{you.}"', 'verb rest: say ""'),
        ("]]\n  pass\nverb rest", "verb rest"),
    ],
)
def test_lines_are_ended_or_dropped(half, whole):
    assert tree(repaired(half).text) == tree(whole)


def test_what_could_stand_at_the_marker():
    assert repaired("verb rest:\n  for each x HERE y:", "HERE").expected == {"in"}


def test_any_cut_parses():
    random = Random(1)
    for _ in range(25):
        start = random.randrange(len(EVERYTHING))
        text = EVERYTHING[:start] + EVERYTHING[EVERYTHING.find("\n", start) :]
        assert parse(Source("half.rules", repaired(text).text))[1] == []
