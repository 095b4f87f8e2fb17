"""The steps of cards that were lately skipped, found by replaying with a tracer."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Final, NamedTuple

from interpreter.explain.history import from_the_start
from interpreter.explain.knowledge import UNKNOWN, Knowledge
from interpreter.explain.reasons import Reason
from interpreter.program import ir
from interpreter.program.ir import CODE, THIS, YOU
from interpreter.program.types import Kind, ZoneOf, item_of
from interpreter.runtime import timeline
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.data import GAME, Frame, Text
from interpreter.runtime.game import Game
from interpreter.runtime.sandbox import under_way
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Closing, State, Tracer
from interpreter.runtime.text.wording import ENGLISH, Voice
from interpreter.runtime.vm import fault_reports, machine
from interpreter.syntax.source import Span

_MOST_SKIPS: Final = 20  # that are looked into, latest first


class Skip(NamedTuple):
    """`is_fresh` if the seat has picked nothing since. `names` are what it can be asked by."""

    reason: Reason
    names: list[str]
    is_fresh: bool


class _Noted(NamedTuple):
    """`cause` is the frame that refused: a `forbid` or the verb. With none, `words` was lacking."""

    state: State
    ability: Frame
    step: Span
    cause: Frame | None
    span: Span
    words: Text | str | None
    picks: int


class _SkipTracer(Tracer):
    def __init__(self, first_turn: int) -> None:
        self._first_turn, self.picks = first_turn, 0
        self.noted: deque[_Noted] = deque(maxlen=_MOST_SKIPS)

    def _note(
        self,
        state: State,
        called: tuple[Frame, Span] | None,
        cause: Frame | None,
        span: Span,
        words: Text | str | None,
    ) -> None:
        if called and called[0][THIS] > GAME and state.turn_number >= self._first_turn:
            (ability, step), cause = called, cause and cause.copy()
            self.noted.append(
                _Noted(state.fork(), ability.copy(), step, cause, span, words, self.picks)
            )

    def lacked(self, state: State, frame: Frame, span: Span, parameter: str) -> None:
        if any(one is frame for one in state.stack):
            self._note(state, (frame, span), None, span, parameter)

    def forbade(self, state: State, event: Frame, forbid: Frame) -> None:
        if state.stack and event is state.stack[-1]:
            self._note(state, machine.caller_of(state, event), forbid, forbid[CODE].span, None)

    def refused(self, state: State, frame: Frame, span: Span, reason: Text | None) -> None:
        if state.stack and frame is state.stack[-1]:
            self._note(state, machine.caller_of(state, frame), frame, span, reason)


def skipped_steps(game: Game, seat: int | None, voice: Voice = ENGLISH) -> list[Skip]:
    """Those of this turn and the one before that tell the seat no secret, earliest first."""
    observers, path = visibility.mask_for(game.state, seat), game.moment.path()
    first_turn = game.state.turn_number - 1
    tracer = _SkipTracer(first_turn)
    with fault_reports.Reading(game.state):
        early = [one for one in path if one.checkpoint and one.checkpoint.turn_number < first_turn]
        start = early[-1].count if early else 0
        state = early[-1].rebuild() if early else from_the_start(game, tracer)
        state.trace(tracer)
        for moment in path[start + 1 :]:
            tracer.picks += _is_own_pick(state, moment.answer, observers)
            timeline.apply(state, moment.answer)
        found = (_explained(one, observers, voice, tracer.picks) for one in tracer.noted)
        return [skip for skip in found if skip]


def _is_own_pick(state: State, answer: int | str, observers: int) -> bool:
    if isinstance(answer, str) or state.question is None:
        return True
    is_own: bool = state.columns[SEAT_BIT][state.question.chooser] == observers
    return is_own and not isinstance(state.question.options[answer], Closing)


def _explained(noted: _Noted, observers: int, voice: Voice, picks: int) -> Skip | None:
    knowledge, cause = Knowledge.of(noted.state, observers, voice), noted.cause
    sources = [frame[THIS] for frame in (*under_way(noted.state), cause) if frame]
    if not all(map(knowledge.sees, sources)):
        return None
    if not all(_is_open(knowledge, frame) for frame in (noted.ability, cause) if frame):
        return None
    if cause is None:
        why = knowledge.say(
            "In this case {lack}.", knowledge.say("there is no {name}", noted.words)
        )
    elif cause[CODE].verb is None:
        why = knowledge.say("It is forbidden by {card}.", knowledge.author(cause))
    else:
        why = knowledge.say("{it}", noted.words or noted.span.line_text.strip())
    who, step = knowledge.author(noted.ability), noted.step.text
    said = knowledge.say('{card} skipped the step "{step}".', who, step)
    reason = Reason(said, noted.step, [Reason(why, noted.span if cause else None)])
    return Skip(reason, [*knowledge.names(noted.ability[THIS]), step], noted.picks == picks)


def _is_open(knowledge: Knowledge, frame: Frame) -> bool:
    """Whether the seat knows all that could have steered the frame to where it is."""
    code = frame[CODE]
    is_own = knowledge.state.columns[SEAT_BIT][frame[YOU]] == knowledge.observers
    tests: list[ir.Expr | None] = [getattr(code, "test", None)]
    for step in ir.statements_in(code.body):
        if isinstance(step, ir.Menu | ir.Choose) and not _is_pick_known(step, is_own):
            return False
        if isinstance(step, ir.Call) and step.result_slot is not None:
            return False
        tests += _decides(step)
    return all(knowledge.value(test, frame) is not UNKNOWN for test in tests if test)


def _is_pick_known(step: ir.Menu | ir.Choose, is_own: bool) -> bool:
    """A thing is seen or hidden in itself. Any other answer is known only to who gave it."""
    chooser = step.question.chooser
    is_thing = isinstance(step, ir.Choose) and isinstance(item_of(step.items.type), Kind)
    return is_thing or (is_own and isinstance(chooser, ir.Local) and chooser.slot == YOU)


def _decides(step: ir.Statement) -> Iterable[ir.Expr | None]:
    match step:
        case ir.If() | ir.Require() | ir.Repeat():
            return (step.condition,)
        case ir.SetLocal():
            return (step.value,)
        case ir.ForEach():
            return (step.items,)
        case ir.Call():
            return [one for one in step.arguments if one and not isinstance(one.type, ZoneOf)]
    return ()
