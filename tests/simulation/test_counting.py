"""Whose win it is, and whose card."""

import pytest

SWAP = """\
after {moment}:
  if active.seat == 1 and "Ann" in active.role:
    put active.role into bench
    put "Cy" into active.role
"""
TIED = "replace verb take_turns:\n  for each you in players: you.total = {total}\n  {ending}\n"


def sentences(run):
    return " ".join(run.out.split())


@pytest.mark.parametrize("moment", ["greet", "play"], ids=["before any decision", "later"])
def test_a_seat_counts_for_the_role_that_it_was_dealt(report, pack, moment):
    data = report("--cast", "Ann,Ben", "--pack", pack(SWAP.format(moment=moment)), games=40)
    assert {name: one["played"] for name, one in data["roles"].items()} == {"Ann": 40, "Ben": 40}
    assert list(data["teams"]) == ["Ann", "Ben"]
    assert data["never_dealt"] == []


def test_a_role_that_is_taken_in_play_is_counted(report, pack):
    late = "after set_up: put players.role into bench\n"
    late += "after greet: put first(bench) into active.role"
    assert (
        sum(one["played"] for one in report("--pack", pack(late), games=9)["roles"].values()) == 18
    )


def test_a_rule_for_every_card_makes_none_of_them_the_packs(report, pack):
    text = 'each card:\n  after greet: pass\neach fighter:\n  after greet: pass\ncard "Wink"\n'
    data = report("--pack", pack(text + 'change "Shrug":\n  text: "So?"'), games=20)
    packs = {one["name"]: one["pack"] for one in data["cards"]}
    assert packs == {"Feint": "", "Shrug": "Extra", "Wink": "Extra"}
    assert {one["pack"] for one in data["roles"].values()} == {""}


@pytest.mark.parametrize(
    "text",
    [
        "each player:\n  final_score = total\n" + TIED.format(total=3, ending="win players"),
        TIED.format(total=3, ending="win highest(players, it.total)"),
        TIED.format(total=3, ending="win (players where it.total == max(players.total))"),
    ],
)
def test_those_who_tie_divide_one_win(report, simulate, pack, text):
    data = report("--pack", pack(text), games=11)
    assert data["tied"] == 11
    assert [(seat["won"], seat["rate"]) for seat in data["seats"]] == [(5.5, 0.5)] * 2
    assert {one["rate"] for one in [*data["roles"].values(), *data["matchups"]]} == {0.5}
    assert "11 games ended in a tie" in simulate("--pack", pack(text), games=11).out


def test_partners_who_win_together_have_not_tied(report, pack):
    text = 'each player:\n  team = "Us"\n' + TIED.format(
        total=3, ending="win highest(players, it.total)"
    )
    data = report("--pack", pack(text), games=5)
    assert (data["tied"], data["teams"]["Us"]["rate"]) == (0, 1)


def test_scores_are_given_by_seat_and_by_role_and_without_a_pack(report, simulate, pack, duel):
    with (duel / "game.rules").open("a") as file:
        file.write("each player:\n  final_score = first(role).bonus\n")
    words = ("--compare", pack('change "Ann":\n  bonus: 7'), "--cast", "Ann")
    data = report(*words, games=8)
    assert (data["roles"]["Ann"]["score"]["mean"], data["scores"][0]["mean"]) == (7, 7)
    assert data["comparison"]["scores_without"][0]["mean"] == 0
    assert "Seat 1 0.0 7.0 7 7" in sentences(simulate(*words, games=8))


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('forbid play "Wink"', "Never played, so not tested: Wink"),
        ('forbid play "Wink" if first(players).total < 6', "under 10 games, so not tested: Wink"),
    ],
)
def test_a_card_that_was_hardly_played_is_not_tested(report, simulate, pack, rule, words):
    path = pack(f'card "Wink"\n{rule}')
    said = sentences(simulate("--compare", path, games=150))
    assert words in said
    assert "changes no win rate" not in said
    assert "plays Wink first" not in said
    assert not report("--compare", path, games=150)["cards"][-1]["tested"]


def test_an_unwritten_pack_is_not_cleared(simulate, pack):
    said = sentences(simulate("--compare", pack('card "Wink":\n  unwritten: yes')))
    assert "Unwritten, so given no verdict: Wink" in said
    assert "changes no win rate" not in said


def test_a_role_whose_cards_are_unwritten_gets_no_verdict(report, pack):
    text = 'fighter "Di":\n  bonus: -9\neach card:\n  whose: fighter\n'
    data = report("--pack", pack(text + 'card "Wink":\n  whose: "Di"\n  unwritten: yes'))
    assert (data["roles"]["Di"]["peers"], data["unwritten"]) == (None, ["Di", "Wink"])
