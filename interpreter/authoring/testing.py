"""Running a `test`."""

from __future__ import annotations

from collections import deque
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Final

from attrs import frozen

from interpreter import limits
from interpreter.authoring.refusals import RefusalTracer
from interpreter.authoring.vacuity import VacuityCheck, skipped_expectation
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, POSITION, YOU
from interpreter.program.model import Ability, Field, Test
from interpreter.program.operators import Function
from interpreter.runtime.codegen.statements.dispatch import StatementAssembler
from interpreter.runtime.codegen.statements.scripting import Answer
from interpreter.runtime.codegen.statements.steps import (
    Assembler,
    changing,
    does,
    leave,
    link,
    refusing,
    scratch_slots,
    unseen,
)
from interpreter.runtime.compiled.code import Code
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import GAME, Frame, Text, Thing, literal
from interpreter.runtime.faults import Fault
from interpreter.runtime.questions import asking, options
from interpreter.runtime.questions.choosing import ListAsker
from interpreter.runtime.state import log, visibility
from interpreter.runtime.state.game_state import Asked, Chain, Closing, State
from interpreter.runtime.text import narration
from interpreter.runtime.text.wording import ENGLISH, line, plain
from interpreter.runtime.vm import fault_reports, machine
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

if TYPE_CHECKING:
    from interpreter.runtime.game import Rules

_MOST_EVENTS: Final = 2_000
_DEEPEST_INDENT: Final = 16
_QUESTION_STEPS: Final = 20
_ACTS: Final = (ir.Call, ir.Choose, ir.Menu, ir.Say, ir.Lasting)


@frozen
class TestResult:
    """`events` are those of the test's own statements, indented by depth."""

    __test__ = False

    test: Test
    failure: Diagnostic | None
    events: list[str]
    fired: set[Ability]


class _TestTracer(RefusalTracer):
    def __init__(self, vacuity: VacuityCheck) -> None:
        self._vacuity = vacuity
        self.ran: set[ir.Node] = set()
        self.last_act: ir.Statement | None = None
        self.knows_of_end = False
        self.events: deque[str] = deque(maxlen=_MOST_EVENTS)
        self.abilities: set[Ability] = set()
        self.questions: list[tuple[Thing, Asked]] = []
        self.log_before: Chain = None
        self.is_recording = False

    def note(self, state: State, words: str, *, own_frame: bool = False) -> None:
        depth = sum(frame[CODE].verb is not None for frame in state.stack) - own_frame
        self.events.append("  " * min(depth, _DEEPEST_INDENT) + words)

    def began(self, state: State, event: Frame) -> None:
        is_routine = event[CODE].verb.is_builtin and event[CODE].verb.name == "finish_ability"
        if self.is_recording and not state.muted and not is_routine:
            self.note(state, narration.spell_event(state, event), own_frame=True)

    def changed(self, state: State, field: Field, subject: Thing, old: object, new: object) -> None:
        if self.is_recording and not state.muted and old != new:
            target = narration.spell_field(state, field, subject)
            self.note(state, f"{target} = {narration.spell(state, new)}")

    def stopped(self, state: State, frame: Frame, words: str, span: Span) -> None:
        if self.is_recording:
            self.note(state, f"({span.place}: {words})")

    def fired(self, state: State, ability: Ability, frame: Frame) -> None:
        self.abilities.add(ability)

    def acting(self, state: State, statement: ir.Statement) -> None:
        if state.ending is not None and not self.knows_of_end:
            when = f" at line {self.last_act.span.line}" if self.last_act else ""
            winners = plain(state, state.columns[state.compiled.layout.winners][GAME] or "nobody")
            hint = (
                f"It ended{when}, with a win for {winners}.\n"
                "If the test means to go on, write before this line: expect game_over()"
            )
            raise Fault("test-failed", "the game is already over", statement.span, hint)
        self.ran.add(statement)
        self.questions, self.log_before, self.last_act = [], state.log, statement

    def expected(self, state: State, frame: Frame, condition: ir.Expr) -> None:
        self.ran.add(condition)
        self.knows_of_end |= isinstance(condition, ir.Op) and condition.name is Function.GAME_OVER
        has_acted = self.last_act or self.questions or state.log is not self.log_before
        asked = [question for _, question in self.questions] if has_acted else None
        self._vacuity.check(frame, condition, asked)

    def asked(self, player: Thing) -> list[Asked]:
        return [question for chooser, question in self.questions if chooser is player]

    def heard(self, state: State, player: Thing) -> str:
        entries = log.read_log(state.log, visibility.mask_of(state, player), self.log_before)
        said = [(entry, observers) for entry, observers in entries if isinstance(entry, log.Said)]
        return "\n".join(line(state, ENGLISH, entry, observers) for entry, observers in said)


class _TestAssembler(StatementAssembler):
    continuing: frozenset[int] = frozenset()

    def block(self, block: ir.Block, end: int) -> int:
        self.join_rolls(block)
        return super().block(block, end)

    def join_rolls(self, block: ir.Block) -> None:
        """A roll or a verb in brackets runs ahead of its statement, but is one act with it."""
        self.continuing |= {
            id(later)
            for earlier, later in pairwise(block)
            if isinstance(earlier, ir.Call) and earlier.span.line == later.span.line
        }

    def statement(self, statement: ir.Statement, then: int, block_end: int) -> int:
        first = super().statement(statement, then, block_end)
        if not isinstance(statement, _ACTS) or id(statement) in self.continuing:
            return first
        return self.add(statement.span, unseen(does(partial(_mark, statement), first), first))


def _mark(statement: ir.Statement, state: State, frame: Frame) -> None:
    if isinstance(state.tracer, _TestTracer) and not state.muted:
        state.tracer.acting(state, statement)


def _refuse(state: State, frame: Frame) -> None:
    raise Fault("test-failed", "a `require` or a choice in the test itself came to nothing")


def _enter(then: int | None, state: State, frame: Frame) -> None:
    """The frame's last slot holds where to go on if the game ends inside a statement."""
    frame[-1], state.muted, state.fuel = then, False, limits.STEPS


def _compile(compiled: Compiled, test: Test) -> Code:
    code = Code("in this test", test.span, test.size + scratch_slots(test.body) + 1)
    link(code, partial(_assemble, compiled, code, test))
    return code


def _assemble(compiled: Compiled, code: Code, test: Test) -> Assembler:
    assembler = _TestAssembler(compiled, code, test.size)
    start, left = (assembler.add(test.span, changing(leave)) for _ in range(2))
    then = assembler.end = assembler.add(test.span, changing(does(partial(_enter, None), left)))
    assembler.failed = assembler.add(test.span, refusing(does(_refuse, left)))
    assembler.join_rolls(test.body)
    for statement in reversed(test.body):
        first = assembler.statement(statement, then, assembler.end)
        then = assembler.add(statement.span, changing(does(partial(_enter, then), first)))
    assembler.alias(start, then)
    return assembler


def run_test(rules: Rules, test: Test) -> TestResult:
    state = rules.opening_state(test.players or rules.players[1], test.seed, test.cast)
    tracer = _TestTracer(VacuityCheck(state, test))
    state.trace(tracer)
    try:
        _run(state, tracer, test)
    except Fault as fault:
        failure: Diagnostic | None = fault_reports.diagnose(state, fault)
    else:
        failure = None
    return TestResult(test, failure, list(tracer.events), tracer.abilities)


def _run(state: State, tracer: _TestTracer, test: Test) -> None:
    state.stack.append(machine.event_of(state, "set_up"))
    machine.run_unattended(state)
    tracer.is_recording, first = True, state.players[0]
    tracer.questions, tracer.log_before = [], state.log
    state.writable(state.compiled.layout.active)[GAME] = first
    frame = _compile(state.compiled, test).blank.copy()
    frame[YOU], frame[FIRST_LOCAL : FIRST_LOCAL + len(state.players)] = first, state.players
    while frame[-1] is not None:
        state.stack.append(frame)
        machine.run(state)
        while state.question is not None:
            _answer(state, tracer)
        frame[POSITION] = frame[-1]
    _require_all_checked(state, tracer, test)
    if state.answers:
        raise Fault("test-failed", "this answer was never asked for", state.answers[0].span)
    if state.rolls:
        left = ", ".join(map(str, state.rolls))
        raise Fault("test-failed", f"these rolls were never used: {left}", test.span)


def _require_all_checked(state: State, tracer: _TestTracer, test: Test) -> None:
    """The end of the game cuts a block short, and a helper verb too."""
    skipped, last = skipped_expectation(test.body, tracer.ran), tracer.last_act
    if state.ending and isinstance(last, ir.Call) and last.verb.author.in_tests:
        skipped = skipped or skipped_expectation(last.verb.body, tracer.ran)
    if skipped is not None:
        hint = "A loop around it had nothing to go through, or a step before it stopped the test."
        if state.ending:
            hint = "The game ended first. A test then goes on with its next outermost line."
        raise Fault("test-failed", "this was never checked", skipped.span, hint)


def _answer(state: State, tracer: _TestTracer) -> None:
    assert state.question is not None
    asker, chooser, raw, *_ = state.question
    labels, frame = options.labelled(state, ENGLISH), state.stack[-1]
    closing = raw[-1] if isinstance(raw[-1], Closing) else None
    topics = tuple(map(asker.topic, raw[:-1] if closing else raw))
    tracer.questions.append((chooser, Asked(labels[: len(topics)], topics, closing)))
    index = _fitting(state, state.answers[0], labels) if state.answers else None
    if index is not None:
        state.answers = state.answers[1:]
    elif len(raw) == 1 or closing:
        index = len(raw) - 1
    else:
        raise _unanswered(state, labels)
    if not state.muted:
        who = narration.spell(state, chooser)
        tracer.note(state, f'{who} chooses "{labels[index]}" from: {"; ".join(labels)}')
    state.fuel -= _QUESTION_STEPS
    machine.take(state, raw[index])
    # A list ends by itself when nothing more can be picked, so a "Done" for it is not left over.
    is_finished = not (
        state.question and state.question.asker is asker and state.stack[-1] is frame
    )
    ran_out = isinstance(asker, ListAsker) and raw[index] is not asking.DONE and is_finished
    if ran_out and state.answers and state.answers[0][1:3] == (chooser, literal("Done")):
        state.answers = state.answers[1:]


def _fitting(state: State, answer: Answer, labels: tuple[options.Option, ...]) -> int | None:
    """The option that an answer means: the very item, a copy of it, its label, or its start."""
    assert state.question is not None
    asker, chooser, raw, *_ = state.question
    if answer.player is not chooser:
        return None
    value, models = answer.value, state.columns[MODEL]
    items: list[Any] = [None if isinstance(one, Closing) else asker.topic(one).item for one in raw]
    matches = [[type(item) is type(value) and item == value for item in items]]
    if type(value) is Thing and value not in state.players:
        matches.append([type(item) is Thing and models[item] is models[value] for item in items])
    if isinstance(value, Text) or answer.any_copy:
        words = plain(state, value)
        matches.insert(0, [not answer.any_copy and label == words for label in labels])
        matches.append([label == words or label.key == words for label in labels])
        matches.append([label.startswith(words) for label in labels])
    return next((found.index(True) for found in matches if True in found), None)


def _unanswered(state: State, labels: tuple[options.Option, ...]) -> Fault:
    assert state.question is not None
    who = narration.spell(state, state.question.chooser)
    hint, trouble = f"The options are: {'; '.join(labels)}", "the test has no answer"
    if state.answers:
        answer = state.answers[0]
        queued = f"{narration.spell(state, answer.player)} chooses {answer.span.text}"
        hint += f"\nThe next answer is: {queued}"
        trouble = "the test's next answer does not fit"
    else:
        item = state.question.asker.topic(state.question.options[0]).item
        sample = narration.spell(state, item) if type(item) in (Thing, int) else f'"{labels[0]}"'
        hint += f"\nQueue an answer before the line that asks, such as: {who} chooses {sample}"
    message = f'{who} is asked "{options.prompt(state, ENGLISH)}", and {trouble}'
    fault = Fault("test-failed", message, hint=hint)
    fault.backtrace += machine.backtrace(state)
    return fault
