"""The board as data, for a front end that lays it out itself. See docs/api.md.

A `style` is plain, strong, faint, good or bad, and an `owner` is a seat or None.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from interpreter.runtime.text.wording import Phrase


class Note(NamedTuple):
    label: Phrase
    text: Phrase


class Counter(NamedTuple):
    """With a `limit` it is a track. Either can be "?"."""

    label: Phrase
    value: Phrase
    limit: Phrase
    style: str


class Token(NamedTuple):
    """A marker or a badge. One with an `owner` and no `label` is that player's pawn."""

    label: Phrase
    owner: int | None
    owner_name: Phrase
    style: str


class Piece(NamedTuple):
    """A card, place or other thing in sight, with the `parts` that lie on it.

    `face` and `reverse` name its two sides as declared. `text` is set only in a text_list.
    """

    name: Phrase
    id: str
    face: str
    reverse: str
    text: Phrase
    parts: tuple[Part, ...]
    style: str


class Cards(NamedTuple):
    """`pieces` are those in sight, top first; `total` counts the `face_down` ones too.

    `layout` is card_row, card_pile, icon_row or text_list. `back` is empty, or the declared name
    of the thing whose back the face-down ones have.
    """

    label: Phrase
    layout: str
    pieces: tuple[Piece, ...]
    face_down: int
    total: int
    is_top_hidden: bool
    back: str = ""


Part: TypeAlias = Note | Counter | Token | Cards


class Slot(NamedTuple):
    """A cell of a row."""

    parts: tuple[Part, ...]
    style: str


class Row(NamedTuple):
    """Among places, each has one of the `cells`, and a row lies above them or else below."""

    label: Phrase
    cells: tuple[Slot, ...]
    is_above: bool


class Section(NamedTuple):
    """One `board_panel`. `parts` are its own, outside any row, and `brief` is its short form.

    `secrecy` is open_panel, private_panel or covered_panel, and `layout` is table, place_grid or
    place_ring. `places` come `group` at a time: to a line of a grid, or together in a ring.
    """

    title: Phrase
    owner: int | None
    secrecy: str
    layout: str
    brief: tuple[Phrase, ...]
    parts: tuple[Part, ...]
    places: tuple[Piece, ...]
    group: int
    group_label: Phrase
    headings: tuple[Phrase, ...]
    rows: tuple[Row, ...]
