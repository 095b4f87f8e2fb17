"""Which verbs can be costs, and which bodies an unmet cost ends. See docs/events.md."""

from __future__ import annotations

from interpreter.program import ir
from interpreter.program.model import Verb
from interpreter.program.operators import Operator


def is_payment(verb: Verb) -> bool:
    """Whether it requires enough of a number, and then takes that much away."""
    tests = [
        test
        for step in verb.body
        if isinstance(step, ir.Require)
        for test in ir.conjuncts(step.condition)
    ]
    return any(
        isinstance(step, ir.SetField) and step.combine is Operator.SUBTRACT and _covers(test, step)
        for test in tests
        for step in verb.body
    )


def _covers(test: ir.Expr, taking: ir.SetField) -> bool:
    match test:
        case ir.Op(name=Operator.AT_LEAST, arguments=(ir.Read() as held, amount)):
            pass
        case ir.Op(name=Operator.AT_MOST, arguments=(amount, ir.Read() as held)):
            pass
        case ir.Op(name=Operator.GREATER, arguments=(ir.Read() as held, ir.Const(value=0))):
            return held.field is taking.field and taking.value.span.text == "1"
        case _:
            return False
    return held.field is taking.field and amount.span.text == taking.value.span.text


def runs_the_game(verb: Verb) -> bool:
    """Whether it gives turns, offers actions or resolves cards. A cost never cuts that short."""
    gives_turns = any(
        call.verb.is_builtin and call.verb.name == "give_turn" for call in ir.calls_in(verb.body)
    )
    is_entry = verb.name in ("set_up", "take_turns")
    return is_entry or gives_turns or verb.has_offer or bool(verb.resolves)
