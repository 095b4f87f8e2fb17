"""Cards as CSV: a row for each card, a column for each field."""

import csv
import io
import unicodedata
from collections.abc import Mapping

from interpreter.catalogue import Card, Fact
from interpreter.check.model import Definition
from interpreter.describe import Derived
from repl import terminal
from repl.printing.listing import spelt
from repl.table.language import Language

_FORMULA_SIGNS = ("=", "+", "-", "@")


def spreadsheet(
    cards: list[Card], language: Language, derived: Mapping[Definition, Derived]
) -> str:
    fields = list(dict.fromkeys(name for card in cards for name in card.fields))
    first, last = ["name", "kind", "copies", "pack"], ["text", *(["derived"] if derived else [])]
    headings = [f"{name} (field)" if name in first + last else name for name in fields]
    rows: list[list[Fact]] = [[*first, *headings, *last]]
    for card in cards:
        row: list[Fact] = [card.name, card.kind, card.copies, card.pack]
        row += [*map(card.fields.get, fields), card.text]
        rows.append([*row, derived[card.definition].text] if derived else row)
    page = io.StringIO()
    csv.writer(page).writerows([_cell(fact, language) for fact in row] for row in rows)
    text = page.getvalue()
    # Without the mark, Excel reads the file in the computer's own code page.
    return text if text.isascii() else f"\ufeff{text}"


def _cell(fact: Fact, language: Language) -> str | int:
    """An apostrophe keeps text from being run as a formula."""
    if type(fact) is int:
        return fact
    text = terminal.inert(spelt(fact, language))
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if is_formula else text
