"""The numbers that options are listed under, and typed as."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count

from interpreter import Option, View


def numbers_for(options: Sequence[Option], view: View) -> list[int]:
    """Where players go by number, no option has the number of a player other than its own.

    One option about a player takes that player's number, and the rest count on from the last seat.
    """
    seats = [_seat_of(option) for option in options]
    if not any(seat and str(seat) in view.names[seat - 1] for seat in seats):
        return list(range(1, len(options) + 1))
    spare = count(view.players + 1)
    return [seat if seat and seats.count(seat) == 1 else next(spare) for seat in seats]


def _seat_of(option: Option) -> int | None:
    """Counting from 1."""
    found = re.search(r"(?:^|: )p(\d+)$", option.key)
    return int(found[1]) if found and f"p{found[1]}" in option.things else None
