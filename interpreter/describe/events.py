"""Verbs in words: as orders, and as the events that a pattern waits for."""

from __future__ import annotations

from typing import NamedTuple

from attrs import evolve, frozen

from interpreter.describe import clauses, english, nouns, phrases, templates
from interpreter.describe.context import Context
from interpreter.describe.english import Clause, Words
from interpreter.program import ir
from interpreter.program.model import Parameter, Verb
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, TEXT, TRUTH, Enum, Kind, ListOf

_ANYONE = Words("a player", noun="player")


@frozen
class Event:
    """What a pattern matches. It is a `moment` ("the end of your turn") or else a `clause`."""

    clause: Clause
    moment: str | None
    conditions: list[ir.Expr]


def called(context: Context, call: ir.Call) -> tuple[Context, set[int]]:
    """The context inside a verb, and the slots of the arguments that are left out."""
    verb = call.verb
    slots, absent = phrases.arguments(context, verb.parameters, call.arguments)
    inner = context.within(verb, {**slots, ir.YOU: context.words(call.you)})
    inner.slots[ir.ORIGIN] = context.words(call.origin)
    return phrases.with_defaults(inner, verb.parameters), absent


def _pieces(inner: Context, verb: Verb, role: str, absent: set[int]) -> list[templates.Piece]:
    wording = verb.reads.get(role)
    said = templates.slots_in(wording) | ({verb.you_slot} if role == "step" else set())
    found: list[templates.Piece] = [verb.name.replace("_", " ")]
    if wording is None:
        inner.work.unworded[verb.name] = None
    else:
        found = templates.pieces(inner, wording, absent)
    return found + phrases.unmentioned(inner, verb.parameters, absent, said) if found else []


def done(context: Context, call: ir.Call) -> Clause:
    """Who does what. The clause has no verb if the wording is empty."""
    inner, absent = called(context, call)
    is_named = call.verb.you_slot not in absent and call.verb.you_slot != ir.YOU
    actor = inner.slots[call.verb.you_slot if is_named else ir.YOU]
    return templates.by_actor(inner, actor, _pieces(inner, call.verb, "step", absent))


def as_noun(context: Context, call: ir.Call) -> Words | None:
    """What a verb gives, if it is worded as that: "a roll of the die"."""
    wording = call.verb.reads.get("step")
    if wording is None or not templates.is_noun(wording):
        return None
    inner, absent = called(context, call)
    return Words(templates.joined(inner, _pieces(inner, call.verb, "step", absent)))


def _constraint(context: Context, test: ir.Expr, slots: range) -> tuple[int, Words] | None:
    """The argument that a test pins down, and what to call it."""
    if not isinstance(test, ir.Op) or len(test.arguments) != 2:
        return None
    sides = [_unconverted(side) for side in test.arguments]
    for actual, wanted in (sides, sides[::-1]):
        if not isinstance(actual, ir.Local) or actual.slot not in slots:
            continue
        if templates.slots_in(wanted).intersection(slots):
            return None
        found = context.words(wanted)
        if (
            test.name in (Operator.IN, Operator.OVERLAP)
            and isinstance(wanted.type, ListOf)
            and found.many
        ):
            return actual.slot, Words(english.one_of(found), noun=found.noun)
        if test.name in (
            Operator.EQUAL,
            Operator.IN,
            Operator.IS,
            Operator.IS_NAMED,
            Operator.HOLDS_NAMED,
        ):
            return actual.slot, found
    return None


def _is_unspoken(test: ir.Expr) -> bool:
    """Whether it asks for one of a list that players need not hear of."""
    match test:
        case ir.Op(name=Operator.IN, arguments=(ir.Local(), ir.Read(field=field))):
            return templates.is_silent(field)
    return False


def _unconverted(expr: ir.Expr) -> ir.Expr:
    is_conversion = isinstance(expr, ir.Op) and expr.name in nouns.CONVERSIONS
    return expr.arguments[0] if isinstance(expr, ir.Op) and is_conversion else expr


def _anything(context: Context, parameter: Parameter) -> Words:
    noun = context.noun(parameter.type)
    if isinstance(parameter.type, ListOf):
        return Words(f"any {english.plural(noun)}", many=True)
    if parameter.type is NUMBER:
        return Words("")
    is_thing = isinstance(parameter.type, Kind)
    return Words(english.article(noun if is_thing else parameter.name.replace("_", " ")), noun=noun)


class Matched(NamedTuple):
    """The words for a pattern's arguments, those it says nothing of, and its other tests."""

    slots: dict[int, Words]
    absent: set[int]
    conditions: list[ir.Expr]


def match_arguments(
    context: Context, parameters: list[Parameter], first: int, test: ir.Expr | None, used: set[int]
) -> Matched:
    """The arguments, which start at slot `first`, are also named in `context` for what follows."""
    span = range(first, first + len(parameters))
    pinned: dict[int, Words] = {}
    conditions = []
    tests = list(ir.conjuncts(test))
    still_open = clauses.left_open(context, tests)
    for one in tests if still_open is None else still_open:
        if _is_unspoken(one):
            continue
        found = _constraint(context, one, span)
        if found and found[0] not in pinned:
            pinned[found[0]] = found[1]
        else:
            conditions.append(one)
    used = used | templates.slots_in(*conditions)
    slots, absent = {}, set()
    for slot, parameter in zip(span, parameters, strict=True):
        inner_slot = slot - first + ir.FIRST_LOCAL
        words = slots[inner_slot] = pinned.get(slot) or _anything(context, parameter)
        is_plain = parameter.type in (NUMBER, TRUTH, TEXT) or isinstance(parameter.type, Enum)
        if slot not in pinned and (is_plain or slot not in used):
            absent.add(inner_slot)
        if is_plain:
            context.slots[slot] = Words(f"the {parameter.name.replace('_', ' ')}")
        elif slot in used and words.text.startswith(("a ", "an ", "another ", "any ", "one of ")):
            noun = words.noun or context.noun(parameter.type)
            remark = context.introduce(slot, noun, many=words.many)
            slots[inner_slot] = evolve(words, text=words.text + remark)
        elif slot in used:
            context.slots[slot] = words
    return Matched(slots, absent, conditions)


def name_event(context: Context, verb: Verb, base: int) -> None:
    """Name the origin, notes and result of the event that starts at slot `base`."""
    context.slots[base] = Words("the cause")
    count = len(verb.parameters)
    known = {
        ir.FIRST_LOCAL + at: context.slots.get(base + 1 + at) or _that(context, parameter)
        for at, parameter in enumerate(verb.parameters)
    }
    inner = context.within(verb, known)
    for slot, note in enumerate(verb.notes, base + 1 + count):
        context.slots[slot] = Words(f"{inner.words(note.value)} beforehand")
    if verb.result:
        context.slots[base + verb.event_width - 1] = result(inner, verb) or Words("the result")


def _that(context: Context, parameter: Parameter) -> Words:
    return Words(f"that {context.noun(parameter.type)}")


def result(inner: Context, verb: Verb) -> Words | None:
    if "result" not in verb.reads or verb.result is None:
        return None
    text = templates.joined(inner, templates.pieces(inner, verb.reads["result"]))
    noun = inner.noun(verb.result)
    return english.group(text, noun) if isinstance(verb.result, ListOf) else Words(text, noun=noun)


def event(context: Context, pattern: ir.Pattern, used: set[int], *, active: bool = False) -> Event:
    """`used` are the slots that the rest of the ability reads. They are named in `context`.

    If `active`, an event that you carry out is worded as your deed.
    """
    verb = pattern.verb
    slots, absent, conditions = match_arguments(
        context, verb.parameters, pattern.base + 1, pattern.test, used
    )
    name_event(context, verb, pattern.base)
    inner = context.within(verb, {ir.YOU: _ANYONE, **slots})
    is_deed = active and "step" in verb.reads and inner.slots[verb.you_slot] is english.YOU
    role = "event" if "event" in verb.reads and not is_deed else "step"
    found = _pieces(inner, verb, role, absent)
    if role in verb.reads and templates.is_noun(verb.reads[role]) and not _has_verb(found):
        moment = templates.joined(inner, found)
        return Event(Clause(Words(moment), "come"), moment, conditions)
    if role == "event":
        return Event(templates.clause(inner, found), None, conditions)
    actor = inner.slots[verb.you_slot]
    return Event(templates.by_actor(inner, actor, found or [verb.name]), None, conditions)


def _has_verb(found: list[templates.Piece]) -> bool:
    words = " ".join(piece for piece in found if isinstance(piece, str)).split()
    return any(verb in words for verb in english.HELPING_VERBS)


def occasion(context: Context, pattern: ir.Pattern) -> str:
    """What follows "until" or "since"."""
    inner = context.branch()
    found = event(inner, pattern, set())
    return f"{found.moment or found.clause}{provided(inner, found.conditions)}"


def provided(context: Context, conditions: list[ir.Expr], joint: str = " and ") -> str:
    return joint + clauses.all_of(context, conditions) if conditions else ""


def happened(context: Context, test: ir.Happened, holds: bool) -> str:
    inner = context.branch()
    found = event(inner, test.pattern, set())
    said = found.clause.perfect(holds) + provided(inner, found.conditions, " while ")
    return f"{said} since {occasion(context, test.since)}" if test.since else said
