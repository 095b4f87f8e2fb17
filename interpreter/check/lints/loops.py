"""Hooks and verbs that can set each other off without end.

Only steps that are sure to be reached, and patterns that are sure to match, are followed: a hook
with an `if`, a limit on its uses or a chance to decline is taken to have a way out.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from interpreter.check.lints.analysis import Analysis, equality, possible_values
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Hook, Verb
from interpreter.program.operators import Operator

_MOST_STEPS = 200_000
_MOST_SHOWN = 5
_UNKNOWN, _YOU = object(), object()


class _Event(NamedTuple):
    """A verb with what is known of its arguments: constants, `you`, or the home of a `this`."""

    verb: Verb
    arguments: tuple[object, ...]


class _Step(NamedTuple):
    call: ir.Call
    event: _Event
    rank: int  # the later the hook that it is written in, the likelier it is to be the new one


def check(analysis: Analysis, report: Report) -> None:
    graph = _Graph(analysis)
    done: set[_Event] = set()
    warned: set[ir.Call] = set()
    allowance = _MOST_STEPS
    for start in graph.starts():
        trail: dict[_Event, Iterator[_Step]] = {} if start in done else {start: graph.steps(start)}
        taken: list[_Step] = []
        while trail and allowance:
            allowance -= 1
            step = next(trail[next(reversed(trail))], None)
            if step is None:
                done.add(trail.popitem()[0])
                del taken[-1:]
            elif step.event in trail:
                ring = [*taken[list(trail).index(step.event) :], step]
                allowance = max(0, allowance - len(trail))
                if warned.isdisjoint(one.call for one in ring):
                    _warn(ring, report)
                warned.update(one.call for one in ring)
            elif step.event not in done:
                trail[step.event] = graph.steps(step.event)
                taken.append(step)


def _warn(ring: list[_Step], report: Report) -> None:
    last = max(ring, key=lambda step: step.rank)
    others = [step for step in ring if step is not last]
    related = [(step.call.span, "by way of this") for step in others[:_MOST_SHOWN]]
    message = f'this "{last.event.verb.name}" can set itself off again, without end'
    hint = 'Give the chain a way out: an "if" on a hook, or may use "Name" once per turn.'
    report.warning("endless-loop", last.call.span, message, hint, related)


class _Graph:
    def __init__(self, analysis: Analysis) -> None:
        self._verbs = analysis.program.verbs
        # By verb, then by which arguments their patterns ask about, then by what they ask.
        self._hooks: dict[Verb, dict[tuple[int, ...], dict[tuple[object, ...], list[Hook]]]] = (
            defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        )
        for hook in analysis.program.abilities:
            if isinstance(hook, Hook) and (wanted := _demands(hook)) is not None:
                by_value = self._hooks[hook.pattern.verb][tuple(wanted)]
                by_value[tuple(wanted.values())].append(hook)

    def starts(self) -> Iterator[_Event]:
        for verb in self._verbs:
            blank = dict.fromkeys(range(len(verb.parameters)), _UNKNOWN)
            yield _Event(verb, tuple(blank.values()))
            for places, by_value in self._hooks[verb].items():
                for values in by_value:
                    known = blank | dict(zip(places, values, strict=True))
                    yield _Event(verb, tuple(known.values()))

    def steps(self, event: _Event) -> Iterator[_Step]:
        verb, arguments = event
        yield from _steps(
            verb.body, {ir.YOU: _YOU, **dict(enumerate(arguments, ir.FIRST_LOCAL))}, -1
        )
        for places, by_value in self._hooks[verb].items():
            for hook in by_value.get(tuple(arguments[at] for at in places), ()):
                known = dict(enumerate(arguments, hook.pattern.base + 1))
                yield from _steps(hook.body, _own_slots(hook) | known, hook.index)


def _own_slots(hook: Hook) -> dict[int, object]:
    return {ir.YOU: _YOU, ir.THIS: hook.home}


def _demands(hook: Hook) -> dict[int, object] | None:
    """What each argument must be for the hook to be sure to fire, if that is all it asks."""
    if hook.stage not in ("before", "after") or hook.guard or hook.fires_once or hook.use:
        return None
    wanted: dict[int, object] = {}
    for test in ir.conjuncts(hook.pattern.test):
        if found := equality(test):
            argument, _, value = found
        elif isinstance(test, ir.Op) and test.name is Operator.EQUAL:
            argument, value = test.arguments[1], _known(test.arguments[0], _own_slots(hook))
        else:
            return None
        at = argument.slot - hook.pattern.base - 1 if isinstance(argument, ir.Local) else -1
        if value is _UNKNOWN or not 0 <= at < len(hook.pattern.verb.parameters):
            return None
        wanted[at] = value
    return dict(sorted(wanted.items()))


def _known(expr: ir.Expr | None, slots: Mapping[int, object]) -> object:
    if isinstance(expr, ir.Local):
        return slots.get(expr.slot, _UNKNOWN)
    values = possible_values([expr])
    return values.pop() if values and len(values) == 1 else _UNKNOWN


def _steps(block: ir.Block, slots: dict[int, object], rank: int) -> Iterator[_Step]:
    """The events that a block is sure to start, up to the first thing that might end it."""
    for statement in block:
        match statement:
            case ir.Call(batch=None, verb=verb):
                defaults = {ir.YOU: _known(statement.you, slots)}
                arguments = tuple(
                    _known(given, slots) if given else _known(parameter.default, defaults)
                    for given, parameter in zip(statement.arguments, verb.parameters, strict=True)
                )
                if any(map(_is_this, statement.arguments[:1])):
                    return  # it may be taking itself out of play
                yield _Step(statement, _Event(verb, arguments), rank)
            case ir.SetLocal():
                slots[statement.slot] = _UNKNOWN
            case ir.SetField() | ir.Say() | ir.Call() | ir.Choose(optional=False) | ir.Lasting():
                pass
            case _:
                return


def _is_this(expr: ir.Expr | None) -> bool:
    return isinstance(expr, ir.Local) and expr.slot == ir.THIS
