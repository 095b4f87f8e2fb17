"""Spans and options name things by ids that tell nothing hidden."""

import random

import pytest

from tests.shipped import GAMES, with_every_pack

BOARD = """
    card "Wolf" x3
    card "Owl"
    deck: zone of card, seen by nobody
    verb show_board:
      for each player in players: board_row ["{player}", "{player.table}", "{player.hand}"]
"""


def spans_on_the_board(view):
    cells = [cell for panel in view.board for row in panel.rows for cell in row]
    phrases = [text for panel in view.board for text in (panel.title, *panel.headings)]
    phrases += [view.status, *(line for cell in cells for line in cell.lines)]
    return [span for phrase in phrases for span in phrase.spans]


def ids(view, name):
    return [span.id for span in spans_on_the_board(view) if span.text == name]


def test_each_copy_on_the_table_has_its_own_id_and_its_option_names_it(yard):
    game = yard(f"""{BOARD}
    verb run by (you: player):
      put all(card) into you.table
      choose prey from you.table where it.name == "Wolf"
      put prey into deck
      wait
    """)
    wolves = ids(game.view(0), "Wolf")
    assert len(set(wolves)) == 3 and wolves == ids(game.view(1), "Wolf")
    assert [option.things for option in game.decision.options] == [(one,) for one in wolves]


def test_copies_in_a_hand_share_the_id_of_their_one_option(yard):
    game = yard(f"""{BOARD}
    verb run by (you: player):
      put all(card) into you.hand
      choose _card from you.hand
    """)
    (wolf,), (owl,) = set(ids(game.view(0), "Wolf")), ids(game.view(0), "Owl")
    assert [option.things for option in game.decision.options] == [(wolf,), (owl,)]
    assert [span.id for span in spans_on_the_board(game.view(1)) if span.id] == ["p1", "p2"]


def test_a_blind_pick_names_nothing_and_a_player_is_named_by_seat(yard):
    game = yard(f"""{BOARD}
    verb run by (you: player):
      put all(card) into you.left.hand
      choose _card from you.left.hand
      choose one:
        "Greet {{you.left}}": pass
        "Leave": pass
    """)
    assert {option.things for option in game.decision.options} == {()}
    game.choose(0)
    assert [option.things for option in game.decision.options] == [("p2",), ()]


def test_a_copy_cannot_be_followed_through_a_shuffle(yard_rules):
    rules = yard_rules(f"""{BOARD}
    verb run by (you: player):
      put all(card) where it.name == "Wolf" into deck
      shuffle deck
      let wolf = first(deck)
      put wolf into you.table
      say "{{wolf}} comes out."
      put first(deck) into you.left.table
      choose _wolf from [wolf] + you.left.table
    """)
    games = [rules.new_game(seed=seed) for seed in range(8)]
    told = {
        (
            *ids(game.view(0), "Wolf"),
            game.view(0).log[-1].text.spans[0].id,
            *(option.things for option in game.decision.options),
        )
        for game in games
    }
    assert len({game.state.question[2] for game in games}) > 1 and len(told) == 1


def test_a_card_keeps_its_id_as_it_moves_and_in_the_log(yard):
    game = yard(f"""{BOARD}
    verb run by (you: player):
      put "Owl" into you.hand
      wait
      put "Owl" into you.left.table
      say "{{first(you.left.table)}} flies."
      wait
    """)
    before = ids(game.view(0), "Owl")
    game.choose(0)
    named = game.view(1).log[-1].text.spans[0]
    assert before == ids(game.view(1), "Owl") == [named.id] and named.card == "Owl"


def test_no_two_options_share_a_key(yard):
    game = yard("""
    card "Guard" x2
    card "Guard #2"
    verb run by (you: player):
      put all(card) into you.table
      choose _card from you.table
    """)
    assert len(set(game.decision.keys)) == 3


@pytest.mark.parametrize("name", GAMES)
def test_an_option_and_the_board_agree_on_a_things_id(name):
    game, chance, matched = with_every_pack(name).rules.new_game(seed=1), random.Random(1), 0
    while (decision := game.decision) and matched < 60:
        if not decision.quiet:
            drawn = {span.id for span in spans_on_the_board(game.view(decision.seat))}
            for thing in (thing for option in decision.options for thing in option.things):
                # A board may leave a card out, but names a lone copy as the options do.
                assert "@" in thing or not any(one.startswith(f"{thing}@") for one in drawn)
                assert "@" not in thing or thing.partition("@")[0] not in drawn
                matched += thing in drawn
        game.choose(chance.randrange(len(decision.options)))
    assert matched > 10
