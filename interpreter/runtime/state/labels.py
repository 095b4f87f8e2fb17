"""Labels: what a value was worked out from that somebody may not know."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, Final, NamedTuple

from attrs import frozen

from interpreter.program.ir import LABELS
from interpreter.runtime.compiled.layout import EVERYONE
from interpreter.runtime.data import HIDDEN, Frame, Thing
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State


class Secret(NamedTuple):
    """What a thing is or, given a column, the value that it had there. `viewers` knew it then."""

    subject: Thing
    viewers: int
    column: int = 0
    value: Any = None


@frozen(eq=False)
class Pick:
    """An answer or a roll. Saying it tells it, but until then a guess must not hold it."""

    number: int
    value: Any
    alternatives: tuple[Any, ...] | range


class Reference(Enum):
    """How a value came by the hidden things in it. With neither, it was by their places."""

    BY_NAME = "Everyone knows which card it is, but not where it lies"
    BY_PLACE = "Everyone knows where it lies, but not which card it is"


Label = frozenset[Secret | Pick | Reference]
PUBLIC: Final[Label] = frozenset()
BY_NAME: Final[Label] = frozenset({Reference.BY_NAME})
UNKNOWABLE: Final[Label] = frozenset({Secret(HIDDEN, 0)})


# Of some observers, or of all with None: a label, and an outline of the value. That is what can be
# shown of a secret text, or all that a secret list might hold.
Find = Callable[[int | None], tuple[Label, Any]]


class Labelled:
    """What a frame keeps for a slot. Few labels are ever read, so most are worked out `later`.

    `depth` counts the labels that wait on each other. One that `is_plain` has only its `picks`.
    """

    __slots__ = ("_find", "_found", "depth", "is_plain", "picks")

    def __init__(self, label: Label, outline: Any = None) -> None:
        self._found: dict[int | None, tuple[Label, Any]] = {None: (label, outline)}
        self._find: Find | None = None
        self.picks: Label = frozenset([part for part in label if type(part) is Pick])
        self.depth, self.is_plain = 0, len(self.picks) == len(label)

    @classmethod
    def later(cls, find: Find, picks: Label, depth: int) -> Labelled:
        kept = cls.__new__(cls)
        kept._found, kept._find, kept.picks, kept.depth, kept.is_plain = (
            {},
            find,
            picks,
            depth,
            False,
        )
        return kept

    def to(self, observers: int | None) -> tuple[Label, Any]:
        """It may leave out the secrets that all the observers know."""
        find = self._find
        if find is None:
            return self._found[None]
        if observers not in self._found:
            self._found[observers] = found = find(observers)
            if observers is None:
                self._find, self.depth, self.is_plain = None, 0, found[0] == self.picks
        return self._found[observers]

    @property
    def label(self) -> Label:
        return self.to(None)[0]


@frozen(eq=False)
class Veiled:
    """A part of a text, which is "?" to a reader who does not know all of its label."""

    value: Any
    label: Label


def label_of(frame: Frame | tuple[Any, ...], slot: int, observers: int | None = None) -> Label:
    kept = frame[LABELS]
    return kept[slot].to(observers)[0] if kept and slot in kept else PUBLIC


def set_label(frame: Frame, slot: int, label: Label, outline: Any = None) -> None:
    keep(frame, slot, Labelled(label, outline) if label else None)


def keep(frame: Frame, slot: int, labelled: Labelled | None) -> None:
    """Forks share a frame's labels, so they are replaced and not changed."""
    kept = frame[LABELS] or {}
    if labelled is not None:
        frame[LABELS] = {**kept, slot: labelled}
    elif slot in kept:
        frame[LABELS] = {at: one for at, one in kept.items() if at != slot}


class _Settled(dict[int, Labelled]):
    """An entry of the index holds these, and is used as a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return len(self)


def settled(kept: dict[int, Labelled] | None) -> dict[int, Labelled] | None:
    """A frame's labels, for a lasting effect. None is left waiting with a snapshot."""
    return _Settled({at: one for at, one in (kept or {}).items() if at > 0 and one.label}) or None


def has_secrets(label: Label) -> bool:
    return any(type(part) is Secret for part in label)


def is_by_name(label: Label) -> bool:
    return Reference.BY_NAME in label and Reference.BY_PLACE not in label


def names(event: Frame, subject: Thing) -> bool:
    """Whether an event was given this thing by name, so that its rules are no secret."""
    kept = event[LABELS] or {}
    return any(at > 0 and event[at] is subject and is_by_name(kept[at].label) for at in kept)


def viewers_of(state: State, subject: Thing) -> int:
    return 0 if subject in state.blanked else visibility.viewers_of(state, subject)


def knowers(state: State, label: Label) -> int:
    """The seats that knew each of its secrets then, or have seen it since."""
    seats = EVERYONE
    for part in label:
        if type(part) is not Secret:
            continue
        subject, viewers, column, value = part
        if not column:
            viewers |= viewers_of(state, subject)
        elif state.columns[column][subject] == value:
            viewers |= visibility.field_viewers(state, column, subject)
        seats &= viewers
    return seats


def new_pick(state: State, value: Any, alternatives: tuple[Any, ...] | range, seats: int) -> Label:
    state.picks += 1
    label: Label = frozenset({Pick(state.picks, value, alternatives)})
    tell(state, label, seats)
    return label


def tell(state: State, label: Iterable[object], seats: int) -> None:
    """These seats now know its picks."""
    if picks := sum(1 << part.number for part in label if type(part) is Pick):
        told = state.told or (0,) * len(state.players)
        state.told = tuple([own | picks if seats >> at & 1 else own for at, own in enumerate(told)])


def untold(state: State, label: Label, observers: int) -> list[Pick]:
    seats = [own for at, own in enumerate(state.told) if observers >> at & 1]
    return [
        part
        for part in label
        if type(part) is Pick and not (seats and all(own >> part.number & 1 for own in seats))
    ]


def is_known(state: State, label: Label, observers: int) -> bool:
    return knowers(state, label) & observers == observers and not untold(state, label, observers)
