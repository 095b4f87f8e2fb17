"""Importing a changed sheet, and a pack's way to a sheet and back."""

import csv
import io
import json
import shutil
import zipfile
from base64 import b64encode
from pathlib import Path
from zlib import compress

import pytest

from interpreter.project.discovery import find_pack
from tests.importing.support import card, files, xlsx

SHEET = """\
Name,Count,Worth,Text
Gift,2,1,Earn 2 coins.
Riddle,1,,Ponder.
Pebble,3,1,
"""
BY_HAND = "  # Mine.\n  on play:\n    earn 7  # lucky\n"


@pytest.fixture
def pack(imported, edit):
    imported(SHEET, "--for", "my-game")
    edit("  unwritten: yes\n", BY_HAND)


def test_the_same_sheet_changes_nothing(pack, imported):
    before = files()
    assert "out already agrees with the sheet" in imported(SHEET)
    assert files() == before


def test_numbers_text_and_copies_follow_the_sheet_and_rules_by_hand_stay(pack, imported):
    said = imported(
        "Name,Count,Worth,Text\nGift,4,,Earn 3 coins.\nRiddle,2,5,Earn 1 coin.\nPebble,1,2,Sink.\n"
        "Shell,1,1,\n"
    )
    assert card("Gift") == 'card "Gift" x4: | text: "Earn 3 coins." | on play: earn 3'
    assert (
        f'card "Riddle" x2:\n  text: "Earn 1 coin."\n  worth: 5\n{BY_HAND}'
        in files()["cards.rules"]
    )
    assert card("Pebble") == 'card "Pebble": | text: "Sink." | worth: 2 | unwritten: yes'
    assert card("Shell") == 'card "Shell": | worth: 1'
    assert '"Gift": copies 2 → 4, no worth, new text, new rules' in said
    assert '"Riddle" has a new text, and keeps the rules that it had (row 3)' in said


def test_an_unwritten_card_gets_rules_when_its_text_allows(imported):
    imported(SHEET, "--for", "my-game")
    imported(SHEET.replace("Ponder.", "Earn 1 coin."))
    assert 'text: "Earn 1 coin."\n  on play: earn 1\n\n' in files()["cards.rules"]


def test_edited_rules_and_a_deleted_mark_count_as_by_hand(imported, edit):
    imported(SHEET, "--for", "my-game")
    edit("earn 2", "earn 2 + 1")
    edit("  unwritten: yes\n", "")
    imported(SHEET.replace("2 coins", "9 coins").replace("Ponder", "Wonder"))
    assert card("Gift").endswith("earn 2 + 1") and card("Riddle").endswith('"Wonder."')


def test_in_a_game_of_ones_own_a_card_is_not_its_own_precedent(imported, edit):
    imported(SHEET)
    edit('"Ponder."\n  unwritten: yes', '"Ponder."\n  on play: gain 7')
    imported(SHEET.replace("Ponder", "Wonder"))
    assert card("Riddle").endswith('"Wonder." | on play: gain 7')


def test_a_card_that_leaves_the_sheet_leaves_the_game_and_no_work_is_lost(pack, imported, edit):
    edit('card "Pebble"', 'card "Mine"\n\ncard "Pebble"')
    imported("Name,Count,Worth,Text\nGift,2,1,Earn 2 coins.\n")
    text = files()["cards.rules"]
    assert "Pebble" not in text and 'remove "Riddle"' in text and BY_HAND in text
    assert 'card "Mine"' in text and 'remove "Mine"' not in text
    assert '"Riddle": is back' in imported(SHEET)
    assert "remove" not in files()["cards.rules"] and BY_HAND in files()["cards.rules"]


def test_a_renamed_card_keeps_its_rules(pack, imported):
    imported(SHEET.replace("Riddle", "Enigma").replace("Pebble", "PEBBLE"))
    assert card("Enigma").endswith("earn 7  # lucky") and card("PEBBLE")
    assert "Riddle" not in files()["cards.rules"]


def test_another_sheet_adds_to_the_pack(imported):
    book = xlsx({"A": [["Name"], ["Kelp"]], "B": [["Name"], ["Pearl"]]})
    imported(book)
    imported(book, "--sheet", "A")
    imported("Name\nShell\n")
    assert files()["cards.rules"] == 'card "Kelp"\n\ncard "Pearl"\n\ncard "Shell"\n'


def test_a_moved_card_is_found_and_its_file_keeps_its_style(pack, imported, write):
    text = files()["cards.rules"].replace("  ", "\t").replace("\n", "\r\n")
    Path("out/cards.rules").unlink()
    write("out/deck/mine.rules", "\ufeff" + text)
    imported(SHEET.replace("Pebble,3,1", "Pebble,3,4"))
    expected = "\ufeff" + text.replace("x3:\r\n\tworth: 1", "x3:\r\n\tworth: 4")
    assert Path("out/deck/mine.rules").read_bytes() == expected.encode()


def test_a_pack_with_a_mistake_is_left_alone(pack, imported, edit):
    edit("earn 7", "ern 7")
    before = files()
    assert "Nothing was written" in imported(SHEET.replace("Gift,2", "Gift,3"), status=1)
    assert files() == before


def test_kinds_and_what_a_text_implies_follow_the_sheet(imported):
    head = "Name,Type,Strength,Text\n"
    wish = '"During their turn, if another player has 6 or more Power, you may play Envy."'
    imported(
        f"{head}Net,Item,,Activate: Draw a card.\nEel,Ally,2,\nEnvy,Condition,,{wish}\n",
        "--for",
        "villainous",
    )
    imported(f"{head}Net,Item,,Its Ally has +1 Strength.\nEel,Effect,,\nEnvy,Condition,,Sulk.\n")
    assert card("Net").endswith('Strength." | attaches: ally | modify host.strength by +1')
    assert card("Eel") == 'effect "Eel"'
    assert card("Envy").endswith('"Sulk." | requirement: no | unwritten: yes')


@pytest.mark.parametrize(("name", "sheet"), [("snow-queen", "a.xlsx"), ("night-market", "a.csv")])
def test_a_shipped_pack_comes_back_whole(cardwright, write, name, sheet):
    assert cardwright("cards", name, "-o", sheet).status == 0
    found = cardwright("import", sheet, "-o", "out")
    assert files() == files(find_pack(name))
    assert "Changed" not in found.out and "To check" not in found.out


ODD = """\
pack "Odd" for my-game
kind trinket is card:
  tags: list of text
  shiny: truth

trinket "=Two  spaces, \\"quoted\\"" x2:
  text: "-1\\tfor \\{name}\\n<r>b</r>"
  tags: "a, b", "c"
  shiny: yes
  worth: -1

card "Model":
  worth: 2
  on play: earn 1

card "<r>Copy</r>" like "Model"

card "Total":
  text: ""
""".replace("\\t", "\t")


@pytest.mark.parametrize("sheet", ["a.csv", "a.xlsx"])
def test_odd_cards_come_back_whole(cardwright, write, sheet):
    write("odd/pack.rules", ODD)
    cardwright("cards", "odd", "-o", sheet)
    for folder in ("out", "odd"):
        assert cardwright("import", sheet, "-o", folder).status == 0
        assert files(folder) == {"pack.rules": ODD}


def test_a_game_of_ones_own_comes_back_whole(cardwright, write):
    cardwright("cards", "my-game", "-o", "a.csv")
    cardwright("import", "a.csv", "-o", "out")
    assert files() == files("my-game")


def exported(cardwright, change):
    text = cardwright("cards", "odd", "--format", "csv").out
    rows = [change(row) for row in csv.DictReader(io.StringIO(text))]
    page = io.StringIO()
    writer = csv.DictWriter(page, list(next(filter(None, rows))))
    writer.writeheader()
    writer.writerows(list(filter(None, rows))[::-1])
    return page.getvalue()


def test_edits_to_an_exported_sheet_arrive_and_a_model_does_not_drag_its_copies(
    cardwright, write, imported
):
    write("odd/pack.rules", ODD)

    def change(row):
        return (
            None
            if row["name"] == "Total"
            else row | {"worth": "5"}
            if row["name"] == "Model"
            else row
        )

    imported(exported(cardwright, change))
    listed = json.loads(cardwright("cards", "out", "--format", "json").out)
    assert [one["fields"]["worth"] for one in listed] == [-1, 5, 2]


def test_cut_rules_are_noticed(cardwright, write, imported):
    write("odd/pack.rules", ODD)
    sheet = exported(
        cardwright, lambda row: row | {"cardwright source": row["cardwright source"][:99]}
    )
    assert "have been cut or changed" in imported(sheet, status=1)
    shutil.copytree("odd", "out")
    assert "already agrees" in imported(sheet)


def test_a_sheet_cannot_carry_a_file_out_of_its_folder(imported):
    for name in ("../evil.rules", "..\\evil.rules", "C:evil.rules", "run.bat"):
        data = {"name": "pack", "files": {"pack.rules": ODD, name: ""}, "cards": []}
        source = b64encode(compress(json.dumps(data).encode())).decode()
        imported(f"name,cardwright source\nModel,part0001 {source}\n", status=1)
    assert not Path("out").exists() and not Path("evil.rules").exists()


def test_changing_a_games_own_cards_makes_a_pack_of_changes(cardwright, imported):
    sheet = cardwright("cards", "shadow-hunters", "--format", "csv").out
    sheet = sheet.replace("Vampire Bat,black,3", "Vampire Bat,black,4")
    imported(sheet.replace("Dynamite,black,1", "Dynamite,black,0"), "--for", "shadow-hunters")
    assert files()["cards.rules"] == 'remove "Dynamite"\n\nchange "Vampire Bat" x4\n'


def test_a_workbook_holds_no_formula_and_is_not_replaced_once_edited(cardwright, write):
    write("odd/pack.rules", ODD)
    assert [cardwright("cards", "odd", "-o", "a.xlsx").status for _ in range(2)] == [0, 0]
    assert b"<f>" not in zipfile.ZipFile("a.xlsx").read("xl/worksheets/sheet1.xml")
    write("a.xlsx", xlsx({"A": [["name"]]}))
    assert cardwright("cards", "odd", "-o", "a.xlsx").status == 1


def test_the_first_sheet_takes_out_nothing_that_only_an_exported_one_had(
    cardwright, imported, edit
):
    first = "Name,Type\nNet,Item\nOar,Item\n"
    imported(first, "--for", "villainous")
    edit('item "Oar"', 'item "Oar"\n\nitem "Mine"')
    before = files()
    imported(cardwright("cards", "out", "--format", "csv").out)
    imported(first)
    assert files() == before
