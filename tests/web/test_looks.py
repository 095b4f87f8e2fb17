"""What the page is told of how things look: the catalogue, pictures, backs and dice."""

from xml.etree import ElementTree

from interpreter import load
from interpreter.referee import Seating, Table
from repl.table.language import ENGLISH
from repl.web.looks import Looks, page_font
from tests.shipped import rules_of

GAME = """
game "Dice":
  fewest_players: 2
  most_players: 2
kind card:
  face_colour = "white"
card "A/B <i>":
  text: "Pay 2 [coin] [soon]."
card "Broken":
  face_width: 1 / count(players where no)
verb throw (sides: number):
  let pips = (roll sides)
  say "Any {pips}."
verb set_up:
  say "Ready."
verb take_turns:
  let kept = (roll 6)
  let changed = (roll 4)
  changed += 1
  say "Kept {kept}, changed {changed}, sum {kept + 1}, at once {(roll 8)}."
  throw 12
  give_turn to first(players)
  choose one:
    "Left": say "Left."
    "Right": say "Right."
"""


def small_game(tmp_path):
    (tmp_path / "game.rules").write_text(GAME)
    return load(tmp_path)


def test_only_a_number_that_is_a_roll_has_sides(tmp_path):
    log = small_game(tmp_path).new_game(players=2, seed=1).view(0).log
    numbers = [span for line in log for span in line.text.spans if span.role == "number"]
    assert [span.sides for span in numbers] == [6, None, None, 8, 0]


def test_a_pile_names_the_deck_whose_back_it_has():
    game = rules_of("shadow-hunters").new_game(players=4, seed=1)
    decks = Table(game, Seating.of(4, humans=4)).updates(0).to_dict()["board"][-1]
    backs = [row["cells"][1]["parts"][0]["back"] for row in decks["rows"]]
    assert backs == ["Hermit deck", "White deck", "Black deck"]


def test_every_picture_is_svg_and_an_unknown_one_is_none():
    looks = Looks(rules_of("villainous"), ENGLISH)
    for side in ("front", "back", "scene", "portrait", "symbol"):
        assert ElementTree.fromstring(looks.picture(side, "Jafar")).tag.endswith("svg")
    assert b"@font-face" in looks.picture("front", "Iago")
    assert b'viewBox="0 0 63 88"' in looks.picture("back", "Jafar")
    assert looks.picture("front", "Nobody") is looks.picture("edge", "Iago") is None
    assert page_font("title").startswith(b"\0\1\0\0") and page_font("../title") is None


def test_the_usual_back_is_the_one_that_every_card_shares():
    looks = Looks(rules_of("tidewater"), ENGLISH)
    assert looks.picture("back", "") == looks.picture("back", "Herring")


def test_a_face_that_fails_is_left_out_and_a_pale_colour_is_darkened(tmp_path):
    looks = Looks(small_game(tmp_path), ENGLISH)
    things = looks.catalogue()["things"]
    assert "Broken" not in things and looks.picture("front", "Broken") is None
    assert things["A/B <i>"]["text"] == ["Pay 2 coin [soon]."]
    assert things["A/B <i>"]["colour"] == "#666666"


def test_a_small_face_and_a_cover_leave_out_the_rules():
    looks = Looks(rules_of("tidewater"), ENGLISH)
    small, front = looks.picture("small", "Salt"), looks.picture("front", "Salt")
    assert b">Salt<" in small and b"Sells" in front
    assert b"Sells" not in small and b"@font-face" not in small
    assert len(ElementTree.fromstring(looks.cover()).findall("{*}g")) == 3
