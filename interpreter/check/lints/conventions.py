"""A pack's thing that breaks with what all of the game's own things do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from interpreter.check.lints.analysis import Analysis, written_on
from interpreter.check.report import Report, usage
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Modifier, Part, Verb
from interpreter.program.types import NUMBER, Kind, describe

_FEWEST_EXAMPLES = 4
_FEWEST_USES = 10
_MOST_VERBS = 3
# A field that more of the game's things have says nothing about any one of them.
_RARE = 0.15


def check(analysis: Analysis, report: Report) -> None:
    own, added = analysis.own_and_added_things()
    if added:
        _wrong_part(own, added, report)
        _missing_field(analysis, own, added, report)
        _changed_by_hand(own, added, report)
        _below_zero(own, added, report)


def _parts(thing: Definition) -> dict[Verb, Part]:
    return {one.verb: one for one in thing.abilities if isinstance(one, Part) and one.home is thing}


def _wrong_part(own: list[Definition], added: list[Definition], report: Report) -> None:
    """It has an `on`, but not the one that every thing of its kind has."""
    examples: dict[Kind, list[set[Verb]]] = defaultdict(list)
    for thing in own:
        examples[thing.kind].append(set(_parts(thing)))
    usual = {
        kind: sorted(verb.name for verb in set.intersection(*parts))
        for kind, parts in examples.items()
        if len(parts) >= _FEWEST_EXAMPLES
    }
    for thing in added:
        parts, names = _parts(thing), usual.get(thing.kind)
        if parts and names and not any(verb.name in names for verb in parts):
            verb, part = next(iter(parts.items()))
            message = f'what {describe(thing.kind)} does is usually written "on {names[0]}"'
            hint = f'Write "on {names[0]}" in place of "on {verb.name}". To keep this, add both.'
            report.warning("unlike-the-rest", part.span, message, hint)


def _changed_by_hand(own: list[Definition], added: list[Definition], report: Report) -> None:
    """It assigns to a player's number that the game's things change only through verbs."""
    theirs = [node for thing in own for node in written_on(thing)]
    by_hand = {node.field for node in theirs if isinstance(node, ir.SetField)}
    uses = Counter(node.verb for node in theirs if isinstance(node, ir.Call))
    verbs: dict[Field, dict[Verb, int]] = defaultdict(dict)
    for verb, count in uses.most_common():
        takes_number = any(one.type is NUMBER for one in verb.parameters)
        for node in ir.walk(*verb.body) if takes_number else ():
            if isinstance(node, ir.SetField) and node.field not in by_hand:
                verbs[node.field][verb] = count
    for step in (node for thing in added for node in written_on(thing)):
        if not (isinstance(step, ir.SetField) and step.field.type is NUMBER):
            continue
        ways = verbs[step.field]
        if step.field.kind.name == "player" and sum(ways.values()) >= _FEWEST_USES:
            message = (
                f'this changes "{step.field.name}" with no line in the log, and no verb to react to'
            )
            hint = "\n  ".join(["The game's own cards use:", *map(usage, list(ways)[:_MOST_VERBS])])
            hint += "\nTo keep this, put it in a verb of your own."
            report.warning("unlike-the-rest", step.span, message, hint)


def _below_zero(own: list[Definition], added: list[Definition], report: Report) -> None:
    """It gives a negative number to a verb that the game's things use, but never with one."""
    theirs = [node for thing in own for node in written_on(thing) if isinstance(node, ir.Call)]
    unsigned = {call.verb for call in theirs} - {call.verb for call in theirs if _negative(call)}
    for call in (node for thing in added for node in written_on(thing)):
        if isinstance(call, ir.Call) and call.verb in unsigned and (number := _negative(call)):
            message = f'the game never gives "{call.verb.name}" a number below 0'
            hint = (
                "That is unlikely to do the opposite: look for a verb that does.\n"
                'To keep this, name the number first with "let".'
            )
            report.warning("unlike-the-rest", number.span, message, hint)


def _negative(call: ir.Call) -> ir.Expr | None:
    numbers = (one for one in call.arguments if one and one.type is NUMBER)
    return next((one for one in numbers if re.fullmatch(r"-\s*[1-9]\d*", one.span.text)), None)


def _traits(thing: Definition) -> dict[Verb | Field, ir.Expr | Part]:
    """Its `on` parts, and those of its own stored fields that its modifiers read."""
    found: dict[Verb | Field, ir.Expr | Part] = dict(_parts(thing).items())
    for ability in thing.abilities:
        is_own = isinstance(ability, Modifier) and ability.home is thing
        for node in ir.walk(*ability.contents()) if is_own else ():
            match node:
                case ir.Read(subject=ir.Local(slot=ir.THIS)) if not node.field.derived:
                    found.setdefault(node.field, node)
    return found


def _given(analysis: Analysis, thing: Definition) -> Iterator[Field]:
    """The fields that it sets, or that a kind narrower than theirs sets for it."""
    yield from thing.settings
    for kind in thing.kind.chain():
        yield from (field for field in analysis.defaults[kind] if field.kind is not kind)


def _missing_field(
    analysis: Analysis, own: list[Definition], added: list[Definition], report: Report
) -> None:
    """A field goes with a trait if it is always there with it, and few things have it."""
    setters: Counter[Field] = Counter()
    examples: dict[Verb | Field, list[Definition]] = defaultdict(list)
    given = {thing: set(_given(analysis, thing)) for thing in (*own, *added)}
    for thing in own:
        setters.update(given[thing])
        for trait in _traits(thing):
            examples[trait].append(thing)
    rare = {field for field, count in setters.items() if count <= _RARE * len(own)}
    accompanying = {
        trait: _accompanying_fields(things, given, rare) for trait, things in examples.items()
    }
    for thing in added:
        for trait, place in _traits(thing).items():
            for field, model in accompanying.get(trait, {}).items():
                if field.kind in thing.kind.lineage and field not in given[thing]:
                    what = f"on {trait.name}" if isinstance(trait, Verb) else trait.name
                    message = f'"{what}" goes with "{field.name}", which "{thing.name}" lacks'
                    line = model.settings[field].expr.span.line_text.strip()
                    hint = f'Add a line like this one of "{model.name}":  {line}'
                    report.warning("unlike-the-rest", place.span, message, hint)


def _accompanying_fields(
    things: list[Definition], given: dict[Definition, set[Field]], rare: set[Field]
) -> dict[Field, Definition]:
    """The rare fields that all of these have, each with a thing that writes it."""
    if len(things) < _FEWEST_EXAMPLES:
        return {}
    shared = rare.intersection(*(given[thing] for thing in things))
    return {field: thing for thing in things[::-1] for field in thing.settings if field in shared}
