"""Checking abilities: on things, among the game's rules, and in lasting effects."""

from typing import Any, NamedTuple, TypeVar, assert_never

from interpreter.check.bodies import (
    assignments,
    choices,
    expressions,
    operators,
    patterns,
    phrases,
)
from interpreter.check.last_known import LastKnown
from interpreter.check.report import listing
from interpreter.check.scope import Scope, Variable
from interpreter.program import ir
from interpreter.program.model import (
    Ability,
    Field,
    Goal,
    Hook,
    Ignore,
    Modifier,
    Part,
    Stage,
    Use,
    Verb,
    Warn,
)
from interpreter.program.types import UNKNOWN, Kind, describe, fits
from interpreter.syntax import nodes

A = TypeVar("A", bound=Ability)

# An ability that is not a `rule` or a `while` around others.
Ungrouped = (
    nodes.Hook
    | nodes.Part
    | nodes.Modifier
    | nodes.Forbid
    | nodes.Must
    | nodes.Essential
    | nodes.Goal
    | nodes.Ignore
    | nodes.Warn
)

_PRIORITIES = {"early": -1, None: 0, "late": 1}


def check(scope: Scope, node: Ungrouped) -> Ability | None:
    """`scope` is the ability's own frame."""
    return _register(scope, _ability(scope, node))


def ending(scope: Scope, node: nodes.Until) -> Hook | None:
    return _register(scope, _watch(scope, node, node.pattern, "until"))


def _register(scope: Scope, ability: A | None) -> A | None:
    if ability is not None:
        ability.size, ability.lasting = scope.size, scope.captured > 0
        ability.index = len(scope.program.abilities)
        scope.program.abilities.append(ability)
    return ability


def _common(scope: Scope, node: nodes.Node) -> dict[str, Any]:
    return {"node": node, "author": scope.author, "home": scope.home}


def _ability(scope: Scope, node: Ungrouped) -> Ability | None:
    if scope.captured and isinstance(node, nodes.Part | nodes.Warn):
        hint = 'A lasting effect holds hooks, "forbid", "must", "modify", "ignore" and goals.'
        scope.fatal("misplaced", node.span, "this cannot be part of a lasting effect", hint)
        return None
    match node:
        case nodes.Hook():
            return _hook(scope, node)
        case nodes.Part():
            return _part(scope, node)
        case nodes.Modifier():
            return _modifier(scope, node)
        case nodes.Forbid():
            return _watch(scope, node, node.pattern, "forbid")
        case nodes.Must():
            return _watch(scope, node, node.pattern, "must")
        case nodes.Essential():
            return _watch(scope, node, node.pattern, "essential")
        case nodes.Goal():
            return _goal(scope, node)
        case nodes.Ignore():
            return Ignore(**_common(scope, node), rule=node.rule.text)
        case nodes.Warn():
            return _warn(scope, node)
        case _:
            assert_never(node)


def _warn(scope: Scope, node: nodes.Warn) -> Warn:
    for_players = len(scope.program.texts)
    test = expressions.condition(scope, node.condition)
    message = expressions.text(scope, node.message)
    del scope.program.texts[for_players:]  # these are for authors, so not translated
    return Warn(**_common(scope, node), message=message, condition=test)


def _watch(scope: Scope, node: nodes.Node, written: nodes.Pattern, stage: Stage) -> Hook | None:
    pattern = patterns.pattern(scope, written)
    return Hook(**_common(scope, node), stage=stage, pattern=pattern) if pattern else None


def _hook(scope: Scope, node: nodes.Hook) -> Hook | None:
    pattern = patterns.pattern(scope, node.pattern, node.timing)
    if pattern is None:
        scope.block(node.body)
        return None
    if node.timing == "during" and not node.use:
        message = "only an optional ability can be offered during a verb"
        scope.fatal("misplaced", node.span, message, 'Write: may use "Name" during ...:')
    if node.timing == "instead":
        scope.replacing = pattern.verb
    return Hook(
        **_common(scope, node),
        stage=node.timing,
        pattern=pattern,
        priority=_PRIORITIES[node.priority],
        use=_use(scope, node.use) if node.use else None,
        **_body(scope, node),
    )


def _body(scope: Scope, node: nodes.Hook | nodes.Part) -> dict[str, Any]:
    """A card may be discarded before it starts an effect, so its fields are noted at the outset."""
    if scope.captured:
        return {"body": scope.block(node.body)}
    scope.last_known = known = LastKnown(scope.reserve(), None)
    return {"body": scope.block(node.body), "remembers": known.step(node.span)}


def _use(scope: Scope, node: nodes.Use) -> Use:
    span, you = node.span, scope.local("you", node.span)
    name = choices.stock_wording(scope, node.name.span, node.name.text)
    game = scope.program.game
    source = ir.Named(span, game.kind, game) if game and not scope.home else scope.cause(span)
    call = phrases.make_call(scope, span, scope.program.verbs.first("use"), (source, name, you))
    period = node.once_per
    if period and period.text not in ("game", "turn"):
        message = 'an ability is used "once per game" or "once per turn"'
        scope.report.unknown(period.span, period.text, message, ("game", "turn"))
    question = ir.Question(span, you, choices.stock_wording(scope, span, "You may"), None)
    return Use(name, call, question, period.text if period else None)


def _part(scope: Scope, node: nodes.Part) -> Part | None:
    kind = scope.this_kind
    if kind is None:
        hint = f'Indent it under a card, or write "after {node.verb.text}:" for a game rule.'
        scope.fatal("misplaced", node.span, '"on" only belongs inside a thing or a kind', hint)
        return None
    verb = phrases.need_verb(scope, node.verb)
    if verb is None:
        scope.in_unknown_event = True
        scope.block(node.body)
        return None
    if not _resolves(verb, kind) and not scope.report.has_parse_errors:
        others = [f"on {one.name}" for one in scope.program.verbs if _resolves(one, kind)]
        hint = f'To react to it, write "after {verb.name} ...:".'
        if others:
            hint += f" {describe(kind).capitalize()} can have: {listing(others)}"
        message = f'"{verb.name}" never runs the "on {verb.name}" of {describe(kind)}'
        scope.in_unknown_event |= scope.error("never-runs", node.verb.span, message, hint)
    base = patterns.open_event(scope, verb, node.span)
    for slot, parameter in enumerate(verb.parameters, base + 1):
        if parameter.name != "you":
            fixed = "It is part of the event."
            variable = Variable(parameter.name, parameter.span, slot, parameter.type, fixed)
            scope.variables[parameter.name] = variable
    return Part(**_common(scope, node), verb=verb, base=base, **_body(scope, node))


def _resolves(verb: Verb, kind: Kind) -> bool:
    return any(fits(kind, type_) for type_ in verb.resolves)


def _modifier(scope: Scope, node: nodes.Modifier) -> Modifier | None:
    target = node.target
    if isinstance(target, nodes.Phrase):
        field = phrases.value_with_arguments(scope, target.word)
        if field is None:
            known = [one.name for one in scope.program.fields if one.parameters]
            message = f'{scope.program.title} has no value "{target.word.text}" with arguments'
            scope.report.unknown(target.word.span, target.word.text, message, known)
            phrases.check_unresolved(scope, target, is_pattern=True)
            _check_unresolved_modifier(scope, node)
            return None
        base = scope.reserve(1 + len(field.parameters))
        tests = patterns.argument_tests(scope, target, field, base + 1, changeable=False)
    else:
        found = _modified_field(scope, target)
        if found is None:
            _check_unresolved_modifier(scope, node)
            return None
        field, base, tests = found
    if field.is_zone or field.is_kept_by_runtime:
        hint = "Only values, and fields that rules can assign to, have modifiers."
        scope.fatal("not-changeable", target.span, f'"{field.name}" cannot be modified', hint)
        _check_unresolved_modifier(scope, node)
        return None
    if node.condition:
        tests.append(expressions.condition(scope, node.condition))
    combine = (
        operators.combination(scope, node.span, field.type, "+") if node.mode == "by" else None
    )
    return Modifier(
        **_common(scope, node),
        field=field,
        base=base,
        test=ir.all_of(tests),
        combine=combine,
        amount=expressions.expect(scope, node.amount, field.type),
    )


def _check_unresolved_modifier(scope: Scope, node: nodes.Modifier) -> None:
    """Look for mistakes in the rest of a modifier whose target is wrong."""
    scope.bind(nodes.Name(node.span, "it"), UNKNOWN)
    for part in filter(None, (node.amount, node.condition)):
        expressions.infer(scope, part, UNKNOWN)


class _Modified(NamedTuple):
    field: Field
    base: int
    tests: list[ir.Expr]


def _modified_field(scope: Scope, target: nodes.Expr) -> _Modified | None:
    found = assignments.field_target(scope, target)
    if found is None:
        return None
    field, subject = found
    base = scope.reserve(1 + len(field.parameters))
    if subject is None:
        return _Modified(field, base, [])
    scope.bind(nodes.Name(target.span, "it"), field.kind, "It is the thing being read.", base)
    read = ir.Local(target.span, scope.thing, base)
    return _Modified(field, base, [operators.matches(scope, read, subject)])


def _goal(scope: Scope, node: nodes.Goal) -> Goal:
    if scope.home is None and not scope.captured:
        hint = 'To give every player this goal, put it under "each player:".'
        scope.fatal("misplaced", node.span, "a goal must belong to somebody", hint)
    return Goal(
        **_common(scope, node),
        shares_only=node.shares_only,
        reason=choices.wording(scope, node.reason),
        condition=expressions.condition(scope, node.condition),
    )
