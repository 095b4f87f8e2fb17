"""Verdicts on cards and roles, and tuning, in a small game whose true answers are known."""

import csv
import io
import json

import pytest

# Each player draws and may play three cards, and may buy from the stall. The most gold wins.
FAIR = """\
game "Fair":
  roles: trader

kind trader:
  luck: number = 0
kind card:
  cost: number = 0, at least 0
  for_sale: truth = no

trader "Ann"
trader "Ben"
trader "Cy"

card "Penny" x4:
  on play: you.gold += 1
card "Purse" x4:
  cost: 1
  on play: you.gold += 3
card "Tip" x2:
  for_sale: no
  on play: you.gold += 2

bench: zone of trader
deck: zone of card, seen by nobody
stall: zone of card
spent: zone of card

each player:
  role: zone of trader
  hand: zone of card, seen by owner
  gold: number = 10
  income: number = 0
  score = gold
  win when gold > left.gold

verb set_up:
  put (all(trader) where it not in players.cast) into bench
  shuffle bench
  for each you in players: put (if you.cast then you.cast else first(bench)) into you.role
  put (all(card) where it.for_sale) into stall
  put (all(card) where not it.for_sale) into deck
  shuffle deck

verb play (card: card) by (you: player = you):
  require you.gold >= card.cost
  you.gold -= card.cost
  put card into spent
  resolve card

verb take_turns:
  repeat 3 times:
    for each you in players:
      give_turn to you
      you.gold += you.income
      put first(deck) into you.hand
      offer:
        "Play {card}" for each card in you.hand + stall: play card
  for each you in players: you.gold += d6 + d6 + first(you.role).luck
  check_goals
  win []
"""


@pytest.fixture
def simulate(cardwright, tmp_path):
    (tmp_path / "fair").mkdir()
    (tmp_path / "fair" / "game.rules").write_text(FAIR)

    def run(text, *words, how="--pack", games=60, form="json", status=0):
        (pack := tmp_path / "extra.rules").write_text(f'pack "Extra" for fair\n{text}\n')
        length = ("--games", games) if games else ()
        fixed = ("--seed", 1, "--jobs", 1, "--bot", "greedy", "--saves", tmp_path, *length)
        done = cardwright(
            "simulate", tmp_path / "fair", how, pack, *fixed, "--format", form, *words
        )
        assert done.status == status, done.err
        if status == 2:
            return done.err
        return json.loads(done.out) if form == "json" else done.out

    return run


def card(*lines):
    return "\n  ".join(['card "New":', *lines])


def said(text):
    return " ".join(text.split())


BIG = card("on play: you.gold += 12")


@pytest.mark.parametrize(
    ("text", "verdict", "grounds", "is_urged"),
    [
        (BIG, "too-strong", "gain", False),
        # It pays later, and costs now, so the bots leave it.
        (card("cost: 1", "on play: you.income += 15"), "too-strong", "later-gain", True),
        (card("for_sale: yes", "cost: 1", "on play: you.income += 9"), "too-strong", "worth", True),
        (card("for_sale: yes", "cost: 9", "on play: you.gold += 1"), "useless", "worth", True),
        (card("on play:", "  if turn_number > 99: you.gold += 50"), "useless", "no-effect", True),
        (card("cost: 99", "on play: win you"), "not-tested", "", False),
    ],
)
def test_a_card_gets_its_verdict(simulate, text, verdict, grounds, is_urged):
    (trial,) = simulate(text)["trials"]
    assert (trial["verdict"], trial["grounds"]) == (verdict, grounds)
    assert bool(trial["passed_over"]) == is_urged


def test_a_card_like_the_others_is_in_line_and_the_run_stops_by_itself(simulate):
    (trial,) = simulate(card("on play: you.gold += 2"), games=150)["trials"]
    assert trial["verdict"] == "harmless"
    assert trial["worth"]["low"] < 0 < trial["worth"]["high"]
    assert trial["trials"] < 150


def test_games_are_as_many_as_asked_for_and_the_workers_make_no_difference(simulate):
    text = card("cost: 1", "on play: you.income += 15")
    alone, shared = (simulate(text, "--jobs", jobs, games=50) for jobs in (1, 3))
    assert alone["games"] == alone["finished"] == 50 > alone["trials"][0]["trials"]
    assert alone | {"seconds": 0} == shared | {"seconds": 0}


def test_each_card_of_a_pack_answers_for_itself(simulate):
    text = BIG + '\ncard "Plain":\n  on play: you.gold += 2'
    verdicts = {one["name"]: one["verdict"] for one in simulate(text, games=100)["trials"]}
    assert verdicts["New"] == "too-strong"
    assert verdicts["Plain"] in ("harmless", "not-sure")


def test_a_changed_card_is_set_against_its_old_self(simulate):
    text = 'change "Tip":\n  replace on play: you.gold += 14'
    (trial,) = simulate(text, how="--compare")["trials"]
    assert (trial["name"], trial["changed"], trial["verdict"]) == ("Tip", True, "too-strong")
    (trial,) = simulate('change "Tip":\n  text: "Two gold."', how="--compare")["trials"]
    assert (trial["verdict"], trial["worth"]["value"]) == ("harmless", 0)


def test_a_card_that_works_through_another_rule_is_not_called_idle(simulate):
    text = 'card "New"\nafter play "New" by any player: player.gold += 2'
    (trial,) = simulate(text)["trials"]
    assert trial["no_effect"]["of"] == 0
    assert trial["verdict"] != "useless"


def test_a_card_that_is_like_another_is_seen_to_do_something(simulate):
    (trial,) = simulate('card "New" like "Purse"', games=8)["trials"]
    assert trial["no_effect"]["games"] == 0 < trial["no_effect"]["of"]


def test_a_card_that_cannot_be_played_is_not_tested_and_never_no_change(simulate):
    text = said(simulate(card("cost: 99", "on play: win you"), how="--compare", form="text"))
    assert "New is not tested: it could never be played" in text
    assert "changes no win rate" not in text


def test_unwritten_cards_and_roles_get_no_trial(simulate):
    text = 'card "New":\n  unwritten: yes\ntrader "Di":\n  unwritten: yes'
    assert simulate(text, games=5)["trials"] == []


def test_a_rule_that_fails_only_in_a_trial_is_reported(simulate):
    text = card("cost: 1", "on play: you.income += 999999999")
    text = said(simulate(text, form="text", status=1))
    assert "Left out, as a rule failed" in text
    assert "game.rules" in text


@pytest.mark.parametrize(("luck", "word"), [(9, "too strong"), (-9, "too weak")])
def test_a_role_is_set_against_the_games_own(simulate, luck, word):
    assert f"Di is {word}: it wins" in said(
        simulate(f'trader "Di":\n  luck: {luck}', form="text", games=30)
    )


def test_a_new_role_meets_each_rival_from_both_seats(simulate):
    text = 'trader "Di":\n  luck: 50'
    data = simulate(text, games=24)
    own = {one["rival"]: one for one in data["matchups"] if one["role"] == "Di"}
    assert list(own) == ["Ann", "Ben", "Cy"]
    for one in own.values():
        assert all(seat["played"] >= 4 and seat["rate"] == 1 for seat in one["seats"])
    official = [one for one in data["matchups"] if not one["added"] and one["rival"] != "Di"]
    assert len(official) == 6
    # Each ordinary game, and both games of each trial, from either side.
    assert sum(one["played"] for one in data["matchups"]) == 2 * (24 + 2 * 24)

    lines = simulate(text, games=24, form="text").split("Matchups\n")[1].splitlines()
    assert lines[0].split() == ["Wins", "against", "All", "Ann", "Ben", "Cy"]
    assert [line.split("  ")[1] for line in lines[1:6]] == [
        "Di, seat 1",
        "Di, seat 2",
        "Ann",
        "Ben",
        "Cy",
    ]
    assert f"100% ({own['Cy']['seats'][1]['played']})" in lines[2]
    assert "Di, seat 2</td>" in simulate(text, games=6, form="html")
    rows = csv.DictReader(io.StringIO(simulate(text, games=24, form="csv")))
    found = {(r["section"], r["name"], r["detail"], r["value"]): r for r in rows}
    assert int(found["matchup", "Di", "Ben", "2"]["won"]) == own["Ben"]["seats"][1]["won"]
    assert found["trial", "Di", data["trials"][0]["grounds"], ""]["rate"] == "1.0"


def test_a_comparison_of_rules_alone_stops_once_it_is_clear(simulate):
    text = 'before check_goals:\n  for each one in players where "Ann" in it.role: one.gold += 20'
    data = simulate(text, how="--compare", games=None)
    assert 30 <= data["games"] < 2000
    assert data["comparison"]["roles"]["Ann"]["verdict"] == "higher"


def test_tuning_finds_the_value_that_is_in_line(simulate):
    text = card("cost: 1", "on play: you.gold += 10")
    data = simulate(text, "--tune", "new.Cost=0,8", games=150)["tuning"]
    assert (data["name"], data["field"], data["current"], data["best"]) == ("New", "cost", 1, 8)
    assert [one["verdict"] for one in data["values"]] == ["too-strong", "harmless"]


def test_tuning_plays_each_value_on_the_same_seeds(simulate):
    values = simulate(BIG, "--tune", "Ann.luck=-1..1", games=12)["tuning"]["values"]
    assert [one["value"] for one in values] == [-1, 0, 1]
    assert len({one["without"] for one in values}) == 1
    assert [one["with"] for one in values] == sorted(one["with"] for one in values)


def test_tuning_is_reported_in_every_format(simulate, tmp_path):
    words = ("--tune", "New.cost=0..1")
    text = said(simulate(BIG, *words, form="text", games=25))
    assert "0 (now)" in text
    assert "No value that was tried is seen to bring New in line. Try a wider range" in text
    assert "tuning,New,,1," in simulate(BIG, *words, form="csv", games=3)
    for _ in range(2):  # a report replaces an earlier one
        simulate(BIG, *words, "-o", tmp_path / "a.txt", form="text", games=3)
    assert "New at each cost" in simulate(BIG, *words, form="html", games=3)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("New", 'Write it as --tune "NAME.FIELD=1..5"'),
        ("Nwe.cost=1..2", 'no card or role called "Nwe". Did you mean "New"?'),
        ("New.cots=1..2", 'Did you mean "cost"? Its numbers are: cost.'),
        ("New.for_sale=1..2", "that is not a number"),
        ("Fair.most_players=2..3", "neither a card nor a role"),
        ("New.cost=5..1", "runs backwards. Write 1..5."),
        ("New.cost=1.5..2", "takes whole numbers"),
        ("New.cost=", "takes whole numbers"),
        ("New.cost=1..999999999999", "at most 12 values"),
        ("Ann.luck=999999999999", "must be within"),
        ("New.cost=-1..2", '"cost" is at least 0'),
    ],
)
def test_bad_tuning_is_refused_before_play(simulate, typed, message):
    assert message in simulate(BIG, "--tune", typed, games=10**9, status=2)


def test_a_card_that_the_game_names_is_tuned_against_itself(simulate):
    text = 'after play "Tip": pass'
    words = ("--tune", "Tip.cost=0", "--tune", "Purse.cost=0")
    assert "one number at a time" in simulate(text, *words, status=2)
    (tip,) = simulate(text, *words[:2], games=5)["tuning"]["values"]
    assert (tip["changed"], tip["worth"]["value"]) == (True, 0)


def test_a_role_that_is_only_turned_into_gets_no_trial(simulate):
    text = 'trader "Wolf"\nafter shuffle bench: put "Wolf" into bench'
    assert simulate(text, games=2)["trials"] == []
