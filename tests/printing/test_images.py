"""The formats that write a folder. Tabletop Simulator's is checked against its description."""

import json
from pathlib import Path

import pytest
from PIL import Image

from repl.printing.images import FileNames
from tests.printing.outputs import is_near

SMALL = "each card:\n  face_width = 20\n  face_height = 28\n"


@pytest.fixture
def export(cardwright, bazaar, tmp_path):
    def run(rules, format, *words):
        found = cardwright(
            "cards", bazaar(rules), "--format", format, "-o", tmp_path / "out", *words
        )
        assert (found.status, found.err) == (0, "")
        return tmp_path / "out"

    return run


def objects(folder):
    (file,) = folder.glob("*.json")
    return json.loads(file.read_text(encoding="utf-8"))["ObjectStates"]


def cell(card, side="FaceURL"):
    """The part of a sheet that the program would show for a card."""
    number, at = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(number)]
    columns, rows = sheet["NumWidth"], sheet["NumHeight"]
    image = Image.open(Path(sheet[side].replace("file:///", "/")))
    assert image.mode == "RGB" and max(image.size) <= 4096
    assert 2 <= columns <= 10 and 2 <= rows <= 7 and sheet["BackIsHidden"] is True
    width, height = image.width / columns, image.height / rows
    left, top = at % columns * width, at // columns * height
    return image.crop((left, top, left + width, top + height))


@pytest.mark.parametrize("words, size", [((), (744, 1039)), (("--bleed",), (815, 1110))])
def test_a_png_for_each_face_and_back_at_300_dpi(export, words, size):
    rules = (
        'each card:\n  face_deck = "Guild"\n  face_border = "#204060"\ncard "Lamp" x3\ncard "Rug"\n'
    )
    folder = export(rules, "png", *words)
    names = sorted(path.name for path in folder.iterdir())
    assert names == ["guild-back.png", "guild-lamp.png", "guild-rug.png"]
    image = Image.open(folder / "guild-lamp.png")
    assert (image.size, round(image.info["dpi"][0])) == (size, 300)
    assert {image.getpixel((0, 0)), image.getpixel((size[0] - 1, size[1] - 1))} == {(32, 64, 96)}


def test_file_names_suit_every_platform():
    names = FileNames()
    given = ["../../etc", "CON", "Lamp", "lamp?", "", "燈籠", "Ada's Rug", "x" * 999]
    made = ["etc", "con-2", "lamp", "lamp-2", "card", "燈籠", "adas-rug", "x" * 28]
    assert list(map(names.new, given)) == made


@pytest.mark.parametrize("format, name", [("png", "lamp.png"), ("tts", "bazaar.json")])
def test_only_an_earlier_output_is_replaced(export, cardwright, tmp_path, format, name):
    folder = export(SMALL + 'card "Lamp"\n', format)
    export(SMALL + 'card "Lamp"\n', format)
    Image.new("RGB", (9, 9)).save(folder / name, "PNG")
    own = (folder / name).read_bytes()
    run = cardwright("cards", tmp_path / "bazaar", "--format", format, "-o", folder)
    assert (run.status, (folder / name).read_bytes()) == (1, own)


def test_each_card_of_a_large_deck_points_at_its_own_face(export):
    colours = {f"C{at}": f"#{at * 7:02x}{at % 2 * 200:02x}{at % 5 * 60:02x}" for at in range(33)}
    rules = "".join(f'card "{name}" x2:\n  face_border: "{one}"\n' for name, one in colours.items())
    (deck,) = objects(export(SMALL + rules, "tts"))
    cards = deck["ContainedObjects"]
    assert (deck["Name"], deck["Nickname"], len(deck["CustomDeck"])) == ("DeckCustom", "Bazaar", 2)
    assert (deck["Transform"]["rotY"], deck["Transform"]["rotZ"]) == (180, 180)
    assert set(deck["Transform"]) == {a + b for a in ("pos", "rot", "scale") for b in "XYZ"}
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    assert [card["Nickname"] for card in cards] == [name for name in colours for _ in "12"]
    for card in cards[::2]:
        assert card["CustomDeck"].items() <= deck["CustomDeck"].items()
        assert is_near(cell(card).getpixel((3, 150)), colours[card["Nickname"]])


def test_two_sided_cards_have_a_sheet_of_backs(export):
    rules = (
        'card "Lamp"\ncard "Day":\n  face_reverse: "Night"\ncard "Night":\n  face_border: "blue"\n'
    )
    (deck,) = objects(export(SMALL + rules + '  face_reverse: "Day"\n', "tts"))
    _, day = deck["ContainedObjects"]
    assert deck["CustomDeck"]["1"]["UniqueBack"] is True
    assert is_near(cell(day, "BackURL").getpixel((3, 150)), "#0000ff")


def test_one_card_is_no_deck_and_its_words_are_not_markup(export):
    (card,) = objects(export(SMALL + 'card "[b]Lamp":\n  text: "[ff0000]Shine."\n', "tts"))
    assert (card["Name"], card["Nickname"]) == ("Card", "(b)Lamp")
    assert card["Description"] == "Card\n(ff0000)Shine."


def test_a_villain_with_hosted_images(cardwright, tmp_path):
    words = ["--deck", "Jafar", "--format", "tts", "--base-url", "https://example.org/my pack"]
    assert cardwright("cards", "villainous", *words, "-o", tmp_path).status == 0
    board, *decks = objects(tmp_path)
    assert (board["Name"], board["Nickname"]) == ("Custom_Tile", "Jafar")
    assert "Objective: Start your turn" in board["Description"]
    assert [(one["Nickname"], len(one["DeckIDs"])) for one in decks] == [
        ("Jafar: Villain deck", 30),
        ("Jafar: Fate deck", 15),
    ]
    parts = [board["CustomImage"], *(one for deck in decks for one in deck["CustomDeck"].values())]
    urls = {value for part in parts for key, value in part.items() if key.endswith("URL")}
    images = list(tmp_path.glob("*.jpg"))
    assert urls == {f"https://example.org/my%20pack/{path.name}" for path in images}
    assert max(max(Image.open(path).size) for path in images) <= 4096
    assert (
        len({(one["Transform"]["posX"], one["Transform"]["posZ"]) for one in (board, *decks)}) == 3
    )
