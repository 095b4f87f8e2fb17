"""The answers that a person has given ahead of time, so that offers do not wear them out."""

from __future__ import annotations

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
        place = decision.place
        return len(keys) - 1 if all((turn, place, k) in self.waved_off for k in keys) else None

    def wave_off(self, decision: Decision, turn: int) -> None:
        """Pass this offer for the rest of the turn, unless it comes with something new."""
        self.waved_off = {one for one in self.waved_off if one[0] == turn}
        self.waved_off |= {(turn, decision.place, key) for key in decision.keys}

    def forget(self) -> None:
        self.queued, self.waved_off = {}, set()
