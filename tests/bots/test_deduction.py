"""A guess keeps what its seat could deduce of where hidden things are, and no more."""

import random
from collections import Counter

import pytest

from interpreter import Rules, limits
from interpreter.project.discovery import read_bundle
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import GAME
from interpreter.runtime.secrets import matching
from interpreter.runtime.state import deduction, visibility
from tests.bots.playing import GAMES, positions

WAIT = 'verb take_turn:\n  may "Wait": pass\n'


def held(game, zone, seat=None):
    """The names in a zone of a seat's, or of the game's, in order."""
    state = game.state
    (column,) = (at for at, field in state.compiled.layout.zones.items() if field.name == zone)
    holder = GAME if seat is None else state.players[seat]
    return tuple(state.columns[MODEL][item].name for item in state.columns[column][holder])


def guessed(game, seat, read, count=80):
    return Counter(map(read, (game.resample(seat, seed) for seed in range(count))))


def answer(game, *keys):
    for key in keys:
        game.choose(game.decision.keys.index(key))
    return game


DECK_BUILDER = """
kind card
card "Copper" x12
card "Estate" x6
card "Gold" x9
card "Smithy" x9
supply: zone of card
each player:
  deck: zone of card, seen by nobody
  hand: zone of card, seen by owner
  discards: zone of card
verb set_up:
  give_out
  put all(card) where not it.holder into supply
verb draw:
  repeat 3 times:
    if not you.deck:
      put you.discards into you.deck
      shuffle you.deck
    put first(you.deck) into you.hand
verb take_turn:
  may choose card from supply where it != "Copper" and it != "Estate"
  put card into you.discards
  put you.hand into you.discards
  draw
"""
STARTING_DECKS = {
    "from the box": """
    put first(all(card) where it == "Copper" and not it.holder, 4 + you.seat) into you.deck
    put first(all(card) where it == "Estate" and not it.holder, 3 - you.seat) into you.deck
""",
    "created": """
    repeat 4 + you.seat times: create "Copper" into you.deck
    repeat 3 - you.seat times: create "Estate" into you.deck
""",
}


def owned(game):
    zones = ("deck", "hand", "discards")
    return tuple(
        tuple(sorted(sum((held(game, one, seat) for one in zones), ()))) for seat in (0, 1)
    )


@pytest.mark.parametrize("start", STARTING_DECKS)
def test_each_player_keeps_their_own_cards_in_a_deck_builder(small_game, start):
    give_out = f"verb give_out:\n  for each you in players:{STARTING_DECKS[start]}"
    rules = small_game(f"{DECK_BUILDER}{give_out}    shuffle you.deck\n    draw\n")
    game, hands = rules.new_game(2, seed=1), []
    for _ in range(12):
        for seat in (0, 1):
            assert set(guessed(game, seat, owned, 6)) == {owned(game)}
        hands.append(len(guessed(game, 0, lambda guess: held(guess, "hand", 1), 12)))
        game.choose(game.decision.seat)  # one buys Gold, and the other Smithies
    assert max(hands) > 3


CARDS = """
kind card
card "Ace"
card "Two"
card "Three"
card "Four"
card "Five"
card "Six"
table: zone of card
stock: zone of card, seen by nobody
each player:
  deck: zone of card, seen by nobody
  hand: zone of card, seen by owner
"""


def test_cards_go_only_the_way_that_unseen_moves_went(small_game):
    game = small_game(f"""{CARDS}{WAIT}
verb set_up:
  let rival = last(players)
  put ["Ace", "Two", "Three"] into stock
  put ["Four", "Five", "Six"] into rival.deck
  shuffle stock
  shuffle rival.deck
  put first(stock) into rival.hand
  put first(rival.deck) into rival.hand
""").new_game(2, seed=1)
    hands = guessed(game, 0, lambda guess: frozenset(held(guess, "hand", 1)), 180)
    low, high = ("Ace", "Two", "Three"), ("Four", "Five", "Six")
    assert set(hands) == {frozenset([one, other]) for one in low for other in high}
    assert min(hands.values()) >= 8


def test_when_a_deck_runs_out_its_cards_are_known_to_be_in_the_hand(small_game):
    game = small_game(f"""{CARDS}{WAIT}
verb set_up:
  let rival = last(players)
  put ["Ace", "Two"] into rival.deck
  shuffle rival.deck
  put rival.deck into rival.hand
  put ["Three", "Four", "Five"] into rival.deck
  shuffle rival.deck
  put first(rival.deck) into rival.hand
""").new_game(2, seed=1)
    hands = guessed(game, 0, lambda guess: frozenset(held(guess, "hand", 1)))
    assert set(hands) == {frozenset(["Ace", "Two", one]) for one in ("Three", "Four", "Five")}


def test_a_card_that_is_played_does_not_tell_which_copy_it_was(small_game):
    """One Ace came from the stock, and one was picked up in the open."""
    rules = small_game(f"""{CARDS.replace('"Ace"', '"Ace" x2')}
verb set_up:
  let rival = last(players)
  put [copy("Ace", 1), "Two", "Three"] into stock
  put copy("Ace", 2) into rival.hand
  put first(stock) into rival.hand
verb take_turn:
  choose n from 1 to 2
  put copy("Ace", n) into table
""")
    games = [answer(rules.new_game(2, seed=1), key) for key in "12"]
    one, other = (guessed(game, 0, lambda guess: held(guess, "hand", 1)) for game in games)
    assert one == other
    assert set(one) == {("Ace",), ("Two",), ("Three",)}


# The rival knows three cards, and so did the other seat. Which is `card` is the rival's secret.
PLACINGS = {
    "face down": ("hand", "put card into you.deck"),
    "to the top": ("hand", "put card into stock at top"),
    "to the bottom": ("hand", "put card into stock"),
    "first in the hand": ("hand", "put card into you.hand at top"),
    "under the deck it was shown in": ("deck", "put card into you.deck"),
    "out of the deck it was shown in": ("deck", "put card into you.hand"),
    "after another question": (
        "deck",
        'choose one:\n      "Top": put card into stock at top\n      "End": put card into stock',
    ),
}


@pytest.mark.parametrize("name", PLACINGS)
def test_a_rivals_secret_placing_is_in_no_view_or_guess(small_game, name):
    zone, placing = PLACINGS[name]
    rules = small_game(f"""{CARDS}
verb set_up:
  put all(card) into table
  put first(table, 3) into last(players).{zone}
  put table into stock
verb take_turn:
  if you.seat == 2 and turn_number == 2:
    place
  choose _any from 1 to 2
verb place:
    choose card from you.{zone}
    {placing}
""")

    def layout(guess):
        return held(guess, "hand", 1), held(guess, "deck", 1), held(guess, "stock")

    told = []
    for card in ("Ace", "Two", "Three"):
        game = answer(rules.new_game(2, seed=1), "1", card)
        while game.decision.seat:
            game.choose(0)
        told.append((game.view(0).to_dict(), guessed(game, 0, layout)))
        assert layout(game) in told[-1][1]
        assert set(guessed(game, 1, layout, 5)) == {layout(game)}
    assert told[0] == told[1] == told[2]


def test_a_known_card_that_is_merely_drawn_is_still_known(small_game):
    game = small_game(f"""{CARDS}{WAIT}
verb set_up:
  put all(card) into table
  put table into stock
  put first(stock) into last(players).hand
""").new_game(2, seed=1)
    assert set(guessed(game, 0, lambda guess: held(guess, "hand", 1))) == {("Ace",)}


def secret_change(tmp_path, effect):
    pack = tmp_path / "change.rules"
    pack.write_text('pack "Change" for shadow-hunters\nkind spirit is character\n')
    rules = Rules.from_bundle(read_bundle("shadow-hunters", [pack], []), sandbox=True)
    games = []
    for new in ("Franklin", "Werewolf", "Allie"):
        games.append(rules.new_game(4, 1, ["Emi", "George", "Vampire", "Wight"]))
        games[-1].execute(effect.replace("NEW", f'"{new}"'))
    return games


def teams(guess):
    return tuple(map(guess.team, range(4)))


@pytest.mark.parametrize(
    "swap",
    [
        "put p2.role into undealt\nput NEW into p2.role",
        "put NEW into p2.role\nput first(p2.role) into undealt",
    ],
)
def test_a_role_that_is_swapped_unseen_leaves_the_totals_unknown(tmp_path, swap):
    games = secret_change(tmp_path, swap)
    spreads = [guessed(game, 0, teams, 120) for game in games]
    assert spreads[0] == spreads[1] == spreads[2]
    assert {seats[1] for seats in spreads[0]} == {"Hunter", "Shadow", "Neutral"}
    # The other two still hold what is left of the deal.
    assert {seats[2:] for seats in spreads[0]} == {
        ("Hunter", "Shadow"),
        ("Shadow", "Hunter"),
        ("Shadow", "Shadow"),
    }
    own = guessed(games[1], 1, lambda guess: tuple(sorted(teams(guess))), 20)
    assert set(own) == {("Hunter", "Shadow", "Shadow", "Shadow")}


def test_a_role_that_is_changed_in_place_is_guessed_as_printed(tmp_path):
    effect = 'p2.character.faction = NEW.faction\nif NEW == "Allie": recast p2.character as spirit'
    spreads = [guessed(game, 0, teams, 30) for game in secret_change(tmp_path, effect)]
    assert spreads[0] == spreads[1] == spreads[2]
    assert {tuple(sorted(seats)) for seats in spreads[0]} == {("Hunter",) * 2 + ("Shadow",) * 2}


ROLES = f"""
kind role
role "Spy"
role "Cook"
role "Maid"
role "Earl"
kind chip
chip "Chip"
each player:
  mask: zone of role, seen by owner
verb show_board:
  board_panel "Roles"
  for each role in all(role): board_row ["{{role}} {{role.owner}} {{sees(you, role)}}"]
{WAIT}"""


def test_what_is_left_in_the_box_is_as_unknown_as_what_was_dealt(small_game):
    rules = small_game(f"""{ROLES}
verb set_up:
  put "Spy" into first(players).mask
  put nth(all(role), 1 + (roll 3)) into last(players).mask
  say "{{"Cook"}}, {{"Maid"}} or {{"Earl"}}, and {{"Chip"}}."
""")
    games = {held(game := rules.new_game(2, seed), "mask", 1): game for seed in range(12)}
    assert len(games) == 3
    views = [game.view(0).to_dict() for game in games.values()]
    assert views[0] == views[1] == views[2]
    assert views[0]["log"][0].endswith("and Chip.")
    spreads = [guessed(game, 0, lambda guess: held(guess, "mask", 1)) for game in games.values()]
    assert spreads[0] == spreads[1] == spreads[2]
    assert set(spreads[0]) == set(games)


def test_what_no_game_takes_from_the_box_is_known_to_be_there(small_game):
    game = small_game(f"""{ROLES}
pile: zone of role, seen by nobody
verb set_up:
  give_turn_order
  put all(role) - "Earl" into pile
  shuffle pile
  put first(pile) into last(players).mask
  say "{{"Earl"}} sits out."
verb give_turn_order: say "{{(roll 2)}}"
""").new_game(2, seed=1)
    assert game.view(0).log[-1].text == "Earl sits out."
    masks = guessed(game, 0, lambda guess: held(guess, "mask", 1))
    assert set(masks) == {("Spy",), ("Cook",), ("Maid",)}


def test_who_was_given_which_new_thing_is_a_secret(small_game):
    game = small_game(f"""{ROLES}
each player:
  slip: zone of role, seen by nobody
verb set_up:
  let spy = nth(players, (roll 2))
  create "Spy" into spy.slip
  create "Cook" into spy.left.slip
""").new_game(2, seed=1)
    assert set(guessed(game, 0, lambda guess: held(guess, "slip", 1))) == {("Spy",), ("Cook",)}


@pytest.mark.parametrize(
    ("bidding", "plausible"),
    [
        ("choose n from 1 to you.purse\n    you.bid = 10 * n", {10, 20, 30}),
        ('choose one:\n      "Low": you.bid = 1\n      "High": you.bid = 5', {1, 5}),
        ('choose one:\n      "{n}" for each n in [2, 4]: you.bid = n', {2, 4}),
        ("you.bid = (roll 4)\n    choose _any from 1 to 2", {1, 2, 3, 4}),
    ],
)
def test_a_rivals_sealed_bid_is_guessed_from_what_it_could_be(small_game, bidding, plausible):
    rules = small_game(f"""
each player:
  purse: number = 3
  bid: number, seen by owner
  score = first(players).bid
verb take_turn:
    {bidding}
""")
    spreads = []
    for index in (0, 1):
        game = rules.new_game(2, seed=index)
        game.choose(index)
        spreads.append(guessed(game, 1, lambda guess: guess.score(1)))
        assert game.resample(0, 1).score(0) == game.score(0)
    assert spreads[0] == spreads[1]
    assert set(spreads[0]) == plausible


def test_past_the_limit_on_moves_anything_could_be_anywhere(small_game, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_FOLLOWED", 2)
    game = small_game(f"""{CARDS}{WAIT}
verb set_up:
  put "Ace" into stock
  put "Two" into stock
  put "Three" into last(players).deck
  put "Four" into last(players).deck
""").new_game(2, seed=1)
    assert game.state.trail[2] == 3
    assert len(guessed(game, 0, lambda guess: held(guess, "stock")[0])) == 4


@pytest.mark.parametrize(("title", "players"), [*GAMES, ("crazy-eights", 3)])
def test_no_deduction_rules_out_the_truth(shipped, title, players):
    for game in positions(shipped(title), players, seed=2, every=17, most=12):
        state = game.state
        for seat in range(players):
            hidden = set(visibility.hidden_things(state, 1 << seat))
            groups = deduction.deduced(state, 1 << seat).in_view(state, hidden).groups
            could_be = {item: places for places, things in groups.items() for item in things}
            for zone, holder, things in visibility.hidden_zones(state, 1 << seat):
                assert all((zone, holder) in could_be[item] for item in things)


def test_places_are_filled_whenever_they_can_be():
    for seed in range(200):
        chance, wanted, things = random.Random(seed), Counter(), list(range(12))
        for first in range(0, 12, 3):
            wanted[frozenset(things[first : first + 3] + chance.sample(things, 3))] += 3
        taken = matching.fill(
            wanted, set(things), lambda items, _, chance=chance: chance.sample([*items], len(items))
        )
        assert sorted(item for picks in taken.values() for item in picks) == things
        assert all(set(taken[one]) <= one and len(taken[one]) == wanted[one] for one in wanted)


def test_roles_are_picked_from_the_box_by_name_and_in_secret(small_game):
    rules = small_game(
        ROLES.replace('may "Wait": pass', "pick")
        + """
verb pick:
  choose role from all(role) where not it.holder
  put role into you.mask
"""
    )
    games = [answer(rules.new_game(2, seed=1), first) for first in ("Spy", "Earl")]
    for game in games:
        assert game.decision.keys == ("Spy", "Cook", "Maid", "Earl")
    assert games[0].view(1).to_dict() == games[1].view(1).to_dict()
    one, other = (guessed(game, 1, lambda guess: held(guess, "mask", 0)) for game in games)
    assert one == other
    assert len(one) == 4
