"""A rule that fails tells each seat only of the cards that it can see."""

import random
from contextlib import ExitStack
from itertools import count
from unittest import mock

import pytest

from interpreter import PlayError
from interpreter.program import ir
from interpreter.program.ir import THIS, all_of
from interpreter.program.model import Definition
from interpreter.program.operators import Function
from interpreter.program.types import TRUTH
from interpreter.runtime import functions
from interpreter.runtime.codegen import matching
from interpreter.runtime.codegen.script import lazily
from interpreter.runtime.faults import Fault
from interpreter.runtime.state import visibility
from interpreter.runtime.vm import fault_reports
from tests.properties.sampling import answer_at_random, each_edition, seeds, started
from tests.shipped import Edition

# The second player holds the Joker. Each of these fails once the first has bet.
TABLE = """
value broken: number = 1 - first(players).coins
after set_up:
  put "Joker" into stock
  shuffle stock
  put "Joker" into last(players).hand
verb tip (amount: number) by (you: player = you): you.coins += amount
card "Joker":
  worth: 13
  {}
{}
"""
FAIL = "7 / broken"
FAULTS = {
    "a hook's body": (f"after wager by any _who: tip {FAIL}", ""),
    "a hook's test": (f"after wager by any _who if {FAIL} > 9: tip 1", ""),
    "a verb that a hook calls": ("after wager by any _who: roll worth - 100 - broken", ""),
    "a forbid": (f"forbid wager by any _who if {FAIL} > 9", ""),
    "a must": (f"must wager by any _who if {FAIL} > 9", 'after wager:\n  may "Go on": wager'),
    "a while": (f"while {FAIL} > 9:\n    after wager by any _who: tip 1", ""),
    "a goal": (f"win when {FAIL} > 9", ""),
    "a goal's reason": (f'win "By {{{FAIL}}}" when broken == 0', ""),
    "a modifier": (f"modify worth by {FAIL}", 'after wager by any _who: tip "Joker".worth'),
    "a value": (f"bonus: {FAIL}", "after wager by any _who: tip sum(players.hand.bonus)"),
    "an offer's test": (f'may use "Tip" during wager by you if {FAIL} > 0: tip 1', ""),
    "an offer tried ahead": (f'may use "Tip" during wager by you:\n    require {FAIL} > 0', ""),
    "a may use": (f'may use "Tip" after wager by any _who:\n    require {FAIL} > 0', ""),
    "a part tried ahead": (
        f"on flash:\n    require {FAIL} > 0",
        "verb flash (card: card): resolve card\n"
        'after wager by any _who if can (flash "Joker"): tip 1',
    ),
    "a lasting effect": (
        f"before wager by any _who:\n    until give_turn: after wager by any _other: tip {FAIL}",
        "",
    ),
}


def failure(parlour, name):
    game = parlour(TABLE.format(*FAULTS[name])).new_game(2, 1)
    with pytest.raises(PlayError) as caught:
        while game.decision:
            game.choose(0)
    return caught.value


@pytest.mark.parametrize("name", FAULTS)
def test_only_its_holder_reads_the_lines_of_a_hidden_card(parlour, name):
    error = failure(parlour, name)
    assert error.for_seat(1) == str(error)
    assert "twist.rules" in error.for_seat(1)
    for told in (error.for_seat(0), error.for_seat(None)):
        assert "hidden card" in told
        assert not any(word in told for word in (".rules", "Joker", "87"))


def test_everyone_reads_a_fault_in_the_open(parlour):
    game = parlour("after wager by any who: who.coins = 1 / (1 - who.coins)").new_game(2, 1)
    with pytest.raises(PlayError) as caught:
        game.choose(0)
    assert {caught.value.for_seat(seat) for seat in (0, 1, None)} == {str(caught.value)}


def trip_a_hidden_ability(rules, seed):
    """Have the test of some hidden card's ability fail, in a real game. Gives 1 if one did."""
    chance, blind = random.Random(seed), {}
    countdown = count(chance.randrange(40), -1)

    def trip(state, source, span):
        seats = range(len(state.players))
        unseeing = [seat for seat in seats if not visibility.is_seen(state, source, 1 << seat)]
        # It goes on failing, since the first to meet it may be only a look ahead.
        if unseeing and functions.offered is trip and next(countdown) <= 0:
            blind[span.place] = unseeing
            raise Fault("tripped", "a wire was tripped", span)
        return True

    def tripping(code):
        given = ir.Local(code.span, TRUTH, THIS), ir.Const(code.span, TRUTH, code.span)
        wire = ir.Op(code.span, TRUTH, Function.OFFERED, given)
        applying = lazily(lambda: matching.applying(game.state.compiled, code))
        return mock.patch.multiple(code, test=all_of([wire, code.test]), applying=applying)

    game = started(rules, seed)
    with ExitStack() as patches:
        patches.enter_context(mock.patch.object(functions, "offered", trip))
        for ability in rules.program.abilities:
            code = game.state.compiled.abilities[ability]
            if isinstance(ability.home, Definition) and code.test is not None:
                patches.enter_context(tripping(code))
        try:
            while game.decision:
                answer_at_random(game, chance)
        except PlayError as error:
            place = error.diagnostic.span.place
            assert not any(place in error.for_seat(seat) for seat in (*blind[place], None))
            return 1
    return 0


@each_edition
def test_a_slip_in_any_hidden_card_is_kept_from_the_other_seats(edition):
    tripped = sum(trip_a_hidden_ability(edition.rules, seed) for seed in seeds(edition, 6))
    assert tripped or edition.game != "shadow-hunters"


def test_a_trace_that_is_not_veiled_is_caught(monkeypatch):
    monkeypatch.setattr(fault_reports, "_sees_all", lambda *_: True)
    with pytest.raises(AssertionError):
        for seed in range(6):
            trip_a_hidden_ability(Edition("shadow-hunters").rules, seed)
