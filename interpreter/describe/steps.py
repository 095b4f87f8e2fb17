"""Statements as instructions to a player."""

from __future__ import annotations

import re
from typing import assert_never

from attrs import evolve, frozen

from interpreter.describe import (
    clauses,
    english,
    events,
    phrases,
    templates,
)
from interpreter.describe.context import Context
from interpreter.describe.english import YOU, Clause, Words
from interpreter.program import ir
from interpreter.program.model import Field, Verb
from interpreter.program.operators import Combine, Function, Operator
from interpreter.program.types import NUMBER, TRUTH, ListOf

_IF_SO = "; if so, "
_LONG = 70  # characters of a phrase that is better named than said twice


@frozen
class Step:
    """An open step ends in a block, so what follows it could be mistaken for part of it."""

    text: str
    is_open: bool = False
    joint: str = ""  # what leads on to the next step, if not "then"


def uses(block: ir.Block) -> list[int]:
    """The slots that steps read or set, once for each time. Wording for the log does not count."""
    found, pending = [], list[ir.Node](block)
    while pending:
        node = pending.pop()
        if isinstance(node, ir.Local | ir.SetLocal):
            found.append(node.slot)
        if isinstance(node, ir.Lasting):
            held = (*node.abilities, *filter(None, [node.ending]))
            pending += [part for ability in held for part in ability.contents() if part]
        if not isinstance(node, ir.Say | ir.Text):
            pending += ir.children(node)
    return found


def steps(context: Context, block: ir.Block) -> list[Step]:
    found: list[Step] = []
    for at, statement in enumerate(block):
        context.work.spend()
        found += _statement(context, statement, block[at + 1 :])
    # All that follows an optional choice depends on it.
    end = next((at for at, one in enumerate(found[:-2], 1) if one.joint == _IF_SO), 0)
    return [*found[:end], Step(run_on(found[end:]), is_open=True)] if end else found


def run_on(found: list[Step]) -> str:
    """Steps inside one sentence."""
    text = ""
    for at, step in enumerate(found):
        is_last = at == len(found) - 1
        text += f"({step.text})" if step.is_open and not is_last else step.text
        text += "" if is_last else step.joint or ", then "
    return text or "nothing happens"


def sentences(found: list[Step], then: str = ". Then ") -> str:
    """Steps as sentences, the first with no capital and the last with no full stop."""
    text = ""
    for at, step in enumerate(found):
        if at:
            text += found[at - 1].joint or then
        text += step.text
    return text or "nothing happens"


def as_one(found: list[Step]) -> str:
    """Steps that are all done, or none."""
    return sentences(found, "; then ")


def on_accepting(found: list[Step]) -> str:
    """What follows "you may". Later sentences must not read as though they happened anyway."""
    first = next((at for at, one in enumerate(found) if not one.joint), len(found)) + 1
    rest = f". If you do, {run_on(found[first:])}" if found[first:] else ""
    return sentences(found[:first]) + rest


def _ordered(context: Context, clause: Clause, *, has_doer: bool = True) -> str:
    is_theirs = clause.subject.text == context.addressee.text
    is_order = is_theirs or (clause.subject is YOU and not has_doer)
    return f"{clause.verb} {clause.rest}".strip() if is_order else str(clause)


def _statement(context: Context, statement: ir.Statement, rest: ir.Block) -> list[Step]:
    match statement:
        case ir.Call():
            return _call(context, statement)
        case ir.SetLocal():
            return _set_local(context, statement, rest)
        case ir.SetField():
            return [Step(_set_field(context, statement))]
        case ir.Require():
            return _require(context, statement.condition, rest)
        case ir.If():
            return _if(context, statement)
        case ir.ForEach():
            return _for_each(context, statement)
        case ir.Repeat(condition=test):
            going = f"as long as {context.claim(test)}" if test else "over and over"
            body = steps(context.branch(), statement.body)
            return [Step(f"{going}, {run_on(body)}", is_open=True)]
        case ir.Choose():
            return [_choose(context, statement)]
        case ir.Menu():
            return _menu(context, statement)
        case ir.Lasting():
            return [Step(_lasting(context, statement), is_open=True)]
        case ir.Stop(leaves_loop=True):
            return [Step("stop repeating")]
        case ir.Stop(verb=verb):
            return [Step(f"end the {verb.name.replace('_', ' ')} at once" if verb else "stop")]
        case ir.Give():
            return [Step(f"the result is {context.words(statement.value)}")]
        case ir.Resolve():
            return [Step(f"carry out {context.words(statement.subject)}")]
        case ir.Say() | ir.Given() | ir.Expect() | ir.Rolls() | ir.Answers():
            return []
        case _:
            assert_never(statement)


def _require(context: Context, test: ir.Expr, rest: ir.Block) -> list[Step]:
    answer, test = clauses.settled(context, test)
    if isinstance(test, ir.Can) and test.after:  # a trial of the very steps that follow
        tried = [str(events.done(context, one)) for one in (test.after, test.call)]
        following = [str(events.done(context, one)) for one in rest[:2] if isinstance(one, ir.Call)]
        answer = answer or tried == following
    return [] if answer else [Step(f"only if {context.claim(test)}", joint=": ")]


def _call(context: Context, call: ir.Call) -> list[Step]:
    verb, slot = call.verb, call.result_slot
    if slot is not None and (noun := events.as_noun(context, call)):
        context.slots[slot] = evolve(noun, is_rolled=True)
        return []
    is_spelt_out = "step" not in verb.reads and verb.body and slot is None
    if is_spelt_out and verb not in context.inside and call.batch is None:
        inner = evolve(events.called(context, call)[0], addressee=context.addressee)
        for one in ir.walk(*verb.body):  # an argument that it changes is no constant
            if isinstance(one, ir.SetLocal) and one.slot in inner.slots:
                inner.slots[one.slot] = evolve(inner.slots[one.slot], value=None, is_this=False)
        return steps(inner, verb.body)
    if "step" in verb.reads and not verb.reads["step"].template.source and slot is None:
        return []
    clause = events.done(context, call)
    if slot is not None and verb.result:
        if named := events.result(events.called(context, call)[0], verb):
            context.slots[slot] = named
        elif verb.result in (NUMBER, TRUTH):
            context.slots[slot] = Words("the result")
        else:
            many = isinstance(verb.result, ListOf)
            context.introduce(slot, context.noun(verb.result), many=many)
    has_doer = verb.you_slot != ir.YOU or "your" in clause.rest
    return [Step(_ordered(context, clause, has_doer=has_doer))] if clause.verb else []


def _set_local(context: Context, statement: ir.SetLocal, rest: ir.Block) -> list[Step]:
    slot, value = statement.slot, statement.value
    is_new = statement.span.text.startswith("let ")
    if isinstance(value, ir.Op) and value.name is Function.RANDOM:
        return _random(context, slot, value)
    if not is_new:
        return [Step(_change(context, context.slots.get(slot, Words("it")), slot, value))]
    words = context.words(value)
    read = [context.slots[one] for one in templates.slots_in(value) if one in context.slots]
    words = evolve(words, is_rolled=any(one.is_rolled for one in read))
    for _ in ir.walk(*rest):  # looking ahead is work too
        context.work.spend()
    changes = any(isinstance(one, ir.SetLocal) and one.slot == slot for one in ir.walk(*rest))
    is_repeated = uses(rest).count(slot) > 1 and (len(words.text) > _LONG or words.is_rolled)
    # A number read now may be different by the time that it is used.
    last_use = max((at for at, one in enumerate(rest) if slot in uses((one,))), default=0)
    is_kept = value.type is NUMBER and words.value is None and any(map(_acts, rest[:last_use]))
    is_outdated = isinstance(value, ir.Read) and _assigns(context, rest[:last_use], value.field)
    if not (changes or is_repeated or is_kept or is_outdated):
        context.slots[slot] = evolve(words, is_claim=value.type is TRUTH)
        return []
    name = statement.span.text.removeprefix("let ").partition("=")[0].strip().replace("_", " ")
    name = context.letter() if value.type is NUMBER or is_outdated else f"the {name}"
    context.slots[slot] = Words(name, words.many, noun=context.noun(value.type))
    return [Step(f"let {name} be {words}")]


def _random(context: Context, slot: int, picking: ir.Op) -> list[Step]:
    group = context.words(picking.arguments[0])
    picked = f"pick {english.one_of(group)} at random"
    if picking.type is not NUMBER:
        noun = group.noun or context.noun(picking.type)
        return [Step(picked + context.introduce(slot, noun), joint=", and ")]
    context.slots[slot] = name = Words(context.letter())
    return [Step(f"{picked} ({name})", joint=", and ")]


def _assigns(context: Context, block: ir.Block, field: Field) -> bool:
    """Whether the steps change the field, themselves or through the verbs that they do."""
    if field not in context.work.summary.changing:
        return False
    blocks, seen = [block], set[Verb]()
    for node in (node for one in blocks for node in ir.walk(*one)):
        context.work.spend()
        if isinstance(node, ir.SetField) and node.field is field:
            return True
        if isinstance(node, ir.Call) and node.verb not in seen:
            seen.add(node.verb)
            blocks.append(node.verb.body)
    return False


def _acts(statement: ir.Statement) -> bool:
    return any(isinstance(node, ir.Call | ir.SetField) for node in ir.walk(statement))


def _change(context: Context, target: Words, slot: int, value: ir.Expr) -> str:
    match value:
        case ir.Op(name=Operator.NOT, arguments=(ir.Local() as old,)) if old.slot == slot:
            return f"reverse {target}"
        case ir.Op(name=Operator() as name, arguments=(ir.Local() as old, amount)) if (
            old.slot == slot
            and name in (Operator.ADD, Operator.SUBTRACT, Operator.JOIN, Operator.WITHOUT)
        ):
            return _adjusted(target, name, context.words(amount))
    return _adjusted(target, None, context.words(value))


def _adjusted(target: Words, combine: Combine | None, amount: Words) -> str:
    match combine:
        case Operator.ADD:
            return f"increase {target} by {amount}"
        case Operator.SUBTRACT:
            return f"reduce {target} by {amount}"
        case Operator.JOIN:
            return f"add {amount} to {target}"
        case Operator.WITHOUT:
            return f"remove {amount} from {target}"
        case None:
            return f"change {target} to {amount}"
        case _:
            assert_never(combine)


def _set_field(context: Context, statement: ir.SetField) -> str:
    field = statement.field
    read = ir.Read(statement.span, field.type, field, statement.subject)
    if field.type is TRUTH and isinstance(statement.value, ir.Const):
        return f"from now on {context.claim(read, bool(statement.value.value))}"
    target = Words(f"whether {context.claim(read)}") if field.type is TRUTH else None
    value = context.words(statement.value)
    return _adjusted(target or phrases.field(context, read), statement.combine, value)


def _if(context: Context, statement: ir.If) -> list[Step]:
    settled, condition = clauses.settled(context, statement.condition)
    if settled is not None:
        return steps(context, statement.then if settled else statement.otherwise)
    then, otherwise = (
        steps(context.branch(), one) for one in (statement.then, statement.otherwise)
    )
    if not (then or otherwise):
        return []
    test = context.claim(condition, bool(then))
    if not (then and otherwise):
        return [Step(f"if {test}, {run_on(then or otherwise)}", is_open=True)]
    first = f"({run_on(then)})" if then[-1].is_open else run_on(then)
    return [Step(f"if {test}, {first}; otherwise, {run_on(otherwise)}", is_open=True)]


def _for_each(context: Context, statement: ir.ForEach) -> list[Step]:
    inner, items = context.branch(), statement.items
    if isinstance(items, ir.Op) and items.name is Operator.RANGE:
        may_stop = any(type(one) is ir.Stop and one.leaves_loop for one in ir.walk(*statement.body))
        opening = f"{'up to ' * may_stop}{context.words(items.arguments[1])} times"
    else:
        group = context.words(items)
        remark = inner.introduce(statement.slot, context.noun(items.type))
        opening = f"for {english.each_of(group)}{remark}"
    body = steps(inner, statement.body)
    return [Step(f"{opening}, {run_on(body)}", is_open=True)] if body else []


def _choose(context: Context, statement: ir.Choose) -> Step:
    items, chooser = statement.items, context.words(statement.question.chooser)
    if isinstance(items, ir.Op) and items.name is Operator.RANGE and statement.fewest is None:
        lowest, highest = (context.words(end) for end in items.arguments)
        name = context.letter()
        picked = f"a number {name} from {lowest} to {highest}"
        context.slots[statement.slot] = Words(name)
    else:
        group, is_several = context.words(items), statement.fewest is not None
        amount = _how_many(context, statement) if is_several else None
        tail = ""
        if amount and amount.startswith("the "):
            amount, tail = context.letter(), f", where {context.letter()} is {amount}"
        picked = english.some_of(amount, group) if amount else english.one_of(group)
        noun = group.noun or context.noun(items.type)
        picked += context.introduce(statement.slot, noun, many=is_several) + tail
    clause = Clause(chooser, "choose", picked)
    if statement.optional:
        return Step(clause.modal("may"), joint=_IF_SO)
    return Step(_ordered(context, clause), joint=", and ")


def _how_many(context: Context, statement: ir.Choose) -> str:
    if statement.most is None or statement.fewest is None:
        return "any number of"
    fewest, most = context.words(statement.fewest), context.words(statement.most)
    if most.per == (1, context.words(statement.items)):
        return f"{fewest} or more" if fewest.text != most.text else "all"
    if fewest.text in ("0", most.text):
        return most.text if fewest.text == most.text else f"up to {most}"
    return f"{fewest} to {most}"


def _branch(context: Context, branch: ir.Branch) -> str:
    inner, opening = context.branch(), []
    if branch.items and branch.slot is not None:
        group = context.words(branch.items)
        remark = inner.introduce(branch.slot, group.noun or context.noun(branch.items.type))
        opening = [Step(f"choose {english.one_of(group)}{remark}", joint=", and ")]
    tests = clauses.left_open(inner, [branch.condition] if branch.condition else [])
    if tests is None:
        return ""
    proviso = f" (only if {inner.claim(tests[0])})" if tests else ""
    body = opening + steps(inner, branch.body)
    return (run_on(body) if body else "do nothing") + proviso


def _menu(context: Context, menu: ir.Menu) -> list[Step]:
    chooser = context.words(menu.question.chooser)
    inner = evolve(context, addressee=chooser)
    options = [option for branch in menu.branches if (option := _branch(inner, branch))]
    if not options:
        return steps(context, menu.declined)
    if len(options) == 1 and menu.optional and is_order(options[0]):
        text = f"{chooser} may {options[0]}"
    else:
        choice = (
            Clause(chooser, "choose", "one") if len(options) > 1 else Clause(chooser, "do", "this")
        )
        numbered = [f"({at}) {option}" for at, option in enumerate(options, 1)]
        text = choice.modal("may") if menu.optional else _ordered(context, choice)
        text += f": {'; or '.join(numbered if len(options) > 1 else options)}"
    if declined := steps(context.branch(), menu.declined):
        text += f"; if not, {run_on(declined)}"
    return [Step(text, is_open=True)]


def is_order(text: str) -> bool:
    """Whether "you may" can go in front of it."""
    openers = "if only for as the that those until while from you over next a an each this nothing"
    first = text.partition(" ")[0]
    return first.isalpha() and first.islower() and first not in openers.split()


def _lasting(context: Context, effect: ir.Lasting) -> str:
    inner = context.naming(ir.YOU, context.words(effect.you))
    said = "; and ".join(filter(None, (inner.ability(one) for one in effect.abilities)))
    if effect.call:
        return f"{run_on(steps(context, (effect.call,)))}; while that is done, {said}"
    if effect.ending:
        ending = re.sub(
            r"(start of .*) turn$", r"\1 next turn", events.occasion(inner, effect.ending.pattern)
        )
        return f"until {ending}, {said}"
    return said
