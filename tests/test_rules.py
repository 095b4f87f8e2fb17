"""Everything in rules/ checks without a word of complaint, and passes its own tests."""

import re
from functools import cache, lru_cache

import pytest

from interpreter.authoring.testing import run_test
from interpreter.check.compose import parse_bundle
from interpreter.errors import RulesError
from interpreter.project import discovery
from interpreter.runtime.game import Rules
from interpreter.syntax import nodes
from repl.commands.check import diagnose
from repl.commands.test import can_fire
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


@cache
def fireable(target):
    abilities = loaded(target)[0].program.abilities
    return {one.span.place for one in abilities if target.covers(one.span) and can_fire(one)}


@cache
def outcome(target, place):
    """What went wrong, and which abilities fired. Kept, so that coverage reruns nothing."""
    rules, tests = loaded(target)
    fireable(target)
    result = run_test(rules, tests[place])
    failure = result.failure and "\n".join([str(result.failure), *result.events])
    return failure, {ability.span.place for ability in result.fired}


CASES = list(cases())


def test_every_shipped_pack_names_its_game():
    assert [str(problem) for _, problems in FOUND for problem in problems] == []


@pytest.mark.parametrize("target", TARGETS, ids=label)
def test_no_diagnostics(target):
    assert "\n\n".join(map(str, diagnose(target))) == ""


@pytest.mark.parametrize(("target", "place"), CASES)
def test_in_the_language(target, place):
    failure, _ = outcome(target, place)
    assert failure is None, failure


def test_every_shadow_hunters_ruling_has_a_test():
    titles = "\n".join(case.id for case in CASES)
    tested = set(map(int, re.findall(r"(?m)^shadow-hunters: SH-(\d+) ", titles)))
    assert tested == set(range(1, 70))


@pytest.mark.parametrize("targets", [found for found, _ in FOUND], ids=lambda all_: label(all_[0]))
def test_every_ability_is_fired_by_a_test(targets):
    abilities, fired = set(), set()
    for target in targets:
        for place in (case.values[1] for case in CASES if case.values[0] == target):
            fired |= outcome(target, place)[1]
        abilities |= fireable(target)
    assert abilities - fired == set()
