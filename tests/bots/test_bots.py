"""What every bot promises, and how the thinking ones choose."""

import pytest

from interpreter import PlayError, UsageError
from interpreter.bots import BOT_NAMES, Situation, decide, make_bot
from tests.bots.playing import GAMES, first_answer, play, positions

THINKERS = ["greedy", "search:12"]
COINS = """
    each player:
      coins: number
      score = coins
"""
each_thinker = pytest.mark.parametrize("name", THINKERS)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gredy", 'Did you mean "greedy"?'),
        ("", "The bots are: random, easy, greedy, search"),
        ("greedy:5", 'Only "search" takes a budget'),
        *[(f"search:{bad}", "from 1 to 100,000") for bad in ("", 0, -1, "x", 1.5, "²", "9" * 5000)],
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_name_is_explained(name, message):
    with pytest.raises(UsageError) as error:
        make_bot(name, 0)
    assert message in str(error.value)


def test_a_name_may_be_typed_loosely():
    assert make_bot(" Search: 50 ", 0).iterations == 50


@pytest.mark.parametrize("name", [name.replace("search", "search:4") for name in BOT_NAMES])
def test_a_seed_decides_the_whole_game(shipped, name):
    games = [shipped("crazy-eights").new_game(2, seed=1) for _ in range(2)]
    assert play(games[0], [name] * 2) == play(games[1], [name] * 2)
    with pytest.raises(UsageError, match="over"):
        decide(make_bot(name, 0), games[0])


@pytest.mark.parametrize("name", ["greedy", "search:4", "quick", "expert"])
@pytest.mark.parametrize(("title", "players"), GAMES)
def test_a_choice_does_not_change_with_what_the_seat_cannot_see(shipped, title, players, name):
    for seed, game in enumerate(positions(shipped(title), players, seed=2, every=7, most=6)):
        twin = game.resample(game.decision.seat, 100 + seed)
        assert first_answer(game, name, seed) == first_answer(twin, name, seed)


@each_thinker
def test_a_face_down_prize_is_found_only_once_it_is_shown(small_game, name):
    rules = small_game(
        COINS
        + """
    kind cup:
      prize: number
    cup "Empty" x2
    cup "Full":
      prize: 5
    cups: zone of cup, seen by nobody
    verb set_up:
      put all(cup) into cups
      shuffle cups
      show "Full" to last(players)
    verb take_turn:
      choose n from 1 to 3
      you.coins += nth(cups, n).prize
    """
    )
    blind = set()
    for seed in range(8):
        game = rules.new_game(2, seed)
        blind.add(first_answer(game, name))
        game.choose(0)
        game.choose(decide(make_bot(name, 0), game))
        assert game.score(1) == 5
    assert len(blind) == 1


@each_thinker
def test_a_price_is_paid_for_what_a_later_question_gives(small_game, name):
    rules = small_game(
        COINS
        + """
    verb take_turn:
      offer:
        "Beg": you.coins += 1
        "Invest":
          you.coins -= 3
          choose yield from [0, 9, 2]
          you.coins += yield
    """
    )
    assert play(rules.new_game(2, 1, turn_cap=1), [name] * 2) == [(0, "Invest"), (0, "9")]


@each_thinker
def test_a_move_is_judged_by_what_it_allows(small_game, name):
    rules = small_game(
        COINS
        + """
    verb work at (spot: number):
      may "Work": you.coins += 9 - 2 * abs(spot - 3)
    verb go gives number:
      choose spot from 1 to 5
      if spot == 3: you.coins -= 1  # a toll
      give spot
    verb take_turn: work at (go)
    """
    )
    assert play(rules.new_game(2, 1, turn_cap=1), [name] * 2) == [(0, "3"), (0, "Work")]


@pytest.mark.parametrize("luck", ["d6", "(draw)"])
def test_a_plan_does_not_outlast_a_roll_or_a_draw(small_game, luck):
    rules = small_game(
        COINS
        + f"""
      hand: zone of card, seen by owner
    kind card:
      pips: number
    card "Low" x20:
      pips: 1
    card "High" x20:
      pips: 6
    stock: zone of card, seen by nobody
    verb set_up:
      put all(card) into stock
      shuffle stock
    verb draw gives number:
      put first(stock) into you.hand
      give last(you.hand).pips
    verb take_turn:
      choose _hand from 1 to 6
      let prize = {luck} * 2 - 7
      say "The prize is {{prize}}." to you
      choose one:
        "Take": you.coins += prize
        "Leave": pass
    """
    )
    game, bot = rules.new_game(2, 1, turn_cap=40), make_bot("greedy", 0)
    while decision := game.decision:
        before = game.score(0)
        game.choose(decide(bot, game) if decision.seat == 0 else 0)
        assert game.score(0) >= before
    assert game.score(0) > 10


def test_search_finds_a_sacrifice_that_greedy_does_not(small_game):
    rules = small_game(
        COINS
        + """
      seeds: number
    verb sow:
      may "Sow":
        you.coins -= 1
        you.seeds = 1
    verb take_turn:
      sow
      may "Reap": you.coins += 5 * you.seeds
    """
    )
    game = rules.new_game(2, 1)
    assert [first_answer(game, name) for name in THINKERS] == ["Pass", "Sow"]


@each_thinker
def test_with_no_score_a_bot_heads_for_its_goal(small_game, name):
    rules = small_game(
        """
    each player:
      steps: number
      win when steps >= 12
    verb take_turn:
      choose stride from [-1, 0, 2, 1]
      you.steps += stride
    """
    )
    game = rules.new_game(2, 1)
    assert {key for seat, key in play(game, [name, "random"]) if seat == 0} == {"2"}
    assert game.winners == [0]


def test_with_nothing_to_go_by_a_bot_does_not_pass_for_ever(small_game):
    rules = small_game(
        """
    each player:
      steps: number
    verb take_turn:
      may "Step": you.steps += 1
      if you.steps == 3: win you
    """
    )
    game = rules.new_game(2, 1)
    play(game, ["greedy"] * 2)
    assert game.winners


@pytest.mark.parametrize("name", ["greedy", "search:2"])
@pytest.mark.parametrize("gain", [0, 1])
@pytest.mark.parametrize("manner", ["", ", quietly"])
def test_a_free_action_is_not_taken_for_ever(small_game, name, gain, manner):
    rules = small_game(
        COINS
        + f"""
    verb take_turn:
      repeat:
        offer{manner}:
          "Again": you.coins += {gain}
          else: stop
    """
    )
    game = rules.new_game(2, 1, turn_cap=1)
    assert len(play(game, [name] * 2)) < (150 if gain else 2)


@each_thinker
def test_quiet_offers_and_single_options_are_seldom_thought_about(small_game, name, monkeypatch):
    rules = small_game(
        COINS
        + """
    verb take_turn:
      choose _only from [1]
      repeat 5 times:
        may "Squander", quietly: you.coins -= 1
    """
    )
    turns, resample = set(), Situation.resample

    def noted(situation, *arguments, **keywords):
        turns.add(situation.turn)
        return resample(situation, *arguments, **keywords)

    monkeypatch.setattr(Situation, "resample", noted)
    game = rules.new_game(2, 1, turn_cap=30)
    play(game, [name, "random"])
    assert game.score(0) == 0
    assert 1 <= len(turns) <= 4


@each_thinker
def test_a_rule_that_fails_in_foresight_fails_only_if_it_is_played(small_game, name):
    rules = small_game(
        COINS
        + """
    verb take_turn:
      choose one:
        "Break":
          you.coins = 0
          you.coins = 1 / you.coins
        "Earn": you.coins += 1
    """
    )
    game = rules.new_game(2, 1)
    assert first_answer(game, name) == "Earn"
    with pytest.raises(PlayError):
        game.choose(0)


def test_a_score_that_fails_is_reported_with_its_line(small_game):
    rules = small_game(
        """
    each player:
      coins: number
      score = 1 / coins
    verb take_turn:
      may "Wait": pass
    """
    )
    with pytest.raises(PlayError, match="score = 1 / coins"):
        first_answer(rules.new_game(2, 1), "greedy")
