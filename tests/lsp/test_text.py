"""Highlighting and formatting, and positions in any script and with any line ends."""

from random import Random

import pytest

from tests.lsp.orchard import GAME, STEPS


def test_highlighting(editor, cards):
    editor.send(cards, 'card "Rake" x2:  # A tool.\n  on play: say "{you.fruit + d6} {autumn}!"\n')
    assert editor.colours() == [
        *[("card", "type"), ('"Rake"', "class"), ("x2", "number"), ("# A tool.", "comment")],
        *[("on", "keyword"), ("play", "function"), ("say", "keyword"), ('"{', "string")],
        *[("you", "keyword"), ("fruit", "property"), ("+", "operator"), ("d6", "number")],
        *[("} {", "string"), ("autumn", "enumMember"), ('}!"', "string")],
    ]


def test_a_half_typed_block_keeps_its_colours(editor, cards):
    editor.send(cards, STEPS + "gain (")
    assert {("gain", "function"), ("others", "property")} <= set(editor.colours())


def test_formatting_gives_the_standard_layout(either_editor, cards):
    either_editor.send(cards, 'card  "耙🍎" :\r\n\tcost:1 #🍎')
    [edit] = either_editor.formatting()
    tidy = either_editor.edited(edit)
    assert tidy == 'card "耙🍎":\n  cost: 1  #🍎\n'
    either_editor.send(cards, tidy)
    assert not either_editor.formatting()


def test_a_file_with_a_mistake_is_not_formatted(editor, cards):
    editor.send(cards, 'card  "Rake" :\n  cost (')
    assert not editor.formatting()
    assert "mistake" in editor.messages.pop().message


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_after_chinese_and_emoji(either_editor, cards, line_end):
    editor = either_editor
    start = '# \u2028\x0c\ncard "耙👩‍🌾"：\n  on play:\n    let 果子 = 1\n    if "🍎𠮷" == "蘋果": '

    def written(rest):
        return (start + rest).replace("\n", line_end)

    [problem] = editor.type(cards, written("gian‸ 果子\n"))
    assert editor.covered(problem.range) == "gian"
    editor.send(cards, written("gain 果‸子  # 🍎\n"))
    assert editor.covered(editor.definition()) == "果子"
    assert [editor.covered(one) for one in editor.references()] == ["果子"]
    assert editor.colours()[-3:] == [
        ("gain", "function"),
        ("果子", "variable"),
        ("# 🍎", "comment"),
    ]
    editor.send(cards, written("gain 果‸\n"))
    assert editor.edited(editor.completions()["果子"].text_edit) == written("gain 果子\n")


def test_positions_after_a_byte_order_mark(either_editor, cards):
    [problem] = either_editor.type(cards, '\ufeffcard "Rake" like "Lader"\n')
    assert either_editor.covered(problem.range) == '"Lader"'
    assert either_editor.colours()[0] == ("card", "type")


@pytest.mark.parametrize("seed", range(12))
def test_no_damage_makes_a_request_fail(editor, home, seed):
    random = Random(seed)
    text = GAME
    for _ in range(4):
        at = random.randrange(len(text))
        junk = random.choice(["", '"', "(", "]", ":", "\n", "\t", "{", "🍎", "\0", " if ", "\\"])
        text = text[:at] + junk + text[at + random.choice([0, 1, 9]) :]
    editor.type(home / "orchard/game.rules", f"{text[:at]}‸{text[at:]}")
    for ask in (
        editor.completions,
        editor.hover,
        editor.signature,
        editor.fixes,
        editor.references,
    ):
        ask()
    assert editor.outline()
    assert editor.colours()
