"""The help that one seat has asked for: its marks on rivals, its guide, and hints."""

from __future__ import annotations

from collections.abc import Container
from contextlib import suppress
from typing import Any, Final

from attrs import Factory, define

from interpreter.bots import DEFAULT_OPPONENT
from interpreter.errors import PlayError, UsageError
from interpreter.referee.bot_turn import BotTurn, Thinker
from interpreter.runtime import Game, Tip, Voice, tips_for

LONGEST_MARK: Final = 60


@define
class Aids:
    """`tips_read` are the ids of the tips that came with questions since answered."""

    marks: dict[int, str] = Factory(dict)
    is_guided: bool = False
    tips_read: frozenset[int] = frozenset()

    def mark(self, rival: int, words: str) -> None:
        if not isinstance(words, str) or len(words := " ".join(words.split())) > LONGEST_MARK:
            raise UsageError(f"A mark is a text of at most {LONGEST_MARK} characters.")
        self.marks = {seat: mark for seat, mark in {**self.marks, rival: words}.items() if mark}

    def read_after(self, game: Game) -> frozenset[int]:
        """What `tips_read` will be, once the game's question has been answered."""
        with suppress(PlayError):
            due = tips_due(game, game.voice, self.tips_read) if self.is_guided else ()
            return self.tips_read | {tip.id for tip in due}
        return self.tips_read

    def to_notes(self) -> dict[str, Any]:
        marks = [list(one) for one in sorted(self.marks.items())]
        return {"marks": marks, "guided": self.is_guided, "tips": sorted(self.tips_read)}

    def restore(self, notes: object) -> None:
        """Take up what `to_notes` gave. A save may hold anything there, and the rest is ignored."""
        match notes:
            case {"marks": list(marks), "guided": bool(is_guided), "tips": list(tips)}:
                self.is_guided = is_guided
                self.tips_read = frozenset(one for one in tips if type(one) is int)
                for one in marks:
                    match one:
                        case [int(rival), str(words)]:
                            self.mark(rival, words[:LONGEST_MARK])


def restored(notes: object, players: int) -> list[Aids]:
    """Each seat's, from a save's list of `to_notes`."""
    seats = [Aids() for _ in range(players)]
    for aids, saved in zip(seats, notes if isinstance(notes, list) else (), strict=False):
        aids.restore(saved)
    return seats


def tips_due(game: Game, voice: Voice, read: Container[int]) -> tuple[Tip, ...]:
    """The general ones come one to a question, so that a newcomer never gets a wall of text."""
    unread = [tip for tip in tips_for(game, voice) if tip.id not in read]
    general = [tip for tip in unread if tip.is_general]
    return (*general[:1], *(tip for tip in unread if not tip.is_general))


class Hint:
    """Call it for the key that a bot would take. With no game, it is for an idle stop.

    The bot is new, and its seed tells nothing, so the same position gets the same hint.
    """

    def __init__(self, game: Game | None) -> None:
        self.keys = game.decision.keys if game and game.decision else ("Done",)
        self.turn = BotTurn(Thinker.of(DEFAULT_OPPONENT, 0), game.fork()) if game else None

    def __call__(self) -> str:
        return self.keys[self.turn.think() if self.turn else 0]
