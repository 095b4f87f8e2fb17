import re

import pytest

from repl.table import language
from tests.printing.outputs import SVG, Pdf, extent, sheets_in, words_in

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def pdf(cardwright, bazaar, tmp_path):
    def run(rules, *words):
        found = cardwright("cards", bazaar(rules), "-o", tmp_path / "cards.pdf", *words)
        assert found.status == 0, found.err
        return Pdf(tmp_path / "cards.pdf"), found

    return run


@pytest.fixture
def html(cardwright, bazaar):
    def run(rules, *words):
        found = cardwright("cards", bazaar(rules), "--format", "html", *words)
        assert (found.status, found.err) == (0, "")
        return found.out

    return run


def test_every_copy_is_printed_nine_to_a_sheet_with_backs_between(pdf):
    made, run = pdf('card "Lamp" x8\ncard "Rug" x11\n')
    counts = [[made.text(at).count(name) for name in ("Lamp", "Rug")] for at in range(0, 6, 2)]
    assert counts == [[8, 1], [0, 9], [0, 1]]
    assert [set(made.text(at).split()) for at in range(1, 6, 2)] == [{"Bazaar"}] * 3
    assert {made.size(at) for at in range(len(made.pages))} == {(210, 297)}
    assert "Wrote 19 cards on 3 two-sided sheets" in run.out


def test_letter_paper_without_backs(pdf):
    made, _ = pdf('card "Lamp" x9\n', "--paper", "Letter", "--no-backs")
    assert (len(made.pages), made.size(0)) == (1, (215.9, 279.4))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("bleed", [0, 3])
@pytest.mark.parametrize("size", [(63, 88), (88, 63), (256, 98), (190, 260)])
def test_a_card_has_its_size_and_its_back_lies_behind_it(pdf, paper, bleed, size):
    made, _ = pdf(
        f"each card:\n  face_width = {size[0]}\n  face_height = {size[1]}\n"
        'card "Day":\n  face_border: "red"\n  face_reverse: "Night"\n'
        'card "Night":\n  face_border: "blue"\n',
        *("--paper", paper, "--bleed", bleed),
    )
    front, back = made.image(0), made.image(1)
    left, top, right, bottom = extent(front, RED)
    lengths = sorted((right - left - 2 * bleed, bottom - top - 2 * bleed))
    assert lengths == pytest.approx(sorted(size), abs=0.6)
    assert min(left, top) + bleed > 6
    other = extent(back, BLUE)
    middle = made.size(0)[0] - (other[0] + other[2]) / 2, (other[1] + other[3]) / 2
    assert middle == pytest.approx(((left + right) / 2, (top + bottom) / 2), abs=0.3)
    assert len(made.pages) == 2


def test_the_back_of_a_card_on_its_side_is_the_same_way_up(pdf):
    made, _ = pdf(
        'each card:\n  face_width = 256\n  face_height = 98\n  face_border = "black"\n'
        'card "Day":\n  face_reverse: "Night"\ncard "Night"\n'
    )

    def name_at(page, name):
        text = made.pages[page].get_textpage()
        return text.get_charbox(text.search(name).get_next()[0])[0] / made.pages[page].get_width()

    assert name_at(0, "Day") == pytest.approx(1 - name_at(1, "Night"), abs=0.03)


def test_cut_marks_are_in_line_with_the_cuts(pdf):
    image = pdf('card "Lamp" x9\n')[0].image(0).convert("L")
    across = {round(x / 4 - 10.4) for x in range(image.width) if image.getpixel((x, 54)) < 200}
    assert across == {0, 63, 126, 189}


@pytest.mark.parametrize("phrase", ["Earn a few coins. ", "賺取金幣。", "W" * 7])
def test_text_that_does_not_fit_is_reported_and_printed_in_full(pdf, phrase):
    texts = [(phrase * times).strip() for times in (1, 45, 400)]
    made, run = pdf("".join(f'card "C{len(t)}":\n  text: "{t}"\n' for t in texts), "--no-backs")
    cards, *rest = (made.text(at).replace(" ", "") for at in range(len(made.pages)))
    assert cards.count("[…]") == 1
    assert texts[1].replace(" ", "") in cards
    assert texts[2].replace(" ", "") in "".join(rest)
    warnings = re.findall(r"warning\[(.*?)\].*\n.*more\.rules:(\d+)", run.err)
    assert warnings == [("too-long-to-print", "5")]


def test_chinese_is_embedded_and_can_be_searched(pdf, monkeypatch):
    words = {"Lamp": "燈籠", "Shine.": "發光，简体。", "Cost {cost}": "費用 {cost}", "card": "卡牌"}
    known = {"zh-TW": language.Language("zh-TW", words)}
    monkeypatch.setattr(language, "languages", lambda bundle: known)
    rules = 'card "Lamp":\n  text: "Shine."\n  cost: 2\n  face_left: "Cost {cost}"\ncard "Rug"\n'
    made, run = pdf(rules, "--lang", "zh-TW", "燈籠")
    assert set(made.text(0).split()) == {"燈", "燈籠", "發光，简体。", "費用", "2", "卡牌"}
    assert run.err == ""


def test_a_character_with_no_font_is_reported_and_left_to_the_browser(pdf, html):
    rules = 'card "Lamp":\n  text: "Shine مرحبا بالعالم"\n'
    assert "warning[missing-character]: Cardwright's fonts lack م ر" in pdf(rules)[1].err
    assert "مرحبا بالعالم" in words_in(sheets_in(html(rules))[0])


def test_the_same_cards_give_the_same_file(pdf, tmp_path):
    pdf('card "Lamp"\n')
    first = (tmp_path / "cards.pdf").read_bytes()
    pdf('card "Lamp"\n')
    assert (tmp_path / "cards.pdf").read_bytes() == first


def test_another_pdf_is_not_replaced(cardwright, bazaar, tmp_path):
    (thesis := tmp_path / "thesis.pdf").write_bytes(b"%PDF-1.7\nyears of work")
    run = cardwright("cards", bazaar('card "Lamp"\n'), "-o", thesis)
    assert (run.status, thesis.read_bytes()) == (1, b"%PDF-1.7\nyears of work")


def test_html_has_every_copy_and_no_backs_and_needs_no_other_file(html):
    page = html('card "Lamp" x8\ncard "Rug" x11\n', "--paper", "letter")
    sheets = sheets_in(page)
    names = {f"#{one.get('id')}": one[0].text for s in sheets for one in s.iterfind(".//*[@id]")}
    cards = [
        [names[one.get("href") or f"#{one.get('id')}"] for one in sheet.iterfind("*/*/*")]
        for sheet in sheets
    ]
    assert cards == [["Lamp"] * 8 + ["Rug"], ["Rug"] * 9, ["Rug"]]
    assert "size: 215.9mm 279.4mm" in page
    assert {*re.findall(r'(?:src=|href="|url\(|@import)(.....)', page)} == {"#copy", "data:"}
    assert len(sheets_in(html('card "Lamp"\n', "--backs"))) == 2


def test_markup_stays_text(html):
    name = "<script>a()</script>"
    page = html(f'card "{name}":\n  text: "<img src=x> &amp;"\n  face_deck: "</title>"\n')
    (sheet,) = sheets_in(page)
    assert {name, "<img src=x> &amp;", "</title>"} < set(words_in(sheet))
    assert sheet.find(f".//{SVG}title").text == name
    assert not re.search("<script|<img", page)


@pytest.mark.parametrize(
    "words, message",
    [
        (["--format", "png"], "--format png writes a folder"),
        (["-o", "cards.png"], "add --format png"),
        (["-o", "cards.pdf", "--bleed", "nan"], "millimetres from 0 to 5"),
        (["-o", "cards.pdf", "--bleed", "9"], "millimetres from 0 to 5"),
        (["-o", "cards.pdf", "--derived"], "--derived goes with"),
        (["-o", "cards.pdf", "--base-url", "https://example.org"], "goes with --format tts"),
        (["--format", "tts", "-o", "out", "--bleed"], "--bleed goes with"),
        (["--format", "tts", "-o", "out", "--base-url", "example.org"], "such as https://"),
    ],
)
def test_wrong_usage_writes_nothing(cardwright, write, tmp_path, words, message):
    run = cardwright("cards", "my-game", *words)
    assert (run.status, message in run.err) == (2, True), run.err
    assert [path.name for path in tmp_path.iterdir()] == ["my-game"]


def test_an_absurd_count_is_refused_with_its_line(cardwright, bazaar, tmp_path):
    run = cardwright("cards", bazaar('card "Rug"\ncard "Lamp" x5000\n'), "-o", tmp_path / "a.pdf")
    assert run.status == 2
    assert re.search(r'5,001 cards, and at most 5,000 .* "Lamp": x5000 at .*more.rules:2', run.err)
