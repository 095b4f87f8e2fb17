"""A zip stands wherever a folder does, whoever made it, and `cardwright zip` makes one."""

import io
import os
import stat
import unicodedata
import zipfile
from pathlib import Path

import pytest

from interpreter import limits, load
from interpreter.project import archives
from interpreter.project.discovery import read_bundle

PACK = {
    "pack.rules": 'pack "Gifts" for my-game\n',
    "more/café.rules": 'card "Gift" x2:\n  on play: earn 2\n',
    "pack.test.rules": 'test "Gift":\n  players: 2\n  play "Gift"\n  expect p1.coins == 2\n',
    "bot.weights": "trained",
}


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def by_macos():
    """Its names are decomposed UTF-8, without the flag that says so."""
    entries = {f"gifts/{name.replace('é', 'eXX')}": text for name, text in PACK.items()}
    entries |= {"gifts/": "", "__MACOSX/gifts/._pack.rules": "\0\5", "gifts/.DS_Store": "\0"}
    return zipped(entries).replace(b"eXX", unicodedata.normalize("NFD", "é").encode())


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def with_password(data):
    at = data.index(b"PK\1\2") + 8
    return data[:at] + bytes([data[at] | 1]) + data[at + 1 :]


def lying(data):
    """Its index says that its one file has 10 bytes."""
    at = data.index(b"PK\1\2") + 24
    return data[:at] + (10).to_bytes(4, "little") + data[at + 4 :]


@pytest.fixture
def gifts(write):
    for name, text in PACK.items():
        write(f"gifts/{name}", text)


MADE_BY = {
    "its files": zipped(PACK),
    "its folder, twice over, with a note": zipped(
        {"README.txt": "Hi"} | {f"sent/gifts/{name}": text for name, text in PACK.items()}
    ),
    "PowerShell": zipped(
        {f"gifts/{name}".replace("/", "\\"): text for name, text in PACK.items()}
        | {"gifts\\Thumbs.db": ""}
    ),
    "macOS": by_macos(),
}


@pytest.mark.parametrize("maker", MADE_BY)
def test_a_zip_gives_what_its_folder_does(gifts, write, maker):
    sent = write("Gifts.ZIP", MADE_BY[maker])
    folder, archive = (
        read_bundle("my-game", [one], tests=True).packs[0] for one in ("gifts", sent)
    )
    assert (archive.name, archive.files) == (folder.name, folder.files)
    assert archives.read_start(sent / "bot.weights", 100) == b"trained"


def test_zip_and_then_every_command(gifts, write, cardwright):
    write("gifts/.secret", "x")
    assert "gifts.zip, 1 kB: 3 .rules, 1 .weights." in cardwright("zip", "gifts").out
    first = Path("gifts.zip").read_bytes()
    assert set(zipfile.ZipFile("gifts.zip").namelist()) == {f"gifts/{name}" for name in PACK}
    assert cardwright("zip", "gifts").status == 0 and Path("gifts.zip").read_bytes() == first
    assert cardwright("zip", "my-game").status == 0
    for folder in ("gifts", "my-game"):
        os.rename(folder, f".{folder}")
    assert cardwright("check", "gifts.zip").out == "No mistakes found.\n"
    assert "1 passed" in cardwright("test", "gifts.zip").out
    assert "Gift x2" in cardwright("cards", "gifts.zip").out
    assert cardwright("new", "pack", "next", "--for", "my-game.zip").status == 0
    sheet = write("a.csv", "Name,Text\nBoon,Earn 1 coin.\n")
    assert cardwright("import", sheet, "--for", "my-game.zip", "-o", "boons").status == 0
    assert load("my-game.zip", ["gifts.zip", "boons"]).new_game(seed=1).decision
    for words in (["fmt"], ["translate", "--lang", "fr"], ["import", sheet, "-o"]):
        assert "Unzip it first" in cardwright(*words, "gifts.zip").err


def test_a_zipped_game_has_its_variants(write, cardwright):
    write("my-game/variants/rich.rules", 'pack "Rich" for my-game\nchange "Silver" x9\n')
    cardwright("zip", "my-game", "-o", "sent (1).zip")
    assert "Silver x9" in cardwright("cards", "sent (1).zip", "--variant", "rich").out
    assert cardwright("check", "sent (1).zip").status == 0


def test_a_zip_that_lies_in_a_folder_is_no_part_of_it(gifts, cardwright):
    for inside in ("gifts", "my-game"):
        cardwright("zip", "gifts", "-o", f"{inside}/a.zip")
        assert cardwright("check", inside).status == 0
    assert "Gift x2" in cardwright("cards", "my-game/a.zip").out
    assert "gifts/a.zip" not in zipfile.ZipFile("my-game/a.zip").namelist()


def test_a_mistake_is_placed_inside_the_zip_and_a_new_zip_is_read_afresh(write, cardwright):
    write("a.zip", zipped(PACK | {"bad.rules": 'card "B":\n  on play: ern 1\n'}))
    assert f"{Path('a.zip/bad.rules')}:2" in cardwright("check", "a.zip").out
    write("a.zip", zipped(PACK))
    assert cardwright("check", "a.zip").status == 0


REFUSED = {
    '"../evil.rules" leads out': lambda: zipped(PACK | {"../evil.rules": ""}),
    '"a/../../evil.png" leads out': lambda: zipped(PACK | {"a\\..\\..\\evil.png": ""}),
    '"/etc/evil" leads out': lambda: zipped(PACK | {"/etc/evil": ""}),
    '"C:/evil" leads out': lambda: zipped(PACK | {"C:/evil": ""}),
    "is a link": lambda: zipped(PACK | {link("art.png"): "/etc/passwd"}),
    "has a password": lambda: with_password(zipped(PACK)),
    "unusual method": lambda: zipped(PACK, zipfile.ZIP_BZIP2),
    "in this zip twice": lambda: zipped(PACK | {"./pack.rules": ""}),
    "it is damaged": lambda: zipped(PACK)[:-30],
    "or it is damaged": lambda: lying(zipped({"pack.rules": " " * 5_000_000})),
    "over the limit of 1,000,000 bytes": lambda: zipped(PACK | {"a.rules": " " * 2_000_000}),
    "rule files are larger than 20,000,000": lambda: zipped({"a.rules": " " * 20_000_001}),
    "more than 5,000 files": lambda: zipped({str(at): "" for at in range(5_001)}),
    "has more than 5,000": lambda: zipped({f"{at:60000}": "" for at in range(90)}),
    "more than 50 deep": lambda: zipped({"a/" * 60 + "b": ""}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_zip_is_refused(write, cardwright, message):
    found = cardwright("check", write("a.zip", REFUSED[message]()))
    assert found.status == 1 and message in found.out


def test_the_size_of_all_its_files_is_limited_both_ways(gifts, write, cardwright, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 1_000)
    write("gifts/art.png", "x" * 1_000)
    assert "larger than 1,000 bytes" in cardwright("zip", "gifts").err
    bomb = write("a.zip", zipped(PACK | {"art.png": "x" * 1_000}))
    assert "larger than 1,000 bytes" in cardwright("cards", "my-game", "--pack", bomb).err


def test_what_is_not_zipped(gifts, write, cardwright):
    assert "only a part of gifts" in cardwright("zip", "gifts/more").err
    assert "one file already" in cardwright("zip", "gifts/pack.rules").err
    assert "must end in" in cardwright("zip", "gifts", "-o", "gifts.rules").err
    mine = write("mine.zip", zipped({"thesis.txt": "Years of work"}))
    assert "--force" in cardwright("zip", "gifts", "-o", mine).err
    write("gifts/bad.rules", 'card "B":\n  on play: ern 1\n')
    found = cardwright("zip", "gifts")
    assert found.status == 1 and "unknown-name" in found.out and not Path("gifts.zip").exists()


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_out_of_the_folder_is_not_followed(gifts, write, cardwright):
    Path("gifts/art.png").symlink_to(write("diary.txt", "private").resolve())
    assert "outside-pack" in cardwright("zip", "gifts").err and not Path("gifts.zip").exists()
