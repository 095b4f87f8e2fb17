import csv
import io
import json

import pytest

CARDS = """
card "Lamp" x3:
  text: "Earn 5 coins."
  cost: 2
  on play: earn 2
trader "Ada":
  skill: -1
  forbid rob you
kind token:
  face_printed = no
token "Marker"
each trader:
  face_deck = "Guild deck"
"""


@pytest.fixture
def names(cardwright, bazaar):
    def run(*words, rules=CARDS):
        found = cardwright("cards", bazaar(rules), "--format", "json", *words)
        return [card["name"] for card in json.loads(found.out)]

    return run


def test_json(cardwright, bazaar):
    assert json.loads(cardwright("cards", bazaar(CARDS), "--format", "json").out) == [
        {
            "name": "Lamp",
            "kind": "card",
            "copies": 3,
            "fields": {"cost": 2},
            "text": "Earn 5 coins.",
        },
        {
            "name": "Ada",
            "kind": "trader",
            "copies": 1,
            "fields": {"skill": -1},
            "text": "You cannot be robbed.",
        },
    ]


def test_derived_text_stands_beside_the_written(cardwright, bazaar):
    assert cardwright("cards", bazaar(CARDS), "lamp", "--derived").out == (
        "== Bazaar ==\n\nLamp x3 (card)\n  cost: 2\n  Says: Earn 5 coins.\n"
        "  Does: When you play this card, earn 2 coins.\n\n"
        "Cards: 1 different, 3 with their copies.\n"
    )


def test_filters(names):
    assert names("--kind", "Trader") == ["Ada"]
    assert names("--kind", "card") == ["Lamp", "Ada"]
    assert names("--kind", "token", "--kind", "trader") == ["Ada", "Marker"]
    assert names("--deck", "guild") == ["Ada"]
    assert names("--deck", "guild", "Lamp") == []


def test_a_pack_has_the_cards_that_it_adds_or_changes(names, tmp_path):
    pack = tmp_path / "extra.rules"
    pack.write_text('pack "More Lamps" for bazaar\nchange "Lamp":\n  cost: 1\ncard "Rug"\n')
    for typed in ("More Lamps", "more-lamps", "extra", pack):
        assert names("--pack", pack, "--from", typed) == ["Lamp", "Rug"]


def test_a_shipped_deck_has_its_sixteen_cards(cardwright):
    found = cardwright("cards", "shadow-hunters", "--deck", "white", "--format", "json")
    assert sum(card["copies"] for card in json.loads(found.out)) == 16


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--kind", "tradr"], 'Did you mean "trader"?'),
        (["--deck", "nope"], "To choose from: Guild deck"),
        (["--from", "nope"], 'There is no pack called "nope"'),
        (["Lmap"], 'There is no card called "Lmap"'),
        (["--lang", "xx"], 'There is no language called "xx"'),
        (["-o", "cards.doc"], "or .pdf file"),
        (["--format", "csv", "-o", "more.rules"], "not more.rules"),
        (["--format", "html", "--derived"], "--derived goes with"),
        (["--format", "html", "--kind", "trader", "Lamp"], "nothing to print"),
    ],
)
def test_wrong_usage(cardwright, bazaar, words, message):
    found = cardwright("cards", bazaar(CARDS), *words)
    assert (found.status, found.out) == (2, "")
    assert message in found.err


def test_csv(cardwright, bazaar):
    found = cardwright("cards", bazaar(CARDS), "--kind", "card", "--format", "csv")
    assert found.out.splitlines() == [
        "name,kind,copies,pack,cost,skill,text",
        "Lamp,card,3,Bazaar,2,,Earn 5 coins.",
        "Ada,trader,1,Bazaar,,-1,You cannot be robbed.",
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "\uff1d1+1"])
def test_a_formula_stays_text_in_a_spreadsheet(cardwright, bazaar, name):
    rules = f'card "{name}":\n  text: "{name}"\n'
    out = cardwright("cards", bazaar(rules), "--format", "csv").out
    (row,) = csv.DictReader(io.StringIO(out.lstrip("\ufeff")))
    assert (row["name"], row["text"]) == (f"'{name}", f"'{name.strip()}")


def test_a_file_keeps_chinese_quotes_and_line_ends(cardwright, bazaar, tmp_path):
    path = tmp_path / "cards.CSV"
    rules = 'card "燈籠":\n  text: "一, \\"二\\"\\n三"\n'
    assert cardwright("cards", bazaar(rules), "-o", path).out == f"Wrote 1 card to {path}.\n"
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert [(row["name"], row["text"]) for row in csv.DictReader(file)] == [
            ("燈籠", '一, "二"\n三')
        ]


def test_a_face_that_fails_names_its_line(cardwright, bazaar):
    rules = 'card "It":\n  face_left: "{1 / cost}"\n'
    found = cardwright("cards", bazaar(rules), "--format", "html")
    assert (found.status, found.out) == (1, "")
    assert "more.rules:2" in found.err
