"""Cards as data: JSON, or CSV with a row for each card and a column for each field."""

import csv
import io
import json
import re
from collections.abc import Mapping
from typing import BinaryIO

from interpreter.catalogue import Card, Fact
from interpreter.describe import Derived
from interpreter.files import FileType, head
from interpreter.program.model import Definition
from repl import terminal
from repl.csv_escaping import as_text
from repl.printing.listing import spelt
from repl.table.language import Language

_JSON_START = (
    r'\[\]\n\Z|\[\n  \{\n    "name": .*,\n    "kind": .*,\n    "copies": \d+,\n    "fields": \{'
)
_FIRST_COLUMNS = ("name", "kind", "copies", "pack")


def card_list(language: Language) -> FileType:
    """Either format, in any language that the game has."""

    def recognises(file: BinaryIO) -> bool:
        text = head(file)
        headings = next(csv.reader([text.partition("\n")[0].partition("\r")[0]]), [])
        pairs = zip(headings, _FIRST_COLUMNS, strict=False)
        is_csv = len(headings) > len(_FIRST_COLUMNS) and all(
            heading in map(_inert, language.spellings(column)) for heading, column in pairs
        )
        return is_csv or re.match(_JSON_START, text) is not None

    return FileType("a card list", recognises)


def as_json(cards: list[Card], derived: Mapping[Definition, Derived]) -> str:
    def entry(card: Card) -> dict[str, object]:
        facts = {key: getattr(card, key) for key in ("name", "kind", "copies", "fields", "text")}
        return {**facts, "derived": derived[card.definition].text} if derived else facts

    return json.dumps(list(map(entry, cards)), indent=2) + "\n"


def as_csv(cards: list[Card], language: Language, derived: Mapping[Definition, Derived]) -> str:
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
    return _inert(spelt(fact, language))


def _inert(text: str) -> str:
    return as_text(terminal.inert(text))
