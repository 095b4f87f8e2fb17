"""A PNG for each face and each back, under names that suit every platform."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Final

from interpreter.files import FileType
from repl.printing.drawing import raster
from repl.printing.drawing.model import Drawing
from repl.printing.pieces import Piece

CARD_IMAGE: Final = FileType("an image that Cardwright drew", raster.is_ours)
_LONGEST_PART: Final = 28  # two parts, at four bytes a character, stay within a file name's 255
_WINDOWS_DEVICE: Final = re.compile(r"con|prn|aux|nul|(com|lpt).")


def png_files(pieces: Sequence[Piece], bleed: float, *, backs: bool) -> dict[str, bytes]:
    names = FileNames()
    wanted: dict[Drawing, str] = {}
    for piece in pieces:
        wanted[piece.front] = names.new(piece.deck, piece.front.title)
    users = Counter(piece.back for piece in pieces)
    for piece in pieces if backs else ():
        if piece.back not in wanted:
            is_shared = users[piece.back] > 1
            owner = (
                [piece.deck or piece.back.title] if is_shared else [piece.deck, piece.front.title]
            )
            wanted[piece.back] = names.new(*owner, "back")
    images = raster.rendered(list(wanted), bleed=bleed)
    pairs = zip(wanted.values(), images, strict=True)
    return {f"{name}.png": raster.as_png(image) for name, image in pairs}


class FileNames:
    """Makes names from a pack's words: small letters, digits and hyphens, and each name once."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, *parts: str) -> str:
        words = (unicodedata.normalize("NFKC", part).casefold().replace("'", "") for part in parts)
        stems = (
            "-".join(re.findall(r"[^\W_]+", word))[:_LONGEST_PART].strip("-") for word in words
        )
        name = stem = "-".join(filter(None, stems)) or "card"
        count = 1
        while name in self._taken or _WINDOWS_DEVICE.fullmatch(name):
            count += 1
            name = f"{stem}-{count}"
        self._taken.add(name)
        return name
