import base64
import io
import os
import re
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

from interpreter import Rules, limits
from interpreter.project.bundle import Bundle
from interpreter.project.discovery import read_bundle
from repl.printing.drawing.svg import as_svg
from repl.printing.layout.designer import Designer
from tests.printing.outputs import is_near

ART, LEFT, RIGHT = (372, 350), (150, 350), (600, 350)  # places in a card's picture, in pixels
RED, GREEN, BLUE = (200, 0, 0), (0, 160, 0), (0, 0, 200)


def picture(colour=RED, format="PNG", mode="RGB", size=(60, 40), **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def claiming(width, height):
    """A small PNG whose header gives that size."""
    data = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.fixture
def draw(cardwright, write):
    """Draws a pack's one card, and gives the run and the image."""

    def run(art, lines=""):
        write("pack/pack.rules", 'pack "Mine" for my-game\n')
        write("pack/more/cards.rules", f'card "Lamp":\n  text: "Shine."\n  art: "{art}"\n{lines}')
        found = cardwright("cards", "my-game", "--from", "pack", "--format", "png", "-o", "out")
        return found, Image.open("out/lamp.png").copy() if found.status == 0 else None

    return run


@pytest.mark.parametrize(
    "data, colour",
    [
        *((picture(format=format), RED) for format in ("PNG", "JPEG", "WEBP", "GIF", "BMP")),
        (picture((55, 255, 255, 0), "JPEG", "CMYK"), RED),
        (picture(0x8080, mode="I;16"), (128, 128, 128)),
        (picture((128, 255), mode="LA"), (128, 128, 128)),
        (picture(icc_profile=b"nonsense"), RED),
        (picture(size=(1, 1)), RED),
        (picture(size=(9000, 1)), RED),
    ],
    ids=lambda _: "",
)
def test_pictures_as_people_save_them(draw, write, data, colour):
    write("pack/lamp.png", data)
    run, image = draw("lamp.png")
    assert run.err == "" and is_near(image.getpixel(ART), colour)


@pytest.mark.parametrize("name", ["art/é.png", "Art\\\\É.PNG", "./art/e\u0301.png"])
@pytest.mark.parametrize("folder", ["pack", "pack/more"])
def test_a_name_finds_the_same_file_on_every_platform(draw, write, name, folder):
    write(f"{folder}/art/é.png", picture())
    assert is_near(draw(name)[1].getpixel(ART), RED)


def test_a_photograph_is_turned_upright_and_loses_its_notes(draw, write):
    photo, notes = Image.new("RGB", (400, 600), RED), Image.Exif()
    photo.paste(BLUE, (0, 0, 400, 300))
    notes.update({0x0112: 6, 0x010E: "my home"})
    photo.save(file := io.BytesIO(), "JPEG", exif=notes, comment="my home")
    write("pack/lamp.jpg", file.getvalue())
    image = draw("lamp.jpg")[1]
    assert is_near(image.getpixel(LEFT), RED) and is_near(image.getpixel(RIGHT), BLUE)
    rules = Rules.from_bundle(read_bundle("my-game", ["pack"]))
    svg = as_svg(Designer(rules).front(rules.program.definitions.first("Lamp")))
    (embedded,) = re.findall(r'href="data:image/jpeg;base64,(.*?)"', svg)
    assert b"my home" not in base64.b64decode(embedded)


def test_a_transparent_picture_shows_the_frames_colour(draw, write):
    write("pack/lamp.png", picture((0, 0, 0, 0), mode="RGBA"))
    assert is_near(draw("lamp.png", '  face_colour: "red"\n')[1].getpixel(ART), (255, 191, 191))


def test_whole_pictures_on_both_sides_and_a_picture_as_a_symbol(draw, write):
    for name, colour in {"front": RED, "back": BLUE}.items():
        write(f"pack/{name}.png", picture(colour))
    lines = '  face_layout: whole_picture\n  face_back_art: "back.png"\n'
    front = draw("front.png", lines)[1]
    back = Image.open("out/lamp-back.png")
    for corner in ((0, 0), (743, 1038)):
        assert is_near(front.getpixel(corner), RED) and is_near(back.getpixel(corner), BLUE)
    write("pack/mana.png", picture(GREEN))
    colours = draw("front.png", '  face_text: "Pay [mana.png]."\n')[1].getcolors(10**6)
    assert sum(count for count, colour in colours if is_near(colour, GREEN)) > 400


def test_a_line_in_the_game_finds_each_packs_own_picture(cardwright, write):
    write("my-game/faces.rules", 'each card:\n  art = "art/{name}.png"\n')
    write("pack/pack.rules", 'pack "Mine" for my-game\ncard "Lamp":\n  text: "Shine."\n')
    write("pack/lang/fr.rules", 'translation "fr":\n  "Lamp": "Lampe"\n')
    write("pack/art/Lamp.png", picture())
    run = cardwright("cards", "my-game", "--from=pack", "--lang=fr", "--format=png", "-o", "out")
    assert run.err == "" and is_near(Image.open("out/lampe.png").getpixel(ART), RED)


def test_a_zip_brings_its_pictures(draw, write, cardwright):
    write("pack/art/lamp.png", picture())
    draw("Art/Lamp.png")
    assert cardwright("zip", "pack", "-o", "sent.zip").status == 0
    run = cardwright("cards", "my-game", "--from", "sent.zip", "--format", "png", "-o", "got")
    assert run.err == "" and is_near(Image.open("got/lamp.png").getpixel(ART), RED)


def test_a_missing_picture_is_a_warning_and_gets_a_stand_in(draw, cardwright):
    run, image = draw("lamp.png")
    message = r'warning\[missing-picture\]: there is no picture "lamp.png"\n.*cards.rules:3'
    assert image and re.match(message, run.err)
    assert re.match(message, cardwright("check", "my-game", "pack").out)


@pytest.mark.parametrize(
    "name", ["../secret.png", "..\\\\secret.png", "{here}/secret.png", "C:\\\\a.png", "link.png"]
)
def test_no_path_leads_out_of_the_pack(draw, write, cardwright, name):
    write("secret.png", picture())
    write("pack/a", "").with_name("link.png").symlink_to("../secret.png")
    run, _ = draw(name.format(here=Path.cwd().as_posix()))
    assert run.status == 1 and re.match(r"error\[outside-pack\].*\n.*cards.rules:3", run.err)
    assert not Path("out").exists()
    assert cardwright("check", "my-game", "pack").status == 1


@pytest.mark.parametrize(
    "data, cause",
    [
        (claiming(8000, 8000), "has more than 52,000,000 pixels"),
        (claiming(60000, 60000), "has more than 52,000,000 pixels"),
        (claiming(50_000_000, 1), "is more than 20,000 pixels long"),
        (b"<svg onload='x()'/>", "is not a PNG, JPEG"),
        (b"", "is not a PNG, JPEG"),
        (picture(format="TIFF"), "is not a PNG, JPEG"),
        (picture(size=(900, 900))[:200], "is damaged"),
    ],
    ids=lambda _: "",
)
def test_a_picture_that_cannot_be_used_names_its_line(draw, write, data, cause):
    write("pack/lamp.png", data)
    run, _ = draw("lamp.png")
    assert run.status == 1 and not Path("out").exists()
    assert re.match(rf'error\[bad-picture\]: the picture "lamp.png" {cause}.*\n.*rules:3', run.err)


@pytest.mark.parametrize(
    "limit, message", [("PICTURE_BYTES", "larger than 50 bytes"), ("ALL_PICTURE_PIXELS", "in all")]
)
def test_limits_on_files_and_on_all_pictures(draw, write, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 50)
    write("pack/lamp.png", picture())
    run, _ = draw("lamp.png")
    assert run.status == 1 and message in run.err


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_read(draw, write):
    os.mkfifo(write("pack/a", "").with_name("lamp.png"))
    assert "is not an ordinary file" in draw("lamp.png")[0].err


def test_rules_from_a_save_hold_no_picture_and_open_no_file(write):
    write("my-game/lamp.rules", 'card "Lamp":\n  art: "lamp.png"\n')
    write("my-game/lamp.png", picture())
    saved = read_bundle("my-game").to_dict()
    assert "lamp.png" not in saved["game"]["files"]
    rules = Rules.from_bundle(Bundle.from_dict(saved))
    assert "<image" not in as_svg(Designer(rules).front(rules.program.definitions.first("Lamp")))
