"""Spoilt rule text ends in a tree or in diagnostics, and whatever parses can be formatted."""

import re
from random import Random

import pytest

from interpreter.syntax import (
    format_source,
    nodes,
    parse,
    parse_expression,
    parse_statements,
    source_from_text,
)
from interpreter.syntax.scanner import scan
from tests.syntax.samples import EVERYTHING, mutated, tree

TOKEN_NAMES = re.compile(r"\b(NAME|STRING|NUMBER|BROKEN|STRAY|COPIES)\b|_NL|_INDENT|_DEDENT|\$END")


def comments(source):
    return [row.comment for row in scan(source) if row.comment]


def is_broken(node):
    return isinstance(node, nodes.Broken) or any(map(is_broken, getattr(node, "members", ())))


def holds_broken(node):
    return isinstance(node, nodes.Broken) or any(map(holds_broken, nodes.children(node)))


def survives(text):
    source = source_from_text("cards.rules", text)
    file, diagnostics = parse(source)
    line = source_from_text("typed", text.split("\n")[-1])
    for problem in diagnostics + parse_statements(line)[1] + parse_expression(line)[1]:
        span = problem.span
        assert 1 <= span.line <= len(span.source.lines)
        assert 1 <= span.column <= len(span.line_text) + 1
        assert not re.search("[\0-\t\v-\x1f\u202e\ud800]", str(problem))
        assert set(TOKEN_NAMES.findall(str(problem))) <= set(TOKEN_NAMES.findall(text))
    for node in file.declarations:
        assert is_broken(node) == holds_broken(node)
    assert bool(diagnostics) == any(map(is_broken, file.declarations))
    if not diagnostics:
        tidy = source_from_text("cards.rules", format_source(source)[0])
        assert tree(tidy.text) == file.declarations
        assert comments(tidy) == comments(source)
        assert format_source(tidy) == (tidy.text, [])


@pytest.mark.parametrize("seed", range(4))
def test_spoilt_text(seed):
    random = Random(seed)
    for _ in range(100):
        survives(mutated(EVERYTHING, random))
