"""The two laws of secrecy.

Changing what a seat cannot see changes nothing that it is told; and for the other seats, declining
a secret offer is the same as never having had it.
"""

from collections import Counter
from types import SimpleNamespace

import pytest
from attrs import evolve

from interpreter.runtime.compiled.layout import EVERYONE, MODEL
from interpreter.runtime.features import position
from interpreter.runtime.questions import asking
from interpreter.runtime.secrets import masking, resampling
from interpreter.runtime.secrets.dealing import Dealer, dealer_for
from interpreter.runtime.state import log, visibility
from interpreter.runtime.text import wording
from interpreter.runtime.view import View
from repl.table import prompting
from repl.table.console.base import Suggestion
from repl.table.input import registry
from tests.invariants import placed_things, try_every_option
from tests.properties import telling
from tests.properties.sampling import SCALE, each_edition, played, seeds, some_positions
from tests.properties.telling import Leak, at_the_prompt, by_the_library, everything
from tests.properties.twins import compare_with_a_twin
from tests.shipped import GAMES, with_every_pack


def compare_twins(rules, seeds, tell=by_the_library):
    return sum((compare_with_a_twin(played(rules, seed), seed, tell) for seed in seeds), Counter())


def compare_resampled(rules, seeds, tell=by_the_library):
    """At one decision of each game. Gives how many of the copies had their secrets changed."""
    changed = 0
    for seed in seeds:
        (game,) = some_positions(rules, seed, 1)
        is_deciding = game.decision and seed % 2
        seat = game.decision.seat if is_deciding else seed // 2 % game.players
        copy = game.resample(seat, seed)
        true, other = tell(telling.without_a_past(game), seat), tell(copy, seat)
        if true != other:
            raise Leak(true, other, f"Seed {seed}, seat {seat}, answer {game.moment.count}")
        assert placed_things(copy.state) == placed_things(game.state)
        if copy.decision:
            try_every_option(copy)
        changed += telling.secrets(copy) != telling.secrets(game)
    return changed


@each_edition
def test_a_seat_cannot_tell_its_game_from_one_that_was_shuffled_otherwise(edition):
    tried = seeds(edition, 3)
    assert compare_twins(edition.rules, tried)["twins"] >= len(tried) / 2


@each_edition
def test_a_seat_cannot_tell_its_game_from_a_resampled_one(edition):
    tried = seeds(edition, 2)
    assert compare_resampled(edition.rules, tried) >= len(tried) / 2


@pytest.mark.parametrize("compare", [compare_twins, compare_resampled])
@pytest.mark.parametrize("game", GAMES)
def test_nor_can_it_by_anything_that_it_types(game, compare):
    assert compare(with_every_pack(game).rules, range(1, 1 + SCALE), at_the_prompt)


SECRET_OFFER = """
change "Ace":
  may use "Boast" after wager by you: say "{you} shows off {this}."
"""


def test_declining_a_secret_offer_leaves_no_trace(parlour):
    assert compare_twins(parlour(SECRET_OFFER), range(24))["with_other_offers"]


# `{}` is where a card could mean to tell, with the part of what a seat is told that then differs.
TELLING = {
    "a log line": ('after wager by any who: say "Worth {{{}(sum(who.hand.worth))}}."', "lines"),
    "a prompt": (
        'after wager: choose _one from [1, 2], asking "{{{}(first(stock).worth)}}?"',
        "options",
    ),
    "a label": ('after wager:\n  may "Take {{{}(first(stock).worth)}}": pass', "options"),
    "how many options": ("after wager: choose _one from [0, 3, {}(first(stock).worth)]", "options"),
    "their order": (
        "after wager: choose _one from [{}(first(stock).worth), 2, 3, 4, 11]",
        "options",
    ),
}
# What rules can do in the open.
LEAKY_RULES = {
    **{name: (rule.format("openly"), part) for name, (rule, part) in TELLING.items()},
    "a public field": ("after wager by any who: who.coins = sum(who.hand.worth)", "players"),
    "quietness": ('after wager:\n  may "Nod", quietly if first(stock).worth > 3: pass', "options"),
    "a declined offer": (
        'after wager by any you:\n  offer:\n    "Nod" if you.hand where it.worth > 4: pass\n'
        '    else:\n      if you.hand where it.worth > 4: say "{you} thinks better of it."',
        "lines",
    ),
    "a private moment": (
        "after wager by any who if who.hand where it.worth > 4: private_moment for who",
        "private moments",
    ),
}


@pytest.mark.parametrize("name", LEAKY_RULES)
def test_twins_catch_rules_that_leak(parlour, name):
    pack, part = LEAKY_RULES[name]
    with pytest.raises(Leak) as caught:
        compare_twins(parlour(pack), range(30))
    assert part in caught.value.parts


@pytest.mark.parametrize("name", ["a log line", "a prompt", "a label"])
def test_the_same_rules_tell_nothing_unless_they_mean_to(parlour, name):
    assert compare_twins(parlour(TELLING[name][0].format("")), range(8))


def top_card(game):
    state = game.state
    return state.columns[MODEL][visibility.hidden_zones(state, EVERYONE)[0][2][0]].name


def mask_nothing(patch):
    patch.setattr(masking, "masked", lambda state, observers: state)


def name_everything(patch):
    patch.setattr(log, "secrets_in", lambda *_: ())


def key_by_the_true_name(patch):
    patch.setattr(asking, "as_seen", lambda state, item, chooser: item)


def read_every_feature(patch):
    blind = SimpleNamespace(hidden_things=lambda *_: (), field_viewers=visibility.field_viewers)
    patch.setattr(position, "visibility", blind)


def show_every_question(patch):
    def view(game, seat, voice=wording.ENGLISH):
        return View(game.state.fork(), seat, voice, game.decision)

    patch.setattr("interpreter.Game.view", view)


def complete_the_top_card(patch):
    def prompt_for(seat):
        peek = Suggestion(top_card(seat.table.game), "")
        return evolve(prompting.prompt_for(seat), suggest=lambda typed: [] if typed else [peek])

    patch.setattr(telling, "prompt_for", prompt_for)


def add_a_command_that_peeks(patch):
    patch.setattr(registry, "_commands", [*registry._commands])
    registry.command("why so", "")(lambda seat, _: seat.say(top_card(seat.table.game)))


BLIND_PICK = """
after wager by any you:
  say "{you} observers {first(stock)}."
  choose _card from you.left.hand
  choose _card from you.hand
"""
# What the interpreter could do wrong.
SABOTAGES = {
    mask_nothing: "board",
    name_everything: "lines",
    key_by_the_true_name: "options",
    read_every_feature: "features",
    complete_the_top_card: "completing ''",
    add_a_command_that_peeks: "typing 'why so'",
}


@pytest.mark.parametrize("compare", [compare_twins, compare_resampled])
def test_picking_a_card_blind_tells_nothing(parlour, compare):
    assert compare(parlour(BLIND_PICK), range(2 * SCALE), everything)


@pytest.mark.parametrize("sabotage", SABOTAGES)
def test_twins_catch_an_interpreter_that_leaks(parlour, monkeypatch, sabotage):
    sabotage(monkeypatch)
    with pytest.raises(Leak) as caught:
        compare_twins(parlour(BLIND_PICK), range(30), everything)
    assert SABOTAGES[sabotage] in caught.value.parts


@pytest.mark.parametrize(
    "sabotage", [mask_nothing, key_by_the_true_name, show_every_question, add_a_command_that_peeks]
)
def test_resampling_catches_an_interpreter_that_leaks(parlour, monkeypatch, sabotage):
    sabotage(monkeypatch)
    tell = at_the_prompt if sabotage is add_a_command_that_peeks else by_the_library
    with pytest.raises(Leak):
        compare_resampled(parlour(BLIND_PICK), range(30), tell)


def test_a_resample_that_changes_nothing_is_caught(parlour, monkeypatch):
    monkeypatch.setattr(Dealer, "swaps", lambda self, _: ({one: one for one in self.hidden}, None))
    assert compare_resampled(parlour(), range(4)) == 0


def test_a_resample_that_deals_the_seat_a_new_hand_is_caught(parlour, monkeypatch):
    monkeypatch.setattr(resampling, "dealer_for", lambda state, _: dealer_for(state, EVERYONE))
    with pytest.raises(Leak):
        compare_resampled(parlour(), range(4))


# Rules that keep their secrets, in ways that no shipped game tries.
DISCREET_RULES = {
    "a secret field": """
        each player:
          limit: number = 4, seen by owner
        after wager by any who: who.limit = first(who.hand).worth
        """,
    "a board that asks what has happened": """
        verb stash (card: card): pass
        after wager by any who: stash first(who.hand)
        verb show_board: board_row ["{happened (stash any card if card.worth > 3)}"]
        """,
    "a board that looks everywhere": """
        verb show_board:
          for each card in all(card): board_row ["{card} {card.owner} {card.holder} {card.worth}"]
          board_row ["{sum(players.hand.worth)} {stock.name} {sum(players.coins)}"]
        change "Ace":
          modify (owner.coins) by +1
        """,
    "a mark on a hidden card": """
        after wager by any who:
          for each card in first(who.hand, 1): card.worth += 1
        verb show_board: board_row ["{all(card).worth}"]
        """,
}


@pytest.mark.parametrize("compare", [compare_twins, compare_resampled])
@pytest.mark.parametrize("name", DISCREET_RULES)
def test_a_view_is_masked_whatever_the_rules_read(parlour, name, compare):
    assert compare(parlour(DISCREET_RULES[name]), range(6 * SCALE))


def test_playing_a_shown_card_does_not_give_away_a_second_copy(parlour):
    rules = parlour("""
        after set_up:
          put last(players).hand into stock
          put first(stock where it.name == "Ace") into last(players).hand
          put first(stock where it.name == "Ace") into last(players).hand
          show last(last(players).hand)
        before wager by any you if you == last(players):
          choose one:
            "Play {card}" for each card in you.hand: put card into pile
        """)
    game = rules.new_game(2, 1)
    assert sorted(game.view(0).to_dict()["players"][1]["hand"]) == ["?", "Ace"]
    game.choose(0)
    game.choose(game.decision.keys.index("Play {card}: Ace"))
    assert game.view(0).to_dict()["players"][1]["hand"] == ["?"]
