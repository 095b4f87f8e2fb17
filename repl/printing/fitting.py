"""Choosing a size of type in which a card's text fits. Widths are estimated on the safe side."""

import math
import re
import unicodedata
from typing import Final

from interpreter.catalogue import Face

SIZES: Final = tuple(half / 2 for half in range(22, 10, -1))  # in points, from 11 to 5.5
_MM_IN_A_POINT: Final = 25.4 / 72
# These follow sheets.css: the room inside the frame, and each part's size against the main text.
_WIDTH, _HEIGHT, _GAPS = 51.0, 76.0, 9.0
_LINE_HEIGHT: Final = 1.3
_NAME, _SMALL, _NOTE = 1.3, 0.8, 0.9


def _ems(text: str) -> float:
    def em(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%":
            return 1.0
        return 0.34 if character in " ijlt.,:;'!()" else 0.72 if character.isupper() else 0.58

    return sum(map(em, text))


def _lines(text: str, room: float) -> int:
    """How many lines it wraps to, where a line holds `room` ems."""
    count = 0
    for paragraph in text.split("\n"):
        used, count = 0.0, count + 1
        # Chinese can break between any two characters.
        for word in map(_ems, re.findall(r"[!-~À-ɏ]+ *|.", paragraph)):
            if used and used + word > room:
                used, count = 0.0, count + 1
            count += max(math.ceil(word / room) - 1, 0)
            used += word % room or word
    return count


def _height(name: str, face: Face, size: float) -> float:
    parts = (
        (f"{face.left}      {face.right}".strip(), 1.2),
        (name, _NAME * 1.1),
        (face.type, _SMALL),
        (face.text, 1.0),
        (face.note, _NOTE),
        (face.deck, _SMALL),
    )
    ems = [(text, scale * size * _MM_IN_A_POINT) for text, scale in parts if text]
    return _GAPS + sum(_lines(text, _WIDTH / em) * em * _LINE_HEIGHT for text, em in ems)


def size_for(name: str, face: Face) -> float | None:
    """The largest size that fits, or None if even the smallest does not."""
    return next((size for size in SIZES if _height(name, face, size) <= _HEIGHT), None)
