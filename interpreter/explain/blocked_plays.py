"""`why not`: finding the play that someone means, and saying what stops it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Final

from attrs import evolve

from interpreter.explain.dry_runs import DryRun, DryRunner, headed
from interpreter.explain.knowledge import Knowledge, frame_with, guesses
from interpreter.explain.reasons import Reason
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, POSITION, YOU
from interpreter.program.model import Hook, Part, Verb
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
Path = tuple[DryRun, ...]

_DEEPEST: Final = 3
_MOST_ANSWERS: Final = 8


def why_not(
    game: Game,
    seat: int,
    meant: Meant | None = None,
    voice: Voice = ENGLISH,
    *,
    only_blocked: bool = False,
) -> list[Reason]:
    """What stops the plays that are `meant`, or with None all that are near to hand.

    It is asked of several guesses at the secrets, and only what holds in all of them is told.
    With `only_blocked`, nothing is said of a play that is open, or is no part of the question.
    """
    observers, answers = 1 << seat, []
    with fault_reports.Reading(game.state):
        possibilities = [
            Knowledge(guess, observers, voice) for guess in guesses(game.state, observers)
        ]
    for knowledge in possibilities:
        try:
            answers.append(
                _WhyNot(knowledge, knowledge.state.players[seat]).answer(meant, only_blocked)
            )
        except (Fault, RecursionError):
            return [Reason(knowledge.say("A rule fails when that is tried."))]
    return _common_to_all(answers, possibilities[0].unseen())


def _common_to_all(answers: Sequence[Sequence[Reason]], unseen: Reason) -> list[Reason]:
    found = []
    for reason in answers[0]:
        same = [[one for one in other if one.text == reason.text] for other in answers]
        if all(same):
            found.append(
                evolve(reason, because=_common_to_all([one[0].because for one in same], unseen))
            )
    return list(dict.fromkeys(found + [unseen] * any(len(one) > len(found) for one in answers)))


class _WhyNot:
    def __init__(self, knowledge: Knowledge, player: Thing) -> None:
        self.knowledge, self.state, self.player = knowledge, knowledge.state, player
        self.runner, question = DryRunner(knowledge), knowledge.state.question
        self.question = question if question and question.chooser is player else None
        self.asker = self.question.asker if self.question else None
        self.frame = self.state.stack[-1].copy() if self.question else []

    def answer(self, meant: Meant | None, only_blocked: bool) -> list[Reason]:
        if meant is None:
            return [self._explanation(path) for path in self._near_misses()][:_MOST_ANSWERS]
        # A card's whole name beats the start of an action's.
        cards = list(map(self.knowledge.names, self.knowledge.things()))

        def before_cards(names: list[list[str]]) -> list[int]:
            return [at for at in meant([*names, *cards]) if at < len(names)]

        for paths in self._candidates():
            if found := before_cards(list(map(_names, paths))):
                told = (
                    paths[at] for at in found if not (only_blocked and self._is_open(paths[at]))
                )
                return list(dict.fromkeys(map(self._explanation, islice(told, _MOST_ANSWERS))))
        return [] if only_blocked else self._by_verb(meant, before_cards)

    def _options(self) -> list[DryRun]:
        asker, runner, frame = self.asker, self.runner, self.frame
        if not isinstance(asker, ListAsker):
            return (
                runner.options(asker, frame, None)
                if isinstance(asker, ItemAsker | MenuAsker)
                else []
            )
        picked = frame[asker.slot]
        rest = [one for one in asker.items(self.state, frame) if one not in picked]
        offered = visibility.distinct(self.state, tuple(rest), self.player)
        room = asker.most(self.state, frame) - len(picked) if asker.most else len(rest)
        endings = ((item, [item, *(one for one in rest if one != item)][:room]) for item in offered)
        done = runner.pick(asker, frame, None, literal(DONE.value), picked)
        done.option = DONE
        if len(picked) < (fewest := asker.fewest(self.state, frame)):
            few = self.knowledge.say("It takes at least {number}.", fewest)
            done.barred = lambda: [Reason(few, asker.span)]
        return [
            *(runner.pick(asker, frame, None, one, (*picked, *more)) for one, more in endings),
            done,
        ]

    def _unlisted(self) -> list[DryRun]:
        if isinstance(self.asker, ItemAsker | MenuAsker):
            return self.runner.unlisted(self.asker, self.frame, None)
        return []

    def _near_misses(self) -> Iterator[Path]:
        for run in self._options():
            if not self._is_offered(run):
                yield (run,)
            elif not isinstance(self.asker, ListAsker):
                yield from ((run, one) for one in run.options if one.label and not one.is_legal)
        yield from ((one,) for one in self._unlisted() if one.is_near and "me" not in one.names)

    def _candidates(self) -> Iterator[list[Path]]:
        """The plays that could be meant, likeliest first."""
        inside: list[Path] = [(one,) for one in self._options()]
        yield inside
        yield [(one,) for one in self._abilities()]
        outside: list[Path] = [(one,) for one in self._unlisted()]
        yield outside
        for _ in range(1, _DEEPEST):
            parents = inside
            inside = [(*path, one) for path in parents for one in path[-1].options if one.label]
            yield inside
            outside = [(*path, one) for path in outside for one in path[-1].options if one.label]
            yield outside
            left_out = [(*path, one) for path in parents for one in path[-1].unlisted]
            yield [path for path in left_out if path[-1].is_near]
            yield left_out

    def _is_offered(self, run: DryRun) -> bool:
        offered = self.question.options if self.question else ()
        if isinstance(run.option, list):  # an ability and its card
            if isinstance(self.asker, UseAsker):
                return [self.asker.code, offered[0]] == run.option
            return any(isinstance(one, tuple) and list(one[:2]) == run.option for one in offered)
        return any(type(one) is type(run.option) and one == run.option for one in offered)

    def _is_open(self, path: Path) -> bool:
        return self._is_offered(path[0]) and (len(path) == 1 or path[-1].is_legal)

    def _explanation(self, path: Path) -> Reason:
        knowledge, last = self.knowledge, path[-1]
        label = knowledge.voice.word(", ").join(one.label for one in path)
        if self._is_open(path):
            return Reason(knowledge.say("Nothing stops that. Choose: {play}", label))
        barred = next((one for one in path if one.barred), last)
        reasons = barred.reasons() + (last.reasons() if barred is not last else [])
        return headed(
            knowledge,
            " > ".join(one.label for one in path),
            list(dict.fromkeys(reasons)) or [knowledge.unseen()],
        )

    def _abilities(self) -> Iterator[DryRun]:
        """The named abilities of the seat's own cards."""
        state, knowledge = self.state, self.knowledge
        for source in knowledge.things():
            for hook in state.columns[MODEL][source].abilities:
                code = (
                    state.compiled.abilities[hook] if isinstance(hook, Hook) and hook.use else None
                )
                if code and isinstance(hook, Hook) and code.you(state, source) is self.player:
                    frame = code.frame_of(code.entry(source, 0))
                    frame[YOU], frame[POSITION] = self.player, ACCEPTED
                    run = DryRun(self.runner, frame)
                    run.label, run.option = knowledge.read(literal(code.name)), [code, source]
                    run.names = [run.label, code.name, *knowledge.names(source)]
                    run.barred = self._obstacle_to(hook, source, frame)
                    yield run

    def _obstacle_to(
        self, hook: Hook, source: Thing, frame: list[object]
    ) -> Callable[[], list[Reason]] | None:
        state, knowledge, conditions = self.state, self.knowledge, self.runner.conditions
        code, span = state.compiled.abilities[hook], hook.span
        if ability_index.is_spent(state, frame):
            once = knowledge.say("It can be used once in a game, and it has been.")
            if not ability_index.is_spent_for_good(state, code, source):
                once = knowledge.say("It can be used once in a turn, and it has been.")
            return lambda: [Reason(once, span)]
        if code.silenced and code.silenced.of(state, source):
            field = state.compiled.value("silenced").field
            this = ir.Local(span, field.kind, ir.THIS)
            return lambda: conditions.against(
                ir.Read(span, field.type, field, this), frame, holds=True
            )
        guard, test = hook.guard, hook.pattern.test
        if guard is not None and not knowledge.value(guard, frame):
            return lambda: conditions.against(guard, frame)
        is_in_play = state.columns[ZONE][source] in state.compiled.layout.in_play
        if guard is None and code.is_indexed and not (is_in_play or source in state.players):
            return lambda: [Reason(knowledge.say("{card} is not in play.", source), span)]
        is_its_moment = isinstance(self.asker, MenuAsker) and self.asker.joins
        if not (is_its_moment and hook.stage == "during" and self.frame[CODE].verb is code.watched):
            text = knowledge.text_of(source) or ""
            return lambda: [Reason(knowledge.say("This is not its moment. {text}", text), span)]
        frame[code.given] = self.frame[self.frame[CODE].event]
        if test is not None and not knowledge.value(test, frame):
            return lambda: conditions.against(test, frame)
        return None

    def _by_verb(self, meant: Meant, meant_alone: Meant) -> list[Reason]:
        """A verb of the game and a thing to do it to, though nobody is asking."""
        knowledge, things = self.knowledge, self.knowledge.things()
        verbs = [verb for verb in knowledge.program.verbs if not verb.is_builtin]
        called = {verb: [verb.name, knowledge.read(verb.name)] for verb in verbs}
        pairs = [(verb, NOTHING) for verb in verbs if all(one.optional for one in verb.parameters)]
        found = meant_alone([called[verb] for verb, _ in pairs])
        if not found:
            pairs = [pair for pair in product(verbs, things) if self._takes(*pair)]
            playing = knowledge.program.playing_verb()

            def phrases(verb: Verb, subject: Thing) -> list[str]:
                """A card's name alone means to play it."""
                names = knowledge.names(subject)
                alone = names if verb is playing else []
                return [*map(" ".join, product(called[verb], names)), *alone]

            found = meant([phrases(*pair) for pair in pairs])
            if len({(pairs[at][0], knowledge.read(pairs[at][1])) for at in found}) > 1:
                return [self._not_now()]
        if not found:
            return []
        verb, subject = pairs[found[0]]
        return self._lost_ways_to(verb) or [*self._try(verb, subject).reasons(), self._not_now()]

    def _lost_ways_to(self, verb: Verb) -> list[Reason]:
        """The things that would do the verb if they were picked, and were ruled out of the list."""
        found = []
        for run in self._unlisted():
            item = run.option[1] if isinstance(run.option, tuple) else run.option
            parts = (one for one in self.state.columns[MODEL][item].abilities if type(one) is Part)
            calls = (call for part in parts for call in ir.calls_in(part.body))
            if run.is_near and any(call.verb is verb for call in calls):
                found.append(self._explanation((run,)))
        return found

    def _takes(self, verb: Verb, subject: Thing) -> bool:
        kind = item_of(verb.parameters[0].type) if verb.parameters else None
        is_enough = all(one.optional for one in verb.parameters[1:])
        return is_enough and isinstance(kind, Kind) and has_field(self.state, subject, kind)

    def _try(self, verb: Verb, subject: Thing) -> DryRun:
        span, player = verb.span, self.knowledge.program.builtin_kind("player")
        arguments: list[ir.Expr | None] = [None] * len(verb.parameters)
        held: object = subject
        if subject:
            arguments[0] = ir.Local(span, verb.parameters[0].type, FIRST_LOCAL)
            held = (subject,) if isinstance(verb.parameters[0].type, ListOf) else subject
        call = ir.Call(
            span, verb, tuple(arguments), ir.Local(span, player, YOU), ir.Empty(span, player)
        )
        return self.runner.phrase(call, frame_with(self.player, held))

    def _not_now(self) -> Reason:
        knowledge = self.knowledge
        if self.question is None:
            return Reason(knowledge.say("You are not being asked anything now."))
        return Reason(knowledge.say("That is not part of what you are being asked now."))


def _names(path: Path) -> list[str]:
    before = " ".join(one.label for one in path[:-1])
    return [*path[-1].names, *(f"{before} {name}" for name in path[-1].names if before)]
