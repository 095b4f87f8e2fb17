"""The way from a game's things to their drawings."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from interpreter.program.model import Definition
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic, distinct
from repl.printing.drawing.model import Drawing, texts_in
from repl.printing.layout.backs import card_back
from repl.printing.layout.boards import board, panel_alone
from repl.printing.layout.contents import Back, Contents, Front
from repl.printing.layout.framed import framed_card
from repl.printing.layout.playing import playing_card, whole_picture
from repl.printing.layout.typesetting import CUT_MARK
from repl.table.language import ENGLISH, Language


class Designer:
    """Draws a game's things in one language, as they are before set-up. Each is drawn once.

    A picture, colour or size that cannot be used gets a stand-in, and an entry in `problems`. It
    raises PlayError if a `face_` value fails, and RulesError if a picture proves to be damaged.
    """

    def __init__(self, rules: Rules, language: Language = ENGLISH) -> None:
        self.contents = Contents(rules, language)
        self._language = language
        self._fronts: dict[Definition, Drawing] = {}
        self._backs: dict[Back, Drawing] = {}

    @property
    def problems(self) -> list[Diagnostic]:
        return distinct(self.contents.problems)

    @property
    def too_long(self) -> list[Definition]:
        """Of the things drawn so far, those with any words cut short."""
        return [
            thing
            for thing, drawing in self._fronts.items()
            if any(text.text.endswith(CUT_MARK) for text in texts_in([drawing]))
        ]

    def front(self, thing: Definition) -> Drawing:
        if thing not in self._fronts:
            front = self.contents.front(thing)
            words = "\n".join(self._description(front, with_parts=True))
            self._fronts[thing] = evolve(self._laid_out(front), title=front.name, description=words)
        return self._fronts[thing]

    def back(self, thing: Definition) -> Drawing:
        """Things with equal backs get the same object. A two-sided one gets its other face."""
        if reverse := self.contents.front(thing).face.reverse:
            return self.front(reverse)
        back = self.contents.back(thing)
        if back not in self._backs:
            self._backs[back] = evolve(card_back(back), title=back.title.replace("\n", " "))
        return self._backs[back]

    def _laid_out(self, front: Front) -> Drawing:
        face = front.face
        if face.layout == "whole picture" and front.art:
            return whole_picture(front.art, face.width, face.height)
        if face.parts:
            return board(front, self.contents.front)
        if face.top or face.bottom:
            return panel_alone(front, self.contents.front)
        return playing_card(front) if face.layout == "playing card" else framed_card(front)

    def _description(self, front: Front, *, with_parts: bool) -> Iterator[str]:
        face, comma = front.face, self._language.t(", ")
        rows = [[self.contents.front(one).name for one in row] for row in (face.top, face.bottom)]
        badges = [one for one in (face.left, face.right) if one[1:-1] not in front.symbols]
        lines = [comma.join(filter(None, (face.type, *badges))), face.text, face.note]
        yield from filter(None, (*lines, *map(comma.join, rows)))
        for part in map(self.contents.front, face.parts if with_parts else ()):
            yield from ("", part.name, *self._description(part, with_parts=False))
