"""`why not`: finding the play that someone means, and saying what stops it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Final

from attrs import evolve

from interpreter.explain.belief import Belief, frame_with, guesses
from interpreter.explain.reasons import Reason
from interpreter.explain.trials import Court, Trial, headed
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, POSITION, YOU
from interpreter.program.model import Hook, Verb
from interpreter.program.types import Kind, ListOf, item_of
from interpreter.runtime.compiled.layout import MODEL, ZONE
from interpreter.runtime.compiled.stages import ACCEPTED
from interpreter.runtime.data import NOTHING, Thing, literal
from interpreter.runtime.faults import Fault
from interpreter.runtime.game import Game
from interpreter.runtime.questions.asking import DONE
from interpreter.runtime.questions.choosing import ItemAsker, ListAsker
from interpreter.runtime.questions.menus import MenuAsker, UseAsker
from interpreter.runtime.state import ability_index, visibility
from interpreter.runtime.state.game_state import has_field
from interpreter.runtime.text.wording import ENGLISH, Voice
from interpreter.runtime.vm import fault_reports

# Given the names of each candidate, which of them are meant.
Meant = Callable[[list[list[str]]], list[int]]
Path = tuple[Trial, ...]

_DEEPEST: Final = 3
_MOST_ANSWERS: Final = 8


def why_not(
    game: Game, seat: int, meant: Meant | None = None, voice: Voice = ENGLISH
) -> list[Reason]:
    """What stops the plays that are `meant`, or with None all that are near to hand.

    It is asked of several guesses at the secrets, and only what holds in all of them is told.
    """
    eyes, answers = 1 << seat, []
    with fault_reports.Reading(game.state):
        beliefs = [Belief(guess, eyes, voice) for guess in guesses(game.state, eyes)]
    for belief in beliefs:
        try:
            answers.append(_Inquiry(belief, belief.state.players[seat]).answer(meant))
        except (Fault, RecursionError):
            return [Reason(belief.say("A rule fails when that is tried."))]
    return _agreed(answers, beliefs[0].unseen())


def _agreed(answers: Sequence[Sequence[Reason]], unseen: Reason) -> list[Reason]:
    found = []
    for reason in answers[0]:
        same = [[one for one in other if one.text == reason.text] for other in answers]
        if all(same):
            found.append(evolve(reason, because=_agreed([one[0].because for one in same], unseen)))
    return list(dict.fromkeys(found + [unseen] * any(len(one) > len(found) for one in answers)))


class _Inquiry:
    def __init__(self, belief: Belief, player: Thing) -> None:
        self.belief, self.state, self.player = belief, belief.state, player
        self.court, question = Court(belief), belief.state.question
        self.question = question if question and question.chooser is player else None
        self.asker = self.question.asker if self.question else None
        self.frame = self.state.stack[-1].copy() if self.question else []

    def answer(self, meant: Meant | None) -> list[Reason]:
        if meant is None:
            return [self._verdict(path) for path in self._near_misses()][:_MOST_ANSWERS]
        # A card's whole name beats the start of an action's.
        cards = list(map(self.belief.names, self.belief.things()))

        def before_cards(names: list[list[str]]) -> list[int]:
            return [at for at in meant([*names, *cards]) if at < len(names)]

        for paths in self._ranks():
            if found := before_cards(list(map(_names, paths))):
                verdicts = (self._verdict(paths[at]) for at in found[:_MOST_ANSWERS])
                return list(dict.fromkeys(verdicts))
        return self._by_verb(meant, before_cards)

    def _options(self) -> list[Trial]:
        asker, court, frame = self.asker, self.court, self.frame
        if not isinstance(asker, ListAsker):
            return (
                court.options(asker, frame, None)
                if isinstance(asker, ItemAsker | MenuAsker)
                else []
            )
        picked = frame[asker.slot]
        rest = [one for one in asker.items(self.state, frame) if one not in picked]
        offered = visibility.distinct(self.state, tuple(rest), self.player)
        room = asker.most(self.state, frame) - len(picked) if asker.most else len(rest)
        endings = ((item, [item, *(one for one in rest if one != item)][:room]) for item in offered)
        done = court.pick(asker, frame, None, literal(DONE.value), picked)
        done.option = DONE
        if len(picked) < (fewest := asker.fewest(self.state, frame)):
            few = self.belief.say("It takes at least {number}.", fewest)
            done.barred = lambda: [Reason(few, asker.span)]
        return [
            *(court.pick(asker, frame, None, one, (*picked, *more)) for one, more in endings),
            done,
        ]

    def _outsiders(self) -> list[Trial]:
        if isinstance(self.asker, ItemAsker | MenuAsker):
            return self.court.outsiders(self.asker, self.frame, None)
        return []

    def _near_misses(self) -> Iterator[Path]:
        for trial in self._options():
            if not self._is_offered(trial):
                yield (trial,)
            elif not isinstance(self.asker, ListAsker):
                yield from ((trial, one) for one in trial.options if one.label and not one.is_legal)
        yield from ((one,) for one in self._outsiders() if one.is_near and "me" not in one.names)

    def _ranks(self) -> Iterator[list[Path]]:
        """The plays that could be meant, likeliest first."""
        inside: list[Path] = [(one,) for one in self._options()]
        yield inside
        yield [(one,) for one in self._abilities()]
        outside: list[Path] = [(one,) for one in self._outsiders()]
        yield outside
        for _ in range(1, _DEEPEST):
            parents = inside
            inside = [(*path, one) for path in parents for one in path[-1].options if one.label]
            yield inside
            outside = [(*path, one) for path in outside for one in path[-1].options if one.label]
            yield outside
            strays = [(*path, one) for path in parents for one in path[-1].outsiders]
            yield [path for path in strays if path[-1].is_near]
            yield strays

    def _is_offered(self, trial: Trial) -> bool:
        offered = self.question.options if self.question else ()
        if isinstance(trial.option, list):  # an ability and its card
            if isinstance(self.asker, UseAsker):
                return [self.asker.code, offered[0]] == trial.option
            return any(isinstance(one, tuple) and list(one[:2]) == trial.option for one in offered)
        return any(type(one) is type(trial.option) and one == trial.option for one in offered)

    def _verdict(self, path: Path) -> Reason:
        belief, last = self.belief, path[-1]
        label = belief.voice.word(", ").join(one.label for one in path)
        if self._is_offered(path[0]) and (len(path) == 1 or last.is_legal):
            return Reason(belief.say("Nothing stops that. Choose: {play}", label))
        barred = next((one for one in path if one.barred), last)
        reasons = barred.reasons() + (last.reasons() if barred is not last else [])
        return headed(
            belief,
            " > ".join(one.label for one in path),
            list(dict.fromkeys(reasons)) or [belief.unseen()],
        )

    def _abilities(self) -> Iterator[Trial]:
        """The named abilities of the seat's own cards."""
        state, belief = self.state, self.belief
        for source in belief.things():
            for hook in state.columns[MODEL][source].abilities:
                code = (
                    state.compiled.abilities[hook] if isinstance(hook, Hook) and hook.use else None
                )
                if code and isinstance(hook, Hook) and code.you(state, source) is self.player:
                    frame = code.frame_of(code.entry(source, 0))
                    frame[YOU], frame[POSITION] = self.player, ACCEPTED
                    trial = Trial(self.court, frame)
                    trial.label, trial.option = belief.read(literal(code.name)), [code, source]
                    trial.names = [trial.label, code.name, *belief.names(source)]
                    trial.barred = self._bar_to(hook, source, frame)
                    yield trial

    def _bar_to(
        self, hook: Hook, source: Thing, frame: list[object]
    ) -> Callable[[], list[Reason]] | None:
        state, belief, conditions = self.state, self.belief, self.court.conditions
        code, span = state.compiled.abilities[hook], hook.span
        if ability_index.is_spent(state, frame):
            once = belief.say("It can be used once in a game, and it has been.")
            if not ability_index.is_spent_for_good(state, code, source):
                once = belief.say("It can be used once in a turn, and it has been.")
            return lambda: [Reason(once, span)]
        if code.silenced and code.silenced.of(state, source):
            field = state.compiled.value("silenced").field
            this = ir.Local(span, field.kind, ir.THIS)
            return lambda: conditions.against(
                ir.Read(span, field.type, field, this), frame, holds=True
            )
        guard, test = hook.guard, hook.pattern.test
        if guard is not None and not belief.value(guard, frame):
            return lambda: conditions.against(guard, frame)
        is_in_play = state.columns[ZONE][source] in state.compiled.layout.in_play
        if guard is None and code.is_indexed and not (is_in_play or source in state.players):
            return lambda: [Reason(belief.say("{card} is not in play.", source), span)]
        is_its_moment = isinstance(self.asker, MenuAsker) and self.asker.joins
        if not (is_its_moment and hook.stage == "during" and self.frame[CODE].verb is code.watched):
            text = belief.text_of(source) or ""
            return lambda: [Reason(belief.say("This is not its moment. {text}", text), span)]
        frame[code.given] = self.frame[self.frame[CODE].event]
        if test is not None and not belief.value(test, frame):
            return lambda: conditions.against(test, frame)
        return None

    def _by_verb(self, meant: Meant, meant_alone: Meant) -> list[Reason]:
        """A verb of the game and a thing to do it to, though nobody is asking."""
        belief, things = self.belief, self.belief.things()
        verbs = [verb for verb in belief.program.verbs if not verb.is_builtin]
        called = {verb: [verb.name, belief.read(verb.name)] for verb in verbs}
        pairs = [(verb, NOTHING) for verb in verbs if all(one.optional for one in verb.parameters)]
        found = meant_alone([called[verb] for verb, _ in pairs])
        if not found:
            pairs = [pair for pair in product(verbs, things) if self._takes(*pair)]
            playing = belief.program.playing_verb()

            def phrases(verb: Verb, subject: Thing) -> list[str]:
                """A card's name alone means to play it."""
                names = belief.names(subject)
                alone = names if verb is playing else []
                return [*map(" ".join, product(called[verb], names)), *alone]

            found = meant([phrases(*pair) for pair in pairs])
            if len({(pairs[at][0], belief.read(pairs[at][1])) for at in found}) > 1:
                return [self._not_now()]
        if not found:
            return []
        verb, subject = pairs[found[0]]
        return [*self._try(verb, subject).reasons(), self._not_now()]

    def _takes(self, verb: Verb, subject: Thing) -> bool:
        kind = item_of(verb.parameters[0].type) if verb.parameters else None
        is_enough = all(one.optional for one in verb.parameters[1:])
        return is_enough and isinstance(kind, Kind) and has_field(self.state, subject, kind)

    def _try(self, verb: Verb, subject: Thing) -> Trial:
        span, player = verb.span, self.belief.program.builtin_kind("player")
        arguments: list[ir.Expr | None] = [None] * len(verb.parameters)
        held: object = subject
        if subject:
            arguments[0] = ir.Local(span, verb.parameters[0].type, FIRST_LOCAL)
            held = (subject,) if isinstance(verb.parameters[0].type, ListOf) else subject
        call = ir.Call(
            span, verb, tuple(arguments), ir.Local(span, player, YOU), ir.Empty(span, player)
        )
        return self.court.phrase(call, frame_with(self.player, held))

    def _not_now(self) -> Reason:
        belief = self.belief
        if self.question is None:
            return Reason(belief.say("You are not being asked anything now."))
        return Reason(belief.say("That is not part of what you are being asked now."))


def _names(path: Path) -> list[str]:
    before = " ".join(one.label for one in path[:-1])
    return [*path[-1].names, *(f"{before} {name}" for name in path[-1].names if before)]
