"""A resampled game keeps all that its seat knows, and nothing that it does not."""

from collections import Counter

import pytest

from interpreter.bots import Situation
from tests.bots.playing import GAMES, positions

CARDS = """
    kind card
    card "Ace"
    card "Two"
    card "Three"
    card "Four"
    stock: zone of card, seen by nobody
    each player:
      hand: zone of card, seen by owner
"""


def sighted(game, seat):
    return [sighting.name for sighting in game.view(seat).sightings]


def everything(game):
    """What the seats know between them, apart from the log."""
    return [{**game.view(seat).to_dict(), "log": None} for seat in range(game.players)]


@pytest.mark.parametrize(("title", "players"), GAMES)
def test_the_seat_sees_no_difference(shipped, title, players):
    for game in positions(shipped(title), players, seed=3, every=11, most=4):
        seat = game.decision.seat
        assert game.resample(seat, 1).view(seat).to_dict() == game.view(seat).to_dict()


@pytest.mark.parametrize(("title", "players"), GAMES)
def test_another_seats_secrets_vary(shipped, title, players):
    game = shipped(title).new_game(players, seed=1)
    seen = Counter(tuple(sighted(game.resample(0, seed), 1)) for seed in range(30))
    assert len(seen) >= 10
    assert seen[tuple(sighted(game, 1))] <= 6


@pytest.mark.parametrize(("title", "players"), GAMES)
def test_a_sample_does_not_depend_on_how_the_secrets_lie(shipped, title, players):
    for game in positions(shipped(title), players, seed=5, every=13, most=3):
        seat = game.decision.seat
        one, other = game.resample(seat, 7), game.resample(seat, 1).resample(seat, 7)
        for _ in range(25):
            if one.decision:
                assert one.decision.keys == other.decision.keys
                one.choose(0)
                other.choose(0)
        assert everything(one) == everything(other)


def test_a_guess_is_replayed_with_its_own_dice(shipped):
    guess = Situation(shipped("shadow-hunters").new_game(4, 1)).resample(1, dice=2)
    for _ in range(12):
        guess.choose(len(guess.decision.options) - 1)
    before = everything(guess)
    guess.choose(0)
    guess.undo()
    assert everything(guess) == before


def test_the_true_game_is_untouched(shipped):
    game = shipped("villainous").new_game(2, seed=1)
    before = everything(game)
    game.resample(0, 1).choose(0)
    assert everything(game) == before


def test_roles_are_dealt_evenly_and_the_factions_keep_their_numbers(shipped):
    game = shipped("shadow-hunters").new_game(4, 1, ["Emi", "George", "Vampire", "Wight"])
    friends = Counter()
    for seed in range(150):
        sample = game.resample(0, seed)
        teams = [sample.team(seat) for seat in range(4)]
        assert sorted(teams) == ["Hunter", "Hunter", "Shadow", "Shadow"]
        assert sighted(sample, 0) == ["Emi"]
        friends[teams.index("Hunter", 1)] += 1
    assert all(30 <= friends[seat] <= 70 for seat in (1, 2, 3))


def test_a_card_that_was_shown_stays_put_for_that_seat_alone(small_game):
    game = small_game(
        CARDS
        + """
    each card:
      pool = "all"
    verb set_up:
      put all(card) into stock
      put "Three" into last(players).hand
      show "Three" to first(players)
      put "Ace" into first(players).hand
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert {sighted(game.resample(0, seed), 1)[0] for seed in range(20)} == {"Three"}
    firsts = {sighted(game.resample(1, seed), 0)[0] for seed in range(30)}
    assert firsts == {"Ace", "Two", "Four"}


def test_a_hidden_field_is_known_only_to_those_who_see_it(small_game):
    game = small_game(
        """
    each player:
      bid: number = 1, seen by owner
      score = last(players).bid
    verb set_up: players.bid = 7
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert [game.resample(seat, 1).score(0) for seat in (0, 1)] == [1, 7]


def test_a_secret_event_has_happened_only_for_those_who_saw_it(small_game):
    game = small_game(
        CARDS
        + """
    each player:
      score = if happened (mark "Ace") then 1 else 0
    verb mark (_card: card)
    verb set_up:
      put "Ace" into last(players).hand
      mark "Ace"
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert game.score(0) == 1
    assert [game.resample(seat, 1).score(0) for seat in (0, 1)] == [0, 1]


def test_the_dice_to_come_are_not_the_true_ones(small_game):
    game = small_game(
        """
    each player:
      pips: number
      score = pips
    verb take_turn:
      may "Roll": you.pips = d6
    """
    ).new_game(2, seed=1)
    samples = [game.resample(0, seed) for seed in range(60)]
    for sample in samples:
        sample.choose(0)
    assert {sample.score(0) for sample in samples} == {1, 2, 3, 4, 5, 6}


def held_in_guesses(game, seat, other):
    return {tuple(sorted(sighted(game.resample(seat, seed), other))) for seed in range(60)}


@pytest.mark.parametrize(("title", "players"), [*GAMES, ("crazy-eights", 2)])
def test_what_a_rival_holds_varies_and_not_only_its_order(shipped, title, players):
    assert len(held_in_guesses(shipped(title).new_game(players, seed=1), 0, 1)) >= 8


def test_with_no_pool_a_card_could_be_in_any_hidden_zone(small_game):
    game = small_game(
        CARDS
        + """
    verb set_up:
      put all(card) into stock
      put "Three" into last(players).hand
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert held_in_guesses(game, 0, 1) == {("Ace",), ("Two",), ("Three",), ("Four",)}


def test_a_guess_puts_nothing_into_a_zone_of_another_kind(small_game):
    game = small_game(
        CARDS
        + """
    kind trap is card
    trap "Pit"
    trap "Net"
    kind role
    role "Spy"
    traps: zone of trap, seen by nobody
    masks: zone of role, seen by nobody
    each player:
      score = count(traps where it is trap) + count(masks where it is role)
    verb set_up:
      put all(card) into stock
      put "Pit" into traps
      put "Spy" into masks
      put "Ace" into last(players).hand
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert {game.resample(0, seed).score(0) for seed in range(60)} == {2}
    assert held_in_guesses(game, 0, 1) == {
        (name,) for name in ("Ace", "Two", "Three", "Four", "Pit", "Net")
    }


@pytest.mark.parametrize(
    ("hand", "seen", "guessed"),
    [
        ('[copy("Ace", 1), "Two"]', [], {1, 0}),
        ('[copy("Ace", 1), copy("Ace", 2)]', ["Ace", "Ace"], {1}),
    ],
)
def test_knowing_a_whole_hand_does_not_tell_which_card_is_laid_face_down(
    small_game, hand, seen, guessed
):
    game = small_game(
        CARDS.replace('"Ace"', '"Ace" x2')
        + f"""
    each player:
      down: zone of card, seen by owner
      score = count(last(players).down where it == "Ace")
    verb set_up:
      let rival = last(players)
      put {hand} into rival.hand
      show rival.hand
      put first(rival.hand) into rival.down
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert sighted(game, 0) == seen
    assert {game.resample(0, seed).score(0) for seed in range(30)} == guessed


def test_what_was_done_to_a_hidden_thing_is_hidden_with_it(small_game):
    game = small_game(
        CARDS
        + """
    kind trump is card
    each card:
      pips: number = 1
    each player:
      score = sum(last(players).hand.pips) + 10 * count(all(trump))
    verb set_up:
      let die = "Ace"
      put die into last(players).hand
      die.pips = 5
      recast die as trump
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert [game.resample(seat, 1).score(0) for seat in (0, 1)] == [1, 15]


def test_a_secret_that_changes_after_a_guess_is_kept_from_the_next(small_game):
    game = small_game(
        """
    each player:
      bid: number = 1, seen by owner
      score = sum(players.bid)
    verb take_turn:
      you.bid = 2
      may "Raise": you.left.bid = 7
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert game.resample(0, 1).score(0) == 3
    game.choose(0)
    assert (game.score(0), game.resample(0, 1).score(0)) == (9, 3)


def test_what_a_hidden_thing_holds_stays_with_its_place(small_game):
    game = small_game(
        CARDS
        + """
    kind chip
    chip "Chip"
    each card:
      chips: zone of chip
    each player:
      score = count(hand where it.chips and "Chip".holder == it) + count(all(card) where it.chips)
    verb set_up:
      put all(card) into stock
      put "Three" into last(players).hand
      put "Chip" into "Three".chips
    verb take_turn:
      may "Wait": pass
    """
    ).new_game(2, seed=1)
    assert len(held_in_guesses(game, 0, 1)) == 4
    assert {game.resample(0, seed).score(1) for seed in range(20)} == {2}
