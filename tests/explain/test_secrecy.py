"""Changing what a seat cannot see never changes what it is told."""

import random
from functools import partial

import pytest

from interpreter.explain import topics, why_line, why_not, why_topic
from interpreter.runtime.secrets.masking import masked
from interpreter.runtime.text.narration import position
from repl.table.input import matching
from tests.shipped import rules_of

GAMES = [("shadow-hunters", 1), ("shadow-hunters", 2), ("villainous", 1), ("villainous", 2)]


def play_on(game, chance, answers):
    for _ in range(answers):
        if (decision := game.decision) is None:
            return
        last = len(decision.options) - 1
        is_passed = decision.quiet and chance.random() < 0.98
        game.choose(last if is_passed else chance.randrange(max(last, 1)))


def positions(name, seed, count):
    """Each at a question that is not quiet."""
    game, chance = rules_of(name).new_game(seed=seed), random.Random(seed)
    for _ in range(count):
        play_on(game, chance, 70 if name == "shadow-hunters" else 25)
        while game.decision and game.decision.quiet:
            play_on(game, chance, 1)
        if game.decision:
            yield game, chance


def told_of_the_present(game, seat, seed):
    known, chance = topics(game, seat), random.Random(seed)
    asked = chance.sample([one for one in known if one.field.derived], 25)
    asked += [one for one in known if one.field.name == "hp"]
    names = [one.owners[0] for one in chance.sample(known, 1) if one.owners]
    meanings = [None, *(partial(matching.best, name) for name in names)]
    return (
        [(one.owners, one.words) for one in known],
        [why_topic(game, one) for one in asked],
        [why_not(game, seat, meant) for meant in meanings],
    )


@pytest.mark.parametrize(("name", "seed"), GAMES[::2])
def test_values_and_blocks_are_the_same_however_the_secrets_lie(name, seed):
    compared = 0
    for game, chance in positions(name, seed, 3):
        seat = game.decision.seat if chance.random() < 0.8 else 0
        twin = game.resample(seat, seed=chance.randrange(100, 1000))
        assert twin.state.columns != game.state.columns
        assert told_of_the_present(twin, seat, seed) == told_of_the_present(game, seat, seed)
        compared += 1
    assert compared


def lines_of(game, seat):
    return [line.text for line in game.view(seat).log]


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_a_line_is_explained_alike_in_any_two_games_that_a_seat_cannot_tell_apart(name, seed):
    compared = 0
    for game, chance in positions(name, seed, 4):
        seat = chance.randrange(game.players)
        twins = [game.resample(seat, seed=one) for one in (1, 2)]
        twins[1].state.chance.position = twins[0].state.chance.position
        twins[1].moment.checkpoint = twins[1].state.fork()
        start = len(lines_of(game, seat))
        end = start
        for _ in range(6):
            follow(twins, chance)
            seen = [(lines_of(one, seat), position(masked(one.state, 1 << seat))) for one in twins]
            if seen[0] != seen[1]:
                break
            end = len(seen[0][0])
        for at in range(start, end):
            one, other = (why_line(twin, seat, at) for twin in twins)
            assert one == other
            compared += bool(one.because)
    assert compared


def follow(twins, chance):
    """Pass every quiet offer, and give both games the same answer to anything else."""
    for twin in twins:
        while twin.decision and twin.decision.quiet:
            twin.choose(len(twin.decision.options) - 1)
    if all(twin.decision for twin in twins):
        shared = [key for key in twins[0].decision.keys if key in twins[1].decision.keys]
        key = chance.choice(shared[:-1] or shared or [None])
        for twin in twins if key else ():
            twin.choose(twin.decision.keys.index(key))
