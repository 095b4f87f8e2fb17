"""A file of another type, given as rules, is called what it is."""

import io
import zipfile

import pytest

from interpreter import limits


def zipped(name, content="x"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, content)
    return data.getvalue()


FILES = {
    "cards.xlsx": (zipped("xl/workbook.xml"), "a spreadsheet,"),
    "cards.ods": (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "a spread"),
    "cards.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "a spreadsheet or"),
    "cards.CSV": (b"name,cost\r\nCaf\xe9,1\r\n", "a spreadsheet,"),
    "renamed.rules": (zipped("word/document.xml"), "an office document"),
    "zipped.rules": (zipped("pack/pack.rules"), "a zip file"),
    "large.7z": (zipped("pack/art.png", "x" * limits.FILE_BYTES), "a zip file"),
    "cards.pdf": (b"%PDF-1.7\n%\xe2\xe3", "a PDF"),
    "art.png": (b"\x89PNG\r\n\x1a\n\0\0", "binary data"),
}


@pytest.mark.parametrize("name", FILES)
def test_it_is_not_told_to_change_its_encoding(write, cardwright, name):
    data, what = FILES[name]
    run = cardwright("cards", "my-game", "--pack", write(name, data))
    assert run.status == 1 and f"this file is {what}" in run.err and "UTF" not in run.err
