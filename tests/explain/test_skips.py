"""A skipped step is named, with its reason, by the sandbox, a failing test and `why`."""

import pytest

from interpreter import Rules
from interpreter.project.discovery import read_bundle
from tests.explain.support import Desk

PACK = """pack "Skips" for villainous
each card below:
  deck: "Prince John"
hero "Warden":
  strength: 1
  forbid gain by villain
item "Shrine":
  after start_turn of you:
    gain 1
    move first(allies) to "The Jail"
    pay 5
    draw 1
effect "Errand":
  on play:
    choose number from 1 to 2
    draw number
    move first(allies) to "The Jail"
item "Spyglass":
  deck: "Ursula"
  after end_turn of players:
    if you.hand where it.cost >= 2: take first(allies)
    else: move first(allies) to "The Shore"
"""
TEST = """
test "It draws":
  players: "Prince John", "Rival"
  given: place ["Warden", "Shrine"] at "Nottingham"
  start_turn of p1
  repeat 9 times: draw 1 by p2
  expect count(p1.hand) == 5
"""
TOLD = (
    'skipped `gain 1`: gain 1 by p1 is forbidden by "Warden": forbid gain by villain',
    'skipped `move first(allies) to "The Jail"`: it is given nothing as its card',
    "skipped `pay 5`: That takes 5 Power, and you have 0.",
    "To go on without it, write: if can (pay 5): pay 5",
)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("skips") / "pack.rules"
    path.write_text(PACK, "utf-8")
    return Rules.from_bundle(read_bundle("villainous", packs=[path]), sandbox=True)


@pytest.fixture
def desk(rules):
    return Desk("villainous", 'given: place ["Warden", "Shrine"] at "Nottingham"', rules=rules)


def test_a_failing_test_tells_them_however_long_ago(cardwright, write):
    out = cardwright("test", write("skips/pack.rules", PACK + TEST)).out
    assert "earlier events" in out
    assert [words for words in TOLD if words not in out] == []


def test_the_sandbox_tells_them(desk):
    out = desk.type("start_turn of p1")
    assert [words for words in TOLD if words not in out] == []


def test_the_sandbox_tells_one_that_comes_after_a_question(desk):
    assert "skipped" not in desk.type('play "Errand"')
    desk.seat.present()
    assert TOLD[1] in desk.type("1")


def test_a_refused_play_gives_what_its_trial_ran_into(desk):
    assert "there is nothing to choose" in desk.type('play "Opportunist" for free by p2')


@pytest.mark.parametrize("line", ["why", "why skipped", "why shrine"])
def test_why_tells_them(desk, line):
    desk.type("start_turn of p1")
    out = desk.type(line)
    assert 'Shrine skipped the step "gain 1".' in out and "It is forbidden by Warden." in out
    assert "In this case there is no card." in out and "That takes 5 Power" in out


def test_why_leaves_out_one_that_would_tell_a_secret(desk):
    desk.type('given: place "Spyglass" at "The Shore"')
    assert "skipped `" in desk.type("end_turn of p1")
    assert "Spyglass" not in desk.type("why skipped")
