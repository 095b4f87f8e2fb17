"""All that the screen may show at one moment. It is read from one seat's update, and no other."""

from __future__ import annotations

from collections.abc import Sequence, Set
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from interpreter import Option, PlayError, View
from interpreter.referee import Rival
from interpreter.runtime import Phrase
from interpreter.runtime.text.board.sections import Piece, Section
from repl.table.fullscreen import notebook
from repl.table.fullscreen.board.blocks import Block, Fitting, blocks_of
from repl.table.fullscreen.board.changes import Changes
from repl.table.fullscreen.board.parts import Painter
from repl.table.fullscreen.log import Log, Remark
from repl.table.render.text import Line
from repl.table.seat import Seat


class Look(NamedTuple):
    """What a seat has seen already: a board, and so many lines of the log."""

    view: View | None
    lines: int


class Scene:
    """Its parts are worked out as they are drawn. `failure` is set if the board's rules fail.

    The seat's earlier `rivals` can be passed on, to save working out its notebook again.
    """

    def __init__(
        self,
        seat: Seat,
        last_look: Look,
        remarks: Sequence[Remark],
        rivals: tuple[Rival, ...] | None = None,
    ) -> None:
        if rivals is not None:
            self.rivals = rivals
        self.seat, self.t, self.update = seat, seat.t, seat.update
        self.view, self.failure = self.update.view, ""
        self._last_look, self._remarks = last_look, remarks
        self.question = None if seat.confirming or not seat.options else self.update.question
        self.options = seat.options if self.question else ()
        self.numbers = seat.numbers if self.question else []
        self.offers = seat.quiet_options if "play" in seat.powers and not seat.confirming else ()
        self._boards: dict[object, list[Line]] = {}

    @property
    def choices(self) -> tuple[Option, ...]:
        """All that the cursor can be on."""
        return (*self.options, *self.offers)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        try:
            return self.view.sections
        except PlayError as error:
            self.seat.saw_failure, self.failure = True, self.seat.failure(error)
            return ()

    @cached_property
    def painter(self) -> Painter:
        before: Sequence[Section] = ()
        with suppress(PlayError):
            before = self._last_look.view.sections if self._last_look.view else ()
        return Painter(self.view.names, self.seat.language, Changes(self.sections, before))

    @cached_property
    def status(self) -> Phrase:
        with suppress(PlayError):
            if self.view.seat is not None:
                return self.view.status
        return Phrase.of(())

    @cached_property
    def tips(self) -> tuple[Phrase, ...]:
        with suppress(PlayError):
            return self.question.tips if self.question else ()
        return ()

    @cached_property
    def rivals(self) -> tuple[Rival, ...]:
        """Empty unless there is something to deduce, or the seat has made a note."""
        found: tuple[Rival, ...] = ()
        with suppress(PlayError):
            if self.view.seat is not None:
                found = self.seat.table.notebook(self.view.seat, self.view.voice)
        is_of_use = any(one.mark or (one.roles and not one.is_seen) for one in found)
        has_roles = any(one.secrecy == "covered_panel" for one in self.sections)
        return found if is_of_use or has_roles else ()

    @cached_property
    def blocks(self) -> list[Block]:
        remarks = notebook.in_brief(self.rivals, self.painter)
        return blocks_of(self.sections, self.painter, remarks)

    @cached_property
    def log(self) -> Log:
        people = {f"p{at + 1}": at for at in range(self.view.players)}
        for block in (one for one in self.blocks if one.owner is not None and not one.is_private):
            people |= {span.id: block.owner or 0 for span in block.title.spans if span.id}
        places = {one.id for block in self.blocks for one in block.places}
        read = self._last_look.lines
        return Log(self.view, self.painter, read, self._remarks, people, places)

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        """By id. Where one is drawn twice, it is the one with more on it."""
        found = (one for block in self.blocks for one in block.pieces)
        return {one.id: one for one in sorted(found, key=lambda one: len(one.parts))}

    @cached_property
    def is_status_on_board(self) -> bool:
        """Whether it names several things, all of which the board draws."""
        things = [span for span in self.status.spans if span.role == "thing"]
        drawn = {one for block in self.blocks for one in block.ids}
        return len(things) > 1 and all(one.id in drawn for one in things)

    def card_named(self, thing: str) -> str:
        """The name as declared of the thing with that id, if the screen names it."""
        phrases = [self.status, *self.choices, *self.log.worded]
        phrases += [clue.text for one in self.rivals for clue in one.clues]
        phrases += [self.question.prompt] if self.question else []
        phrases += [phrase for block in self.blocks for phrase in block.phrases]
        return next((span.card for one in phrases for span in one.spans if span.id == thing), "")

    def board(self, pointed: Option | None, columns: int, rows: int, more_rows: int) -> list[Line]:
        ranked = self._ranked(set(pointed.things if pointed else ()))
        key = (*ranked, columns, rows, more_rows)
        if key not in self._boards:
            told = {span.card for span in self.status.spans}
            secrets = (one for one in ranked if one.is_private and not one.is_large)
            spare = {one for one in secrets if all(piece.face in told for piece in one.pieces)}
            self._boards[key] = Fitting(self.blocks, ranked, spare, columns).fit(rows, more_rows)
        return self._boards[key]

    def _ranked(self, pointed: Set[str]) -> list[Block]:
        """First comes what the question is about, then the seat's own, then the active player's."""
        view = self.view
        things = {thing for option in self.options for thing in option.things}
        named = {span.id for span in self.question.prompt.spans} if self.question else set()
        # Wherever a player's cards are in question, it is their part of the table that matters.
        things |= {f"p{b.owner + 1}" for b in self.blocks if b.owner is not None and b.ids & things}

        def weight(block: Block) -> tuple[bool, ...]:
            return (
                bool(block.ids & pointed),
                bool(block.ids & things),
                block.is_players,
                bool(block.ids & named) and block.owner != view.seat,
                block.owner is not None and block.owner == view.seat,
                block.owner is None,
                block.owner == view.active,
            )

        return sorted(self.blocks, key=weight, reverse=True)
