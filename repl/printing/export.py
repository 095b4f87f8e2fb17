"""Cards as JSON, and recognising an earlier list of cards."""

import json
import re
from collections.abc import Mapping
from typing import BinaryIO

from interpreter.catalogue import Card
from interpreter.describe import Derived
from interpreter.files import FileType, head
from interpreter.program.model import Definition
from repl.printing.spreadsheet import is_card_csv
from repl.table.language import Language

_JSON_START = (
    r'\[\]\n\Z|\[\n  \{\n    "name": .*,\n    "kind": .*,\n    "copies": \d+,\n    "fields": \{'
)


def card_list(language: Language) -> FileType:
    """Either format, in any language that the game has."""

    def recognises(file: BinaryIO) -> bool:
        is_json = re.match(_JSON_START, head(file)) is not None
        file.seek(0)
        return is_json or is_card_csv(file, language)

    return FileType("a card list", recognises)


def as_json(cards: list[Card], derived: Mapping[Definition, Derived]) -> str:
    def entry(card: Card) -> dict[str, object]:
        facts = {key: getattr(card, key) for key in ("name", "kind", "copies", "fields", "text")}
        return {**facts, "derived": derived[card.definition].text} if derived else facts

    return json.dumps(list(map(entry, cards)), indent=2) + "\n"
