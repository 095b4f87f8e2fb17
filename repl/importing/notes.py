"""What an import read, skipped, assumed and changed, and the errors that stop one."""

from enum import Enum
from itertools import groupby
from typing import Final, NamedTuple

from interpreter.errors import CardwrightError
from interpreter.syntax.excerpt import shortened

_MOST_LISTED: Final = 8
_MOST_ERRORS: Final = 20


class SheetError(CardwrightError):
    """A spreadsheet cannot be read, or could mean more than one thing."""


class Place(NamedTuple):
    """`sheet` is empty in a text file. Rows count from 1, and 0 is the whole sheet."""

    file: str
    sheet: str = ""
    row: int = 0

    def __str__(self) -> str:
        sheet = f", sheet {cited(self.sheet)}" if self.sheet else ""
        return f"{self.file}{sheet}{f', row {self.row}' if self.row else ''}"

    def error(self, cause: str) -> SheetError:
        return SheetError(f"{self}: {cause}")


class Topic(Enum):
    READ = "Read"
    SKIPPED = "Skipped"
    ASSUMED = "Assumed"
    CHANGED = "Changed"
    TO_CHECK = "To check"


class Notes:
    """A note that is made several times is told once, with all of its rows."""

    def __init__(self) -> None:
        self._notes: dict[Topic, dict[str, list[Place]]] = {topic: {} for topic in Topic}
        self._errors: list[str] = []

    def add(self, topic: Topic, note: str, place: Place | None = None) -> None:
        places = self._notes[topic].setdefault(note, [])
        if place and places[-1:] != [place]:
            places.append(place)

    def extend(self, other: "Notes") -> None:
        for topic, notes in other._notes.items():
            for note, places in notes.items():
                self._notes[topic].setdefault(note, []).extend(places)
        self._errors += other._errors

    def lines(self, topic: Topic) -> list[str]:
        notes = self._notes[topic].items()
        return [f"{note} ({_rows(places)})" if places else note for note, places in notes]

    def error(self, place: Place, cause: str) -> None:
        """Kept until `raise_errors`, so that one run tells of many."""
        self._errors.append(str(place.error(cause)))
        if len(self._errors) == _MOST_ERRORS:
            self._errors.append("There may be more.")
            self.raise_errors()

    def raise_errors(self) -> None:
        if self._errors:
            raise SheetError("\n".join(self._errors))


def cited(cell: str) -> str:
    """A cell as a message quotes it."""
    return f'"{shortened(" ".join(cell.split()), 60)}"'


def some(items: list[str], most: int = _MOST_LISTED) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def _rows(places: list[Place]) -> str:
    parts = []
    for sheet, group in groupby(places, lambda place: place.sheet):
        rows = [str(place.row) for place in group]
        parts.append(f"{sheet} row{'s' * (len(rows) > 1)} {some(rows)}".strip())
    return "; ".join(parts)
