"""Abilities and settings as the sentences of a card."""

from __future__ import annotations

import re

from attrs import evolve

from interpreter.describe import clauses, english, events, phrases, steps, templates
from interpreter.describe.context import Context
from interpreter.describe.english import Clause, Words
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Field, Goal, Hook, Ignore, Modifier, Part
from interpreter.program.operators import Combine, Operator
from interpreter.program.types import TRUTH, Kind, ListOf


def ability(context: Context, one: Ability) -> str:
    """With no capital and no full stop. Empty if it has nothing to tell a player."""
    context = context.branch()
    guard = clauses.left_open(context, [one.guard] if one.guard else [])
    if guard is None or _never_applies(context, one):
        return ""
    match one:
        case Hook(stage="forbid" | "must"):
            said = _restriction(context, one)
        case Hook(stage="essential"):
            event = events.event(context, one.pattern, set())
            proviso = events.provided(context, event.conditions, " and ")
            said = f"an ability ends if it fails where {event.clause}{proviso}"
        case Hook():
            said = _hook(context, one)
        case Part():
            said = _part(context, one)
        case Modifier():
            said = _modifier(context, one)
        case Goal():
            ending = "share in the win if, as the game ends," if one.shares_only else _win(context)
            said = f"you {ending} {context.claim(one.condition)}"
        case Ignore():
            said = f'ignore the rule "{one.rule}"'
        case _:
            return ""
    if guard and said:
        said = f"while {context.claim(guard[0])}, {said}"
    use = one.use.name.template.source if isinstance(one, Hook) and one.use else ""
    if use and said and use != context.work.thing.name:
        said = f"{use}: {said}"
    return f"{one.rules[-1]}: {said}" if one.rules and said else said


def _never_applies(context: Context, one: Ability) -> bool:
    """Whether what is printed on the thing rules it out."""
    match one:
        case Hook(pattern=ir.Pattern(test=test)) | Modifier(test=test) | Goal(condition=test):
            return clauses.left_open(context, list(ir.conjuncts(test))) is None
    return False


def _win(context: Context) -> str:
    program = context.work.program
    moment = program.game and program.game.formula(program.fields.first("goal_moment"))
    return f"win {context.words(moment.expr)} if" if moment else "win when"


def _next(moment: str) -> str:
    """The next such moment to come."""
    said = re.sub(r"\b(your|'s) turn$", r"\1 next turn", moment)
    return said if said != moment else f"{moment} (the next time only)"


def _restriction(context: Context, hook: Hook) -> str:
    event = events.event(context, hook.pattern, set(), active=hook.stage == "must")
    clause, proviso = event.clause, events.provided(context, event.conditions, " if ")
    if clause.subject.text == "a player":
        clause = evolve(clause, subject=Words("players", many=True))
    if hook.stage == "must":
        return f"{clause.modal('must')} when possible{proviso and ','}{proviso}"
    if event.moment:
        return f"skip {event.moment}{proviso}"
    nobody = re.sub("^an? ", "no ", re.sub("^another ", "no other ", clause.subject.text))
    if nobody != clause.subject.text and not proviso:
        return evolve(clause, subject=Words(nobody)).modal("can")
    return clause.modal("cannot") + proviso


def _trigger(hook: Hook, event: events.Event) -> str:
    if event.moment:
        moment = event.moment
        opening = {"before": "just before", "instead": "in place of"}.get(hook.stage, "at")
        when = moment if moment.startswith("any time ") else f"{opening} {moment}"
        return _next(when) if hook.fires_once else when
    would = event.clause.modal("would")
    if hook.fires_once:
        return f"the next time {would if hook.stage == 'instead' else event.clause}"
    if hook.stage == "instead":
        return f"if {would}"
    return f"{'after' if hook.stage == 'after' else 'when'} {event.clause}"


def _hook(context: Context, hook: Hook) -> str:
    event = events.event(context, hook.pattern, set(steps.uses(hook.body)))
    opening = _trigger(hook, event)
    opening += events.provided(
        context, event.conditions, " and " if opening[:3] == "if " else ", if "
    )
    found = steps.steps(context, hook.body)
    body = steps.run_on(found) if hook.lasting else steps.sentences(found)
    use, instead = hook.use, "instead " if hook.stage == "instead" else ""
    if use:
        if not found:
            body = "you may use this ability"
        elif steps.is_order(body):
            body = f"you may {instead}{body if hook.lasting else steps.on_accepting(found)}"
        else:
            body = f"you may {instead}do this: {body if hook.lasting else steps.as_one(found)}"
    elif instead:
        body = f"instead {body}" if found else "prevent it"
    elif not found:
        return ""
    said = f"{opening}, {body}"
    if use and use.once_per:
        said = f"once per {use.once_per}, {said}"
    return said


def _part(context: Context, part: Part) -> str:
    """Told as the event of the verb, with the card in the place of what the verb resolves."""
    verb, span = part.verb, part.span
    resolved = [node.subject for node in ir.walk(*verb.body) if isinstance(node, ir.Resolve)]
    own = next((one for one in resolved if isinstance(one, ir.Local)), None)
    test = None
    if own and own.slot - ir.FIRST_LOCAL in range(len(verb.parameters)):
        actual = ir.Local(span, own.type, part.base + 1 + own.slot - ir.FIRST_LOCAL)
        test = ir.Op(span, TRUTH, Operator.EQUAL, (ir.Local(span, own.type, ir.THIS), actual))
    pattern = ir.Pattern(span, verb, part.base, test, None)
    event = events.event(context, pattern, set(steps.uses(part.body)))
    clause = event.clause
    # A verb that names a player, but no `you`, is something that happens to that player.
    player = context.work.program.builtin_kind("player")
    is_about_another = verb.you_slot == ir.YOU and any(p.type is player for p in verb.parameters)
    if clause.subject.text == "a player" and not is_about_another:
        clause = evolve(clause, subject=english.YOU)
    found = steps.steps(context, part.body)
    opening = f"at {event.moment}" if event.moment else f"when {clause}"
    return f"{opening}, {steps.sentences(found)}" if found else ""


def _modifier(context: Context, modifier: Modifier) -> str:
    field, base, test = modifier.field, modifier.base, modifier.test
    used = templates.slots_in(modifier.amount)
    slots, absent, conditions = events.match_arguments(
        context, field.parameters, base + 1, test, used
    )
    if subject := _modified(conditions, base):
        conditions = conditions[1:]
        slots[ir.THIS] = english.each_of(context.words(subject))
        context.slots[base] = Words("it")
        if not isinstance(subject.type, ListOf):
            context.slots[base] = slots[ir.THIS]
    said = _changed(context, field, slots, absent, modifier.amount, modifier.combine)
    return said and said + events.provided(context, conditions, " while ")


def _modified(conditions: list[ir.Expr], base: int) -> ir.Expr | None:
    """Whose field a modifier changes: the other side of its first test."""
    match conditions:
        case [ir.Op(arguments=(ir.Local(slot=slot), other)), *_] if slot == base:
            return other
        case [ir.Op(arguments=(other, ir.Local(slot=slot))), *_] if slot == base:
            return other
    return None


def _changed(
    context: Context,
    field: Field,
    slots: dict[int, Words],
    absent: set[int],
    value: ir.Expr,
    combine: Combine | None,
) -> str:
    if templates.is_silent(field):
        return ""
    amount = context.words(value)
    if phrases.names_itself(field) and combine is None:
        return templates.joined(context, phrases.told(context, field, slots, amount))
    found = phrases.field_pieces(context, field, slots, absent)
    if field.type is TRUTH:
        clause = templates.clause(context, found)
        is_fixed = isinstance(amount.value, bool)
        return clause.stated(bool(amount.value)) if is_fixed else f"{clause} only if {amount}"
    target = templates.noun(context, found)
    if isinstance(field.type, ListOf):
        target = evolve(target, many=english.group(target.text, "").text == target.text)
        return str(
            Clause(target, "include", f"{amount} too")
            if combine
            else Clause(target, "be", amount.text)
        )
    if combine is None:
        return f"{target} is {amount}"
    rate, each = amount.value, ""
    if amount.per:
        rate, each = amount.per[0], f" for {english.each_of(amount.per[1])}"
    if not isinstance(rate, int):
        match value:
            case ir.Op(name=Operator.SUBTRACT, arguments=(ir.Const(value=0), taken)):
                return f"{target} is reduced by {context.words(taken)}"
        return f"{target} is increased by {amount}"
    if target.owned:
        return str(Clause(target.owned[0], "have", f"{rate:+} {target.owned[1]}{each}"))
    return f"{target} is {'reduced' if rate < 0 else 'increased'} by {abs(rate)}{each}"


def setting(context: Context, field: Field, value: ir.Expr, is_its_own: bool) -> str:
    """Plain numbers and names belong on a card's face, so most stored fields say nothing here."""
    is_rule = is_its_own and (field.derived or field.type is TRUTH)
    if field.reads is None or not (is_rule or phrases.names_itself(field)):
        return ""
    if not is_its_own and isinstance(value, ir.Const) and value.value is False:
        return ""  # its kind has switched the rule off
    return _changed(context, field, {ir.THIS: context.slots[ir.THIS]}, set(), value, None)


def this(context: Context, thing: Definition) -> Words:
    """It calls itself by its widest kind, "this card", unless that is no word for players."""
    noun = context.noun(thing.kind.chain()[:2][-1])
    is_jargon = " " in noun and not (noun.endswith("card") or context.work.summary.has_word(noun))
    is_named = is_jargon and context.work.is_for_players
    return Words(thing.name if is_named else f"this {noun}", noun=noun, is_this=True)


def kinds(context: Context, kind: Kind) -> str:
    """That it is of several kinds at once, if it is."""
    parents = next((one.parents for one in kind.chain()[::-1] if len(one.parents) > 1), ())
    named = english.listed([english.article(context.noun(one)) for one in parents], "and")
    both = "both " if len(parents) == 2 else ""
    return f"{context.slots[ir.THIS]} counts as {both}{named}" if parents else ""
