"""Hover, definitions, references and the outline."""

import pytest

from interpreter.check.compose import check_bundle
from interpreter.describe import derived_text
from interpreter.project.locate import locate
from interpreter.project.prelude import PRELUDE_FILE
from tests.lsp.orchard import GAME, HELPERS, STEPS


def names(locations):
    return [(one.uri.rpartition("/")[2], one.range.start.line + 1) for one in locations]


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("ga‸in 1", ["gain AMOUNT [by PICKER]", "picker: player = you", r"the \*store\*."]),
        ("gain friend.fruit‸", ["PLAYER.fruit: number", "Fruit picked so far."]),
        ('say "{‸friend}"', ["friend: player"]),
        ('play "Lad‸der"', ['card "Ladder" x2\n  cost: 3', "Gain 2 fruit."]),
        ("‸feast 1", ["Gain twice over.", "From Extras."]),
        ("gain 1 as ‸autumn", ["autumn: season"]),
        ("gain ‸count(others)", ["count(LIST)", "How many"]),
        ("‸require yes", ["Goes no further"]),
        ("play ‸this", ["this: card", "written on"]),
        ("‸gain (1 +", ["gain AMOUNT"]),
    ],
)
def test_hover(editor, cards, typed, parts):
    editor.send(cards, STEPS + typed)
    shown = editor.hover()
    assert [part for part in parts if part not in shown] == []


def test_hover_on_a_card_with_no_text_gives_the_derived_text(plain_editor, home):
    path = home / "extras/helpers.rules"
    program, _ = check_bundle(locate(path).read())
    derived = derived_text(program, program.definitions.first("Basket"))
    plain_editor.send(path, HELPERS.replace("Basket", "Bas‸ket"))
    assert "fruit" in derived
    assert plain_editor.hover() == f'card "Basket"\n\n{derived}\n\nFrom Extras.'


def test_an_authors_text_stays_text_in_a_hover(editor, cards):
    editor.send(cards, 'card "‸```":\n  text: "![x](y) <script> \x1b"\n')
    assert editor.hover().startswith(
        '````cardwright\ncard "```"\n````\n\n!\\[x\\](y) \\<script\\> \\\\x1b'
    )


@pytest.mark.parametrize(
    ("typed", "file", "word"),
    [
        ("‸gain 1", "orchard/game.rules", "gain"),
        ('climb "Old‸ Oak"', "orchard/game.rules", '"Old Oak"'),
        ("gain 1 as ‸autumn", "orchard/game.rules", "autumn"),
        ("‸feast 1", "extras/helpers.rules", "feast"),
        ('say "{frie‸nd.fruit}"', "extras/cards.rules", "friend"),
        ("‸shuffle you.hand", PRELUDE_FILE, "shuffle"),
    ],
)
def test_definition(editor, home, cards, typed, file, word):
    editor.send(cards, STEPS + typed)
    found = editor.definition()
    assert (found.uri, editor.covered(found)) == ((home / file).as_uri(), word)


def test_a_word_that_nobody_declared_has_no_definition(editor, cards):
    editor.send(cards, STEPS + "gain 1 by ‸you")
    assert editor.definition() is None


def test_a_pack_anywhere_leads_into_its_shipped_game(editor, tmp_path):
    text = 'pack "Mine" for shadow-hunters\n\nchange "Vam‸pire":\n  hp: 12\n'
    assert editor.type(tmp_path / "mine.rules", text) == []
    found = editor.definition()
    assert "/rules/shadow-hunters/" in found.uri
    assert editor.covered(found) == '"Vampire"'


def test_references_reach_variants_tests_and_packs_that_are_not_open(editor, home):
    (home / "orchard/variants").mkdir()
    variant = 'pack "Quick" for orchard\nafter set_up: gain 5\n'
    (home / "orchard/variants/quick.rules").write_text(variant)
    (home / "orchard/game.test.rules").write_text('test "It":\n  gain 1\n')
    editor.send(home / "orchard/game.rules", GAME.replace("verb gain", "verb ‸gain"))
    found = editor.references()
    assert {editor.covered(one) for one in found} == {"gain"}
    assert names(found) == [
        ("helpers.rules", 3),
        ("game.rules", 35),
        ("game.rules", 43),
        ("game.test.rules", 2),
        ("quick.rules", 2),
    ]
    assert set(names(editor.references(True))) - set(names(found)) == {("game.rules", 21)}


def test_references_to_a_local_stay_in_its_block(editor, cards):
    twice = STEPS + "gain 1 by ‸friend\n" + STEPS.replace("Rake", "Hoe") + "gain 2 by friend\n"
    editor.send(cards, twice)
    assert names(editor.references(True)) == [("cards.rules", 3), ("cards.rules", 4)]


OUTLINED = """\
enum size: small, big
card "Rake":
  cost: 1
  may use "Dig" after climb: gain 1
  on play:
    gain 1
tree "Elm" (
verb rest
test "Resting":
  rest
"""


def test_the_outline_is_a_tree_that_passes_over_mistakes(editor, cards):
    editor.send(cards, OUTLINED)
    found = editor.outline()
    assert {one.name: [part.name for part in one.children or ()] for one in found} == {
        "size": ["small", "big"],
        "Rake": ["cost", "Dig", "on play"],
        "rest": [],
        "Resting": [],
    }
    assert editor.covered(found[1].selection_range) == '"Rake"'
    assert editor.covered(found[1].range).endswith("  on play:\n    gain 1")


def test_the_outline_is_a_list_for_an_editor_with_no_trees(plain_editor, cards):
    plain_editor.send(cards, OUTLINED)
    assert {one.name: one.container_name for one in plain_editor.outline()}["Dig"] == "Rake"
