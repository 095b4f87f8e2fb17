"""Choosing the sheets of a file that list cards."""

from interpreter.project.discovery import unknown
from interpreter.spelling import fold
from repl.importing.mapping import Mapping
from repl.importing.notes import Notes, SheetError, Topic, cited, some
from repl.importing.reading.headings import Headings
from repl.importing.reading.rows import Row, rows_of
from repl.importing.reading.sheet import Sheet
from repl.printing.spreadsheet import SOURCE_HEADING, Carried, unpacked
from repl.terminal import counted


def card_rows(
    sheets: list[Sheet], wanted: str | None, headings: Headings, mapping: Mapping, notes: Notes
) -> list[list[Row]]:
    """The rows of each sheet that has any. Raises SheetError if none has."""
    if wanted is not None:
        names = [sheet.place.sheet for sheet in sheets]
        sheets = [sheet for sheet in sheets if sheet.place.sheet == wanted] or [
            sheet for sheet in sheets if fold(sheet.place.sheet) == fold(wanted)
        ]
        if not sheets:
            raise unknown(wanted, filter(None, names), "sheet")
    tables: list[list[Row]] = []
    seen: set[str] = set()
    for sheet in (one for one in sheets if one.lines and one.lines[0].filled != [SOURCE_HEADING]):
        own, skipped = Notes(), f"The sheet {cited(sheet.place.sheet)}"
        if sheet.is_hidden and wanted is None:
            notes.add(Topic.SKIPPED, f"{skipped} is hidden")
            continue
        table = headings.table(sheet, own)
        rows = list(rows_of(table, mapping, own)) if table else []
        if not rows:
            notes.add(Topic.SKIPPED, f"{skipped} has no column of names, or no cards")
        elif 2 * sum(fold(row.name) in seen for row in rows) > len(rows):
            notes.add(Topic.SKIPPED, f"{skipped} mostly repeats the names on an earlier one")
        else:
            notes.add(Topic.READ, f"{sheet.place}: {counted(len(rows), 'row')} of cards")
            notes.extend(own)
            seen.update(fold(row.name) or row.name for row in rows)
            tables.append(rows)
    notes.raise_errors()
    if not tables:
        raise _nothing_found(sheets, headings)
    return tables


def _nothing_found(sheets: list[Sheet], headings: Headings) -> Exception:
    sheet = next((one for one in sheets if one.lines), None)
    if sheet is None:
        return SheetError(
            f"{sheets[0].place.file if sheets else 'The file'}: there is nothing in it."
        )
    if table := headings.table(sheet, Notes()):
        place = sheet.at(table.top) if table.top else sheet.place
        return place.error("there are no cards under these headings.")
    widest = max(sheet.lines[:20], key=lambda line: len(line.filled))
    return sheet.at(widest).error(
        f'no column is headed "Name". This row has: {some(list(map(cited, widest.filled)))}.\n'
        "Put a row of headings above the cards, such as: Name, Count, Type, Text"
    )


def carried_source(sheets: list[Sheet]) -> Carried | None:
    """The rule files that `cardwright cards` sent along with the cards, if it did."""
    for sheet in sheets:
        for line in sheet.lines[:10]:
            columns = [at for at, cell in enumerate(line.cells) if cell.startswith(SOURCE_HEADING)]
            if columns:
                below = sheet.lines[sheet.lines.index(line) + 1 :]
                if carried := unpacked(one.cell(at) for at in columns for one in below):
                    return carried
                raise sheet.at(line).error(
                    f'the rules under "{SOURCE_HEADING}" have been cut or changed. Import into the '
                    "folder that the cards came from, or delete that column to do without them."
                )
    return None
