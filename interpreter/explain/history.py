"""Explaining what has happened, by replaying it with a tracer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Final, NamedTuple

from interpreter.explain.amounts import Breakdown, FieldRead
from interpreter.explain.knowledge import UNKNOWN, Knowledge
from interpreter.explain.provenance import (
    Evaluated,
    Hidden,
    Logged,
    Origin,
    ProvenanceTracer,
    TracedLine,
    is_followed,
)
from interpreter.explain.reasons import Reason
from interpreter.program import ir
from interpreter.program.ir import CODE, THIS, YOU
from interpreter.program.model import Field
from interpreter.runtime import timeline
from interpreter.runtime.compiled.layout import column_of
from interpreter.runtime.data import GAME, Frame, Text, Thing, stock, things_in
from interpreter.runtime.game import Game
from interpreter.runtime.sandbox import under_way
from interpreter.runtime.state import log, visibility
from interpreter.runtime.state.game_state import Chain, State, Tracer
from interpreter.runtime.text import wording
from interpreter.runtime.text.wording import ENGLISH, Voice
from interpreter.runtime.timeline import Moment
from interpreter.runtime.vm import fault_reports
from interpreter.syntax.source import Span

_MOST_CAUSES: Final = 3
_MOST_CHANGES: Final = 6
_DEEPEST: Final = 12


def from_the_start(game: Game, tracer: Tracer) -> State:
    """The first moment, with its set-up watched too if the game has one."""
    setup = game.setup
    if setup is not None:
        players, seed, cast = setup.players, setup.seed, setup.cast
        return game.rules.new_game(
            players, seed, cast, first=setup.first, turn_cap=setup.turn_cap, tracer=tracer
        ).state
    state = game.moment.path()[0].rebuild()
    state.trace(tracer)
    return state


def _lines(chain: Chain, observers: int) -> list[log.Said]:
    return [one for one, _ in log.read_log(chain, observers) if isinstance(one, log.Said)]


def _find(game: Game, observers: int, index: int) -> tuple[log.Said, TracedLine | None]:
    lines = _lines(game.state.log, observers)
    turn, path = lines[index].turn, game.moment.path()
    tracer = ProvenanceTracer(observers, turn, sum(one.turn == turn for one in lines[: index + 1]))
    earlier = [one for one in path if one.checkpoint and one.checkpoint.turn_number < turn]
    if earlier:
        start, state = earlier[-1].count, earlier[-1].rebuild()
        state.trace(tracer)
    else:
        if game.setup is None:  # a resampled game begins part of the way through
            begun = path[0].rebuild().log
            tracer.to_go -= sum(one.turn == turn for one in _lines(begun, observers))
            if tracer.to_go <= 0:
                return lines[index], None
        start, state = 0, from_the_start(game, tracer)
    for moment in path[start + 1 :]:
        if tracer.found:
            break
        timeline.apply(state, moment.answer)
    return lines[index], tracer.found


def why_line(game: Game, seat: int | None, index: int, voice: Voice = ENGLISH) -> Reason:
    """What led to a line of the seat's log. `index` counts from 0."""
    observers = visibility.mask_for(game.state, seat)
    with fault_reports.Reading(game.state):
        said, found = _find(game, observers, index)
        line = wording.line(game.state, voice, said, observers)
        if found is None:
            return Reason(line)
        derivation = _Derivation(found.state, observers, voice, found.said)
        knowledge = Knowledge(found.state, observers, voice)
        numbers = [one for logged in found.numbers for one in derivation.behind(logged)]
        parts = _with_causes(knowledge, under_way(found.state), numbers)
        parts += _causes(knowledge, list(found.altered_by))
        return Reason(line, None, _with_actor(knowledge, found, parts))


def _with_actor(knowledge: Knowledge, found: TracedLine, parts: list[Reason]) -> list[Reason]:
    """Adds the nearest line around this one that names a player whom this one does not.

    If it names the card that is the cause, it takes that cause's place.
    """
    state = found.state
    others = set(state.players).difference(things_in(found.said.text))
    for said in found.context:
        if not others.isdisjoint(things_in(said.text)):
            line = wording.line(state, knowledge.voice, said, knowledge.observers)
            follows = Reason(knowledge.say("It follows from: {line}", line))
            named = set(things_in(said.text))
            cards = _cards(knowledge, under_way(state))[:1]
            for cause in _causes(knowledge, [one for one in cards if one[THIS] in named]):
                if cause in parts and knowledge.read(knowledge.text_of(cards[0][THIS])) in line:
                    return [Reason(follows.text, cause.span), *(p for p in parts if p != cause)]
            return [follows, *parts]
    return parts


def _cards(knowledge: Knowledge, stack: list[Frame]) -> list[Frame]:
    """The abilities under way that the seat can see, innermost first.

    The verbs between them are left out: which were called could tell one hidden card from another.
    """
    return [
        one for one in stack[::-1] if hasattr(one[CODE], "ability") and knowledge.sees(one[THIS])
    ]


def _with_causes(knowledge: Knowledge, stack: list[Frame], numbers: list[Reason]) -> list[Reason]:
    """Each card and rule is named once. The verb is named only if nothing else explains it."""
    causes = list(_causes(knowledge, stack))
    places = {one.span.place for one in causes if one.span}
    numbers = [one for one in numbers if one.because or not (one.span and one.span.place in places)]
    verb = stack[-1][CODE].verb
    cited = any(part.span for one in numbers for _, part in one.outline())
    if verb is not None and not (causes or cited):
        causes = [
            Reason(knowledge.say("It is part of {rule}.", knowledge.author(stack[-1])), verb.span)
        ]
    return [*numbers, *causes]


def _causes(knowledge: Knowledge, stack: list[Frame]) -> Iterator[Reason]:
    named = set()
    for frame in _cards(knowledge, stack)[:_MOST_CAUSES]:
        who, text = knowledge.author(frame), knowledge.text_of(frame[THIS])
        if who not in named:
            named.add(who)
            said = knowledge.say("Because of {card}.", who)
            if text and len(named) == 1:
                said = knowledge.say("Because of {card}: {text}", who, text)
            yield Reason(said, frame[CODE].span)


class _Derivation:
    """Works each number out again from what the seat knew. Its true value is never read."""

    def __init__(self, state: State, observers: int, voice: Voice, line: log.Said) -> None:
        self._state, self._observers, self._voice, self._line = state, observers, voice, line
        self._known_inputs: dict[Evaluated, tuple[Knowledge, Frame]] = {}

    def _inputs(self, evaluated: Evaluated, depth: int) -> tuple[Knowledge, Frame]:
        if evaluated not in self._known_inputs:
            frame = evaluated.frame.copy()
            free = evaluated.state.compiled.dependencies.slots(evaluated.expr)
            for local in ir.walk(evaluated.expr):
                if isinstance(local, ir.Local) and local.slot in free and is_followed(local):
                    frame[local.slot] = self._value(evaluated.inputs.get(local.slot), depth + 1)
            self._known_inputs[evaluated] = (
                Knowledge.of(evaluated.state, self._observers, self._voice),
                frame,
            )
        return self._known_inputs[evaluated]

    def _value(self, origin: Origin | None, depth: int) -> Any:
        if isinstance(origin, Logged):
            return origin.value
        if not isinstance(origin, Evaluated) or depth > _DEEPEST:
            return UNKNOWN
        knowledge, frame = self._inputs(origin, depth)
        return knowledge.value(origin.expr, frame)

    def behind(self, logged: Logged, depth: int = 0) -> list[Reason]:
        """With no reason but a die or a choice, the line that first told it stands for one."""
        while isinstance(logged.before, Logged) and logged.before.value == logged.value:
            logged = logged.before
        origin = logged.before
        if isinstance(origin, Evaluated) and self._value(origin, depth) == logged.value:
            return self._reasons(origin, depth)
        reader = wording.Reader.then(self._state, self._voice, self._observers, logged.said.secrets)
        if logged.said is not self._line:
            knowledge = Knowledge(self._state, self._observers, self._voice)
            causes = _causes(knowledge, list(logged.altered_by))
            return [Reason(reader(logged.said.text), None, causes)]
        if isinstance(origin, Hidden):
            return [
                Reason(reader(stock("You cannot see where the {number} comes from.", logged.value)))
            ]
        return []

    def _reasons(self, origin: Origin | None, depth: int) -> list[Reason]:
        if isinstance(origin, Logged):
            return self.behind(origin, depth)
        if not isinstance(origin, Evaluated) or depth > _DEEPEST:
            return []
        knowledge, frame = self._inputs(origin, depth)
        breakdown = Breakdown(
            knowledge, frame, lambda at: self._reasons(origin.inputs.get(at), depth + 1)
        )
        expr, value = breakdown.taken(origin.expr), self._value(origin, depth)
        who, span = knowledge.author(frame), frame[CODE].span
        if isinstance(expr, ir.Const):
            return [Reason(knowledge.say("{number} is set by {card}.", value, who), span)]
        if (working := breakdown.working(expr)) != str(value):
            said = knowledge.say("{number} is {sum}, by {card}.", value, working, who)
            return [Reason(said, span, breakdown.terms(expr))]
        is_tally = isinstance(expr, ir.Read) and not expr.field.derived and not depth
        if is_tally and isinstance(expr, ir.Read) and not FieldRead(knowledge, expr, frame).changes:
            return []
        return breakdown.terms(expr)


class _Step(NamedTuple):
    turn: int
    old: object
    new: object
    who: Text | None
    span: Span | None


class _Changes(Tracer):
    thorough = False

    def __init__(self, observers: int, field: Field, subject: Thing) -> None:
        self._observers, self._field, self._subject = observers, field, subject
        self.steps: list[_Step] = []

    def changed(self, state: State, field: Field, subject: Thing, old: object, new: object) -> None:
        if field is not self._field or subject is not self._subject or old == new:
            return
        knowledge = Knowledge(state, self._observers, ENGLISH)
        viewers = visibility.field_viewers(state, column_of(field), subject)
        if viewers & self._observers == self._observers and knowledge.sees(subject):
            cards, top = _cards(knowledge, under_way(state)), state.stack[-1]
            frame = cards[0] if cards else top if top[THIS] <= GAME else None
            who, span = (knowledge.author(frame), frame[CODE].span) if frame else (None, None)
            # The player of a hidden card may be a secret too.
            is_open = all(knowledge.sees(one[THIS]) for one in under_way(state))
            actor = top[YOU] if top[CODE].verb is None else top[top[CODE].you_slot]
            if who and is_open and actor is not subject and actor in state.players:
                who = stock("{player}, through {card}", actor, who)
            self.steps.append(_Step(state.turn_number, old, new, who, span))


def _segments(path: list[Moment]) -> list[list[Moment]]:
    """The past cut at its checkpoints, latest first."""
    starts = [one.count for one in path if one.checkpoint]
    return [path[start : end + 1] for start, end in pairwise([*starts, len(path)])][::-1]


def changes(game: Game, knowledge: Knowledge, field: Field, subject: Thing) -> list[Reason]:
    """The last steps by which a stored field came to hold what it does."""
    steps: list[_Step] = []
    for first, *rest in _segments(game.moment.path()):
        watcher = _Changes(knowledge.observers, field, subject)
        state = first.rebuild() if first.count else from_the_start(game, watcher)
        state.trace(watcher)
        for moment in rest:
            timeline.apply(state, moment.answer)
        steps[:0] = watcher.steps
        if len(steps) >= _MOST_CHANGES:
            break
    found, value = [], knowledge.state.columns[column_of(field)][subject]
    for turn, old, new, who, span in steps[::-1][:_MOST_CHANGES]:
        if new != value:  # it was reset since, or changed out of sight
            break
        when = knowledge.say("Turn {turn}", turn) if turn else knowledge.say("Set-up")
        said = knowledge.say("{when}: from {old} to {new}.", when, old, new)
        if who is not None:
            said = knowledge.say("{when}: from {old} to {new}, by {card}.", when, old, new, who)
        found.append(Reason(said, span))
        value = old
    return found[::-1]
