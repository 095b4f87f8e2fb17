"""What is known of each verb before play, from its body and from all that it calls."""

from __future__ import annotations

from enum import Flag, auto
from typing import TYPE_CHECKING, Final, NamedTuple

from interpreter.program import ir
from interpreter.program.model import Verb
from interpreter.program.types import Kind, ZoneOf
from interpreter.runtime.codegen.weights import weight
from interpreter.runtime.vm import builtin_verbs
from interpreter.runtime.vm.stages import FORBID, MUST, STAGES

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

_ENDLESS: Final = 10**6
_MOST_PREPAID: Final = 400
# A plain verb is always written as one function.
_LONGEST_PLAIN: Final = 40
_DEEPEST_PLAIN: Final = 6
_STAYING_PUT: Final = (ir.SetLocal, ir.SetField, ir.Say, ir.Require, ir.Give)
_NESTING: Final = (ir.If, ir.ForEach, ir.Repeat)


class Ahead(Flag):
    """What looking ahead through some steps can come to."""

    CHANGE = auto()
    END = auto()  # of the frame
    ONWARD = auto()
    DOUBT = auto()  # a refusal, or anything else that only trying can tell


class Traits(NamedTuple):
    height: int  # of the tallest chain of calls that starts with it
    is_plain: bool  # it cannot wait or be hooked, and so needs no frame under it
    moves_things: bool
    ahead: Ahead  # given all its arguments
    prepaid: int  # the steps that its callers are charged; 0 if it charges for itself


_UNKNOWN: Final = Traits(_ENDLESS, False, True, Ahead.DOUBT, 0)


def _has_action(verb: Verb) -> bool:
    return verb.is_builtin and verb.name in builtin_verbs.ACTIONS


def needed_parameters(verb: Verb) -> list[int]:
    """Those that must not be `nothing`."""
    return [
        at
        for at, parameter in enumerate(verb.parameters)
        if not parameter.optional and isinstance(parameter.type, Kind | ZoneOf)
    ]


class Survey:
    """Callees are settled before their callers. Of a verb in a cycle, the worst is assumed."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self._found: dict[Verb, Traits] = {}
        pending = [(verb, False) for verb in compiled.program.verbs]
        while pending:
            verb, is_ready = pending.pop()
            if is_ready:
                self._found[verb] = self._traits_of(verb)
            elif verb not in self._found:
                self._found[verb] = _UNKNOWN
                pending += [(verb, True), *((call.verb, False) for call in ir.calls_in(verb.body))]

    def __getitem__(self, verb: Verb) -> Traits:
        return self._found.get(verb, _UNKNOWN)

    def weight(self, block: ir.Block, *more: ir.Node | None) -> int:
        """With the verbs that it pays for."""
        return weight(*block, *more) + sum(self[call.verb].prepaid for call in ir.calls_in(block))

    def event_weight(self, verb: Verb) -> int:
        defaults = [parameter.default for parameter in verb.parameters]
        return self.weight(verb.body, *defaults, *(note.value for note in verb.notes))

    def _traits_of(self, verb: Verb) -> Traits:
        compiled = self._compiled
        callees = [self[call.verb] for call in ir.calls_in(verb.body)]
        height = 1 + max((callee.height for callee in callees), default=0)
        is_watched = compiled.open_ended or verb.recalled or verb in compiled.hooked
        if _has_action(verb):
            is_plain, moves = (
                verb.name not in builtin_verbs.CHANGE_THE_STACK,
                verb.name in builtin_verbs.MOVE,
            )
            ahead = Ahead.ONWARD if verb.name in builtin_verbs.CHANGE_NOTHING else Ahead.CHANGE
        else:
            is_short = sum(1 for _ in ir.statements_in(verb.body)) <= _LONGEST_PLAIN
            is_plain = is_short and self.is_plain(verb.body, verb)
            moves, ahead = any(callee.moves_things for callee in callees), self.ahead(verb.body)
            if Ahead.END in ahead:
                ahead = ahead & ~Ahead.END | Ahead.ONWARD
        if any(compiled.has_hooks(verb, STAGES[stage]) for stage in (FORBID, MUST)):
            ahead |= Ahead.DOUBT
        steps = self.event_weight(verb) if height < _ENDLESS else 0
        prepaid = steps if steps <= _MOST_PREPAID else 0
        return Traits(height, is_plain and not is_watched, moves, ahead, prepaid)

    def is_plain_call(self, call: ir.Call) -> bool:
        """A batch has a frame of its own, unless its verb is built in."""
        return self[call.verb].is_plain and (call.batch is None or _has_action(call.verb))

    def is_plain(self, block: ir.Block, verb: Verb | None, room: int = _DEEPEST_PLAIN) -> bool:
        """Whether these lines of a verb never wait, and never look at the stack."""

        def is_plain(statement: ir.Statement) -> bool:
            match statement:
                case ir.Call(verb=callee):
                    return self.is_plain_call(statement) and self[callee].height < _DEEPEST_PLAIN
                case ir.Stop():
                    return statement.verb in (None, verb)
            if isinstance(statement, _NESTING) and room > 1:
                return all(self.is_plain(inner, verb, room - 1) for inner in ir.blocks(statement))
            return isinstance(statement, _STAYING_PUT)

        return all(map(is_plain, block))

    def ahead(self, block: ir.Block) -> Ahead:
        found = Ahead.ONWARD
        for statement in block:
            if Ahead.ONWARD not in found or Ahead.DOUBT in found:
                break
            found = found & ~Ahead.ONWARD | self.ahead_in(statement)
        return found

    def ahead_in(self, statement: ir.Statement) -> Ahead:
        """It must agree with the probes that `writing.statements` gives each sort."""
        match statement:
            case ir.SetField() | ir.Lasting(call=None) | ir.Give(from_hook=True):
                return Ahead.CHANGE
            case ir.SetLocal():
                return Ahead.ONWARD if statement.event_slot is None else Ahead.CHANGE
            case ir.Say():
                return Ahead.ONWARD
            case ir.Give() | ir.Stop(verb=None):
                return Ahead.END
            case ir.Stop():
                return Ahead.END | Ahead.CHANGE
            case ir.Call(batch=int()):
                return Ahead.ONWARD | Ahead.CHANGE
            case ir.Call(verb=verb):
                return Ahead.DOUBT if needed_parameters(verb) else self[verb].ahead
            case ir.If():
                return self.ahead(statement.then) | self.ahead(statement.otherwise)
            case ir.ForEach():
                return self.ahead(statement.body) | Ahead.ONWARD
            case ir.Repeat():
                found = self.ahead(statement.body) & ~Ahead.ONWARD | Ahead.CHANGE
                return found | Ahead.ONWARD if statement.condition else found
            case ir.Menu(optional=True):
                return self.ahead(statement.declined)
        return Ahead.DOUBT
