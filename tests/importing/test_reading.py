"""A sheet as people keep it gives the same pack as a clean one, or a message that says why not."""

import shutil
from pathlib import Path

import pytest

from interpreter import limits
from tests.importing.support import card, files, ods, ods_cell, ods_row, xlsx, zipped

CLEAN = """\
Name,Count,Type,Cost,Text
Kelp,2,Spell,1,Draw two cards.
Café,1,Spell,0,"Sip, and rest."
Pearl,3,Gem,4,
"""
ROWS = [
    ["Name", "Count", "Type", "Cost", "Text"],
    ["Kelp", 2, "Spell", 1, "Draw two cards."],
    ["Café", 1, "Spell", 0, "Sip, and rest."],
    ["Pearl", 3, "Gem", 4, ""],
]
EXPECTED = """\
spell "Kelp" x2:
  text: "Draw two cards."
  cost: 1
  on play: draw 2

spell "Café":
  text: "Sip, and rest."
  cost: 0
  unwritten: yes

gem "Pearl" x3:
  cost: 4
"""
HEAD, BODY = CLEAN.split("\n", 1)


def separated(by):
    return "".join(by.join(map(str, row)) + "\n" for row in ROWS)


def merged_down(book):
    book.worksheets()[0].merge_range("C2:C3", "Spell")


FORMS = {
    "clean": CLEAN,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "declared separator": "sep=;\r\n" + separated(";"),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "Excel's Unicode text": separated("\t").encode("utf-16"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "titles": "Card list, version 2\n\nBy me,,,,\n" + CLEAN,
    "letter case": HEAD.upper() + "\n" + BODY.replace("Spell,0", "SPELL,0"),
    "words added to headings": "Card Name,Count (per deck),Type of card,Cost,Text: what it does\n"
    + BODY,
    "spaces": CLEAN.replace(",2,Spell,1,", " , 2 ,\xa0Spell, 1 , ").replace('rest."', 'rest." '),
    "blank rows and columns": "".join(f",{line},,\n,,,\n" for line in CLEAN.splitlines()),
    "dividers and totals": CLEAN.replace("Pearl", "----,,,,\nGEMS\n,3,,,\nPearl") + "Total,6,,5,\n",
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "headings again": CLEAN.replace("Pearl", f"{HEAD}\nPearl"),
    "numbers": CLEAN.replace("Kelp,2,Spell,1", "Kelp,x2,Spell,1.0")
    .replace(",4,", ",4E+00,")
    .replace("é,1", "é,"),
    "set aside, and drafts": CLEAN + "Old,0,Spell,1,\nstop,,,,\nDraft,1,Spell,9,\n",
    "repeated row": CLEAN.replace("Pearl,3", "Pearl,1") + "Pearl,2,Gem,4,\n",
    "xlsx": xlsx({"Deck": ROWS, "Notes": [["To do"]], "Stats": [["Name", "Plays"], ["Kelp", 9]]}),
    "xlsx merged down": xlsx({"Deck": ROWS}, merged_down),
    "ods": ods(*(ods_row(*row) for row in ROWS), ods_row("", repeated=1_048_000)),
    "ods merged down": ods(
        ods_row(*ROWS[0]),
        ods_row("Kelp", 2, ods_cell("Spell", 'table:number-rows-spanned="2"'), *ROWS[1][3:]),
        ods_row("Café", 1, "<table:covered-table-cell/>", *ROWS[2][3:]),
        ods_row(*ROWS[3]),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_cards(imported, form):
    imported(FORMS[form])
    assert files()["cards.rules"] == EXPECTED


def test_it_says_what_it_read_skipped_and_assumed(imported):
    said = imported("My cards\n" + CLEAN.replace("é,1", "é,") + "Old,0,Spell,1,\nTotal,6,,,\n")
    assert said.partition("\nWrote")[0] == (
        "Read:\n  cards.csv: 4 rows of cards\n"
        "Skipped:\n  Above the headings (row 1)\n  A total (row 7)\n"
        "  Set aside, with a count of 0 (row 6)\n"
        "Assumed:\n  A blank count is 1 (row 4)\n"
        "  New kinds, in kinds.rules: spell, gem\n  New fields, in kinds.rules: cost\n"
        "Cards:\n  3 different, 6 with their copies: 3 spell, 3 gem\n  Ready to play: 2\n"
        "  Unwritten, with no effect yet: 1 (Café)\n"
    )


def test_cards_that_look_like_totals_or_stops_are_kept(imported):
    imported("Name,Count,Type\nTotal Eclipse,1,\nStop,2,Spell\nSum,1,Spell\n")
    assert files()["cards.rules"].count('"') == 6


def test_a_column_of_ids_is_no_count(imported):
    imported("No.,Name\n1000,Kelp\n1001,Pearl\n")
    assert card("Kelp") == 'card "Kelp": | card_no: 1000'


def test_a_number_that_depends_on_the_country_is_kept_as_typed(imported):
    said = imported("Name;Price\nKelp;1.200\nPearl;3\n")
    assert 'The column "Price" is text, since "1.200" is not a whole number' in said
    assert card("Kelp") == 'card "Kelp": | price: "1.200"'


def test_cardmakers_escapes(imported):
    imported("Count,Name,Text\n,Kelp,One\\n\\qTwo\\q\n")
    assert card("Kelp").startswith('card "Kelp": | text: "One\\n\\"Two\\""')


def test_sheets_are_picked_by_name_and_hidden_ones_left(imported):
    sheets = {"A": [["Name"], ["Kelp"]], "B b": [["Name"], ["Pearl"]], "C": [["Name"], ["Old"]]}
    book = xlsx(sheets, lambda book: book.worksheets()[2].hide())
    assert 'The sheet "C" is hidden' in imported(book)
    assert files()["cards.rules"] == 'card "Kelp"\n\ncard "Pearl"\n'
    shutil.rmtree("out")
    imported(book, "--sheet", "b B")
    assert files()["cards.rules"] == 'card "Pearl"\n'
    assert "To choose from: A, B b, C" in imported(book, "--sheet", "D", status=2)


def far_corner(book):
    book.worksheets()[0].write("XFD1048576", "x")


def one_long_text_everywhere(book):
    for row in range(1_000):
        book.worksheets()[0].write(row, 9, "x" * 30_000)


def broken_formula(book):
    book.worksheets()[0].write_formula("B2", "=1/0", None, "#DIV/0!")


ODS_ERROR = ods_cell("#REF!", 'office:string-value="" calcext:value-type="error"')
REFUSED = {
    'row 2: the count "#DIV/0!"': xlsx({"A": ROWS}, broken_formula),
    'row 2: the count "#REF!"': ods(ods_row("Name", "Qty"), ods_row("Kelp", ODS_ERROR)),
    'cards.csv, row 2: the count "two" is not a whole number': "Name,Qty\nKelp,two\n",
    'cards.csv, row 3: the count "-1" is not': "Name,Qty\nKelp,1\nPearl,-1\n",
    'cards.csv, sheet "A", row 2: the count "1.5"': xlsx({"A": [["Name", "Qty"], ["Kelp", 1.5]]}),
    "row 2: the count 1000000 is over the limit of 1,000": "Count,Name\n1000000,Kelp\n",
    "row 21: with this row, the game is over the limit": "Count,Name\n"
    + "".join(f"1000,K{at}\n" for at in range(30)),
    "row 2: this row has 3 cells, and there are 2 headings": "Name,Text\nKelp,One, two\nA,b\n",
    "row 3: a cell opens with a quotation mark": 'Name,Text\nA,b\nKelp,"One\nPearl,Two\n',
    'row 1: columns B and C are both headed "Count"': "Name,Count,Count\nKelp,1,2\n",
    'row 1: no column is headed "Name". This row has: "Kelp", "2"': "Kelp,2\nPearl,3\n",
    "row 1: there are no cards under these headings": HEAD,
    "row 2: a cell is over the limit of 10,000": f"Name,Text\nKelp,{'x' * 10_001}\n",
    'row 3: this is not UTF-8 text. Save it as "CSV UTF-8"': CLEAN.encode("cp1252"),
    "row 1: this is over the limit of 500 columns": "Name," * 501,
    "over the limit of 20,000 rows": "Name\n" * 20_001,
    "there is nothing in it": "",
    "an old .xls file": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not an .xlsx or .ods workbook, or it is damaged": xlsx({"A": ROWS})[:2_000],
    "not an .xlsx or .ods workbook": zipped({"word/document.xml": "<a/>"}),
    "1,000,000 cells: a sheet reaches as far as XFD1048576": xlsx({"A": ROWS}, far_corner),
    "1,000,000 cells: a sheet reaches as far as B1000000": ods(ods_row("a", "b", repeated=10**6)),
    "limit of 20,000,000 characters": xlsx({"A": ROWS}, one_long_text_everywhere),
    "20,000,000 characters": ods(ods_row(ods_cell("a", inside='<text:s text:c="999999999"/>'))),
    "20,000,000 bytes of cells": zipped({"content.xml": b" " * (limits.SHEET_BYTES + 1)}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_refused_is_named_and_nothing_is_written(imported, message):
    assert message in imported(REFUSED[message], status=1)
    assert not Path("out").exists()
