"""Failing an `expect` that holds by accident, as `"Atack" not in offered(p1)` always would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple
from weakref import WeakKeyDictionary

from interpreter.authoring.possible_texts import PossibleTexts
from interpreter.program import ir
from interpreter.program.model import Definition, Program, Test
from interpreter.program.operators import Function, Operator
from interpreter.program.types import TEXT, ListOf
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import Frame, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.state.game_state import Asked, Closing, State
from interpreter.runtime.text import narration
from interpreter.runtime.text.wording import plain
from interpreter.syntax.words import quoted

_OPTIONS: Final = (Function.OFFERED, Function.OFFERED_THINGS)
_CLOSINGS: Final = {Closing.PASS.value: "could_pass", Closing.DONE.value: "could_finish"}
_LONGEST: Final = 500  # characters. Judging a text takes time in the square of its length.
_MOST_TIMES: Final = 50  # that one line in a loop is judged, since this work costs no steps

_shared_texts: WeakKeyDictionary[Program, list[ir.Text]] = WeakKeyDictionary()


class _Search(NamedTuple):
    """A quoted text that a condition looks for in `among`, as a whole text or a part of one."""

    text: ir.Text
    among: ir.Expr
    whole: bool


class VacuityCheck:
    """For one test. `state` is the one that it runs in."""

    def __init__(self, state: State, test: Test) -> None:
        self._state, self._test, self._times = state, test, Counter[ir.Expr]()
        lets = (one for one in ir.walk(*test.body) if isinstance(one, ir.SetLocal))
        self._named_options = {one.slot for one in lets if _is_call(one.value, *_OPTIONS)}

    def check(self, frame: Frame, condition: ir.Expr, asked: Sequence[Asked] | None) -> None:
        """Of a condition that holds. `asked` is None until the test has done something."""
        self._times[condition] += 1
        if _is_found(condition) or self._times[condition] > _MOST_TIMES:
            return
        nodes = list(ir.walk(condition))
        bound = {one.slot for one in nodes if isinstance(one, ir.Filter | ir.Gather)}
        reads = [one for one in nodes if _is_call(one, *_OPTIONS, Function.HEARD)]
        if reads and asked is None:
            hint = "It reads the last statement that did something, so put it after one."
            message = "the test has done nothing yet, so this would always hold"
            raise Fault("test-failed", message, reads[0].span, hint)
        searches = [one for node in nodes for one in _searches(node)]
        wanted: list[str] = []
        for search in searches:
            if _reads_any(search.text, bound):
                for part in search.text.template.parts:
                    if isinstance(part, str):
                        self._require_possible(part, search._replace(whole=False))
                continue
            wanted.append(words := plain(self._state, self._value(frame, search.text)))
            if search.whole and self._is_options(search.among):
                self._refuse_near_miss(words, search, frame, bound, asked or ())
            self._require_possible(words, search)
        options = [one for one in nodes if self._is_options(one) and not _reads_any(one, bound)]
        if not options or any(map(self._tests_emptiness, nodes)):
            return
        if not (wanted and self._ability_labels.issuperset(wanted)):
            for one in options:
                self._require_asked(frame, one)

    def _value(self, frame: Frame, expr: Any) -> Any:
        return self._state.compiled.evaluator(expr)(self._state, frame)

    def _is_options(self, node: ir.Node) -> bool:
        if isinstance(node, ir.Local):
            return node.slot in self._named_options and isinstance(node.type, ListOf)
        return _is_call(node, *_OPTIONS)

    @cached_property
    def _possible(self) -> PossibleTexts:
        program = self._state.compiled.program
        if program not in _shared_texts:
            helpers = [line for verb in program.verbs if verb.author.in_tests for line in verb.body]
            sought = {one.span for one in _expected_texts(helpers)}
            _shared_texts[program] = [one for one in program.texts if one.span not in sought]
        body = self._test.body
        lasting = [one for one in program.abilities if one.lasting and one.author.in_tests]
        roots = [*body, *(node for one in lasting for node in one.contents())]
        own = {one for one in ir.walk(*roots) if isinstance(one, ir.Text)}
        return PossibleTexts(self._state, [*_shared_texts[program], *own - _expected_texts(body)])

    def _require_possible(self, words: str, search: _Search) -> None:
        if len(words) > _LONGEST or self._possible.allows(words, whole=search.whole):
            return
        if search.whole and self._possible.allows(words, whole=False):
            hint = f"It is only a part of a text. {_by_part(words, search.among)}"
        elif guess := self._possible.corrected(words, whole=search.whole):
            hint = f"Did you mean {quoted(guess)}?"
        else:
            hint = "Spell it as the rules do, or remove the check."
        message = f"the rules can never show {quoted(words)}, so this checks nothing"
        raise Fault("test-failed", message, search.text.span, hint)

    def _refuse_near_miss(
        self, words: str, search: _Search, frame: Frame, bound: set[int], asked: Sequence[Asked]
    ) -> None:
        """An option is there, under a longer label or another one."""
        span, state = search.text.span, self._state
        if _reads_any(search.among, bound):
            return
        labels = {plain(state, label) for label in self._value(frame, search.among)}
        if words in labels:
            return
        if words in _CLOSINGS:
            message = f'"{words}" is never among these options, so this checks nothing'
            raise Fault("test-failed", message, span, f"Ask with: {_CLOSINGS[words]}(PLAYER)")
        if words in self._fixed_labels:
            return
        for question in asked:
            for label, (wording, item) in zip(question.labels, question.topics, strict=True):
                name = state.columns[MODEL][item].name if type(item) is Thing and item else None
                is_start = label.startswith(words) and not label[len(words) :][:1].isalnum()
                if label in labels and (is_start or words in (wording, name)):
                    message = f"{quoted(words)} is offered, but its label is {quoted(label)}"
                    hint = f"Write a label in full. {_by_part(words, search.among)}"
                    raise Fault("test-failed", message, span, hint)

    @cached_property
    def _fixed_labels(self) -> set[str]:
        """One of these can be missing, though another option starts with it."""
        program = self._state.compiled.program
        roots = [line for verb in program.verbs for line in verb.body] + [*self._test.body]
        nodes = ir.walk(*roots, *(node for one in program.abilities for node in one.contents()))
        labels = (one.label for one in nodes if isinstance(one, ir.Branch))
        return {one.template.source for one in labels if isinstance(one, ir.Text)}

    def _tests_emptiness(self, node: ir.Node) -> bool:
        """Whether it says outright that there may have been no question."""
        if not isinstance(node, ir.Op) or node.name not in (Operator.EXISTS, Operator.EQUAL):
            return False
        sides = [_unwrapped(one, Function.COUNT) for one in node.arguments]
        others = [one for one in sides if not self._is_options(one)]
        return len(others) < len(sides) and all(map(_is_empty, others))

    @cached_property
    def _ability_labels(self) -> set[str]:
        """A `may use` can be a question of its own, so that its absence is what is checked."""
        program, found = self._state.compiled.program, set()
        held = [(one, thing) for thing in program.definitions for one in thing.abilities]
        for one, home in [*held, *((one, one.home) for one in program.abilities)]:
            if isinstance(one, ir.Hook) and one.use:
                name = one.use.name.template.source
                is_bare = not isinstance(one.home, Definition) or one.home is program.game
                found.add(name if is_bare or home is None else f"{name} ({home.name})")
        return found

    def _require_asked(self, frame: Frame, options: Any) -> None:
        written, who = options.span.text, "the player"
        if isinstance(options, ir.Op):
            who = narration.spell(self._state, self._value(frame, options.arguments[0]))
            options = ir.Op(options.span, ListOf(TEXT), Function.OFFERED, options.arguments)
            written = written.replace(Function.OFFERED_THINGS, Function.OFFERED)
        if not self._value(frame, options):
            message = f"{who} was never asked this question, so this checks nothing"
            hint = (
                "Only the questions of the last statement that did something count.\n"
                f"If none should be asked, write: expect not {written}"
            )
            raise Fault("test-failed", message, options.span, hint)


def skipped_expectation(
    block: ir.Block, ran: Container[ir.Node], is_due: bool = True
) -> ir.Expect | None:
    """One that never ran, though no `if` or choice of the test's own went another way.

    `ran` has the conditions that held, and the statements that acted.
    """
    for statement in block:
        is_due |= statement in ran
        inside: list[tuple[ir.Block, bool]] = []
        match statement:
            case ir.Expect() if is_due and next(iter(ir.conjuncts(statement.condition))) not in ran:
                return statement
            case ir.Given() | ir.ForEach() | ir.Repeat():
                inside = [(statement.body, is_due)]
            case ir.If():
                inside = [(statement.then, False), (statement.otherwise, False)]
            case ir.Menu():
                inside = [(branch.body, False) for branch in statement.branches]
        for body, is_sure in inside:
            if found := skipped_expectation(body, ran, is_sure):
                return found
    return None


def _is_call(node: ir.Node, *names: Function | Operator) -> bool:
    return isinstance(node, ir.Op) and node.name in names


def _is_found(condition: ir.Expr) -> bool:
    """Whether it holds because something is there, which no slip can bring about."""
    if not isinstance(condition, ir.Op):
        return False
    if condition.name is Operator.OR:
        return all(map(_is_found, condition.arguments))
    if condition.name is Operator.EQUAL:
        return condition.arguments[0].type == TEXT or not any(map(_is_empty, condition.arguments))
    return condition.name in (Operator.IN, Operator.HOLDS_NAMED)


def _is_empty(expr: ir.Expr) -> bool:
    expr = _unwrapped(expr)
    if isinstance(expr, ir.Op):
        return expr.name is Operator.LIST and not expr.arguments
    return isinstance(expr, ir.Empty) or (isinstance(expr, ir.Const) and not expr.value)


def _unwrapped(expr: ir.Expr, *more: Function) -> ir.Expr:
    while isinstance(expr, ir.Op) and expr.name in (Operator.WORDING, Operator.MODELS, *more):
        expr = expr.arguments[0]
    return expr


def _reads_any(node: ir.Node, slots: set[int]) -> bool:
    return any(isinstance(one, ir.Local) and one.slot in slots for one in ir.walk(node))


def _searches(node: ir.Node) -> Iterator[_Search]:
    if not isinstance(node, ir.Op) or node.name not in (Operator.IN, Operator.EQUAL, Function.SAME):
        return
    left, right = map(_unwrapped, node.arguments)
    is_part = node.name is Operator.IN and right.type == TEXT
    for sought, among in [(left, right)] if is_part else [(left, right), (right, left)]:
        if not all(isinstance(one, ir.Text) and not one.arguments for one in _items(among)):
            texts = (one for one in _items(sought) if isinstance(one, ir.Text))
            yield from (_Search(text, among, not is_part) for text in texts if _has_words(text))


def _has_words(text: ir.Text) -> bool:
    return any(isinstance(part, str) and part for part in text.template.parts)


def _items(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    return expr.arguments if isinstance(expr, ir.Op) and expr.name is Operator.LIST else (expr,)


def _expected_texts(statements: Sequence[ir.Node]) -> set[ir.Text]:
    """Those that a test looks for or answers with, which do not make themselves possible."""
    lines = (one for one in ir.walk(*statements) if isinstance(one, ir.Expect | ir.Answers))
    return {one for one in ir.walk(*lines) if isinstance(one, ir.Text)}


def _by_part(words: str, among: ir.Expr) -> str:
    test = f"{quoted(words)} in "
    is_list = isinstance(among.type, ListOf)
    form = f"({among.span.text} where {test}it)" if is_list else test + among.span.text
    return f"To look for a part, write: {form}"
