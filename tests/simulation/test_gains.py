"""What a play gains, and the deals that a comparison keeps to."""

import csv
import io
import json
import random

import pytest

from interpreter.simulation.gains import Gain, Standing
from interpreter.simulation.statistics import student, z_for

# Each trader has a deck of their own, and plays all of it. Two of the four traders sit out.
MARKET = """\
game "Market":
  roles: trader

kind trader
kind card:
  deck: trader, required
  cost: number = 0
  stays: truth = no
  pool = deck.name

trader "Ann"
trader "Ben"
trader "Cy"
trader "Di"

each card below:
  deck: "Ann"
card "Penny":
  on play: you.gold += 1
card "Purse" x2:
  cost: 2
  on play: you.gold += 7
card "Flutter":
  on play: you.gold += d4

card "Hoard":
  deck: "Ben"
  on play: you.gold += 50

bench: zone of trader

each player:
  role: zone of trader
  hand: zone of card
  stall: zone of card, in play
  spent: zone of card
  gold: number = 10
  score = gold
  win when gold > left.gold

verb set_up:
  put all(trader) into bench
  shuffle bench
  for each you in players:
    put first(bench) into you.role
    put (all(card) where it.deck in you.role) into you.hand

verb play (card: card) by (you: player = you):
  you.gold -= card.cost
  if card.stays: put card into you.stall
  else: put card into you.spent
  resolve card

verb take_turns:
  for each you in players:
    give_turn to you
    you.gold += 100
    repeat while you.hand:
      choose card from you.hand
      play card
  check_goals
  win []
"""


@pytest.fixture
def compare(cardwright, tmp_path):
    (tmp_path / "market").mkdir()
    (tmp_path / "market" / "game.rules").write_text(MARKET)

    def run(text, form="json", *words, games=12):
        pack = tmp_path / "extra.rules"
        pack.write_text(f'pack "Extra" for market\n{text}\n')
        words = ("--games", games, "--seed", 1, "--jobs", 1, "--format", form, *words)
        done = cardwright("simulate", tmp_path / "market", "--compare", pack, *words)
        assert (done.status, done.err) == (0, "")
        return json.loads(done.out) if form == "json" else done.out

    return run


def card(*lines):
    return "\n  ".join(['card "New":', 'deck: "Ann"', *lines])


def gains(data):
    return {one["name"]: one["gain"] for one in data["cards"]}


def test_a_gain_takes_in_the_cost_and_nothing_else_of_the_turn(compare):
    found = gains(compare(card("cost: 3", "on play: you.gold += 12")))
    assert [found[name]["mean"] for name in ("New", "Penny", "Purse")] == [9, 1, 5]
    assert (found["New"]["games"], found["New"]["low"], found["New"]["high"]) == (12, 9, 9)
    assert 1 < found["Flutter"]["low"] < found["Flutter"]["high"] < 4


def test_a_gain_takes_in_the_questions_that_a_card_asks(compare):
    asks = card("on play:", "  you.gold += 1", "  choose more from 1 to 3", "  you.gold += more")
    assert gains(compare(asks))["New"]["mean"] == 4


@pytest.mark.parametrize(
    ("amount", "verdict", "words"),
    [
        (9, "higher", "New looks strong: a play changes its player's score by +9, and the 3"),
        (5, "noise", "New is level with Purse, the best of its deck"),
        (4, "noise", "By the bots' score alone, New does not stand out"),
        (2, "noise", "3 other cards of its deck with enough plays go from +1 to +5"),
        (0, "lower", "New does nothing at once that the bots' score can see"),
        (-2, "lower", "New looks weak"),
    ],
)
def test_a_card_is_judged_against_its_own_deck(compare, amount, verdict, words):
    new = card(f"on play: you.gold += {amount}")
    assert gains(compare(new))["New"]["peers"]["verdict"] == verdict
    said = " ".join(compare(new, "text").split())
    assert words in said
    assert "too few games to judge win rates by" in said
    assert "changes no win rate" not in said


@pytest.mark.parametrize(
    "lines",
    [
        ("stays: yes", "modify you.left.gold by -1"),
        ("on play:", "  until check_goals: modify you.left.gold by -1"),
    ],
)
def test_a_card_that_lasts_is_neither_cleared_nor_called_weak(compare, lines):
    said = " ".join(compare(card(*lines), "text").split())
    assert "New lasts, so go by how often its players win" in said
    assert "weak" not in said


def test_a_card_that_wins_on_the_spot_is_not_called_weak(compare):
    said = " ".join(compare(card("cost: 5", "on play: win you"), "text").split())
    assert "New won the game on the spot in 12 of its 12 plays" in said
    assert "weak" not in said


def test_each_card_of_a_large_pack_keeps_its_own_finding(compare):
    lines = {
        "Big": "on play: you.gold += 9",
        "Stall": "stays: yes",
        "Dud": "on play: pass",
        "Fair": "on play: you.gold += 3",
    }
    pack = "\n".join(card(line).replace("New", name) for name, line in lines.items())
    said = " ".join(compare(pack, "text").split())
    for words in ("Big looks strong", "players win: Stall.", "at once: Dud.", "decks do: Fair."):
        assert words in said


def test_a_changed_card_is_judged_too(compare):
    data = compare('change "Purse":\n  cost: 0')
    assert (gains(data)["Purse"]["mean"], gains(data)["Purse"]["without"]) == (7, 5)
    assert gains(data)["Purse"]["peers"]["verdict"] == "higher"
    assert data["comparison"]["focus"] == ["Purse"]


def test_a_few_plays_get_no_verdict(compare):
    data = compare(card("on play: you.gold += 99"), games=9)
    assert gains(data)["New"]["peers"]["verdict"] == "too-few-games"
    assert "New is not tested" in compare(card(), "text", games=9)


def test_gains_reach_the_sheet_and_the_page(compare):
    new = card("on play: you.gold += 9")
    rows = csv.DictReader(io.StringIO(compare(new, "csv")))
    (row,) = (row for row in rows if (row["section"], row["name"]) == ("gain", "New"))
    assert (row["value"], row["verdict"]) == ("9.0", "higher")
    assert row["difference"] == row["difference_low"] == row["difference_high"] == "4.0"
    assert "<span>-20</span><span>+0</span><span>+20</span>" in compare(new, "html")


def test_gains_do_not_depend_on_the_workers(compare):
    new = card("on play: you.gold += d6")
    assert gains(compare(new)) == gains(compare(new, "json", "--jobs", 2))


def test_a_comparison_keeps_to_the_deals_that_have_its_card(compare):
    data = compare(card())
    ann = data["comparison"]["roles"]["Ann"]
    assert ann["with"]["played"] == ann["without"]["played"] == 12
    assert "Deals that left the pack's cards in the box were" in compare(card(), "text")


@pytest.mark.parametrize("more", ['trader "Eve"', "after give_turn: pass"])
def test_a_pack_with_more_than_cards_is_played_in_every_deal(compare, more):
    data = compare(f"{card()}\n{more}", "json", "--bot", "random")
    assert data["comparison"]["focus"] == []
    assert data["roles"]["Ann"]["played"] < 12


def test_a_card_that_no_deal_has_holds_nothing_up(compare):
    boxed = 'remove "Di"\ncard "New":\n  deck: "Di"'
    assert "In none of these games: New" in compare(boxed, "text", "--bot", "random")
    data = compare(boxed, "json", "--bot", "random")
    assert (data["comparison"]["focus"], data["never_dealt"]) == ([], ["New"])


def sampled(chance, games, mean):
    """Each game has its own luck, which all its plays share."""
    total = Gain()
    for _ in range(games):
        plays = chance.randint(1, 4)
        total = total.merged(Gain.of_one_game(plays, plays * round(chance.gauss(mean, 20))))
    return total


def test_a_range_covers_the_true_gain_when_plays_share_their_luck():
    chance = random.Random(1)
    ranges = [sampled(chance, 12, 30).interval() for _ in range(1000)]
    assert 920 <= sum(low <= 30 <= high for low, high in ranges) <= 970


def test_a_card_as_good_as_the_best_is_seldom_called_better():
    chance = random.Random(2)
    cases = [Standing(*(sampled(chance, 10, mean) for mean in (30, 0, 30))) for _ in range(1000)]
    assert sum(case.interval()[0] > 0 for case in cases) <= 30
    assert sum(case.leans for case in cases) <= 200


@pytest.mark.parametrize(("freedom", "t"), [(4, 2.776), (9, 2.262), (29, 2.045)])
def test_students_t(freedom, t):
    assert student(z_for(), freedom) == pytest.approx(t, abs=0.01)
