"""Matching a phrase to its verb or value: to do it, or to read it."""

import re
from itertools import chain, islice

from attrs import evolve

from interpreter.check import hiding
from interpreter.check.bodies import expressions
from interpreter.check.completion import BLANK
from interpreter.check.hints import examples
from interpreter.check.report import usage
from interpreter.check.scope import Scope, unknown
from interpreter.program import ir
from interpreter.program.model import Field, Parameter, Verb
from interpreter.program.types import (
    NUMBER,
    TRUTH,
    UNKNOWN,
    Kind,
    ListOf,
    Type,
    comparable,
    describe,
    fits,
    item_of,
)
from interpreter.spelling import is_typo
from interpreter.syntax import nodes
from interpreter.syntax.source import Span

# A game that declares this verb decides what `d6` does.
DIE_VERB = "roll_die"

_MOST_SEARCHED = 200
# Misspelt, these statements read as verbs.
_STATEMENTS = {
    "say": 'say "TEXT" [to PLAYERS]',
    "require": 'require CONDITION [else "REASON"]',
    "stop": "stop [VERB]",
    "give": "give RESULT",
    "resolve": "resolve THING",
    "pass": "pass",
    "expect": "expect CONDITION",
    "rolls": "rolls NUMBER, NUMBER",
    "choose": "choose NAME from LIST",
    "offer": "offer",
}


def need_verb(scope: Scope, name: nodes.Name, *, is_statement: bool = False) -> Verb | None:
    verbs, word = scope.program.verbs, name.text
    if verb := scope.find(verbs, name):
        return verb
    if word == BLANK and is_statement:
        scope.report.blank.is_statement = True
        scope.report.blank.accept(scope.variables.values())
    known = chain(verbs.names(scope.author), _STATEMENTS if is_statement else ())
    hint = scope.needs_hint(verbs, word)
    match = None if hint else scope.report.speller.nearest(word, known)
    is_sure = match and scope.report.speller.typo(word, [match])
    is_inflected = match and word.casefold().startswith(match)
    if not (hint or (is_sure and is_inflected)) and (about := _verbs_about(scope, word)):
        match, hint = None, "\n  ".join(["One of these may be what you mean:", *map(usage, about)])
    if match:
        found = verbs.nearest(match, scope.author)
        hint = f"It is written: {usage(found[0]) if found else _STATEMENTS[match]}"
    message = f'{scope.program.title} has no verb "{word}"'
    if is_statement and word in ("forbid", "must", "modify", "ignore", "warn"):
        match, hint = (
            None,
            f'"{word}" is an ability, not a step. Among steps: until EVENT: {word} ...',
        )
    if is_statement and word == "break":
        match, hint = None, "To leave a loop, write: stop loop"
    if is_statement and word in ("set", "increase", "decrease", "reduce"):
        match, hint = None, "A field is changed with =, += or -=, like this: THING.FIELD = 5"
    if is_statement and word in scope.variables and scope.variables[word].type is NUMBER:
        match, hint = None, f"A number is changed with =, += or -=, like this: {word} -= 1"
    hint = hint or '"cardwright words GAME verbs" lists the verbs.'
    scope.report.misspelt(name.span, word, message, match, hint)
    return None


def _verbs_about(scope: Scope, word: str) -> list[Verb]:
    """The verbs whose comments use this word in their first few."""
    places = {}
    for verb in islice(scope.program.verbs.visible(scope.author), _MOST_SEARCHED):
        opening = re.findall(r"\w+", verb.span.source.comment_above(verb.span.line).lower())[:5]
        if len(word) > 3 and word.lower() in opening:
            places[verb] = opening.index(word.lower())
    return sorted(places, key=lambda verb: places[verb])[:3]


def check_unresolved(scope: Scope, node: nodes.Phrase, *, is_pattern: bool = False) -> None:
    """Look for mistakes in the arguments of a phrase that is wrong, and bind a pattern's names."""
    if is_pattern:
        scope.in_unknown_event = True
    for argument in node.arguments:
        if is_pattern and isinstance(argument.value, nodes.Binder):
            scope.bind(argument.value.name, UNKNOWN)
        else:
            expressions.infer(scope, argument.value, UNKNOWN)


def match_arguments(
    scope: Scope, node: nodes.Phrase, word: Verb | Field
) -> list[nodes.Expr | None] | None:
    """The phrase's arguments in the order of the parameters, or None after a mistake."""
    positions = {parameter.preposition: at for at, parameter in enumerate(word.parameters)}
    given: list[nodes.Expr | None] = [None] * len(word.parameters)
    for argument in node.arguments:
        preposition = argument.preposition
        at = positions.get(preposition.text if preposition else None)
        if at is not None and given[at] is None:
            given[at] = argument.value
            continue
        span, fix = (preposition or argument).span, None
        used = {one.preposition and one.preposition.text for one in node.arguments}
        spare = [name for name in positions if name and name not in used]
        hint, noun = f"It is written: {usage(word)}", argument.span.text.removeprefix("any ")
        if preposition is None:
            message = f'"{word.name}" takes nothing directly after it'
            fix = f"{spare[0]} {span.text}" if spare else None
            if isinstance(word, Verb) and (
                others := examples.related_verbs(scope, word, None, noun)
            ):
                hint, fix = hint + others, None
        elif at is None:
            message = f'"{word.name}" does not take "{preposition.text}"'
            fix = spare[0] if spare else None
        else:
            message = f'"{preposition.text}" is given twice'
        scope.fatal("wrong-arguments", span, message, hint, fix)
        return None
    return given


def _arguments(
    scope: Scope, node: nodes.Phrase, word: Verb | Field, *, may_batch: bool
) -> tuple[tuple[ir.Expr | None, ...], int | None] | None:
    given = match_arguments(scope, node, word)
    if given is None:
        check_unresolved(scope, node)
        return None
    checked: list[ir.Expr | None] = []
    batch = None
    for at, (parameter, argument) in enumerate(zip(word.parameters, given, strict=True)):
        if argument is None:
            if not parameter.optional:
                missing = f"{parameter.preposition or ''} {parameter.name.upper()}".strip()
                message = f'"{word.name}" is missing its "{missing}"'
                hint = f"It is written: {usage(word)}"
                if isinstance(word, Verb):
                    hint += examples.related_verbs(scope, word, word.parameters[0].type)
                scope.fatal("wrong-arguments", node.span, message, hint)
            checked.append(None)
            continue
        expr = expressions.infer(scope, argument, parameter.type)
        if may_batch and batch is None and _is_several(expr.type, parameter):
            batch = at
            checked.append(expressions.convert(scope, expr, ListOf(parameter.type)))
        elif at == 0 and isinstance(expr, ir.Named) and word is scope.program.verbs.first("create"):
            checked.append(expr)
        else:
            checked.append(expressions.convert(scope, expr, parameter.type, word))
    return tuple(checked), batch


def _is_several(given: Type, parameter: Parameter) -> bool:
    wanted = parameter.type
    return isinstance(given, ListOf) and isinstance(wanted, Kind) and fits(given.item, wanted)


def call(scope: Scope, node: nodes.Phrase, *, may_batch: bool = True) -> ir.Call | None:
    verb = need_verb(scope, node.word, is_statement=scope.hoisted is not None)
    if verb is None:
        if node.word.text.casefold() != "choose" and not is_typo(node.word.text, "choose"):
            check_unresolved(scope, node)
        elif node.arguments and isinstance(chosen := node.arguments[0].value, nodes.Name):
            scope.bind(chosen, UNKNOWN)
        return None
    is_roll = verb.is_builtin and verb.name == "roll"
    if is_roll and node.arguments and isinstance(node.arguments[0].value, nodes.Die):
        die = node.arguments[0].span.text
        hint = f"To use its number, name it: let rolled = {die}"
        if scope.error("wrong-arguments", node.span, f'"{die}" is itself a roll', hint):
            return None
    found = _arguments(scope, node, verb, may_batch=may_batch)
    if found is None:
        return None
    made = make_call(scope, node.span, verb, *found)
    if verb.is_builtin and verb.name in ("put", "create"):
        _check_zone_holds(scope, made)
    if verb.is_builtin and verb.name in ("create", "recast"):
        _check_makes_no_player(scope, made)
    return made


def _check_zone_holds(scope: Scope, put: ir.Call) -> None:
    item, place = put.arguments[:2]
    if item is None or place is None:
        return
    given, held = (getattr(side.type, "item", side.type) for side in (item, place))
    if not comparable(given, held):
        message = f"{describe(place.type)} cannot hold {describe(given)}"
        hint = f"The zone is declared to hold only {describe(held)} or a kind of one."
        scope.error("wrong-type", item.span, message, hint)


def _check_makes_no_player(scope: Scope, made: ir.Call) -> None:
    fixed = {scope.player, scope.program.builtin_kind("game")}
    for argument in filter(None, made.arguments):
        kind = argument.value if isinstance(argument, ir.Const) else item_of(argument.type)
        if isinstance(kind, Kind) and kind.lineage & fixed:
            message = f'"{made.verb.name}" cannot make or unmake {describe(kind)}'
            hint = "The players and the game stay as they are from start to finish."
            scope.fatal("wrong-type", argument.span, message, hint)


def make_call(
    scope: Scope,
    span: Span,
    verb: Verb,
    arguments: tuple[ir.Expr | None, ...],
    batch: int | None = None,
) -> ir.Call:
    return ir.Call(span, verb, arguments, scope.local("you", span), scope.cause(span), batch)


def bracketed(scope: Scope, node: nodes.Phrase) -> ir.Expr:
    """A phrase inside an expression: a value with arguments, or a verb that gives a result."""
    field = value_with_arguments(scope, node.word)
    if field is not None:
        found = _arguments(scope, node, field, may_batch=False)
        you = scope.local("you", node.span)
        if found is None:
            return unknown(node.span)
        return ir.Read(node.span, field.type, field, None, you, found[0])
    word, program = node.word.text, scope.program
    if not program.verbs.nearest(word, scope.author):
        known = [one.name for one in program.fields.visible(scope.author) if one.parameters]
        known += [verb.name for verb in program.verbs.visible(scope.author) if verb.result]
        message = f'{program.title} has no value or verb "{word}" that takes arguments'
        hint = scope.needs_hint(program.verbs, word) or scope.needs_hint(program.fields, word)
        if kinds := [one.kind for one in program.fields.named(word) if not one.is_global]:
            owners = " or ".join(dict.fromkeys(map(describe, kinds)))
            hint, known = hint or f"It is a field of {owners}. Say whose: THING.{word}", []
        scope.report.unknown(node.word.span, word, message, known, hint)
        check_unresolved(scope, node)
        return unknown(node.span)
    made = call(scope, node, may_batch=False)
    return _hoist(scope, made) if made else unknown(node.span)


def value_with_arguments(scope: Scope, word: nodes.Name) -> Field | None:
    def is_meant(field: Field) -> bool:
        return bool(field.parameters) and not hiding.verb_hides(scope, field)

    return scope.find(scope.program.fields, word, is_meant)


def die(scope: Scope, node: nodes.Die) -> ir.Expr:
    if node.sides < 1:
        return scope.fatal("wrong-type", node.span, "a die needs at least one side", "Write: d6")
    verbs = scope.program.verbs
    verb = next(iter(verbs.nearest(DIE_VERB, scope.author)), None) or verbs.first("roll")
    takes = [one.type for one in verb.parameters[:1]]
    if (takes, verb.result) != ([NUMBER], NUMBER) or not all(
        one.optional for one in verb.parameters[1:]
    ):
        message = f'"{node.span.text}" is rolled by "{DIE_VERB}", which does not fit a die'
        hint = f"Declare it as: verb {DIE_VERB} (sides: number) gives number:"
        return scope.fatal("wrong-arguments", node.span, message, hint)
    arguments = (ir.Const(node.span, NUMBER, node.sides), *(None for _ in verb.parameters[1:]))
    return _hoist(scope, make_call(scope, node.span, verb, arguments))


def _hoist(scope: Scope, made: ir.Call) -> ir.Expr:
    span, verb = made.span, made.verb
    if verb.result is None:
        message = f'"{verb.name}" does something, but gives no result to use here'
        hint = f"To ask whether it is allowed, write: can ({span.text.strip('()')})"
        return scope.fatal("no-result", span, message, hint)
    if scope.hoisted is None:
        message = f'"{span.text}" makes something happen, so it cannot be used here'
        written = f"({span.text})" if " " in span.text else span.text
        hint = f"This may be worked out many times, or never. Do it first: let x = {written}"
        return scope.fatal("not-pure", span, message, hint)
    slot = scope.reserve()
    scope.hoisted.append(evolve(made, result_slot=slot))
    if verb.is_builtin and verb.name == "roll":
        sides = made.arguments[0].value if isinstance(made.arguments[0], ir.Const) else 0
        scope.dice[slot] = sides if isinstance(sides, int) else 0
    model = made.arguments[0] if verb.is_builtin and verb.name == "create" else None
    return ir.Local(span, model.type if model else verb.result, slot)


def can(scope: Scope, node: nodes.Can) -> ir.Expr:
    with scope.hoisting(None):
        asked = call(scope, node.phrase)
        after = call(scope, node.after) if node.after else None
    return ir.Can(node.span, TRUTH, asked, after) if asked else unknown(node.span)
