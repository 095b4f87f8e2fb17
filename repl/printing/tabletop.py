"""A saved object for Tabletop Simulator: its JSON, and the images that it points to."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO, Final
from urllib.parse import urlsplit

from interpreter.errors import UsageError
from interpreter.files import FileType, absolute
from repl.printing.drawing import raster
from repl.printing.drawing.model import DPI, MM_IN_AN_INCH, Drawing
from repl.printing.images import FileNames
from repl.printing.pieces import Piece

_MOST_PIXELS: Final = 4096
_MOST_COLUMNS, _MOST_ROWS = 10, 7
_CARDS_ON_A_SHEET: Final = 30  # 70 are allowed, but each would then be only 409 pixels across
# On the table, a card at scale 1 is about this many units high, and stands for one of 88 mm.
_CARD_UNITS, _TILE_UNITS = 3.06, 2.0
_UNITS_IN_A_MM: Final = _CARD_UNITS / 88
_ROW_UNITS: Final = 36
_NOTE: Final = "Made by Cardwright"
# It reads [b] and [ff0000] in a name as markup, and has no way to escape them.
_NO_MARKUP: Final = str.maketrans("[]", "()")


def _is_ours(file: BinaryIO) -> bool:
    is_object = f'"Note": "{_NOTE}"'.encode() in file.read(100)
    file.seek(0)
    return is_object or raster.is_ours(file)


TABLETOP_FILE: Final = FileType("a Tabletop Simulator file that Cardwright made", _is_ours)


def url_prefix(folder: Path, base_url: str | None) -> str:
    """What goes before an image's name."""
    if base_url is None:
        # Its own saves give a local path as it is, with no percent-encoding.
        return f"file:///{absolute(folder).as_posix().strip('/')}/"
    try:
        parts = urlsplit(base_url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        is_web = False
    if not is_web or "?" in base_url or "#" in base_url:
        raise UsageError(
            "--base-url is the address of the folder that will hold the images, "
            f"such as https://example.org/my-pack/, not {base_url}"
        )
    return base_url.strip().rstrip("/").replace(" ", "%20") + "/"


def tabletop_files(pieces: Sequence[Piece], title: str, prefix: str) -> dict[str, bytes]:
    """Cards of one deck and size make one pile, and each copy of a board is a tile."""
    saved = _SavedObject(prefix)
    decks: dict[tuple[str, tuple[float, float]], list[Piece]] = defaultdict(list)
    for piece in pieces:
        if piece.is_board:
            saved.add_board(piece)
        else:
            decks[piece.deck, piece.size].append(piece)
    for (name, _), cards in decks.items():
        saved.add_deck(name or title, cards)
    data = {"Note": _NOTE, "SaveName": _plain(title), "ObjectStates": saved.objects}
    text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    return {f"{FileNames().new(title)}.json": text.encode(errors="replace"), **saved.images}


class _SavedObject:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._urls: dict[Drawing, str] = {}
        self._sheets = 0
        self._x = self._z = self._row_depth = 0.0
        self.objects: list[dict[str, Any]] = []
        self.images: dict[str, bytes] = {}

    def add_board(self, piece: Piece) -> None:
        image = {
            "ImageURL": self._single(piece.front, piece.front.title),
            "ImageSecondaryURL": self._single(piece.back, f"{piece.back.title} back"),
            "CustomTile": {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True},
        }
        for _ in range(piece.copies):
            place = self._place(piece, _TILE_UNITS, is_face_down=False)
            self.objects.append({**_named("Custom_Tile", piece.front, place), "CustomImage": image})

    def add_deck(self, name: str, pieces: list[Piece]) -> None:
        place = self._place(pieces[0], _CARD_UNITS, is_face_down=True)
        cards, sheets = [], {}
        for start in range(0, len(pieces), _CARDS_ON_A_SHEET):
            batch = pieces[start : start + _CARDS_ON_A_SHEET]
            self._sheets += 1
            sheet = {str(self._sheets): self._sheet(name, batch)}
            sheets.update(sheet)
            for cell, piece in enumerate(batch):
                card = _named("Card", piece.front, place)
                card |= {"CardID": 100 * self._sheets + cell, "Hands": True, "CustomDeck": sheet}
                cards += [card] * piece.copies
        deck = {
            "Name": "DeckCustom",
            "Nickname": _plain(name),
            "Transform": place,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        self.objects.append(deck if len(cards) > 1 else cards[0])  # one card is no deck

    def _sheet(self, name: str, pieces: list[Piece]) -> dict[str, Any]:
        columns, rows = _best_grid(len(pieces), pieces[0].front)
        backs = [piece.back for piece in pieces]
        has_one_back = len(set(backs)) == 1
        if has_one_back:
            back = self._single(backs[0], f"{name} back")
        else:
            back = self._image(backs, columns, rows, f"{name} backs")
        return {
            "FaceURL": self._image([piece.front for piece in pieces], columns, rows, name),
            "BackURL": back,
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": not has_one_back,
        }

    def _single(self, drawing: Drawing, name: str) -> str:
        if drawing not in self._urls:
            self._urls[drawing] = self._image([drawing], 1, 1, name)
        return self._urls[drawing]

    def _image(self, drawings: list[Drawing], columns: int, rows: int, name: str) -> str:
        """Its name has a digest, since the program keeps whatever it first found at an address."""
        from PIL import Image

        first = drawings[0]
        dpi = _dpi(first, columns, rows)
        width, height = raster.pixels_for(first.width, dpi), raster.pixels_for(first.height, dpi)
        sheet = Image.new("RGB", (columns * width, rows * height))
        for at, image in enumerate(raster.rendered(drawings, dpi)):
            sheet.paste(image, (at % columns * width, at // columns * height))
        data = raster.as_jpeg(sheet)
        stem = FileNames().new(name.encode("ascii", "ignore").decode())
        file = f"{stem}-{sha256(data).hexdigest()[:10]}.jpg"
        self.images[file] = data
        return self._prefix + file

    def _place(self, piece: Piece, units: float, *, is_face_down: bool) -> dict[str, float]:
        """The next free place, in rows. `units` is the object's height at scale 1."""
        width, depth = (length * _UNITS_IN_A_MM for length in piece.size)
        if self._x and self._x + width > _ROW_UNITS:
            self._x, self._z, self._row_depth = 0, self._z - self._row_depth - 0.5, 0
        x, z, scale = self._x + width / 2, self._z - depth / 2, depth / units
        self._x, self._row_depth = self._x + width + 0.5, max(self._row_depth, depth)
        values = {
            **{"posX": x, "posY": 1, "posZ": z},
            **{"rotX": 0, "rotY": 180, "rotZ": 180 * is_face_down},
            **{"scaleX": scale, "scaleY": 1, "scaleZ": scale},
        }
        return {key: round(value, 3) for key, value in values.items()}


def _named(sort: str, front: Drawing, place: dict[str, float]) -> dict[str, Any]:
    words = {"Nickname": _plain(front.title), "Description": _plain(front.description)}
    return {"Name": sort, **words, "Transform": place}


def _plain(text: str) -> str:
    return text.translate(_NO_MARKUP)


def _dpi(card: Drawing, columns: int, rows: int) -> float:
    across, down = _MOST_PIXELS // columns / card.width, _MOST_PIXELS // rows / card.height
    return min(DPI, min(across, down) * MM_IN_AN_INCH)


def _best_grid(count: int, card: Drawing) -> tuple[int, int]:
    """The sharpest, and then the smallest. The program's own importer allows no side below 2."""
    grids = [(one, max(math.ceil(count / one), 2)) for one in range(2, _MOST_COLUMNS + 1)]
    allowed = (grid for grid in grids if grid[1] <= _MOST_ROWS)
    return max(allowed, key=lambda grid: (_dpi(card, *grid), -math.prod(grid)))
