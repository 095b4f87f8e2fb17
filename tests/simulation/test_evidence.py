"""How often a verdict is wrong, when trials stop at the first that is given."""

import random
from collections import Counter

import pytest

from interpreter.simulation.gains import Gain
from interpreter.simulation.statistics import z_at_any_time
from interpreter.simulation.trials.evidence import Evidence
from interpreter.simulation.trials.inquiry import Case
from interpreter.simulation.trials.pairs import Order, Outcome, Trial
from interpreter.simulation.trials.subjects import Subject

CARD = Subject(None, "New", 0, False)


def by_wins(dice, worth, alike=0.3, usual=0.4):
    luck = dice.random()
    other = luck if dice.random() < alike else dice.random()
    return Outcome(float(luck < usual + worth)), Outcome(float(other < usual))


def by_scores(dice, lead):
    shared = dice.gauss(0, 6)
    leads = [round(shared + dice.gauss(mean, 8)) for mean in (lead, 0)]
    return tuple(Outcome(0.5 if one == 0 else float(one > 0), one) for one in leads)


def verdicts(pair, runs, among=1, most=300):
    dice, found = random.Random(1), Counter()
    for _ in range(runs):
        evidence = Evidence(CARD, among)
        while evidence.trials < most and not evidence.is_settled:
            evidence.add(Trial(pair(dice), was_used=True))
        found[evidence.ruling.verdict] += 1
    return found


@pytest.mark.parametrize(
    "pair",
    [
        lambda dice: by_wins(dice, 0),
        lambda dice: by_wins(dice, 0, alike=0.9, usual=0.1),
        lambda dice: by_scores(dice, 0),
    ],
    ids=["wins", "rare changes", "scores"],
)
def test_a_card_that_is_worth_nothing_more_is_seldom_accused(pair):
    found = verdicts(pair, 200)
    assert found["too-strong"] + found["useless"] <= 8


def test_a_card_at_the_edge_is_seldom_put_on_the_wrong_side():
    assert verdicts(lambda dice: by_wins(dice, 0.05), 100)["too-strong"] <= 4
    assert verdicts(lambda dice: by_wins(dice, 0.15), 100)["harmless"] <= 4


def test_a_pack_of_many_fair_cards_is_seldom_accused_of_any():
    found = verdicts(lambda dice: by_wins(dice, 0), 300, among=10, most=100)
    assert found["too-strong"] + found["useless"] <= 1  # in 30 packs


def test_a_large_change_is_found_within_a_few_hundred_trials():
    assert verdicts(lambda dice: by_wins(dice, 0.25), 50)["too-strong"] >= 48
    assert verdicts(lambda dice: by_scores(dice, -8), 50)["useless"] >= 48


def test_the_boundary_is_seldom_crossed_however_often_it_is_looked_at():
    dice, crossed, fooled = random.Random(2), 0, 0
    bounds = [z_at_any_time(games) * games**0.5 for games in range(1, 1001)]
    for _ in range(400):
        total, sums = 0.0, []
        for _ in bounds:
            sums.append(abs(total := total + dice.gauss(0, 1)))
        crossed += any(map(float.__gt__, sums, bounds))
        fooled += any(one > 1.96 * games**0.5 for games, one in enumerate(sums, 1))
    assert crossed <= 20
    assert fooled > 150  # as the usual 95% range would be


def test_trials_count_in_order_whenever_they_come_back():
    dice = random.Random(3)
    trials = [Trial(by_wins(dice, 0.4), was_used=True) for _ in range(200)]
    cases = [Case(CARD, 1, 0, 200), Case(CARD, 1, 0, 200)]
    for case, numbers in zip(cases, (range(200), reversed(range(200))), strict=True):
        for number in numbers:
            case.add(Order(0, False, range(number, number + 1)), [trials[number]])
    assert cases[0].evidence == cases[1].evidence
    assert cases[0].evidence.trials < 200


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [({}, "useless"), ({"lasting": 1}, "not-sure"), ({"indirect": 1}, "not-sure")],
)
def test_a_loss_of_score_counts_only_if_the_score_sees_all_that_the_card_does(flags, verdict):
    evidence = Evidence(Subject(None, "New", 0, False, peers=frozenset("AB")))
    for number in range(20):
        gains = {name: Gain.of_one_game(1, 2) for name in "AB"}
        gains["New"] = Gain.of_one_game(1, -9 - number % 3, wins=number == 0, **flags)
        pair = Outcome(number % 2), Outcome(1 - number % 2)
        evidence.add(Trial(pair, was_used=True, gains=gains))
    assert evidence.ruling.verdict == verdict
