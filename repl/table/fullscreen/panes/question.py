"""The question with its options, and the card that the cursor or the mouse is on."""

from __future__ import annotations

from typing import Final

from interpreter import Option, PlayError
from repl.table.catalogue import catalogue, details
from repl.table.fullscreen import lines
from repl.table.fullscreen.lines import SPACE
from repl.table.fullscreen.navigation import Navigation
from repl.table.fullscreen.scene import Scene
from repl.table.render import text
from repl.table.render.text import Line

OPTION: Final = "@option:"


class QuestionPane:
    """`pointed` is the index of the choice that Enter would take.

    `whole` has the index of each that was last drawn with all of its label.
    """

    def __init__(self, scene: Scene, columns: int, pointed: int | None) -> None:
        self._scene, self._columns, self._pointed = scene, columns, pointed
        self.whole: set[int] = set()
        self._digits = len(str(max(scene.numbers, default=1)))
        asked = scene.painter.phrase(scene.question.prompt, "question") if scene.question else []
        self._asked = [[SPACE, *one] for one in text.wrapped(asked, columns - 1)] if asked else []

    @property
    def least_rows(self) -> int:
        """With one for each option."""
        return len(self._asked) + len(self._scene.choices)

    def draw(self, rows: int, navigation: Navigation) -> list[Line]:
        """Options are wrapped if there is room, and scroll only if one row each is too many."""
        count = len(self._scene.choices)
        asked = lines.at_most(self._asked, max(rows - count, min(3, rows - 2), 1), self._columns)
        room = rows - len(asked)
        if count > room:
            return [*asked, *self._scrolled(room, navigation)]
        heights = [len(self._wrapped(at)) for at in range(count)]
        most = room if sum(heights) <= room else room // count
        return [*asked, *(row for at in range(count) for row in self._box(at, most))]

    def _scrolled(self, rows: int, navigation: Navigation) -> list[Line]:
        count, shown = len(self._scene.choices), max(1, rows - 1)
        first = min(navigation.first_option, count - shown)
        if self._pointed is not None:
            first = max(min(first, self._pointed), self._pointed - shown + 1)
        navigation.first_option = first
        hidden = (("↑", first), ("↓", count - first - shown))
        more = [f"{sign} {self._scene.t('{number} more', number=n)}" for sign, n in hidden if n]
        drawn = [self._box(at, 1)[0] for at in range(first, first + shown)]
        return [*drawn, text.styled(" " * (self._digits + 3) + "  ".join(more), "key")]

    def _wrapped(self, at: int) -> list[Line]:
        line = [*self._label(at), *self._note(at)]
        return text.wrapped(line, self._columns, self._digits + 3)

    def _label(self, at: int) -> Line:
        numbers = self._scene.numbers
        key = (
            f"{numbers[at]:>{self._digits}}. " if at < len(numbers) else f"{'·':>{self._digits}}  "
        )
        arrow = ">" if at == self._pointed else " "
        return [("key", arrow + key), *self._scene.painter.phrase(self._scene.choices[at])]

    def _note(self, at: int) -> Line:
        scene, option = self._scene, self._scene.choices[at]
        is_offer = at >= len(scene.options)
        if is_offer and option.key in scene.update.queued:
            return text.styled(f" {scene.t('(queued)')}", "good")
        if warning := scene.seat.warning(option):
            return text.styled(warning, "warning")
        return text.styled(f" {scene.t('(at any time)')}", "faint") if is_offer else []

    def _box(self, at: int, rows: int) -> list[Line]:
        """If the label is cut short, its note is still shown."""
        box, note = self._wrapped(at), self._note(at)
        if len(box) <= rows:
            self.whole.add(at)
        else:
            label = self._label(at)
            box = text.wrapped(label, self._columns, self._digits + 3) if rows > 1 else [label]
            last = lines.at_most(box, rows, self._columns)[-1]
            box = [
                *box[: min(rows, len(box)) - 1],
                [*lines.cut(last, self._columns - text.width(note)), *note],
            ]
        style = f"{OPTION}{at}" + " cursor" * (at == self._pointed)
        return [lines.restyled(lines.fitted(line, self._columns), style) for line in box]


def about_option(scene: Scene, option: Option, columns: int, *, is_whole: bool) -> list[Line]:
    """Its whole label, and then its card. Empty if that adds nothing to the list of options."""
    label = scene.painter.phrase(option)
    card = scene.seat.text_of(option)
    if card and " ".join(card.split()) not in " ".join(option.split()):
        printed = _printed(scene, option.about or "", [])
        return lines.wrapped(printed if is_whole else [label, *printed], columns)
    return [] if is_whole else lines.wrapped([label], columns)


def about_thing(scene: Scene, thing: str, columns: int) -> list[Line]:
    piece = scene.pieces.get(thing)
    marks = scene.painter.marks(piece) if piece else []
    return lines.wrapped(_printed(scene, scene.card_named(thing), marks), columns)


def _printed(scene: Scene, name: str, marks: Line) -> list[Line]:
    """`marks` are what lies on it now."""
    rules, language, drawn = scene.seat.table.game.rules, scene.seat.language, list[Line]()
    try:
        cards = catalogue(rules, language).get(name, [])
    except PlayError:
        return []
    for card in {one.text: one for one in cards}.values():
        facts = marks or text.styled(details(card, rules, language), "faint")
        drawn.append([*text.styled(card.name, "thing"), ("", "  "), *facts])
        drawn += [text.styled(row) for row in card.text.split("\n") if row]
    return drawn
