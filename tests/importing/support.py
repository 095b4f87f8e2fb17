"""Making workbooks, and reading what an import wrote."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter

_ODS = (
    '<?xml version="1.0" encoding="UTF-8"?><office:document-content '
    + " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    + '><office:body><office:spreadsheet><table:table table:name="Sheet1">{}</table:table>'
    "</office:spreadsheet></office:body></office:document-content>"
)


def files(folder="out"):
    paths = sorted(Path(folder).rglob("*.rules"))
    return {one.relative_to(folder).as_posix(): one.read_text(encoding="utf-8") for one in paths}


def card(name, file="out/cards.rules"):
    """Its lines without comments, joined by " | "."""
    blocks = Path(file).read_text(encoding="utf-8").split("\n\n")
    (block,) = [one for one in blocks if f' "{name}"' in one.split("\n")[0] and one[:6] != "remove"]
    lines = (line.strip() for line in block.split("\n"))
    return " | ".join(line for line in lines if line and line[0] != "#")


def xlsx(sheets, prepare=lambda book: None):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
        prepare(book)
    return file.getvalue()


def ods_cell(value, attributes="", inside=""):
    if value == "":
        return f"<table:table-cell {attributes}/>"
    is_number = isinstance(value, int)
    sort = f'"float" office:value="{value}"' if is_number else '"string"'
    text = f"{inside}<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={sort} {attributes}>{text}</table:table-cell>"


def ods_row(*cells, repeated=1):
    inside = "".join(one if str(one).startswith("<table:") else ods_cell(one) for one in cells)
    return f'<table:table-row table:number-rows-repeated="{repeated}">{inside}</table:table-row>'


def ods(*rows):
    manifest = (
        '<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"/>'
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": manifest,
            "content.xml": _ODS.format("".join(rows)),
        }
    )


def zipped(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()
