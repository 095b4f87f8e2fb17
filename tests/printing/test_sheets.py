import re
from html.parser import HTMLParser

import pytest

from repl.table import language


class Page(HTMLParser):
    """`cards` holds each card's texts by their class, and its style."""

    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.sheets, self.rest = html, [], [], ""
        self._card = self._part = None
        self.feed(html)
        self.cards = [card for sheet in self.sheets for card in sheet]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append(tag)
        self._part = attrs.get("class")
        if self._part == "sheet":
            self.sheets.append([])
        elif self._part == "card":
            self._card = {}
            self.sheets[-1].append(self._card)
        elif self._card is not None and "style" in attrs:
            self._card["style"] = attrs["style"]

    def handle_endtag(self, tag):
        if tag == "article":
            self._card = None

    def handle_data(self, data):
        if self._card is None:
            self.rest += data
        else:
            self._card[self._part] = data


@pytest.fixture
def printed(cardwright, bazaar):
    def run(rules, *words):
        found = cardwright("cards", bazaar(rules), "--format", "html", *words)
        assert found.status == 0
        return Page(found.out), found.err

    return run


def size(card):
    return float(re.match(r"font-size:([\d.]+)pt", card["style"])[1])


def test_every_copy_is_printed_nine_to_a_sheet(printed):
    page, warnings = printed('card "Lamp" x8\ncard "Rug" x11\n')
    assert [len(sheet) for sheet in page.sheets] == [9, 9, 1]
    assert [card["name"] for card in page.cards] == ["Lamp"] * 8 + ["Rug"] * 11
    assert not re.search(r"src=|href=|url\(|@import", page.html)
    assert warnings == ""


def test_the_rules_say_what_goes_where(printed):
    page, _ = printed(
        'each trader:\n  face_left = "{cost}"\n  face_right = "Skill {skill}"\n'
        '  face_type = "Trader"\n  face_note = "Hired."\n  face_deck = "Guild"\n'
        '  face_colour = "#205080"\ntrader "Ada":\n  cost: 2\n  skill: 3\n  forbid rob you\n'
    )
    assert page.cards == [
        {
            "style": "font-size:11.0pt;--colour:#205080",
            "first": "2",
            "second": "Skill 3",
            "name": "Ada",
            "type": "Trader",
            "text": "You cannot be robbed.",
            "note": "Hired.",
            "deck": "Guild",
        }
    ]


def test_with_no_layout_the_fields_are_printed(printed):
    (card,) = printed('trader "Ada":\n  cost: 2\n  skill: 3\n')[0].cards
    assert (card["type"], card["note"]) == ("trader", "cost: 2\nskill: 3")


@pytest.mark.parametrize("phrase", ["Earn a few coins. ", "賺取金幣。", "W" * 7])
def test_long_text_shrinks_and_then_is_reported(printed, phrase):
    texts = [(phrase * times).strip() for times in (1, 45, 400)]
    page, warnings = printed("".join(f'card "C{len(t)}":\n  text: "{t}"\n' for t in texts))
    short, long, endless = page.cards
    assert size(short) > size(long) > size(endless)
    assert long["text"] == texts[1]
    assert endless["note"] == "Too long for a card: see the last page."
    assert texts[2] in page.rest
    assert re.findall(r"warning\[(.*?)\].*\n.*more\.rules:(\d+)", warnings) == [
        ("too-long-to-print", "5")
    ]


def test_markup_stays_text(printed):
    name = "<script>alert(1)</script>"
    page, _ = printed(
        f'card "{name}":\n  text: "<img src=x> &amp;"\n  face_colour: "red;background:url(x)"\n'
    )
    (card,) = page.cards
    assert (card["name"], card["text"]) == (name, "<img src=x> &amp;")
    assert (page.tags.count("script"), page.tags.count("img")) == (1, 0)
    assert card["style"] == "font-size:11.0pt"


def test_letter_paper(printed):
    assert "size: 215.9mm 279.4mm" in printed('card "Lamp"\n', "--paper", "Letter")[0].html


def test_another_language(printed, monkeypatch):
    words = {"Lamp": "燈籠", "Shine.": "發光。", "Cost {cost}": "費用 {cost}", "card": "卡牌"}
    known = {"zh-TW": language.Language("zh-TW", words)}
    monkeypatch.setattr(language, "languages", lambda bundle: known)
    rules = 'card "Lamp":\n  text: "Shine."\n  cost: 2\n  face_left: "Cost {cost}"\ncard "Rug"\n'
    page, _ = printed(rules, "--lang", "zh-TW", "燈籠")
    assert [(c["first"], c["name"], c["type"], c["text"]) for c in page.cards] == [
        ("費用 2", "燈籠", "卡牌", "發光。")
    ]
    assert '<html lang="zh-TW">' in page.html
