"""Which parts of a board differ from an earlier one that the same seat saw."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias, assert_never

from interpreter.runtime.text.board.sections import (
    Cards,
    Counter,
    Note,
    Part,
    Piece,
    Section,
    Token,
)

_Path: TypeAlias = tuple[object, ...]
# Where a part lies, what it says, and the part.
_Fact: TypeAlias = tuple[_Path, str, object]


class Changes:
    """Parts are told apart by identity, since equal ones can lie in two places."""

    def __init__(self, now: Sequence[Section] = (), before: Sequence[Section] = ()) -> None:
        old = {path: said for path, said, _ in _facts(before)}
        self._now = now  # so that the ids stay in use
        self._was = {
            id(part): old.get(path, "")
            for path, said, part in _facts(now if before else ())
            if old.get(path) != said
        }

    def was(self, part: object) -> str | None:
        """None if it has not changed, or else what it said before, which is "" if it is new."""
        return self._was.get(id(part))


def _facts(sections: Iterable[Section]) -> Iterator[_Fact]:
    seen = Tally[_Path]()
    for path, said, part in _walk(sections):
        seen[path] += 1
        yield (path, seen[path]), said, part


def _walk(sections: Iterable[Section]) -> Iterator[_Fact]:
    path: _Path = ()
    for section in sections:
        # A player's title can hold their score.
        name = section.title if section.owner is None else section.owner
        path = (name, section.secrecy) if section.title else (*path[:2], "")
        yield from (((*path, "brief"), line, line) for line in section.brief)
        yield from _parts(section.parts, path)
        for place in section.places:
            yield from _parts(place.parts, (*path, place.name))
        for at, row in enumerate(section.rows):
            for column, cell in enumerate(row.cells):
                yield from _parts(cell.parts, (*path, row.label or at, column))


def _parts(parts: Iterable[Part], path: _Path) -> Iterator[_Fact]:
    for part in parts:
        match part:
            case Note():
                yield (*path, "note", part.label), part.text, part
            case Counter():
                yield (*path, "counter", part.label), part.value, part
            case Token():
                yield (*path, "token", part.label, part.owner), "", part
            case Cards():
                yield (*path, "cards", part.label), str(part.total), part
                for piece in part.pieces:
                    yield from _piece(piece, (*path, part.label, piece.name))
            case _:
                assert_never(part)


def _piece(piece: Piece, path: _Path) -> Iterator[_Fact]:
    yield path, "", piece
    yield from _parts(piece.parts, path)
