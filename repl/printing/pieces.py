"""What is to be printed: each card or board, with its drawings and the warnings about them."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from interpreter import limits
from interpreter.catalogue import Card
from interpreter.errors import RulesError, UsageError
from interpreter.program.model import Definition
from interpreter.syntax.diagnostic import Diagnostic
from repl.printing.drawing.model import Drawing, texts_in
from repl.printing.layout.contents import Front
from repl.printing.layout.designer import Designer


@frozen(eq=False)
class Piece:
    thing: Definition
    deck: str
    is_board: bool
    front: Drawing
    back: Drawing

    @property
    def copies(self) -> int:
        return self.thing.copies

    @property
    def size(self) -> tuple[float, float]:
        return self.front.width, self.front.height


def pieces_of(cards: Sequence[Card], designer: Designer) -> list[Piece]:
    """One that is the reverse of another, or whose only copy is on a board, is not printed again.

    Raises RulesError before anything is drawn, if a picture or size cannot be used.
    """
    if (count := sum(card.copies for card in cards)) > limits.PRINTED_CARDS:
        most = max(cards, key=lambda card: card.copies).definition
        raise UsageError(
            f"That is {count:,} cards, and at most {limits.PRINTED_CARDS:,} are printed at once. "
            f"The most copies are of {most}: x{most.copies} at {most.span.place}.\n"
            "Correct the count, or print a part with --deck, --kind or --from."
        )
    fronts = _separate([designer.contents.front(card.definition) for card in cards])
    for front in fronts:
        designer.contents.check(front.thing)
    if errors := [one for one in designer.problems if one.severity == "error"]:
        raise RulesError(errors)
    return [
        Piece(
            front.thing,
            front.face.deck,
            bool(front.face.parts),
            designer.front(front.thing),
            designer.back(front.thing),
        )
        for front in fronts
    ]


def _separate(fronts: list[Front]) -> list[Front]:
    """Of two that are each other's reverse, the first is kept."""
    kept = dict.fromkeys(front.thing for front in fronts)
    for front in fronts:
        if front.thing in kept:
            parts = (part for part in front.face.parts if part.copies == 1)
            for other in (*parts, front.face.reverse):
                if other and other is not front.thing:
                    kept.pop(other, None)
    return [front for front in fronts if front.thing in kept]


def too_long(designer: Designer, *, has_last_page: bool) -> Iterator[Diagnostic]:
    outcome = "It is printed in full on the last page" if has_last_page else "It is cut short"
    for thing in designer.too_long:
        yield Diagnostic(
            "too-long-to-print",
            "this card's text does not fit on a card, even in the smallest type",
            thing.span,
            hint=f'{outcome}. Give it a shorter "text".',
            severity="warning",
        )


def missing_characters(pieces: Sequence[Piece]) -> Iterator[Diagnostic]:
    """Each character is reported at the first card that has it."""
    known = {" "}
    for piece in pieces:
        texts = texts_in([piece.front, piece.back])
        letters = (letter for one in texts if one.font.family is None for letter in one.text)
        if missing := [letter for letter in dict.fromkeys(letters) if letter not in known]:
            known.update(missing)
            yield Diagnostic(
                "missing-character",
                f"Cardwright's fonts lack {' '.join(missing[:20])}, so each is drawn as a box",
                piece.thing.span,
                hint='Use a symbol such as "[star]" instead; or print with --format html, '
                "which also has this computer's fonts.",
                severity="warning",
            )
