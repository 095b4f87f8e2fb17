"""Trying a play ahead as the runtime does, but keeping what stops it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

from attrs import evolve

from interpreter import limits
from interpreter.explain.conditions import Conditions
from interpreter.explain.knowledge import UNKNOWN, Knowledge, body_of
from interpreter.explain.reasons import Reason
from interpreter.program import ir
from interpreter.program.ir import CODE, POSITION, THIS
from interpreter.program.model import Hook
from interpreter.program.operators import Operator
from interpreter.program.types import Kind, item_of
from interpreter.runtime.compiled.layout import LINEAGE
from interpreter.runtime.data import Frame, Text, Thing
from interpreter.runtime.questions.choosing import ItemAsker, ListAsker
from interpreter.runtime.questions.menus import MenuAsker
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Asker, Chain, State, Tracer
from interpreter.runtime.vm import lookahead
from interpreter.syntax.source import Span

_MOST_OPTIONS: Final = 60
_MOST_GROUPS: Final = 6
_MOST_RUNS: Final = 3_000
_DEEPEST_CAN: Final = 6

Explain = Callable[[], list[Reason]]


class _Asked(Exception):
    def __init__(self, asker: Asker, frame: Frame, waiting: Chain) -> None:
        self.asker, self.frame, self.waiting = asker, frame, waiting


class _Stop(NamedTuple):
    """How far an option gets: to a refusal, to a question, or to neither."""

    refusal: Explain | None
    asker: Any
    frame: Frame
    waiting: Chain


class DryRun:
    """One option, and all that would follow it. If it is `barred`, it is not tried at all."""

    def __init__(self, runner: DryRunner, frame: Frame | None, waiting: Chain = None) -> None:
        self.runner, self.frame, self.waiting = runner, frame, waiting
        self.label, self.names = "", list[str]()
        self.option: Any = None
        self.barred: Explain | None = None
        self.is_near = False  # left out of the list that is chosen from, but in the running

    @cached_property
    def is_legal(self) -> bool:
        if self.barred or self.frame is None:
            return False
        state, frame = self.runner.state, self.frame
        state.fuel = limits.STEPS
        return lookahead.is_legal(state, frame.copy(), frame[POSITION], self.waiting)

    @cached_property
    def _stop(self) -> _Stop:
        runner, state = self.runner, self.runner.state
        runner.runs += 1
        if self.frame is None or runner.runs > _MOST_RUNS:
            return _Stop(None, None, [], None)
        frame, state.fuel, runner.last = self.frame, limits.STEPS, None
        runner.stops_at_questions = True
        try:
            is_legal = lookahead.is_legal(state, frame.copy(), frame[POSITION], self.waiting)
        except _Asked as asked:
            return _Stop(None, asked.asker, asked.frame, asked.waiting)
        finally:
            runner.stops_at_questions = False
        return _Stop(None if is_legal else runner.last, None, frame, None)

    @cached_property
    def options(self) -> list[DryRun]:
        """Those of the next question."""
        _, asker, frame, waiting = self._stop
        return self.runner.options(asker, frame, waiting) if asker else []

    @cached_property
    def unlisted(self) -> list[DryRun]:
        _, asker, frame, waiting = self._stop
        return self.runner.unlisted(asker, frame, waiting) if asker else []

    def reasons(self) -> list[Reason]:
        if self.barred:
            return self.barred()
        if self.is_legal:
            return []
        refusal, asker, frame, _ = self._stop
        if refusal is not None:
            return refusal()
        if asker is not None and not self.options:
            return self.runner.no_options(asker.written, frame)
        return grouped(self.runner.knowledge, self.options)


def grouped(knowledge: Knowledge, runs: Sequence[DryRun]) -> list[Reason]:
    """Options that fail for the same reasons are told together."""
    groups: dict[tuple[Reason, ...], list[str]] = {}
    for run in runs:
        groups.setdefault(tuple(run.reasons()), []).append(run.label)
    if len(groups) == 1:
        return list(*groups)
    found = []
    for reasons, labels in list(groups.items())[:_MOST_GROUPS]:
        found.append(
            headed(knowledge, knowledge.voice.word(", ").join(dict.fromkeys(labels)), reasons)
        )
    if len(groups) > _MOST_GROUPS:
        found.append(Reason(knowledge.say("And {number} more.", len(groups) - _MOST_GROUPS)))
    return found


def headed(knowledge: Knowledge, label: str, reasons: Sequence[Reason]) -> Reason:
    if len(reasons) == 1 and reasons[0].text.startswith(label):
        return reasons[0]
    if len(reasons) == 1:
        return evolve(reasons[0], text=knowledge.say("{play}: {reason}", label, reasons[0].text))
    return Reason(knowledge.say("{play}:", label), None, reasons)


class DryRunner(Tracer):
    """Makes the runs for one guess at the game, and keeps each refusal as `last`."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.state = knowledge, knowledge.state
        self.conditions = Conditions(knowledge, self._stops)
        self.last: Explain | None = None
        self.runs, self._cans = 0, 0
        self.stops_at_questions = False
        self.state.trace(self)

    def phrase(self, call: ir.Call, frame: Frame) -> DryRun:
        return DryRun(self, [self.state.compiled.phrases[call], 0, *frame[ir.LABELS :]])

    def asking_ahead(self, state: State, asker: Asker, frame: Frame, waiting: Chain) -> None:
        if self.stops_at_questions and not state.trying:
            raise _Asked(asker, frame, waiting)

    def _stops(self, can: ir.Can, frame: Frame) -> list[Reason]:
        runner = self
        if can.after is not None:
            first = [self.state.compiled.phrases[can.after], 0, *frame[ir.LABELS :]]
            runner = DryRunner(self.knowledge.after(first))
            runner.runs, runner._cans = self.runs, self._cans
        runner._cans += 1
        found = runner.phrase(can.call, frame).reasons() if runner._cans < _DEEPEST_CAN else []
        runner._cans -= 1
        return found

    def refused(self, state: State, frame: Frame, span: Span, reason: Text | None) -> None:
        kept = frame.copy()
        self.last = lambda: self._refusal(kept, span, reason)

    def _refusal(self, frame: Frame, span: Span, reason: Text | None) -> list[Reason]:
        knowledge, conditions = self.knowledge, self.conditions
        written = next((one for one in ir.walk(*body_of(frame)) if one.span is span), None)
        if not isinstance(written, ir.Require):
            said = knowledge.read(reason) if reason else span.line_text.strip()
            return [Reason(knowledge.say("In this case {lack}.", said), span)]
        if reason is None:
            return conditions.against(written.condition, frame)
        parts: list[Reason] = []
        for test in ir.conjuncts(written.condition):
            is_deep = isinstance(test, ir.Can) or (
                isinstance(test, ir.Op) and test.name is Operator.IN
            )
            if is_deep and not knowledge.value(test, frame):
                found = conditions.against(test, frame)
                parts = found if isinstance(test, ir.Can) else list(found[0].because)
                break
        if isinstance(written.reason, ir.Text):
            parts += conditions.numbers(written.reason.arguments, frame)
        return [Reason(knowledge.read(reason), span, parts)]

    def forbade(self, state: State, event: Frame, forbid: Frame) -> None:
        self.last = lambda: [self._forbidden_by(forbid)]

    def _forbidden_by(self, frame: Frame) -> Reason:
        knowledge = self.knowledge
        hook: Hook = frame[CODE].ability
        if not knowledge.sees(frame[THIS]):
            return knowledge.unseen()
        text = None if hook.rules else knowledge.text_of(frame[THIS])
        if text is not None:
            said = knowledge.say("It is forbidden by {card}: {text}", knowledge.author(frame), text)
            return Reason(said, hook.span)
        tests = [one for one in ir.conjuncts(hook.pattern.test) if _reads_the_game(one)]
        parts = [why for one in tests for why in self.conditions.against(one, frame, holds=True)]
        return Reason(
            knowledge.say("It is forbidden by {card}.", knowledge.author(frame)), hook.span, parts
        )

    def no_options(self, written: ir.Choose | ir.Menu, frame: Frame) -> list[Reason]:
        if isinstance(written, ir.Menu):
            lists = [one.items for one in written.branches if one.items]
        elif self.knowledge.value(written.items, frame):
            return [Reason(self.knowledge.say("There are too few to choose from."), written.span)]
        else:
            lists = [written.items]
        return [reason for items in lists for reason in self.conditions.emptiness(items, frame)]

    def options(self, asker: ItemAsker | MenuAsker, frame: Frame, waiting: Chain) -> list[DryRun]:
        if isinstance(asker, MenuAsker):
            return list(self._branches(asker, frame, waiting))
        if isinstance(asker, ListAsker):
            longest = None if asker.optional else next(asker.endings(self.state, frame), None)
            return [DryRun(self, longest, waiting)] if longest else []
        items = self._distinct(asker.items(self.state, frame), asker, frame)
        return [self.pick(asker, frame, waiting, item, item) for item in items]

    def _distinct(self, items: Any, asker: ItemAsker | MenuAsker, frame: Frame) -> list[Any]:
        chooser = asker.chooser(self.state, frame)
        return list(visibility.distinct(self.state, items, chooser))[:_MOST_OPTIONS]

    def pick(self, asker: ItemAsker, frame: Frame, waiting: Chain, item: Any, held: Any) -> DryRun:
        own = frame.copy()
        own[asker.slot], own[POSITION] = held, asker.then
        return self._named(
            DryRun(self, own, waiting), self.knowledge.read(item, asker.noun), item, item
        )

    def _named(self, run: DryRun, label: str, item: Any, option: Any) -> DryRun:
        run.label, run.names, run.option = label, [label], option
        if isinstance(item, Thing) and item and not self.knowledge.sees(item):
            run.frame, run.barred = None, lambda: [self.knowledge.unseen()]
        elif isinstance(item, Thing) and item:
            names = self.knowledge.names(item)
            run.names += [label.replace(names[0], name) for name in names] + names
        return run

    def _branches(self, asker: MenuAsker, frame: Frame, waiting: Chain) -> Iterator[DryRun]:
        for number, branch in enumerate(asker.branches):
            listed = branch.items(self.state, frame) if branch.items else None
            for item in [None] if listed is None else self._distinct(listed, asker, frame):
                yield self._branch(asker, frame, waiting, number, item)

    def _branch(self, asker: MenuAsker, frame: Frame, waiting: Chain, at: int, item: Any) -> DryRun:
        branch, own = asker.branches[at], frame.copy()
        own[POSITION] = branch.body
        if item is not None:
            own[branch.slot] = item
        label = asker.label(self.state, own, (at, item), asker.chooser(self.state, frame))
        title = self.knowledge.read(label).partition(": ")[0].partition(" (")[0]
        run, test = DryRun(self, own, waiting), asker.written.branches[at].condition
        if test is not None and not self.knowledge.value(test, own):
            run.barred = lambda: self.conditions.against(test, own)
        return self._named(run, title, item, (at, item))

    def unlisted(self, asker: ItemAsker | MenuAsker, frame: Frame, waiting: Chain) -> list[DryRun]:
        """The things in sight that are of the right kind but not in the list, one of each name."""
        found: dict[str, DryRun] = {}
        written = asker.written
        lists = (
            [written.items]
            if isinstance(written, ir.Choose)
            else [one.items for one in written.branches]
        )
        for at, items in enumerate(lists):
            listed = self.knowledge.value(items, frame) if items else UNKNOWN
            if items is None or listed is UNKNOWN:
                continue
            kind, taken = item_of(items.type), {self.knowledge.read(one) for one in listed}
            for item in self._things if isinstance(kind, Kind) else ():
                if (
                    kind in self.state.columns[LINEAGE][item]
                    and self.knowledge.read(item) not in taken
                ):
                    if isinstance(asker, MenuAsker):
                        run = self._branch(asker, frame, waiting, at, item)
                    else:
                        run = self.pick(asker, frame, waiting, item, item)
                        run.frame = None
                    self._mark_unlisted(run, items, frame, item)
                    if run.label not in found or run.is_near > found[run.label].is_near:
                        found[run.label] = run
        # One branch may leave out just what another lists.
        for run in self._branches(asker, frame, waiting) if isinstance(asker, MenuAsker) else ():
            found.pop(run.label, None)
        return list(found.values())

    def _mark_unlisted(self, run: DryRun, items: ir.Expr, frame: Frame, item: Thing) -> None:
        reasons = self.conditions.exclusion(items, frame, item)
        run.is_near = bool(reasons)
        run.barred = lambda: reasons or [self.conditions.absence(items, frame, item)]

    @cached_property
    def _things(self) -> list[Thing]:
        return self.knowledge.things()


def _reads_the_game(test: ir.Expr) -> bool:
    """Not just a pattern's own matching of its arguments."""
    return any(isinstance(one, ir.Read | ir.Happened | ir.Can) for one in ir.walk(test))
