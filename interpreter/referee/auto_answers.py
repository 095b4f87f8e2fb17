"""The answers that a person has given ahead of time, so that offers do not wear them out."""

from __future__ import annotations

from pathlib import PurePath
from typing import Any

from attrs import Factory, define, evolve

from interpreter.runtime import Decision, Game, PassedOffer


@define
class AutoAnswers:
    """One seat's. `passed` is the last quiet offer that it had.

    What a seat asks for waits until `apply_requests`. During another's private stop the game may
    or may not have run on, and a change that took effect at once would tell which.
    """

    passed: PassedOffer | None = None
    wants_stops: bool = False
    _wants_queued: frozenset[str] = frozenset()
    _wants_cleared: bool = False
    _stops: bool = False
    _queued: dict[str, int] = Factory(dict)  # an option's key, and the turn it was queued in
    _waved_off: frozenset[tuple[int, str, str]] = frozenset()

    @property
    def queued(self) -> tuple[str, ...]:
        """With the requests counted in."""
        kept = () if self._wants_cleared else self._queued
        return tuple(sorted({*kept, *self._wants_queued}))

    def request_queue(self, key: str) -> None:
        self._wants_queued |= {key}

    def request_clear(self) -> None:
        self._wants_queued, self._wants_cleared = frozenset(), True

    def apply_requests(self, turn: int) -> None:
        if self._wants_cleared:
            self._queued, self._waved_off = {}, frozenset()
        self._queued = self._queued | dict.fromkeys(sorted(self._wants_queued), turn)
        self._wants_queued, self._wants_cleared, self._stops = frozenset(), False, self.wants_stops

    def clear(self) -> None:
        self.request_clear()
        self.apply_requests(0)

    def answer(self, game: Game, *, can_stop: bool) -> int | None:
        """The option to take without asking, if there is one."""
        decision, turn = game.decision, game.turn
        if is_foregone(game):
            return 0
        if decision is None or not decision.can_pass:
            return None
        if decision.quiet:
            self.passed = PassedOffer(game)
        keys = decision.keys
        self._queued = {key: since for key, since in self._queued.items() if turn <= since + 1}
        for key in self._queued:
            if key in keys:
                del self._queued[key]
                return keys.index(key)
        if decision.quiet and not (self._stops and can_stop):
            return len(keys) - 1
        place = _place(decision)
        return len(keys) - 1 if all((turn, place, k) in self._waved_off for k in keys) else None

    def wave_off(self, decision: Decision, turn: int) -> None:
        """Pass this offer for the rest of the turn, unless it comes with something new."""
        kept = frozenset(one for one in self._waved_off if one[0] == turn)
        self._waved_off = kept | {(turn, _place(decision), key) for key in decision.keys}

    def to_notes(self, turn: int) -> dict[str, Any]:
        applied = evolve(self)
        applied.apply_requests(turn)
        waved_off = [list(one) for one in sorted(applied._waved_off)]
        return {"stops": applied._stops, "queued": applied._queued, "waved_off": waved_off}

    def restore(self, notes: object) -> None:
        """Take up what `to_notes` gave. A save may hold anything there, and the rest is ignored."""
        match notes:
            case {"stops": bool(stops), "queued": dict(queued), "waved_off": list(waved_off)}:
                self._stops = self.wants_stops = stops
                self._queued = {key: turn for key, turn in queued.items() if type(turn) is int}
                offers = (tuple(one) for one in waved_off if isinstance(one, list))
                self._waved_off = frozenset(
                    one for one in offers if list(map(type, one)) == [int, str, str]
                )


def restore_all(seats: list[AutoAnswers], notes: object) -> None:
    """From a save's list of `to_notes`."""
    for auto, saved in zip(seats, notes if isinstance(notes, list) else (), strict=False):
        auto.restore(saved)


def is_only_rival(key: str, players: int) -> bool:
    return players == 2 and key in ("p1", "p2")


def is_foregone(game: Game) -> bool:
    """Whether the question is which player, when only the one rival can be meant."""
    decision = game.decision
    if decision is None or game.players != 2 or len(decision.options) != 1:
        return False
    return decision.keys == (f"p{2 - decision.seat}",)


def _place(decision: Decision) -> str:
    """The line that asks, without its folder, which is another once the rules come from a save."""
    return PurePath(decision.place).name
