"""Files as people save them read the same as clean ones, or get a message naming the cause."""

import re
import unicodedata

import pytest

from interpreter.errors import RulesError
from interpreter.project.decoding import decode
from interpreter.syntax import format_source, parse, source_from_text
from tests.syntax.samples import parsed, tree

CLEAN = """\
#Coin
card "Café 硬幣" x2:
  text: "Pay {you}: all (of it)."
  sides: [1, 2]
  on play:
    let größe = count(you.hand) - 1
    if größe >= 2:
      pay größe to 玩家.सिक्का
"""


def outside_text(change):
    parts = re.split(r'("[^"]*")', CLEAN)
    return "".join(part if part.startswith('"') else change(part) for part in parts)


def quoted_with(opener, closer):
    return re.sub(r'"([^"]*)"', rf"{opener}\1{closer}", CLEAN)


def indented_with(step):
    return re.sub(r"^ +", lambda match: step * (len(match[0]) // 2), CLEAN, flags=re.MULTILINE)


FULL_WIDTH = str.maketrans(":,()[].=->#12x", "：，（）【】。＝－＞＃１２ｘ")
SAVED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "trailing spaces": CLEAN.replace("\n", " \t\n"),
    "tabs": indented_with("\t"),
    "one space": indented_with(" "),
    "four spaces": indented_with("    "),
    "ideographic spaces": indented_with("\u3000"),
    "all indented": "".join(f"   {line}" for line in CLEAN.splitlines(keepends=True)),
    "no-break spaces": outside_text(lambda part: part.replace(" ", "\xa0")),
    "zero-width spaces": outside_text(lambda part: part.replace(":", ":\u200b")),
    "curly quotes": quoted_with("“", "”"),
    "curly quotes, both opening": quoted_with("“", "“"),
    "German quotes": quoted_with("„", "“"),
    "one curly quote": quoted_with('"', "”"),
    "corner quotes": quoted_with("「", "」"),
    "full-width quotes": quoted_with("＂", "＂"),
    "full-width signs": outside_text(lambda part: part.translate(FULL_WIDTH)),
    "typeset signs": CLEAN.replace(" - ", " – ").replace(">=", "≥").replace("x2", "×2"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_it_reads_as_the_clean_file(text):
    source = decode("cards.rules", text.encode())
    file, diagnostics = parse(source)
    assert (file.declarations, diagnostics) == (tree(CLEAN), [])
    assert source.comment_above(2) == "Coin"
    assert unicodedata.normalize("NFC", format_source(source)[0]) == CLEAN


@pytest.mark.parametrize("quotes", ['""', "“”", "「」"])
def test_what_is_inside_text_is_left_alone(quotes):
    inside = "Hook’s “big”\xa0day：（１），# – 「好」"
    (card,) = tree(f"card {quotes[0]}{inside}{quotes[1]}")
    assert card.name.text == inside


def test_columns_count_the_characters_as_saved():
    text = unicodedata.normalize("NFD", "card\u3000“Café”：\n\tcafé： 1 2\n")
    (problem,) = parsed(text)[1]
    assert (problem.span.line, problem.span.column) == (2, 10)


def test_each_card_can_have_its_own_indent():
    assert len(tree('card "A":\n\tcost: 1\ncard "B":\n    cost: 1\n')) == 2


@pytest.mark.parametrize(
    ("encoding", "line", "cause"),
    [("cp1252", 2, "not saved as UTF-8"), ("utf-16", 1, "UTF-16"), ("utf-16-le", 1, "UTF-16")],
)
def test_other_encodings_are_refused(encoding, line, cause):
    with pytest.raises(RulesError) as refusal:
        decode("cards.rules", '# One\r\ncard "Café"'.encode(encoding))
    (problem,) = refusal.value.diagnostics
    assert (problem.code, problem.span.line) == ("encoding", line)
    assert cause in problem.message
    assert "Save it again as UTF-8" in problem.hint


def shown(text):
    return str(parse(source_from_text("cards.rules", text))[1][0]).split("\n")


def test_the_underline_is_right_under_tabs_and_accents():
    assert shown('card "A":\n\tcafe\u0301:\t1 ;')[2:4] == [
        "  2 |     cafe\u0301:    1 ;",
        "    |                ^",
    ]


def test_control_characters_are_spelt_out():
    assert shown('card "\x1b[2J\u202e" ;')[2:4] == [
        r'  1 | card "\x1b[2J\u202e" ;',
        "    |                      ^",
    ]


def test_a_long_line_is_cut_around_the_mistake():
    line, underline = shown(f'card "{"a" * 500}" ; "{"b" * 500}"')[2:4]
    assert len(line) < 150
    assert line[underline.index("^")] == ";"
