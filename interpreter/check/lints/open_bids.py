"""A sealed bid that is kept in an ordinary field, where views and bots can read it.

The mark of one is an answer that is stored, and then neither told, shown nor used until another
player has been asked something.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Final, NamedTuple

from interpreter.check.lints.analysis import Analysis, bodies
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Field, Goal, Verb
from interpreter.program.types import Kind, item_of
from interpreter.syntax.source import Span

CODE: Final = "open-bid"

_MOST_STEPS: Final = 20_000
_DEEPEST: Final = 8  # verbs inside verbs

# What each slot holds: equal for two that plainly mean the same player.
_Names = dict[int, Hashable]


def check(analysis: Analysis, report: Report) -> None:
    reads = _Reads(analysis)
    stores = dict(found for body in bodies(analysis.program) for found in _untold(body, reads))
    shown = reads.shown() if stores else set()
    stores = {step: chooser for step, chooser in stores.items() if step.field not in shown}
    if stores:
        flow = _Flow(stores, reads, report)
        for body in bodies(analysis.program):
            flow.start(body)


class _Reads:
    """Which stored fields the rules read, through values too."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self.program = analysis, analysis.program
        self._of_value: dict[Field, set[Field]] = {}

    def of(self, *nodes: ir.Node | None) -> set[Field]:
        read = {node.field for node in ir.walk(*nodes) if isinstance(node, ir.Read)}
        return read.union(*(self._behind(field) for field in read if field.derived))

    def _behind(self, value: Field) -> set[Field]:
        if value not in self._of_value:
            self._of_value[value] = found = {value}
            pending = [value]
            while pending:
                formulas = (one.expr for one in self._analysis.formulas.get(pending.pop(), ()))
                new = {one.field for one in ir.walk(*formulas) if isinstance(one, ir.Read)} - found
                found |= new
                pending += new
        return self._of_value[value]

    def by_goals(self) -> set[Field]:
        return self.of(*(one.condition for one in self.program.abilities if isinstance(one, Goal)))

    def shown(self) -> set[Field]:
        """On the board, or in a question. What each player is shown of their own does not count."""
        verbs = list(self.program.verbs.named("show_board"))
        for verb in verbs:  # it grows as it is read
            verbs += {call.verb for call in ir.calls_in(verb.body)}.difference(verbs)
        asking: list[ir.Node] = [*self._analysis.every(ir.Choose), *self._analysis.every(ir.Menu)]
        nodes = ir.walk(*(step for verb in verbs for step in verb.body))
        nodes = chain(nodes, ir.walk(*chain.from_iterable(map(_own_parts, asking))))
        others = (one for one in nodes if isinstance(one, ir.Read) and not _is_you(one.subject))
        return self.of(*others) | self._behind(self.program.fields.first("label"))


def _is_you(expr: ir.Expr | None) -> bool:
    return isinstance(expr, ir.Local) and expr.slot == ir.YOU


def _slots(*nodes: ir.Node | None) -> set[int]:
    return {node.slot for node in ir.walk(*nodes) if isinstance(node, ir.Local)}


def _is_private(step: ir.Node) -> bool:
    """Told to one player."""
    if not isinstance(step, ir.Say) or not isinstance(step.audience, ir.Op):
        return False
    return [isinstance(one.type, Kind) for one in step.audience.arguments] == [True]


def _answers(body: ir.Block, reads: _Reads, depth: int = 0) -> dict[int, ir.Expr]:
    """The slots that hold an answer that nobody else is told, each with its chooser."""
    found: dict[int, ir.Expr] = {}
    told: set[int] = set()
    for step in ir.walk(*body):
        match step:
            case ir.Choose() if not _is_hidden_thing(step.items, reads):
                found[step.slot] = step.question.chooser
            case ir.Menu():
                for branch in step.branches:
                    if branch.slot and branch.items and not _is_hidden_thing(branch.items, reads):
                        found[branch.slot] = step.question.chooser
            case ir.Call(result_slot=int(slot)) if not depth and _gives_answer(step.verb, reads):
                at = step.verb.you_slot - ir.FIRST_LOCAL
                found[slot] = (step.arguments[at] if at >= 0 else None) or step.you
            case ir.Call() | ir.Say() if not _is_private(step):
                told |= _slots(step)
    return {slot: chooser for slot, chooser in found.items() if slot not in told}


def _gives_answer(verb: Verb, reads: _Reads) -> bool:
    steps = list(ir.statements_in(verb.body))
    if not any(isinstance(step, ir.Choose) for step in steps):
        return False
    given = _slots(*(step for step in steps if isinstance(step, ir.Give)))
    return not given.isdisjoint(_answers(verb.body, reads, 1))


def _is_hidden_thing(items: ir.Expr, reads: _Reads) -> bool:
    """A field that names a card in a hand does not tell which it is."""
    is_thing = isinstance(item_of(items.type), Kind)
    return is_thing and any(field.is_zone and field.is_secret for field in reads.of(items))


def _untold(body: ir.Block, reads: _Reads) -> Iterator[tuple[ir.SetField, ir.Expr]]:
    """Each assignment of an untold answer to an ordinary field, with who gave the answer."""
    steps = list(ir.statements_in(body))
    stores = [one for one in steps if isinstance(one, ir.SetField) and _is_open(one)]
    answers = _answers(body, reads) if stores else {}
    for store in stores if answers else ():
        for slot in _slots(store.value) & answers.keys():
            yield store, answers[slot]
    for menu in steps if stores else ():
        if isinstance(menu, ir.Menu) and len(menu.branches) > 1:
            inside = [one for branch in menu.branches for one in branch.body]
            fields = {one.field for one in inside if one in stores and isinstance(one, ir.SetField)}
            if len(fields) == 1 and all(one in stores or _is_private(one) for one in inside):
                yield from ((one, menu.question.chooser) for one in stores if one in inside)


def _is_open(store: ir.SetField) -> bool:
    return store.combine is None and not store.field.is_secret


class _Waiting(NamedTuple):
    store: ir.SetField
    chooser: Hashable
    question: Span | None = None  # that another player has had since


class _Flow:
    """Follows the steps in order, into the verbs that they call and twice round each loop."""

    def __init__(self, stores: dict[ir.SetField, ir.Expr], reads: _Reads, report: Report) -> None:
        self._stores, self._reads, self._report = stores, reads, report
        self._waiting: dict[Field, _Waiting] = {}
        self._reported: set[Field] = set()
        self._active: Hashable = None
        self._steps_left = _MOST_STEPS

    def start(self, body: ir.Block) -> None:
        self._waiting, self._active = {}, object()
        self._follow(body, {ir.YOU: self._active}, ())

    def _who(self, player: ir.Expr, names: _Names) -> Hashable:
        if isinstance(player, ir.Local):
            return names.setdefault(player.slot, object())
        if isinstance(player, ir.Read) and player.field is self._reads.program.fields.first(
            "active"
        ):
            return self._active
        slots = sorted(_slots(player))
        return player.span.text, self._active, *(names.setdefault(at, object()) for at in slots)

    def _follow(self, block: ir.Block, names: _Names, within: tuple[Verb, ...]) -> None:
        for step in block:
            self._steps_left -= 1
            if self._steps_left < 0:
                return
            if self._waiting and not _is_private(step):
                self._read(self._reads.of(*_own_parts(step)))
            self._step(step, names, within)

    def _step(self, step: ir.Statement, names: _Names, within: tuple[Verb, ...]) -> None:
        match step:
            case ir.SetField() if step in self._stores:
                waiting = _Waiting(step, self._who(self._stores[step], names))
                self._waiting.setdefault(step.field, waiting)
            case ir.SetLocal():
                names[step.slot] = self._who(step.value, names)
            case ir.Call():
                self._call(step, names, within)
            case ir.Choose() | ir.Menu():
                chooser = self._who(step.question.chooser, names)
                for field, waiting in self._waiting.items():
                    if waiting.chooser != chooser and waiting.question is None:
                        self._waiting[field] = waiting._replace(question=step.question.span)
        if isinstance(step, ir.ForEach | ir.Repeat):
            for _ in range(2):
                own = {step.slot: object()} if isinstance(step, ir.ForEach) else {}
                self._follow(step.body, names | own, within)
        elif blocks := ir.blocks(step):
            before, outcomes = self._waiting, []
            for block in blocks:
                self._waiting = before.copy()
                self._follow(block, names, within)
                outcomes.append(self._waiting)
            # What any branch has read is taken to be out.
            read = {field for field in before if not all(field in one for one in outcomes)}
            found = (pair for outcome in outcomes for pair in outcome.items())
            self._waiting = {field: waiting for field, waiting in found if field not in read}

    def _call(self, call: ir.Call, names: _Names, within: tuple[Verb, ...]) -> None:
        given = enumerate(call.arguments, ir.FIRST_LOCAL)
        own = {slot: self._who(argument, names) for slot, argument in given if argument}
        own[ir.YOU] = own.setdefault(call.verb.you_slot, self._who(call.you, names))
        if call.verb.is_builtin and call.verb.name == "give_turn":
            self._active = own[ir.FIRST_LOCAL]
        elif call.verb.is_builtin and call.verb.name == "check_goals" and self._waiting:
            self._read(self._reads.by_goals())
        elif call.verb not in within and len(within) < _DEEPEST:
            self._follow(call.verb.body, own, (*within, call.verb))
            if call.batch is not None:
                another = {ir.FIRST_LOCAL + call.batch: object()}
                self._follow(call.verb.body, own | another, (*within, call.verb))

    def _read(self, fields: Iterable[Field]) -> None:
        for field in [one for one in self._waiting if one in fields]:
            store, _, question = self._waiting.pop(field)
            if question is not None and field not in self._reported:
                self._reported.add(field)
                self._refuse(store, question)

    def _refuse(self, store: ir.SetField, question: Span) -> None:
        field = store.field
        marking = "seen by nobody" if field.is_global else "seen by owner"
        message = f'this answer is not told, but everyone can see "{field.name}", bots too'
        hint = (
            f'If it is a secret, add ", {marking}" where "{field.name}" is declared.\n'
            'If everyone may know, "say" it before the next question.'
        )
        related = [(field.span, "declared here"), (question, "another player is asked here")]
        self._report.error(CODE, store.span, message, hint=hint, related=related)


def _own_parts(step: ir.Node) -> list[ir.Node]:
    """What it works out itself, leaving out the blocks under it."""
    parts = ir.children(step)
    parts += [one for part in parts if isinstance(part, ir.Branch) for one in ir.children(part)]
    return [part for part in parts if isinstance(part, ir.Expr | ir.Question)]
