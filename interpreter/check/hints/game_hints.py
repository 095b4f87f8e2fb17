"""Fitting general hints to the game at hand, whose words the parser does not know."""

import re
from collections.abc import Iterator
from functools import cached_property

from attrs import evolve

from interpreter.check.hints.similar_cards import SimilarCards
from interpreter.check.report import usage
from interpreter.program.model import Program
from interpreter.program.types import NUMBER, TRUTH, Kind, ZoneOf
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.recover.examples import STEP, TEST

_UNTIL = re.compile(r"^\s+(until \w+ of you):")


def with_game_hints(
    diagnostics: list[Diagnostic], program: Program, game: str
) -> Iterator[Diagnostic]:
    """`game` is the name that a command would call it by."""
    hints = _GameHints(program, game)
    for one in diagnostics:
        hint = hints.hint(one)
        yield one if hint == one.hint else evolve(one, hint=hint)


class _GameHints:
    def __init__(self, program: Program, game: str) -> None:
        self.program, self.game = program, game

    def hint(self, diagnostic: Diagnostic) -> str:
        hint = diagnostic.hint.replace("cardwright words GAME", f"cardwright words {self.game}")
        if STEP in hint or ("has no verb" in diagnostic.message and diagnostic.fix is None):
            hint = self._for_step(hint, diagnostic.span.line_text.rpartition(": ")[2])
        if hint == TEST and (test := self._test_for(diagnostic.span.text)):
            hint = f"Write: {test}"
        if "until EVENT" in hint and self._ending:
            hint += f"\nEVENT is the verb that ends it, as in: {self._ending}"
        return hint

    def _for_step(self, hint: str, step: str) -> str:
        """A card that says the same in other verbs is a better guide than the step's own verb."""
        card, written = self._similar_cards.hint(step), self._phrase_in(step)
        its_steps = card.partition("\n")[2].split()
        if written and (not card or written.split()[0] in its_steps):
            hint = hint.replace(STEP, f"It is written: {written}")
        return f"{hint.replace(STEP, '')}\n{card}".strip() if card else hint

    @cached_property
    def _similar_cards(self) -> SimilarCards:
        return SimilarCards(self.program)

    def _test_for(self, sentence: str) -> str:
        """From its subject, its last word, and any "not" or number between them."""
        subject, link, *words = sentence.lower().split()
        if not words:
            return ""
        subject, word = sentence.split()[0], words[-1].removesuffix("s")
        is_denied, program = bool({"not", "no"} & set(words)), self.program
        amount = next((one for one in words if one.isdigit()), "")
        sign = "<=" if {"less", "fewer", "most"} & set(words) else ">="
        sign = sign.removesuffix("=") if "than" in words else sign
        member = next(iter(program.members.named(word)), None)
        if link not in ("has", "have") and any(k.name == word for k in program.kinds):
            return f"{subject} is {'not ' * is_denied}{word}"
        for field in program.fields:
            read = f"{subject}.{field.name}"
            if field.kind.name != "player":
                continue
            if member and field.type is member.enum:
                return f"{read} {'!=' if is_denied else '=='} {word}"
            if field.name in (word, words[-1]) and field.type is NUMBER:
                usual = "== 0" if is_denied else "> 0"
                return f"{read} {f'{sign} {amount}' if amount else usual}"
            item = field.type.item if isinstance(field.type, ZoneOf) else None
            holds = isinstance(item, Kind) and item.name == word
            if holds and amount:
                return f"count({read}) {sign} {amount}"
            if holds or (field.name == words[-1] and field.type is TRUTH):
                return "not " * is_denied + read
        return ""

    def _phrase_in(self, step: str) -> str:
        """That of the verb which opens the step, or follows its actor."""
        for word in re.findall(r"\w+", step)[:2]:
            if verbs := self.program.verbs.named(word) or self.program.verbs.named(word[:-1]):
                return usage(verbs[0])
        return ""

    @cached_property
    def _ending(self) -> str:
        """The first that the game's own things use."""
        things = (one for one in self.program.definitions if not one.author.pack.is_added)
        sources = dict.fromkeys(thing.span.source for thing in things)
        found = (_UNTIL.match(line) for source in sources for line in source.lines)
        return next((one[1] for one in found if one), "")
