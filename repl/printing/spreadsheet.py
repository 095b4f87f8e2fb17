"""Cards as CSV: a row for each card, a column for each field."""

import csv
import io
from collections.abc import Mapping

from interpreter.catalogue import Card, Fact
from interpreter.describe import Derived
from interpreter.program.model import Definition
from repl import terminal
from repl.formulas import as_text
from repl.printing.listing import spelt
from repl.table.language import Language


def spreadsheet(
    cards: list[Card], language: Language, derived: Mapping[Definition, Derived]
) -> str:
    fields = list(dict.fromkeys(name for card in cards for name in card.fields))
    t, word = language.t, language.voice().word
    first = [t("name"), t("kind"), t("copies"), t("pack")]
    last = [t("text"), *(["derived"] if derived else [])]
    names = [_named(name, language) for name in fields]
    headings = [t("{name} (field)", name=one) if one in first + last else one for one in names]
    rows: list[list[Fact]] = [[*first, *headings, *last]]
    for card in cards:
        row: list[Fact] = [card.name, _named(card.kind, language), card.copies, word(card.pack)]
        row += [*map(card.fields.get, fields), card.text]
        rows.append([*row, derived[card.definition].text] if derived else row)
    page = io.StringIO()
    csv.writer(page).writerows([_cell(fact, language) for fact in row] for row in rows)
    text = page.getvalue()
    # Without the mark, Excel reads the file in the computer's own code page.
    return text if text.isascii() else f"\ufeff{text}"


def _named(name: str, language: Language) -> str:
    """A word of the rules keeps its underscores unless it is translated."""
    return language.translations.get(name.replace("_", " "), name)


def _cell(fact: Fact, language: Language) -> str | int:
    if type(fact) is int:
        return fact
    return as_text(terminal.inert(spelt(fact, language)))
