"""Taking out of frames the values that a seat does not know, and drawing others for a guess."""

from __future__ import annotations

from itertools import compress, count
from typing import Any

from interpreter.program.ir import LABELS
from interpreter.runtime.data import NO_TEXT, NOTHING, Frame, Text, Thing, swapped
from interpreter.runtime.state import labels
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.labels import Labelled, Pick

_BLANKS: dict[type, Any] = {Thing: NOTHING, Text: NO_TEXT, int: 0, bool: False, str: "", tuple: ()}


def scrub(true: State, frame: Frame, observers: int) -> None:
    """An untold answer or roll is left as its Pick. What was worked out from a secret is blank."""
    kept = {}
    for slot, labelled in (frame[LABELS] or {}).items():
        if slot < 0:
            continue
        label = labelled.to(observers)[0]
        if labels.is_by_name(label):
            kept[slot] = Labelled(labels.BY_NAME)
        value, picks = frame[slot], labels.untold(true, label, observers)
        is_secret = labels.knowers(true, label) & observers != observers
        if is_secret and type(value) is Thing and labels.viewers_of(true, value) & observers:
            is_secret = not any(
                type(one) is labels.Secret and one.subject is value for one in label
            )
        if picks or is_secret:
            picks.sort(key=lambda pick: pick.number)
            frame[slot] = _stand_in(value, [] if is_secret else picks)
    frame[LABELS] = labels.settled(kept)


def _stand_in(value: Any, picks: list[Pick]) -> Any:
    picks = [pick for pick in picks if pick.value is not None]
    if len(picks) == 1 and type(picks[0].value) is type(value) and picks[0].value == value:
        return _Untold((picks[0],), False)
    if picks and value == tuple(pick.value for pick in picks):
        return _Untold(tuple(picks), True)
    return _BLANKS.get(type(value))


class _Untold:
    def __init__(self, picks: tuple[Pick, ...], is_list: bool) -> None:
        self.picks, self.is_list = picks, is_list

    def drawn(self, seed: int) -> Any:
        """Each slot that held one pick gets the same value."""
        if not self.is_list:
            alternatives = self.picks[0].alternatives
            return alternatives[_chance(seed, self.picks[0]).below(len(alternatives))]
        shuffled = _chance(seed, self.picks[0]).shuffled(self.picks[0].alternatives)
        return shuffled[: len(self.picks)]


def _chance(seed: int, pick: Pick) -> Chance:
    return Chance.seeded(seed << 32 | pick.number)


def refill(frame: Frame, swaps: dict[Thing, Thing], seed: int) -> None:
    """For one guess. A thing known by place is now whatever lies there; one known by name stays."""
    by_name = frame[LABELS] or ()
    for slot in compress(count(), frame):  # most are empty
        if type(value := frame[slot]) is _Untold:
            frame[slot] = value = value.drawn(seed)
        if slot not in by_name:
            frame[slot] = swapped(value, swaps)
