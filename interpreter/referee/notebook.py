"""One seat's notes on its rivals, for deducing who they are."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from interpreter.referee.json_text import spans
from interpreter.runtime import Clue, Game, Phrase, Role, View, known_of_players


class Rival(NamedTuple):
    """If `is_seen`, `roles` are what they hold; otherwise what they could. `mark` is the seat's."""

    seat: int
    name: Phrase
    roles: tuple[Role, ...]
    is_seen: bool
    clues: tuple[Clue, ...]
    mark: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "name": spans(self.name),
            "roles": [{"name": spans(one.name), "pool": str(one.pool)} for one in self.roles],
            "is_seen": self.is_seen,
            "clues": [{**one._asdict(), "text": spans(one.text)} for one in self.clues],
            "mark": self.mark,
        }


def notebook(game: Game, view: View, marks: Mapping[int, str]) -> tuple[Rival, ...]:
    """The clues are those that the rules write, and each secret line that names the rival."""
    told, found = view.private_lines, []
    for seat, known in enumerate(known_of_players(game, view.seat, view.voice)):
        if seat != view.seat:
            name = view.names[seat]
            lines = (one for one in told if any(s.id == name.spans[0].id for s in one.text.spans))
            clues = sorted(
                (*known.clues, *(Clue(one.turn, one.text) for one in lines)),
                key=lambda one: one.turn,
            )
            found.append(
                Rival(seat, name, known.roles, known.is_seen, tuple(clues), marks.get(seat, ""))
            )
    return tuple(found)
