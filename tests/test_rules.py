"""Everything in rules/ checks without a word of complaint, and passes its own tests."""

from functools import lru_cache

import pytest

from interpreter.check import discovery
from interpreter.check.compose import parse_bundle
from interpreter.errors import RulesError
from interpreter.runtime.rules import Rules
from interpreter.runtime.testing import run_test
from interpreter.syntax import nodes
from repl.commands.check import diagnose
from repl.targets import find_targets

NAMES = [*discovery.shipped_games(), *map(str, discovery.shipped_packs().values())]
FOUND = [find_targets([name]) for name in NAMES]
TARGETS = [target for targets, _ in FOUND for target in targets]


def label(target):
    where = target.location
    return "+".join([where.game.name, *where.variants, *(pack.name for pack in where.packs)])


def cases():
    """Found by parsing alone, so that a run of a few tests does not check every game."""
    for target in TARGETS:
        try:
            packs, _ = parse_bundle(target.read(), tests=True)
        except RulesError:
            continue  # test_no_diagnostics reports it
        for file in (file for pack in packs for file in (*pack.files, *pack.test_files)):
            for node in file.declarations:
                if isinstance(node, nodes.Test) and target.covers(node.span):
                    name = f"{label(target)}: {node.title.text}"
                    yield pytest.param(target, node.title.span.place, id=name)


@lru_cache(maxsize=2)
def loaded(target):
    rules = Rules.from_bundle(target.read(), tests=True)
    return rules, {test.span.place: test for test in rules.program.tests}


def test_every_shipped_pack_names_its_game():
    assert [str(problem) for _, problems in FOUND for problem in problems] == []


@pytest.mark.parametrize("target", TARGETS, ids=label)
def test_no_diagnostics(target):
    assert "\n\n".join(map(str, diagnose(target))) == ""


@pytest.mark.parametrize(("target", "place"), list(cases()))
def test_in_the_language(target, place):
    rules, tests = loaded(target)
    result = run_test(rules, tests[place])
    assert result.failure is None, "\n".join([str(result.failure), *result.events])
