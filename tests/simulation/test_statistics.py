import random

import pytest

from interpreter.simulation.statistics import Contrast, Estimator, Rate, Results, wilson, z_for


def estimator(seeds):
    results = Results()
    for seed in seeds:
        results.add(seed)
    return Estimator(results)


def named(name):
    return lambda result: result[1] == name


def arm(number):
    return lambda result: result[0] == number


@pytest.mark.parametrize(("won", "played"), [(81, 263), (1, 29), (15, 148)])
def test_wilsons_ends_are_where_the_score_test_just_rejects(won, played):
    for end in wilson(won / played, played, z_for()):
        error = (end * (1 - end) / played) ** 0.5
        assert abs(won / played - end) / error == pytest.approx(1.959964)


def test_never_winning_and_never_playing_still_leave_doubt():
    assert Rate(20, 0, 20).interval() == pytest.approx((0, 0.1611), abs=1e-4)
    assert Rate(0, 0, 0).interval() == (0, 1)


def test_the_difference_of_independent_rates():
    contrast = Contrast(Rate(70, 56, 70), Rate(80, 48, 80), 0)
    assert contrast.interval() == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_partners_who_win_together_count_once():
    rate = estimator([(0, "a", "", n < 30)] * 2 for n in range(100)).rate(named("a"))
    assert (rate.played, rate.won, rate.trials) == (200, 60, pytest.approx(100))


def test_partners_who_win_apart_count_twice():
    seeds = ([(0, "a", "", n % 2 == 0), (0, "a", "", n % 4 < 2)] for n in range(100))
    assert estimator(seeds).rate(named("a")).trials == pytest.approx(200)


def test_a_lead_over_a_rival_is_no_surer_than_a_lead_over_one_half():
    seeds = ([(0, "a", "", n < 58), (0, "b", "", n >= 58)] for n in range(100))
    low, _ = estimator(seeds).contrast(named("a"), named("b")).interval()
    assert low == pytest.approx(2 * wilson(0.58, 100, z_for())[0] - 1)
    assert low < 0


def test_pairing_finds_a_change_that_separate_runs_would_miss():
    seeds = ([(0, "a", "", n < 520), (1, "a", "", n < 500)] for n in range(1000))
    paired = estimator(seeds).contrast(arm(0), arm(1))
    assert paired.interval()[0] > 0 > Contrast(paired.first, paired.second, 0).interval()[0]


def test_three_changed_games_prove_nothing():
    seeds = ([(0, "a", "", n < 23), (1, "a", "", n < 20)] for n in range(40))
    assert estimator(seeds).contrast(arm(0), arm(1)).interval()[0] < 0


@pytest.mark.parametrize(("share", "alike"), [(0.5, 0), (0.5, 0.9), (0.1, 0.5)])
def test_a_pack_that_does_nothing_raises_few_alarms(share, alike):
    dice, alarms = random.Random(1), 0
    for _ in range(400):
        seeds = []
        for _ in range(80):
            before = dice.random() < share
            after = before if dice.random() < alike else dice.random() < share
            seeds.append([(0, "a", "", after), (1, "a", "", before)] * 2)
        low, high = estimator(seeds).contrast(arm(0), arm(1)).interval()
        alarms += not low <= 0 <= high
    assert alarms / 400 <= 0.07


def test_many_comparisons_ask_for_more_evidence():
    assert z_for(50) == pytest.approx(3.2905, abs=1e-4)
