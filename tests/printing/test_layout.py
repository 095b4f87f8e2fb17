import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from interpreter.catalogue import cards_of
from repl.printing.drawing.colours import Colour
from repl.printing.drawing.model import Clipped, Drawing, Moved, Shape, Text, texts_in
from repl.printing.drawing.paths import Rect, Segment
from repl.printing.drawing.svg import as_svg, font_css
from repl.printing.layout.badges import figure_and_caption
from repl.printing.layout.designer import Designer
from repl.printing.layout.symbols import built_in
from repl.printing.layout.typesetting import Typesetter
from repl.printing.pieces import missing_characters, pieces_of
from repl.table.language import language_named
from tests.printing.outputs import SVG
from tests.shipped import GAMES, rules_of, with_every_pack


def placed(items, x=0.0, y=0.0, scale=1.0):
    """Each upright text, with its box on the card."""
    for item in items:
        if isinstance(item, Text):
            top, height = y + (item.y - item.size * 0.7) * scale, item.size * 0.7 * scale
            yield item, Rect(x + item.x * scale, top, item.width * scale, height)
        elif isinstance(item, Clipped):
            yield from placed(item.items, x, y, scale)
        elif isinstance(item, Moved) and not item.degrees:
            yield from placed(
                item.items, x + item.x * scale, y + item.y * scale, scale * item.scale
            )


def assert_tidy(drawing):
    """No text leaves the card or lies over another."""
    texts = list(placed(drawing.items))
    for at, (text, box) in enumerate(texts):
        assert 0 <= box.x <= box.right <= drawing.width, (drawing.title, text)
        assert 0 <= box.y <= box.bottom <= drawing.height, (drawing.title, text)
        for second, other in texts[:at]:
            across = min(box.right, other.right) - max(box.x, other.x)
            down = min(box.bottom, other.bottom) - max(box.y, other.y)
            assert min(across, down) < 0.1, (drawing.title, text, second)


def words(drawing):
    return [text.text for text in texts_in([drawing])]


@pytest.mark.parametrize("code", ["en", "zh-TW"])
@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_card_is_drawn_whole(game, code):
    rules = with_every_pack(game).rules
    language = language_named(code, rules.bundle)
    designer = Designer(rules, language)
    pieces = pieces_of([one for one in cards_of(rules) if one.is_printed], designer)
    assert (designer.problems, designer.too_long, list(missing_characters(pieces))) == ([], [], [])
    backs = {}
    for piece in pieces:
        assert_tidy(piece.front)
        if not designer.contents.front(piece.thing).face.reverse:
            # A back that differed would give its card away.
            assert backs.setdefault(piece.deck, piece.back) is piece.back


def test_a_realm_is_one_board_with_its_actions_in_their_rows():
    rules = rules_of("villainous")
    designer = Designer(rules)
    pieces = pieces_of([one for one in cards_of(rules) if one.name in ("Jafar", "Oasis")], designer)
    (board,) = pieces
    third = [(t.text, box.y) for t, box in placed(board.front.items) if 128 < box.x < 190]
    rows = [text for text, y in sorted(third, key=lambda one: round(one[1])) if y < 74]
    assert rows == ["Activate", "Play a Card", "Oasis", "3", "Gain 3 Power", "Play a Card"]
    assert (board.size, board.is_board) == ((256, 98), True)
    assert "Oasis" in words(designer.front(rules.program.definitions.first("Oasis")))


def test_the_rules_say_what_goes_where(designer):
    made, thing = designer(
        'each trader:\n  face_left = "{cost}"\n  face_right = "Skill {skill}"\n'
        '  face_type = "Trader"\n  face_note = "Hired."\n  face_deck = "Guild"\n'
        '  face_colour = "#205080"\n  face_symbol = "star"\n'
        'trader "Ada":\n  cost: 2\n  skill: 3\n  forbid rob you\n'
    )
    front = made.front(thing("Ada"))
    at = {text.text: box.centre for text, box in placed(front.items)}
    down = sorted(at.keys() - {"2", "3", "Skill"}, key=lambda text: at[text][1])
    assert down == ["Ada", "Trader", "You cannot be robbed.", "Hired.", "Guild"]
    assert at["2"][0] < at["Ada"][0] < at["3"][0] == pytest.approx(at["Skill"][0])
    assert 'fill="#205080"' in as_svg(front)
    assert front.description == "Trader, 2, Skill 3\nYou cannot be robbed.\nHired."
    assert words(made.back(thing("Ada"))) == ["Guild"]


def test_with_no_layout_numbers_become_badges_and_kinds_get_colours(designer):
    made, thing = designer(
        'trader "Ada":\n  cost: 2\n  skill: 3\n  fragile: yes\n'
        'trader "Bo":\n  skill: 1\ncard "Rug"\n'
    )
    ada, bo, rug = (made.contents.front(thing(name)) for name in ("Ada", "Bo", "Rug"))
    faces = [(one.face.type, one.face.left, one.face.right, one.face.note) for one in (ada, bo)]
    assert faces == [("Trader", "Cost 2", "Skill 3", "Fragile: yes"), ("Trader", "", "Skill 1", "")]
    assert ada.colour == bo.colour != rug.colour
    assert made.back(ada.thing) is made.back(rug.thing)


def test_fields_are_shown_until_a_badge_or_the_note_is_set(designer):
    lines = '  face_type: "Tool"\n  cost: 2\n'
    made, thing = designer(f'card "Saw":\n{lines}card "Axe":\n{lines}  face_note: ""\n')
    found = [made.front(thing(one)).description for one in ("Saw", "Axe")]
    assert found == [
        "Tool, Cost 2",
        "Tool",
    ]


@pytest.mark.parametrize(
    "text, parts",
    [
        ("Cost 3", ("3", "Cost")),
        ("13 HP", ("13", "HP")),
        ("Cost X", ("X", "Cost")),
        ("Strength: +2", ("+2", "Strength")),
        ("生命值12", ("12", "生命值")),
        ("Bonus1 size 2", ("2", "Bonus1 size")),
        ("V", ("V", "")),
        ("2, 3", ("", "2, 3")),
        ("Queen", ("", "Queen")),
    ],
)
def test_a_badge_draws_its_number_large(text, parts):
    assert figure_and_caption(text) == parts


def lines(text, width, **options):
    """With "*" for a symbol, and bold in capitals."""
    block = Typesetter("en", {"gem": built_in()["gem"]}, **options).prose(text)
    drawn = [one.drawn(Rect(0, 0, 999, 9), 1, Colour(0, 0, 0)) for one in block.lines(width, 1)]

    def shown(item):
        if not isinstance(item, Text):
            return "*"
        return item.text.upper() if item.font.weight >= 700 else item.text

    return ["|".join(map(shown, line)) for line in drawn]


def test_symbols_keywords_and_opening_words():
    assert lines("Pay [gem] or [gum].", 99) == ["Pay|*|or [gum]."]
    keywords = ("[gem] gold", "Flying")
    assert lines("Gold, golds, golden Flying", 99, keywords=keywords) == [
        "*|GOLD|,|*|GOLDS|, golden|FLYING"
    ]
    assert lines("Swoop: go.\nIf so, say: go.", 99) == ["SWOOP:|go.", "If so, say: go."]


def test_where_lines_break():
    assert lines("Earn 12 coins", 4.6) == ["Earn", "12 coins"]
    assert lines("賺取金幣。付（兩枚）", 4) == ["賺取金", "幣。付", "（兩枚）"]
    assert lines("賺取兩枚金幣", 5.5, keywords=("金幣",)) == ["賺取兩枚", "金幣"]


def test_any_size_and_any_text_stay_on_the_card(designer):
    chance = random.Random(1)
    bits = [
        "word ",
        "Longer words ",
        "金幣，",
        "[gem]",
        "12 ",
        "\\n",
        "W" * 30,
        ": ",
        "\u0301",
        "🐉",
        " ",
    ]
    rules = ""
    for at in range(40):
        rules += f'card "C{at}":\n  face_layout: {chance.choice(["framed_card", "playing_card"])}\n'
        rules += f"  face_width: {chance.choice([20, 63, 190])}\n  face_pips: {at % 12}\n"
        rules += f"  face_height: {chance.choice([20, 88, 260])}\n"
        for part in ("text", "face_note", "face_left", "face_right", "face_type", "face_deck"):
            rules += f'  {part}: "{"".join(chance.choices(bits, k=chance.choice([0, 2, 30])))}"\n'
        if at % 4 == 3:
            part = chance.choice(["parts", "top"])
            rules += f"  face_{part} = first(all(card), {chance.choice([1, 4, 24])})\n"
    made, thing = designer(rules.replace(" = first", ": first"))
    for at in range(40):
        for drawing in (made.front(thing(f"C{at}")), made.back(thing(f"C{at}"))):
            ElementTree.fromstring(as_svg(drawing))
            for text, box in placed(drawing.items):
                assert text.size > 0 and 0 <= box.centre[0] <= drawing.width, (at, text)
    assert made.problems == []


def test_svg_steps_are_relative_and_land_on_the_rounded_points():
    steps = [("M", 10, 0.5), ("L", 10.004, 0), ("L", 10.008, 20.5), ("Z",), ("M", 9.5, 1)]
    steps += [("C", 9.5, 2, 20, 2, 20, 1), ("L", 0, 0)]
    path = tuple(Segment(command, tuple(numbers)) for command, *numbers in steps)
    svg = as_svg(Drawing(30, 30, (Shape(path, None),)))
    assert 'd="m10 .5l0-.5l.01 20.5zm-.5 .5c0 1 10.5 1 10.5 0l-20-1"' in svg


def test_svg_has_nothing_but_shapes_and_text(designer):
    odd = '<a href=\\"x\\" onclick=\\"y\\">\uffff\x1b'
    parts = ("text", "face_left", "face_type", "face_deck", "face_colour", "face_symbol", "art")
    made, thing = designer(f'card "{odd}":\n' + "".join(f'  {one}: "{odd}"\n' for one in parts))
    card = thing(odd.replace("\\", ""))
    for drawing in (made.front(card), made.back(card)):
        elements = list(ElementTree.fromstring(as_svg(drawing)).iter())
        tags = {one.tag.removeprefix(SVG) for one in elements}
        assert (
            {"svg", "path", "text", "title"}
            <= tags
            <= {"svg", "g", "path", "text", "title", "desc"}
        )
        names = {name for one in elements for name in one.attrib}
        assert not [name for name in names if re.match("on|href|style|id|class", name)]
        assert re.fullmatch(r"(@font-face \{[\w :;(/,+=)-]*\}\n)+", font_css([drawing]))


def test_check_explains_what_cannot_be_drawn(cardwright, bazaar):
    run = cardwright(
        "check",
        bazaar(
            'card "A":\n  face_colour: "teel"\n  face_symbol: "sord"\n  face_width: 1000\n'
            '  face_keywords: "[jem] Gold"\ncard "B":\n  face_height: 70\n  face_reverse: "A"\n'
            'card "C":\n  face_left: "{1 / cost}"\n'
        ),
    )
    found = re.findall(r"(\w+)\[(.*?)\].*\n.*more\.rules:(\d+)", run.out)
    assert sorted(found, key=lambda one: int(one[2]))[:5] == [
        ("warning", "unknown-colour", "2"),
        ("warning", "unknown-symbol", "3"),
        ("error", "bad-size", "4"),
        ("warning", "unknown-symbol", "5"),
        ("error", "bad-size", "8"),
    ]
    assert ("warning", "10") in {(severity, line) for severity, _, line in found}
    assert {"teal", "sword", "gem"} == set(re.findall(r'Did you mean "(\w+)"', run.out))


def test_the_manual_lists_every_symbol_and_value():
    manual = (Path(__file__).parents[2] / "docs/card-design.md").read_text(encoding="utf-8")
    fields = rules_of(GAMES[0]).program.fields
    values = [one.name for one in fields if one.author.is_prelude and "face_" in one.name]
    assert [name for name in (*built_in(), *values) if f"`{name}`" not in manual] == []
