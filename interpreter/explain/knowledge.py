"""What one seat knows of the game. Every explanation is worked out from this alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, Final

from interpreter import limits
from interpreter.describe import claims, english, new_work, nouns
from interpreter.describe.context import Context, TooLongError
from interpreter.describe.english import Words
from interpreter.describe.summary import summary
from interpreter.explain.reasons import Reason
from interpreter.explain.translatable import Translatable
from interpreter.program import ir
from interpreter.program.ir import CODE, THIS
from interpreter.program.model import Ability, Verb
from interpreter.program.types import Kind
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.data import GAME, HIDDEN, Frame, Text, Thing, literal, stock, things_in
from interpreter.runtime.faults import Fault
from interpreter.runtime.sandbox import TYPED
from interpreter.runtime.secrets import masking, resampling
from interpreter.runtime.state import ability_index, visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text.wording import Phrase, Reader, Voice
from interpreter.runtime.vm import lookahead

UNKNOWN: Final[Any] = object()
_GUESSES: Final = 4


def guesses(true: State, observers: int) -> Iterator[State]:
    """Ways that the secrets might lie: the same ones however they do. No hidden ability works."""
    for guess in map(resampling.Resampler(true, observers).dealt, range(_GUESSES)):
        hidden = set(visibility.hidden_things(guess, observers))
        for entry in list(chain.from_iterable(guess.live)):
            if entry.source in hidden:
                ability_index.remove(guess, entry)
        yield guess


class Knowledge:
    """A value is known only if `state` and every guess at the secrets agree on it."""

    def __init__(self, state: State, observers: int, voice: Voice) -> None:
        self.state, self.observers, self.voice = state, observers, voice
        self.compiled, self.program = state.compiled, state.compiled.program
        self.read = Reader(state, voice, self.sees)
        self._others: list[State] = []
        self._blanked: set[Thing] = set()  # masking takes them out of their hidden zones

    @classmethod
    def of(cls, true: State, observers: int, voice: Voice) -> Knowledge:
        knowledge = cls(masking.masked(true, observers), observers, voice)
        knowledge._others = list(guesses(true, observers))
        knowledge._blanked = set(visibility.hidden_things(true, observers))
        return knowledge

    def after(self, phrase: Frame) -> Knowledge:
        """What the seat would know of the game once a phrase was done, as for `can ... after`."""
        for state in (self.state, *self._others):
            state.fuel = limits.STEPS
        later = Knowledge(lookahead.imagine(self.state, phrase), self.observers, self.voice)
        later._others = [lookahead.imagine(state, phrase) for state in self._others]
        later._blanked = self._blanked
        return later

    def sees(self, subject: Thing) -> bool:
        return subject not in self._blanked and visibility.is_seen(
            self.state, subject, self.observers
        )

    def things(self) -> list[Thing]:
        """The players, then the things in sight: those in play first."""
        state, layout = self.state, self.compiled.layout
        zones = sorted(layout.zones, key=lambda at: (at not in layout.in_play, at))
        held = (one for at in zones for items in state.columns[at] for one in items)
        return list(dict.fromkeys(chain(state.players, filter(self.sees, held))))

    def names(self, subject: Thing) -> list[str]:
        """What someone might type for it."""
        state = self.state
        if state.columns[SEAT_BIT][subject]:
            own = ["me", "my", "you"] if state.columns[SEAT_BIT][subject] == self.observers else []
            return [self.read(subject), f"p{state.players.index(subject) + 1}", *own]
        return [self.read(subject), state.columns[MODEL][subject].name]

    def value(self, expr: ir.Expr, frame: Frame) -> Any:
        """Or UNKNOWN."""
        used = tuple(frame[slot] for slot in self.compiled.dependencies.slots(expr))
        if any(one is UNKNOWN for one in used) or not all(map(self.sees, things_in(used))):
            return UNKNOWN
        evaluate, found = self.compiled.evaluator(expr), []
        for state in (self.state, *self._others):
            state.fuel = limits.STEPS
            try:
                found.append(evaluate(state, frame.copy()))
            except (Fault, RecursionError):
                return UNKNOWN
        return found[0] if found.count(found[0]) == len(found) else UNKNOWN

    def say(self, wording: str, /, *arguments: object) -> Phrase:
        """The arguments fill the {blanks} in order."""
        filling = (literal(one) if isinstance(one, str) else one for one in arguments)
        return self.read(stock(wording, *filling))

    def unseen(self) -> Reason:
        return Reason(self.say("That depends on something you cannot see."))

    def noun(self, expr: ir.Expr, frame: Frame) -> str:
        if self.voice.translations:
            return str(self.read(self._translatable(frame).noun(expr)))
        return self._worded(expr, frame, lambda context: nouns.words(context, expr).text)

    def claim(self, test: ir.Expr, frame: Frame, *, holds: bool) -> str:
        if self.voice.translations:
            return str(self.read(self._translatable(frame).sentence(test, holds=holds)))
        said = self._worded(test, frame, lambda context: claims.claim(context, test, holds))
        return english.sentence(said)

    @staticmethod
    def _translatable(frame: Frame) -> Translatable:
        return Translatable(lambda slot: HIDDEN if frame[slot] is UNKNOWN else frame[slot])

    def _worded(self, expr: ir.Expr, frame: Frame, word: Callable[[Context], str]) -> str:
        model = self.state.columns[MODEL][frame[THIS]] or self.program.game
        assert model is not None
        slots = {slot: self._words(frame[slot]) for slot in self.compiled.dependencies.slots(expr)}
        slots.setdefault(ir.YOU, self._words(frame[ir.YOU]))
        try:
            return word(Context(new_work(self.program, model), slots))
        except (TooLongError, RecursionError):
            return expr.span.text

    def _words(self, value: object) -> Words:
        if isinstance(value, Thing) and self.state.columns[SEAT_BIT][value] == self.observers:
            return english.YOU
        if isinstance(value, tuple) and len(value) == 1:
            return self._words(value[0])
        if isinstance(value, Kind):
            return Words(english.article(summary(self.program).noun(value.name)))
        said = self.read(HIDDEN if value is UNKNOWN else value)
        return Words(str(said), many=isinstance(value, tuple) and len(value) > 1)

    def author(self, frame: Frame) -> Text:
        """Whose rule is running in a frame: a card, a named rule or a verb."""
        code = frame[CODE]
        if code.verb is not None:
            return stock('the rule "{name}"', code.verb.name)
        ability: Ability | None = getattr(code, "ability", None)
        if ability is None or ability.span.source.path == TYPED:
            return stock("what was typed")
        is_card = frame[THIS] > GAME and not self.state.columns[SEAT_BIT][frame[THIS]]
        if is_card and ability.rules:
            return stock("{card} ({rule})", frame[THIS], literal(ability.rules[-1]))
        if is_card:
            return stock("{it}", frame[THIS])
        if ability.rules:
            return stock('the rule "{name}"', literal(ability.rules[-1]))
        return stock("a rule of the game")

    def text_of(self, subject: Thing) -> Text | None:
        text: Text = self.state.columns[self.compiled.layout.column("text")][subject]
        return text if subject > GAME and text.template.source else None


def body_of(frame: Frame) -> ir.Block:
    code = frame[CODE]
    declared: Verb | Ability | None = getattr(code, "verb", None) or getattr(code, "ability", None)
    return getattr(declared or code, "body", ())


def frame_with(you: Thing, *locals_: object) -> Frame:
    """For an expression that no rule holds."""
    return [None, 0, None, GAME, you, GAME, *locals_]
