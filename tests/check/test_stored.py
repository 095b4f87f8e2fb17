"""Stored rules, such as a save's, are refused only if they cannot run."""

from contextlib import suppress

import pytest

from interpreter import PlayError, Rules, RulesError
from interpreter.authoring.testing import run_test
from interpreter.check import lints
from interpreter.check.bodies import phrases
from interpreter.check.compose import check_bundle
from tests.check.support import bundle, codes
from tests.check.test_messages import CASES
from tests.snapshots import each_case

# A line that `check` refuses, with a test that gives what it does when stored.
UNWISE = {
    "several-copies": ('verb go: burn "Fireball"', "go\n  expect count(ashes) == 1"),
    "missing-field": ('knight "Page"', 'expect "Page".life == 0'),
    "duplicate-name": ('spell "Twice":\n  cost: 1\n  cost: 2', 'expect "Twice".cost == 2'),
    "reserved-word": ("each player:\n  origin: number = 4", "expect p1.origin == 4"),
    "never-equal": ("value odd: truth = first(pile) == you", "expect not odd"),
    "never-runs": ('spell "Dud":\n  on heal: pass', "heal 1 from p1\n  expect p1.wounds == -1"),
    "wrong-arguments": ("verb go gives number: give (roll d6)", "rolls 3, 2\n  expect go == 2"),
    "wrong-type": ('verb go: put "Sir Kay" into ashes', "go\n  expect count(ashes) == 1"),
    "unknown-name": (
        "after burn any spel: you.wounds = 1",
        'burn "Fireball"\n  expect p1.wounds == 1',
    ),
}


@pytest.mark.parametrize("code", UNWISE)
def test_unwise_rules_are_refused_when_written_and_run_when_stored(code):
    line, steps = UNWISE[code]
    text = f'{line}\ntest "As written":\n  {steps}\n'
    assert codes(text) == [code]
    rules = Rules.from_bundle(bundle(text), tests=True, stored=True)
    assert rules.warnings == []
    assert run_test(rules, rules.program.tests[0]).failure is None


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("verb go: heel 1 from you", "unknown-name"),
        ("verb go: heal you from 1", "wrong-type"),
        ("verb go: heal 1 from", "incomplete"),
        ('spell "Swarm" x19999', "too-many"),
    ],
)
def test_what_cannot_run_is_still_refused(text, code):
    with pytest.raises(RulesError) as refusal:
        Rules.from_bundle(bundle(text), stored=True)
    assert {one.code for one in refusal.value.diagnostics} == {code}


def test_a_check_added_later_does_not_lock_stored_rules_or_typed_statements(monkeypatch):
    def stricter(scope, node, **options):
        scope.error("too-plain", node.span, "no verbs")
        return call(scope, node, **options)

    call = phrases.call
    monkeypatch.setattr(phrases, "call", stricter)
    monkeypatch.setattr(lints, "run", lambda *_, **__: pytest.fail("a lint ran"))
    game = Rules.from_bundle(bundle(""), sandbox=True, stored=True).new_game(2, seed=1)
    game.execute("win p2")
    assert game.winners == [1]
    monkeypatch.setattr(lints, "run", lambda *_, **__: None)
    assert {one.code for one in check_bundle(bundle(""))[1]} == {"too-plain"}


@each_case(*CASES)
def test_whatever_passes_as_stored_can_be_played(case):
    strict, stored = (check_bundle(bundle(case.source), stored=one) for one in (False, True))
    if stored[1]:
        assert any(one.severity == "error" for one in strict[1])
        return
    with suppress(PlayError):
        game = Rules(bundle(case.source), stored[0]).new_game(seed=1, turn_cap=5)
        for _ in range(20):
            if game.decision:
                game.choose(0)
        assert game.view(0).to_dict()
