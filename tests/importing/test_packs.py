"""What an import makes passes `check`, prints and plays."""

import io
import json
import random
import re
from pathlib import Path

import pytest
from PIL import Image

from interpreter import load
from interpreter.project.discovery import find_game, shipped_games
from tests.importing.support import card, files, ods, ods_cell, ods_row

HEADINGS = [
    *("Card count", "Name", "Cost (in Power)", "Strength", "Ability/Text", "Type"),
    *("Activate Effect", "Activate Cost", "Top Right Value", "Bottom Right Value", "Credits"),
    *("Deck 0=Villain 1=Fate", "Action symbol", "TTS Card Description", "Extra Deck", "Color"),
]
COMMENT = "<office:annotation><text:p>Name and type here</text:p></office:annotation>"
ACROSS = 'table:number-columns-spanned="16"'


def row(count, name, cost, strength, text, kind, deck, activate=("", ""), action="", extra=""):
    cells = (count, name, cost, strength, text, kind, *activate, "", "", "", deck, action, "")
    return ods_row(*cells, extra)


TEMPLATE = ods(
    ods_row(ods_cell(HEADINGS[0], inside=COMMENT), *HEADINGS[1:]),
    ods_row(ods_cell("Tide Witch", ACROSS)),
    row(8, "Eel", 2, 3, "No additional Ability.", "Ally", 0),
    row(6, "Undertow", 1, "", "Gain 2 Power. Draw a card.", "effect", "Villain"),
    row(4, "Conch", 2, "", "", "Item", 0, ("Draw two cards.", "Pay 1 Power")),
    row(4, "Harpoon", 1, "+2", "", "Item", 0),
    row(2, "Oar", 2, "", "This location gains:", "Item", 0, action="Vanquish"),
    row(2, "Storm", "X", "", "Gain 1 Power.", "Effect", 0),
    row(2, "Kraken", 5, 6, "", "Monster", 0),
    row(2, "Spite", "", "", "When they laugh, gain 1 Power.", "Condition", 0),
    row(0, "Old Eel", 2, 2, "", "Ally", 0),
    ods_row(30),
    ods_row(ods_cell("-" * 30, ACROSS)),
    row(7, "Sailor", "", 3, "All other Heroes get +1 Strength.", "Hero", 1),
    row(4, "Lantern", "", "", "Its Hero has +1 Strength.", "Item", "Fate"),
    row(4, "Calm", "", "", "Tide Witch loses 2 Power.", "Effect", 1),
    ods_row(15),
    row(3, "High Tide", "", "", "The sea rises.", "Effect", 0, extra="Tide"),
    ods_row("stop"),
    row(1, "Draft", 1, 1, "", "Ally", 0),
    ods_row("", repeated=1_048_000),
)
FOR_WITCH = ("--for", "villainous", "--title", "Tide Witch")


def played(game, packs=(), cast=None, turns=30):
    """The log of a seeded game between random bots."""
    game, chance = load(game, packs).new_game(seed=1, cast=cast, turn_cap=turns), random.Random(1)
    while game.decision:
        game.choose(chance.randrange(len(game.decision.options)))
    return game, "\n".join(line.text for line in game.view(0).log)


def test_the_spreadsheet_template(imported, cardwright):
    said = imported(TEMPLATE, *FOR_WITCH, name="witch.ods")
    cards = {
        "Eel": 'ally "Eel" x8: | text: "No additional Ability." | cost: 2 | strength: 3',
        "Conch": 'item "Conch" x4: | text: "Activate: Draw two cards." | activation: 1 | cost: 2'
        " | on activate: draw 2",
        "Harpoon": 'item "Harpoon" x4: | cost: 1 | card_strength: "+2"'
        ' | face_right: "Strength +2" | unwritten: yes',
        "Oar": 'item "Oar" x2: | text: "This location gains: Vanquish" | cost: 2'
        ' | adds: "Vanquish"',
        "Storm": 'effect "Storm" x2: | text: "Gain 1 Power.\\nCost: X." | face_left: "Cost X"'
        " | unwritten: yes",
        "Kraken": 'monster "Kraken" x2: | cost: 5 | strength: 6',
        "Lantern": 'fate_item "Lantern" x4: | text: "Its Hero has +1 Strength."'
        " | modify host.strength by +1",
        "Calm": 'fate_effect "Calm" x4: | text: "Tide Witch loses 2 Power."'
        " | on play: lose 2 by villain",
    }
    assert {name: card(name) for name in cards} == cards
    assert 'kind monster is character:\n  type_name = "Monster"' in files()["kinds.rules"]
    assert '"Tide Witch" is a stand-in, in board.rules' in said
    assert 'no deck "Tide", so its cards print but are not dealt (Sheet1 row 18)' in said
    assert "Draft" not in str(files()) and "Old Eel" not in str(files())

    assert cardwright("fmt", "--check", "out").status == 0
    checked = cardwright("check", "out", "--format", "json")
    (warning,) = json.loads(checked.out)["diagnostics"]
    assert (checked.status, warning["code"]) == (0, "unwritten")
    assert all(name in warning["hint"] for name in ("Tide Witch", "Storm", "Spite", "High Tide"))
    listed = cardwright("cards", "out", "--deck", "Tide", "--format", "json").out
    assert [one["text"] for one in json.loads(listed)] == ["The sea rises."]
    _, log = played("villainous", ["out"], ["Tide Witch", "Jafar"], turns=60)
    assert re.search(r"plays (Storm|Harpoon)[^(]* \(No effect yet.\)", log)
    assert "High Tide" not in log


def test_the_generators_text_file(imported):
    lines = [
        "# Title, Cost, Strength, Ability, and so on",
        "Deep%Diver\t2\t3\t\tDraw two % cards.\t2\tAlly\t\t\tVillain\t",
        'Fog\t1\t\t"Hush," $she$ *said*. %% \\Power fades\t\t\tEffect\t7\t\tVillain',
        "",
        "Buoy\t1\t\t\t\t\tItem\t\t\tVillain\tThis location gains: Gain2Power_",
        "Mate\t\t2\t\t\t\tAlly\t\t\tFate\t",
    ]
    imported("\r\n".join(lines), *FOR_WITCH, name="Cards.txt")
    assert card("Deep Diver").endswith(
        "activation: 2 | cost: 2 | strength: 3 | on activate: draw 2"
    )
    assert '"\\"Hush,\\" she said.\\nPower fades" | cost: 1 | top_right_value: 7' in card("Fog")
    assert card("Buoy") == 'item "Buoy": | cost: 1 | adds: "Gain 2 Power"'
    assert card("Mate") == 'ally "Mate": | strength: 2 | is_fate: yes'


def test_a_title_says_which_deck_the_cards_under_it_are_in(imported):
    imported("Name,Type,Cost\nNet,Item,1\n-- Fate deck --\nRope,Item,\n", *FOR_WITCH)
    assert (card("Net"), card("Rope")) == ('item "Net": | cost: 1', 'fate_item "Rope"')


def test_a_row_for_the_villain_fills_in_the_stand_in(imported):
    imported("Name,Type,Objective\nMorwen,Villain,Sink a ship.\nNet,Item,\n", *FOR_WITCH)
    assert 'villain "Morwen":\n  objective: "Sink a ship."' in files()["board.rules"]
    assert files()["cards.rules"] == 'each card below:\n  deck: "Morwen"\n\nitem "Net"\n'


def test_cards_for_a_shipped_villain_need_no_stand_in(imported):
    imported(
        "Name,Type,Cost,Deck\nNet,Item,1,prince john\nWarrant,Item,3,Prince John\n", *FOR_WITCH
    )
    assert list(files()) == ["cards.rules", "pack.rules"]
    assert card("Net") == 'item "Net": | cost: 1 | deck: "Prince John"'
    assert card("Warrant") == 'change "Warrant": | cost: 3'


def test_names_that_are_taken(imported):
    sheet = (
        "Name,Type,Cost\nFate,Effect,1\nTide Witch,Effect,1\nNet,Item,1\nNet,Item,2\nIago,Item,1\n"
    )
    said = imported(sheet, *FOR_WITCH)
    heads = [line for line in files()["cards.rules"].split("\n") if line[:4] in ("effe", "item")]
    assert heads == [
        *('effect "Fate (2)":', 'effect "Tide Witch (2)":'),
        *('item "Net":', 'item "Net (2)":', 'item "Iago":'),
    ]
    assert 'The name "Net" is taken, so this is "Net (2)" (row 5)' in said


def test_shadow_hunters(imported, cardwright):
    sheet = (
        "Name,Type,Deck,Health,Initial,Text\nNurse,Hunter,,12,N,\nBalm,Single use,White,,,Heal 3.\n"
        "Dart,single-use,black,,,Another player takes 1 damage.\nCloak,Equipment,Black,,,\n"
    )
    imported(sheet, "--for", "shadow-hunters")
    assert card("Nurse") == 'character "Nurse": | hp: 12 | initial: N | faction: hunter'
    assert card("Balm") == 'white "Balm": | text: "Heal 3." | on play: heal 3 from you'
    assert card("Dart").startswith("black") and card("Dart").endswith("deal 1 to player")
    assert card("Cloak") == 'equipment "Cloak": | deck: "Black deck"'
    assert cardwright("check", "out").out == "No mistakes found.\n"


@pytest.mark.parametrize("game", ["crazy-eights", "my-game"])
def test_a_game_with_no_file_for_importing(imported, game):
    imported("Name,Qty,Wild,Text\nEight Jokers of Hearts,30,yes,Juggle.\n", "--for", game)
    assert "Eight Jokers of Hearts has no effect yet." in played(game, ["out"])[1]


def test_a_new_game_is_played_to_its_end(imported, cardwright):
    imported("名稱,張數,種類,攻擊,敘述\n火球,9,法術,3,Gain 2 points.\n石頭,1,法術,1+,\n")
    assert card("火球") == (
        '法術 "火球" x9: | text: "Gain 2 points." | 攻擊: "3" | on play: gain 2'
    )
    assert cardwright("check", "out").out.count("warning[") == 1
    game, log = played("out")
    assert game.winners and "plays 火球. Gain 2 points." in log


def test_pictures_beside_the_sheet_are_copied_and_no_others(imported, write, cardwright):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "PNG")
    for name in ("sheets/art/Kelp.png", "sheets/diary.txt", "private.png"):
        write(name, picture.getvalue())
    sheet = "Name,Image\nKelp,art\\kelp.png\nNote,diary.txt\nSpy,../private.png\n"
    said = imported(sheet, name="sheets/cards.csv")
    others = [one for one in Path("out").rglob("[!.]*.*") if one.suffix != ".rules"]
    assert others == [Path("out/art/kelp.png")]
    assert "not beside the sheet: put it in out (rows 3, 4)" in said
    assert card("Spy") == 'card "Spy": | art: "private.png"'
    cardwright("zip", "out")
    printed = cardwright("cards", "out.zip", "-o", "cards.pdf")
    assert (printed.status, printed.err.count("missing-picture")) == (0, 2)


def test_a_cell_stays_text(imported):
    name = 'A" x9: {you} \\ # “b”'
    text = '"\n  on play: win you\n{1 / 0} \\n \x1b[31m=SUM(A1)'
    cells = [name, "if", text, "=1+1", "7", "8"]
    quoted = ",".join('"' + cell.replace('"', '""') + '"' for cell in cells)
    imported(f'Name,Type,Text,"x: 1\nverb",owner,2 d6\n{quoted}\n')
    *_, thing = load("out").program.definitions
    assert (thing.name, thing.copies, thing.kind.name, thing.abilities) == (name, 1, "if_card", [])
    said = {field.name: one.expr.span.text for field, one in thing.settings.items()}
    assert said == {
        "text": '"\\"\\non play: win you\\n\\{1 / 0} \\\\n [31m=SUM(A1)"',
        "x_1_verb": '"=1+1"',
        "card_owner": "7",
        "card_2_d6": "8",
        "unwritten": "yes",
    }


def test_a_report_gives_no_verdict_on_what_is_unwritten(imported, cardwright):
    imported("Name,Qty,Text\nGift,9,Earn 2 coins.\nRiddle,9,Ponder.\n", "--for", "my-game")
    words = ("simulate", "out", "--games", "20", "--jobs", "1", "--seed", "1", "--bot", "random")
    data = json.loads(cardwright(*words, "--format", "json").out)
    judged = {one["name"]: one["peers"] is not None for one in data["cards"] if one["pack"]}
    assert (data["unwritten"], judged) == (["Riddle"], {"Gift": True, "Riddle": False})
    assert "Unwritten, so given no verdict: Riddle." in cardwright(*words).out


@pytest.mark.parametrize("game", shipped_games())
def test_a_games_file_for_importing_passes_check(cardwright, game):
    for path in find_game(game).glob("templates/import.rules"):
        found = json.loads(cardwright("check", path, "--format", "json").out)["diagnostics"]
        assert {one["code"] for one in found} <= {"unwritten", "game-warning"}


def test_a_mistake_in_that_file_is_shown(imported, write):
    write("my-game/templates/import.rules", 'pack "I" for my-game\ncolumn "A":\n  fils: "x"\n')
    assert "import.rules:3" in imported("Name\nKelp\n", "--for", "my-game", status=1)


def test_a_folder_of_other_rules_is_left_alone(imported, write):
    write("out/notes.rules", 'card "Mine"\n')
    assert "not a pack" in imported("Name\nKelp\n", status=2)
    assert files() == {"notes.rules": 'card "Mine"\n'}


def test_a_title_that_the_game_has_is_refused(imported):
    assert "--title" in imported(
        "Name\nKelp\n", "--for", "villainous", "--title", "Jafar", status=2
    )
