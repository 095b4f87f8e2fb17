"""A secret that waits in a name, untold, while another player is asked, such as a sealed bid.

People are not shown it, but a bot's guesses still hold it, since only fields and zones are hidden.
"""

from collections import deque
from collections.abc import Hashable, Iterable
from typing import Final

from interpreter.check.lints.analysis import bodies
from interpreter.check.lints.hidden_reads import hidden_reads, opened_by, viewer, who
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Field, Program
from interpreter.program.types import ZoneOf, item_of
from interpreter.syntax.source import Span

_MOST_FOLLOWED: Final = 20  # the latest picks

CODE: Final = "sealed-pick"

# A choice, a roll, or a hidden zone that something was worked out from.
_Pick = ir.Choose | ir.Menu | ir.Call | ir.Read
# For each pick, a question that another player has had since.
_Overheard = dict[_Pick, Span]


def check(program: Program, report: Report) -> None:
    for body in bodies(program):
        _Picks(report).follow(body, {})


def _picker(pick: _Pick) -> Hashable:
    """The player who knows it, if any."""
    if isinstance(pick, ir.Read):
        return viewer(pick)
    return None if isinstance(pick, ir.Call) else who(pick.question.chooser)


class _Picks:
    """Any use that others could notice counts as telling them."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._untold: deque[_Pick] = deque(maxlen=_MOST_FOLLOWED)
        self._held_in: dict[int, _Pick] = {}
        self._opened: set[Field] = set()

    def follow(self, block: ir.Block, overheard: _Overheard) -> _Overheard:
        for statement in block:
            overheard = self._step(statement, overheard)
        return overheard

    def _step(self, step: ir.Statement, overheard: _Overheard) -> _Overheard:
        used = self._used_by(step)
        for pick in used:
            if pick in overheard:
                self._warn(pick, overheard[pick])
            if pick in overheard or not _keeps_secret(step, pick):
                self._untold.remove(pick)
        match step:
            case ir.SetLocal() if used:
                self._held_in[step.slot] = used[0]
            case ir.SetLocal() if zone := self._source_of(step.value):
                self._hold(zone, [step.slot])
            case ir.Choose():
                overheard = self._asked(step.question, overheard)
                self._hold(step, [step.slot])
            case ir.Call(result_slot=int(slot)) if (
                step.verb.is_builtin and step.verb.name == "roll"
            ):
                self._hold(step, [slot])
            case ir.Call():
                self._opened |= opened_by(step)
            case ir.Menu():
                blocks = ir.blocks(step)
                overheard = self._either(blocks, self._asked(step.question, overheard))
                steps = [one for block in blocks for one in block]
                if all(_keeps_secret(one, step) for one in steps):
                    self._hold(step, [one.slot for one in steps if isinstance(one, ir.SetLocal)])
            case ir.If():
                return self._either(ir.blocks(step), overheard)
            case ir.Repeat():
                return self.follow(step.body, overheard)
            case ir.ForEach():
                overheard = self.follow(step.body, overheard)
                in_turn = (one for one in self._untold if _picker(one) == step.slot)
                return {**overheard, **dict.fromkeys(in_turn, step.items.span)}
        return overheard

    def _hold(self, pick: _Pick, slots: list[int]) -> None:
        self._held_in.update(dict.fromkeys(slots, pick))
        self._untold.append(pick)

    def _source_of(self, value: ir.Expr) -> ir.Read | None:
        """The hidden zone that it tells of. The zone's own things are dealt again, so are safe."""
        for _, zone in hidden_reads(value):
            is_dealt_again = ZoneOf(item_of(value.type) or value.type) == zone.field.type
            if not is_dealt_again and zone.field not in self._opened:
                return zone
        return None

    def _used_by(self, step: ir.Statement) -> list[_Pick]:
        """The untold picks that it reads itself, leaving out the blocks under it."""
        if not self._untold:
            return []
        parts = ir.children(step)
        parts += [one for part in parts if isinstance(part, ir.Branch) for one in ir.children(part)]
        own = ir.walk(*(part for part in parts if isinstance(part, ir.Expr | ir.Question)))
        read = {self._held_in.get(node.slot) for node in own if isinstance(node, ir.Local)}
        return [pick for pick in self._untold if pick in read]

    def _asked(self, question: ir.Question, overheard: _Overheard) -> _Overheard:
        chooser = who(question.chooser)
        return {
            pick: overheard.get(pick, question.span)
            for pick in self._untold
            if pick in overheard or _picker(pick) != chooser
        }

    def _either(self, blocks: Iterable[ir.Block], overheard: _Overheard) -> _Overheard:
        found: _Overheard = {}
        for block in blocks:
            found |= self.follow(block, overheard)
        return {pick: found[pick] for pick in self._untold if pick in found}

    def _warn(self, pick: _Pick, question: Span) -> None:
        hint = (
            'If everyone may know, "say" it before the question.\n'
            'If it is a secret, put it in a field marked "seen by", and read it from there.'
        )
        if isinstance(pick, ir.Read):
            hint = "Look at the hidden things after the question, and not before it."
        noun = {ir.Call: "roll", ir.Read: "secret"}.get(type(pick), "pick")
        message = f"bots can see this {noun}, but people cannot"
        related = [(question, f"a player who has not been told the {noun} is asked here")]
        self._report.warning(CODE, pick.span, message, hint, related)


def _keeps_secret(step: ir.Statement, pick: _Pick) -> bool:
    match step:
        case ir.SetField():
            return step.field.is_secret
        case ir.Say(audience=audience) if audience:
            listeners = audience.arguments if isinstance(audience, ir.Op) else (audience,)
            return [*map(who, listeners)] == [_picker(pick)]
    return isinstance(step, ir.SetLocal)
