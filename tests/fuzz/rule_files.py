"""One fuzz case for rule files. Each gives a word for how it ended."""

import difflib

from interpreter import Rules
from interpreter.authoring.testing import run_test
from interpreter.authoring.warnings import rule_warnings
from interpreter.check.compose import check_bundle
from tests.fuzz.mutations import spoilt_bundle
from tests.fuzz.oracles import assert_inert, noting, play_both_ways, read_cards


def _run_tests_beside(rules, path):
    stem = path.removesuffix(".rules").removesuffix(".test")
    for test in rules.program.tests:
        if test.span.source.path == f"{stem}.test.rules":
            assert_inert(str(run_test(rules, test).failure))


def _cast(rules, path):
    """A role from the folder that was changed, so that the change is likely to be met."""
    folder = path.rpartition("/")[0]
    return [rules.full_name(one) for one in rules.roles if one.span.source.path.startswith(folder)]


def spoilt_rules(chance, game=None, decisions=150):
    bundle, path, old, new = spoilt_bundle(chance, game)
    if new == old:
        return "unchanged"
    with noting("\n".join(difflib.unified_diff(old.split("\n"), new.split("\n"), path, n=2))):
        # Checking every test of a large game would take most of the time.
        stem = path.removesuffix(".rules").removesuffix(".test")
        program, found = check_bundle(bundle, True, only_tests_in=lambda one: stem in one.path)
        assert_inert("".join(map(str, found)))
        if any(one.severity == "error" for one in found):
            return "refused"
        tested = Rules(bundle, program)
        rule_warnings(tested)
        _run_tests_beside(tested, path)
        program, found = check_bundle(bundle)
        if any(one.severity == "error" for one in found):
            return "refused"
        rules, seed = Rules(bundle, program), chance.randrange(1000)
        things = [one for one in program.definitions if one.copies]
        own = [one for one in things if one.span.source.path == path]
        read_cards(rules, own or chance.choices(things, k=10))
        players = chance.randint(rules.players[0], rules.players[2])
        cast = [chance.choice(_cast(rules, path) or [None])]
        moves = play_both_ways(
            lambda tracer: rules.new_game(players, seed, cast, turn_cap=60, tracer=tracer),
            chance,
            decisions,
        )
        return "played" if moves else "stopped at once"
