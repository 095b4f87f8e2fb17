"""Lines of a pack that leave out a player, and so mean somebody unexpected."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from interpreter.check.lints.analysis import Analysis, written_on
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Hook, Modifier, Parameter, Verb
from interpreter.program.types import Kind, ZoneOf
from interpreter.syntax import nodes
from interpreter.syntax.source import Span


def check(analysis: Analysis, report: Report) -> None:
    own, added = analysis.own_and_added_things()
    flag = analysis.program.fields.first("aimed_at_another")
    models, aimed = ([one for one in things if _is_set(one, flag)] for things in (own, added))
    other = _other_player(analysis, models) if aimed else None
    whose: dict[object, str] = {one: other if other and one in aimed else "you" for one in added}
    for thing in added:
        _hooks_for_everyone(thing, whose[thing], report)
    for ability in analysis.program.abilities:
        if isinstance(ability, Modifier) and ability.home in whose:
            _modifier_for_everyone(ability, whose[ability.home], analysis, report)
    if aimed:
        _steps_by_you(models, aimed, report)
        _formulas_about_you(models, aimed, report)
    if other:
        _abilities_about_you(analysis, aimed, other, report)


def _is_set(thing: Definition, flag: Field) -> bool:
    formula = thing.formula(flag)
    return bool(formula and isinstance(formula.expr, ir.Const) and formula.expr.value)


def _actor_parameter(verb: Verb) -> int | None:
    return next((at for at, one in enumerate(verb.parameters) if one.name == "you"), None)


def _hooks_for_everyone(thing: Definition, whose: str, report: Report) -> None:
    for hook in thing.abilities:
        if isinstance(hook, Hook) and hook.home is thing and isinstance(hook.node, nodes.Hook):
            written, verb = hook.node.pattern, hook.pattern.verb
            if (
                written.phrase.arguments
                or written.condition
                or (at := _actor_parameter(verb)) is None
            ):
                continue
            start = " ".join(filter(None, (verb.name, verb.parameters[at].preposition)))
            message = f'this waits for every player\'s "{verb.name}", not only yours'
            hint = f"For one player's, write: {start} {whose}\nFor everyone's: {start} players"
            report.warning("unsaid-player", written.span, message, hint)


def _modifier_for_everyone(
    modifier: Modifier, whose: str, analysis: Analysis, report: Report
) -> None:
    """A value that is worked out for a player, changed for things that any player may have."""
    player, parameters = analysis.program.builtin_kind("player"), modifier.field.parameters
    word = next((one.preposition for one in parameters if one.type is player), None)
    target = getattr(modifier.node, "target", None)
    if word is None or not isinstance(target, nodes.Phrase):
        return
    if any(one.preposition and one.preposition.text == word for one in target.arguments):
        return
    if not any(_narrows(node, modifier.base) for node in ir.walk(modifier.test, modifier.amount)):
        phrase = target.span.text.strip("()")
        message = f"this changes the {modifier.field.name} for every player, not only one"
        hint = (
            f"For one player, write: ({phrase} {word} {whose})\n"
            f"For everyone: ({phrase} {word} players)"
        )
        report.warning("unsaid-player", target.span, message, hint)


def _narrows(node: ir.Node, base: int) -> bool:
    """Whether it ties a modifier to its own card or player, or to some of the pack's things."""
    if isinstance(node, ir.Const):
        return isinstance(node.value, Kind) and node.value.author.pack.is_added
    return isinstance(node, ir.Named) or (isinstance(node, ir.Local) and node.slot < base)


def _other_player(analysis: Analysis, models: list[Definition]) -> str | None:
    """What the game's own things call the player they are aimed at."""
    player = analysis.program.builtin_kind("player")
    names = Counter(
        node.span.text
        for thing in models
        for node in written_on(thing)
        if isinstance(node, ir.Read) and node.type is player and node.span.text == node.field.name
    )
    return next((name for name, _ in names.most_common(1)), None)


def _abilities_about_you(
    analysis: Analysis, aimed: list[Definition], other: str, report: Report
) -> None:
    """One clause that names both players shows that the author knows who is who."""
    written: dict[object, list[ir.Node | None]] = {thing: [] for thing in aimed}
    for ability in analysis.program.abilities:
        written.get(ability.home, []).extend(ability.contents())
    for thing in aimed:
        roots = written[thing]
        everything = list(ir.walk(*roots, *(one.expr for one in thing.settings.values())))
        clauses = [
            {_clause(one.span) for one in everything if one.span.text == word}
            for word in ("you", other)
        ]
        if not clauses[0] & clauses[1] and (span := next(_suspect_yous(roots), None)):
            line = span.line_text
            before, after = line[: span.column - 1].lstrip(), line[span.end_column - 1 :].rstrip()
            message = f'"you" is whoever played "{thing.name}", not the player it is for'
            hint = (
                f"For the player it is aimed at, write: {before}{other}{after}\n"
                'For whoever played it, write "controller" in place of "you".'
            )
            report.warning("unsaid-player", span, message, hint)


def _clause(span: Span) -> tuple[int, int]:
    return span.line, span.line_text.count(":", 0, span.column)


def _suspect_yous(roots: list[ir.Node | None]) -> Iterator[Span]:
    """Whoever played it is rightly the one who does, chooses and is told."""
    meant: set[ir.Node | None] = set()
    for node in ir.walk(*roots):
        if isinstance(node, ir.Call) and (at := _actor_parameter(node.verb)) is not None:
            meant.add(node.arguments[at])
        elif isinstance(node, ir.Question | ir.Say | ir.Text):
            meant.update(ir.walk(node))
        elif _is_you(node) and node.span.text == "you" and node not in meant:
            yield node.span


class _Step(NamedTuple):
    call: ir.Call
    actor: ir.Expr | None  # as written
    parameter: Parameter


def _steps(thing: Definition) -> Iterator[_Step]:
    """Those that have an actor."""
    for node in written_on(thing):
        if isinstance(node, ir.Call) and (at := _actor_parameter(node.verb)) is not None:
            yield _Step(node, node.arguments[at], node.verb.parameters[at])


def _is_you(expr: ir.Node | None) -> bool:
    return isinstance(expr, ir.Local) and expr.slot == ir.YOU


def _changes_its_actor(verb: Verb) -> bool:
    """Whether it changes their fields or uses their zones. Otherwise they only make its choices."""
    for node in ir.walk(*verb.body):
        match node:
            case (
                ir.SetField(subject=subject) | ir.Read(subject=subject, field=Field(type=ZoneOf()))
            ):
                if subject and subject.span.text == "you":
                    return True
    return False


def _steps_by_you(own: list[Definition], added: list[Definition], report: Report) -> None:
    steps = [step for thing in own for step in _steps(thing)]
    left_out = {call.verb for call, actor, _ in steps if actor is None}
    others = Counter(actor.span.text for _, actor, _ in steps if actor and not _is_you(actor))
    for thing in added if others else ():
        for call, actor, parameter in _steps(thing):
            if actor or call.verb in left_out or not _is_you(parameter.default):
                continue
            if _is_you(call.you) and _changes_its_actor(call.verb):
                start = f"{call.span.text} {parameter.preposition or ''}".strip()
                message = f'this is done by "you", who is whoever played "{thing.name}"'
                hint = (
                    f"For the player it is aimed at, write: {start} {others.most_common(1)[0][0]}\n"
                    f"For whoever played it: {start} you"
                )
                report.warning("unsaid-player", call.span, message, hint)


def _formulas_about_you(own: list[Definition], added: list[Definition], report: Report) -> None:
    examples = {field: one.expr for thing in own[::-1] for field, one in thing.settings.items()}
    about_you = {
        field
        for thing in own
        for field, formula in thing.settings.items()
        if any(one.span.text == "you" for one in _subjects(formula.expr))
    }
    for thing in added:
        for field, formula in thing.settings.items():
            if field in examples and field not in about_you:
                written = list(_subjects(formula.expr))
                if {one.span.text for one in written} == {"you"}:
                    message = f'"you" is whoever played "{thing.name}", not the player it is for'
                    hint = f"The game's own are like: {examples[field].span.line_text.strip()}"
                    report.warning("unsaid-player", written[0].span, message, hint)


def _subjects(expr: ir.Expr) -> Iterator[ir.Expr]:
    """The things whose fields it reads. Naming a second shows that the author knows who is who."""
    for node in ir.walk(expr):
        if isinstance(node, ir.Read) and node.subject:
            yield node.subject
