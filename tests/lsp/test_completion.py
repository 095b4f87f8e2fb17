"""What is offered where, however unfinished the file."""

import pytest

from tests.lsp.orchard import HEADER, HELPERS, STEPS

# What is typed; what is listed first; some of the rest; and what is not listed.
PLACES = {
    "margin": ("‸", [], ["card", "tree", "verb", "change"], ["gain", "cost", "let"]),
    "member": ('card "Rake":\n  ‸', [], ["cost", "text", "on"], ["height", "gain", "holder"]),
    "part": ('card "Rake":\n  on ‸', [], ["play"], ["cost", "card"]),
    "pattern": ('card "Rake":\n  after cl‸', [], ["climb"], ["cost"]),
    "enum": ('card "Rake":\n  ripe: ‸', [], ["spring", "autumn"], ['"Ladder"']),
    "statement": (STEPS + "‸", [], ["gain", "feast", "choose", "friend"], ["tree", "expect"]),
    "preposition": (STEPS + "gain 1 ‸", ["by", "as"], [], ["to", "from", "friend"]),
    "unused preposition": (STEPS + "gain 1 by you ‸", ["as"], [], ["by"]),
    "argument": (STEPS + "gain 1 by ‸", ["friend", "you"], ["others"], ["spring", '"Ladder"']),
    "thing": (STEPS + "climb ‸", [], ['"Old Oak"'], ['"Ladder"']),
    "field": (STEPS + "gain friend.‸", [], ["fruit", "hand"], ["cost", "gain", "others"]),
    "item": (STEPS + "if count(you.hand where it.‸", [], ["cost"], ["fruit"]),
    "function": (STEPS + "gain position(fr‸", [], ["friend"], []),
    "in a verb": ("verb rest: gain ‸", [], ["others"], ["owner", "this"]),
    "card": (STEPS + 'play "‸', [], ['"Ladder"', '"Basket"'], ['"Old Oak"', "friend"]),
    "braces": (STEPS + 'say "Hi {friend.‸}"', [], ["fruit"], ["cost"]),
    "second row": (STEPS + "let all = [you,\n      fr‸\n    ]", [], ["friend"], []),
    "out of scope": (STEPS + "pass\n  after climb: gain ‸", [], ["you"], ["friend"]),
    "type": ("each player:\n  luck: ‸", [], ["number", "tree", "season"], ["gain"]),
    "period": ('card "Rake":\n  may use "Dig" once per ‸', ["game", "turn"], [], ["gain"]),
    "test": ('test "It":\n  ‸', [], ["expect", "gain", "p1"], ["on"]),
}


@pytest.mark.parametrize(("text", "first", "some", "none"), PLACES.values(), ids=PLACES)
def test_what_fits(editor, cards, text, first, some, none):
    editor.send(cards, text)
    found = list(editor.completions())
    assert found[: len(first)] == first
    assert set(some) <= set(found)
    assert not set(none) & set(found)


@pytest.mark.parametrize("typed", ['say "Hello ‸"', "# gain ‸", "gain 1‸", 'play "Ladder"‸'])
def test_nothing_is_offered_in_words_or_numbers(editor, cards, typed):
    editor.send(cards, STEPS + typed)
    assert editor.completions() == {}


@pytest.mark.parametrize("typed", ["‸", '"‸', '"Ol‸', '"Ol‸"', '"Ol‸d Elm"', "“Ol‸”", "「Ol‸」"])
def test_a_name_brings_exactly_one_pair_of_quotes(editor, cards, typed):
    editor.send(cards, f"{STEPS}climb {typed}\n")
    assert editor.edited(editor.completions()['"Old Oak"'].text_edit) == STEPS + 'climb "Old Oak"\n'


def test_a_name_is_escaped(editor, cards):
    text = 'tree "The \\"Big\\" \\{one}"\ncard "Rake":\n  on play: climb ‸\n'
    editor.send(cards, text)
    [item] = [item for label, item in editor.completions().items() if "Big" in label]
    assert editor.type(cards, editor.edited(item.text_edit)) == []


def test_an_item_says_how_it_is_written(editor, cards):
    editor.send(cards, STEPS + "fe‸")
    item = editor.completions()["feast"]
    assert (item.detail, item.documentation) == ("feast SIZE", "Gain twice over.")
    assert editor.edited(item.text_edit) == STEPS + "feast"


@pytest.mark.parametrize(
    "damage", [("size * 2", "(size *"), ("number):", "number"), ('"Basket":', '"Basket" x')]
)
def test_a_half_typed_neighbour_hides_nothing(editor, home, cards, damage):
    editor.send(home / "extras/helpers.rules", HELPERS.replace(*damage))
    editor.send(cards, STEPS + "‸")
    assert "feast" in editor.completions()
    editor.send(cards, STEPS + 'play "‸')
    assert '"Basket"' in editor.completions()


def test_other_mistakes_in_the_same_block_hide_nothing(editor, cards):
    editor.send(cards, STEPS + 'if (you. > "\n      gain friend.‸\n   ]] ? \n')
    assert "fruit" in editor.completions()


def test_a_half_typed_header_does_not_cut_the_pack_off(editor, home, cards):
    editor.type(cards, STEPS + "gain 1 by friend\n")
    editor.send(home / "extras/pack.rules", HEADER[:-6])
    editor.send(cards, STEPS + "‸")
    assert {"gain", "feast"} <= set(editor.completions())


def test_a_header_is_offered_games_and_packs(editor, home):
    editor.send(home / "party.rules", 'pack "Party" for sha‸')
    assert "shadow-hunters" in editor.completions()
    editor.type(home / "party.rules", 'pack "Party" for orchard\n')
    editor.send(home / "party.rules", 'pack "Party" for orchard needs "‸')
    assert '"Extras"' in editor.completions()


@pytest.mark.parametrize(
    ("typed", "active"), [("gain ‸", "AMOUNT"), ("if yes: gain count(others) as ‸", "[as TIME]")]
)
def test_the_argument_being_typed_is_shown(editor, cards, typed, active):
    editor.send(cards, STEPS + typed)
    found = editor.signature()
    [form] = found.signatures
    assert form.label == "gain AMOUNT [by PICKER] [as TIME]"
    assert form.parameters[found.active_parameter].label == active
