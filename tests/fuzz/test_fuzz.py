"""A few seeded cases of each sort. docs/limits.md says how to run many."""

from collections import Counter
from random import Random

import pytest

from interpreter.runtime.state.memo import Columns
from tests.fuzz.flows import flowing_rules
from tests.fuzz.rule_files import spoilt_rules
from tests.fuzz.saves import spoilt_save
from tests.fuzz.tangles import tangled_rules
from tests.fuzz.typing_at_random import random_evening

SMALL = "crazy-eights"


def test_spoilt_rules_are_refused_or_played():
    endings = Counter(spoilt_rules(Random(seed), SMALL, decisions=40) for seed in range(16))
    assert endings["refused"]
    assert endings["played"]


def test_tangled_rules_play_the_same_without_short_cuts():
    assert "played" in [tangled_rules(Random(seed), games=3) for seed in range(3)]


def test_verbs_of_any_shape_play_the_same_without_short_cuts():
    assert {flowing_rules(Random(seed)) for seed in range(12)} == {"played"}


def test_a_short_cut_that_forgets_nothing_is_caught(monkeypatch):
    monkeypatch.setattr(Columns, "invalidate", lambda self, source: None)
    with pytest.raises(AssertionError, match="short cuts change"):
        for seed in range(40):
            tangled_rules(Random(seed))


def test_spoilt_saves_are_refused_or_played():
    assert {spoilt_save(Random(seed), SMALL) for seed in range(20)} == {"refused", "played"}


def test_anything_can_be_typed():
    assert "played" in [random_evening(Random(seed), SMALL, lines=50) for seed in range(3)]
