"""An author's own word hides a built-in one, or the game's, so new words break no file."""

import pytest
from attrs import evolve

from interpreter import Rules
from interpreter.authoring.testing import run_test
from interpreter.check import compose
from interpreter.check.bodies import functions
from interpreter.project.bundle import Bundle
from interpreter.runtime import sandbox
from interpreter.syntax import parse, source_from_text
from tests.check.support import DUEL, bundle, codes, folder

# Each sort of word, used in each way that it can be. The test at its end gives the right values.
WORDS = """
enum shade: dusk, dawn
kind charm is card:
  glow: number = 2
  tint: shade = dusk
  on spend:
    tally += glow
    stock += 1
    tally += stock
each player:
  luck: number = 3
tally: number
stock: number = 10
value double (n: number): number = 2 * n
verb toss gives number: give 7
verb boost (n: number) gives number: give n + 1
verb spend (gift: card): resolve gift
after spend any trinket: tally += trinket.cost
charm "Amulet":
  cost: 100
test "They mean what they did":
  let picked = dawn
  let sort = charm
  let tossed = toss
  expect picked != dusk and dusk == "Amulet".tint and "Amulet" is sort and tossed == 7
  expect count([dusk, dawn]) == 2 and (if yes then dawn else dusk) == picked
  expect (double 2) == 4 and (double (1 + 2)) == 6 and double(p1.luck) == 6
  expect (boost 1) == 2
  expect sum(all(card).glow) == 2
  spend "Amulet"
  expect tally == 113
"""
NAMES = "shade dusk dawn charm glow tint luck tally stock double toss boost spend picked"
GAINS = {
    "verbs": "verb NAME (item: thing) to (who: player)",
    "verbs with results": "verb NAME gives text",
    "fields of things": "each thing:\n  NAME: text",
    "numbers of things": "each thing:\n  value NAME: number = 1000",
    "fields of players": "each player:\n  NAME: number",
    "top-level fields": "NAME: number",
    "top-level values": "value NAME: number = 1000",
    "values with arguments": "value NAME (n: number): number = 1000",
    "kinds": "kind NAME",
    "enums": "enum NAME: one_NAME",
    "enum values": "add to cell_style: NAME",
}


def gained(form, names=NAMES):
    return "".join(f"\n{form.replace('NAME', name)}\n" for name in names.split())


@pytest.fixture
def prelude_gains(monkeypatch):
    def gain(text):
        source = compose.read_prelude().source
        file, mistakes = parse(source_from_text(source.path, source.text + text))
        assert not mistakes
        monkeypatch.setattr(compose, "read_prelude", lambda: file)

    return gain


def failures(rules_bundle):
    rules = Rules.from_bundle(rules_bundle, tests=True)
    results = [run_test(rules, test) for test in rules.program.tests]
    assert results
    return [str(one.failure) for one in results if one.failure]


def game(text):
    return Bundle(folder("duel", DUEL + text))


@pytest.mark.parametrize("gain", GAINS)
@pytest.mark.parametrize("whose", [game, bundle])
def test_the_prelude_gains_an_authors_words(gain, whose, prelude_gains):
    prelude_gains(gained(GAINS[gain], f"{NAMES} trinket hurt hand cost pile fire card others"))
    assert failures(whose(WORDS)) == []


@pytest.mark.parametrize("gain", GAINS)
def test_a_game_gains_a_packs_words(gain):
    newer = folder("duel", DUEL + gained(GAINS[gain]))
    assert failures(evolve(bundle(WORDS), game=newer)) == []


def test_the_language_gains_functions(monkeypatch):
    for name in NAMES.split():
        monkeypatch.setitem(functions.FUNCTIONS, name, ("NUMBER",))
    assert failures(game(WORDS)) == []


def test_the_game_keeps_its_word_and_a_pack_that_needs_the_hider_gets_the_hiders():
    text = """pack "One" for duel
verb heal (patient: player): patient.wounds = 50
each player:
  value armour: number = 9
add to element: fire
pack "Two" for duel needs "One"
test "Each has its own":
  heal p1
  expect p1.armour == 9 and (price of "Fireball") == 2
  expect p1.wounds == 50 and "Fireball".element == fire
"""
    assert failures(bundle(text)) == []


def test_the_runtime_keeps_its_own_words():
    text = """
each player:
  active: number = 5
  holder: number = 6
calls: number
verb roll (n: number) gives number: give 99
verb reset (item: thing): calls += 1
verb show (item: thing): calls += 1
verb win (n: number): calls += n
test "Both":
  reset all(spell)
  show all(spell)
  win 10
  rolls 4
  let rolled = d6
  expect (roll 6) == 99 and rolled == 4 and calls == 16
  give_turn to p2
  expect active == p2 and p2.active == 5 and p2.holder == 6 and not winners
"""
    assert failures(game(text)) == []


def test_the_first_releases_words_keep_their_meaning_beside_unrelated_ones():
    text = """
enum stance: active, resting
score: number = 40
value sum (cards: list of card): number = sum(cards.cost) + 1
each player:
  stance: stance = active
  value own_score: number = score
test "As before":
  let who = active
  expect who == p1 and active == p1 and p1.stance == active and p1.own_score == p1.score
  expect (sum (all(spell) + [])) == 7
"""
    assert failures(game(text)) == []


def test_the_sandbox_has_a_packs_word(prelude_gains):
    prelude_gains("verb toss gives text\n")
    played = Rules.from_bundle(bundle(WORDS), sandbox=True).new_game(2, seed=1)
    played.execute("tally = toss")
    assert sandbox.evaluate(played.state, "tally") == "7"


def test_an_unlike_word_in_use_hides_a_built_in_one_with_no_warning():
    assert codes('verb shuffle (n: number)\nspell "Mix":\n  on play: shuffle 2') == []
