"""Who sits where. It travels in a save's notes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final

from attrs import evolve, frozen

from interpreter.bots import DEFAULT_OPPONENT, make_bot
from interpreter.errors import UsageError

LONGEST_NAME: Final = 20


@frozen
class Seating:
    """`bots` has a bot's name for each seat, or None where a person sits."""

    bots: tuple[str | None, ...]
    names: tuple[str, ...] = ()

    @property
    def humans(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    @classmethod
    def of(
        cls, players: int, humans: int, bots: Sequence[str] = (), names: Sequence[str] = ()
    ) -> Seating:
        """People take the first seats. One bot's name does for all, and a list goes by seat."""
        if not 0 <= humans <= players:
            raise UsageError(f"With {players} players, --humans is 0 to {players}, not {humans}.")
        if len(bots) not in (0, 1, players - humans, players):
            raise UsageError(
                f"--bot takes one name, or one for each of the {players - humans} bots."
            )
        for name in filter(None, bots):
            make_bot(name, 0)  # refuses a name that is no bot's
        if len(names) > players:
            raise UsageError(f"--names has {len(names)} names, but there are {players} players.")
        given = [name for name in names if name]
        if len(set(given)) < len(given) or any(len(name) > LONGEST_NAME for name in given):
            raise UsageError(f"Names must differ, and have at most {LONGEST_NAME} characters.")
        listed = list(bots or [""]) * players
        chosen = [name or DEFAULT_OPPONENT for name in listed[len(listed) - players + humans :]]
        return cls((*[None] * humans, *chosen), tuple(names))

    def with_bot(self, seat: int, bot: str | None) -> Seating:
        if bot is not None:
            make_bot(bot, 0)
        return evolve(self, bots=(*self.bots[:seat], bot, *self.bots[seat + 1 :]))

    def with_name(self, seat: int, name: str) -> Seating:
        players = len(self.bots)
        names = [*self.names, *[""] * players][:players]
        names[seat] = name
        return evolve(self, names=self.of(players, players, (), names).names)

    def to_notes(self) -> dict[str, Any]:
        return {"bots": list(self.bots), "names": list(self.names)}

    @classmethod
    def from_notes(cls, notes: Mapping[str, Any], players: int) -> Seating:
        """A save made through the API has no seating, and a later one may have unknown bots."""
        match notes:
            case {"bots": list(bots)} if len(bots) == players:
                names = notes["names"] if isinstance(notes.get("names"), list) else []
                return cls(
                    tuple(None if bot is None else _known(bot) for bot in bots),
                    tuple(str(name)[:LONGEST_NAME] for name in names),
                )
        return cls.of(players, 1)


def _known(bot: object) -> str:
    if re.search(r"[/\\]{2}|\?", str(bot)):  # on Windows, such a file can be on another computer
        return DEFAULT_OPPONENT
    try:
        make_bot(str(bot), 0)
    except UsageError:
        return DEFAULT_OPPONENT
    return str(bot)
