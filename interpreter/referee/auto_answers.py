"""The answers that a person has given ahead of time, so that offers do not wear them out."""

from __future__ import annotations

from pathlib import PurePath
from typing import Any

from attrs import Factory, define

from interpreter import Decision
from interpreter.referee.hindsight import PassedOffer


@define
class Habits:
    """`passed` is the last quiet offer that the seat had."""

    stops_always: bool = False
    queued: dict[str, int] = Factory(dict)  # an option's key, and the turn it was queued in
    waved_off: set[tuple[int, str, str]] = Factory(set)
    passed: PassedOffer | None = None

    def answer(self, decision: Decision, turn: int) -> int | None:
        """The option to take without asking, if there is one."""
        if not decision.can_pass:
            return None
        keys = decision.keys
        self.queued = {key: since for key, since in self.queued.items() if turn <= since + 1}
        for key in self.queued:
            if key in keys:
                del self.queued[key]
                return keys.index(key)
        if decision.quiet and not self.stops_always:
            return len(keys) - 1
        place = _place(decision)
        return len(keys) - 1 if all((turn, place, k) in self.waved_off for k in keys) else None

    def wave_off(self, decision: Decision, turn: int) -> None:
        """Pass this offer for the rest of the turn, unless it comes with something new."""
        self.waved_off = {one for one in self.waved_off if one[0] == turn}
        self.waved_off |= {(turn, _place(decision), key) for key in decision.keys}

    def forget(self) -> None:
        self.queued, self.waved_off = {}, set()

    def to_notes(self) -> dict[str, Any]:
        waved_off = [list(one) for one in sorted(self.waved_off)]
        return {"stops": self.stops_always, "queued": dict(self.queued), "waved_off": waved_off}

    def restore(self, notes: object) -> None:
        """Take up what `to_notes` gave. A save may hold anything there, and the rest is ignored."""
        match notes:
            case {"stops": bool(stops), "queued": dict(queued), "waved_off": list(waved_off)}:
                self.stops_always = stops
                self.queued = {key: turn for key, turn in queued.items() if type(turn) is int}
                for offer in waved_off:
                    match offer:
                        case [int(turn), str(place), str(key)]:
                            self.waved_off.add((turn, place, key))


def _place(decision: Decision) -> str:
    """The line that asks, without its folder, which is another once the rules come from a save."""
    return PurePath(decision.place).name
