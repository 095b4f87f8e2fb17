"""Plain English made from a thing's rules, through the wording that verbs and values declare."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import evolve, frozen

from interpreter import limits
from interpreter.describe import abilities, claims, english, nouns
from interpreter.describe.context import (
    BUDGET_FOR_ALL,
    BUDGET_FOR_ONE,
    Context,
    EntryPoints,
    TooLongError,
    Work,
)
from interpreter.describe.summary import summary
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Program
from interpreter.program.types import Kind

__all__ = [
    "Derived",
    "ability_text",
    "card_text",
    "derive",
    "derive_all",
    "derived_text",
    "missing_texts",
    "nameless_lines",
    "new_work",
    "written_text",
]

_ENTRY_POINTS = EntryPoints(nouns.words, claims.claim, abilities.ability)
_TOO_LONG = "The rest of its rules are too long to put into words."


@frozen
class Derived:
    """`lines` has one for each ability. `unworded` are the verbs and values that lack a `reads`."""

    lines: tuple[str, ...]
    unworded: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def new_work(program: Program, thing: Definition, budget: int = BUDGET_FOR_ONE) -> Work:
    """What a `Context` needs to word the rules of one thing."""
    return Work(_ENTRY_POINTS, program, thing, summary(program), budget)


def derive(program: Program, thing: Definition) -> Derived:
    """What a thing's rules do, whatever its `text` says."""
    return derive_all(program, [thing])[thing]


def nameless_lines(program: Program, thing: Definition) -> tuple[str, ...]:
    """Lines to compare with another thing's: they give neither its name nor its kinds."""
    return _derive(evolve(new_work(program, thing), is_for_players=False), thing).lines


def derive_all(program: Program, things: Iterable[Definition]) -> dict[Definition, Derived]:
    """The work is bounded for each thing, and for all of them together."""
    found, budget = {}, BUDGET_FOR_ALL
    for thing in things:
        share = min(budget, BUDGET_FOR_ONE)
        work = new_work(program, thing, share)
        found[thing] = _derive(work, thing)
        budget -= share - work.budget
    return found


@lru_cache(maxsize=1)
def missing_texts(program: Program) -> dict[Definition, str]:
    """The derived text of each thing in the box that has none written."""
    text = program.fields.first("text")
    things = [one for one in program.definitions if one.copies and one is not program.game]
    derived = derive_all(program, [one for one in things if not one.formula(text)])
    return {thing: words.text for thing, words in derived.items()}


def _derive(work: Work, thing: Definition) -> Derived:
    lines = []
    budget = limits.TEXT_CHARACTERS - len(_TOO_LONG)
    try:
        for line in dict.fromkeys(filter(None, _lines(work, thing))):
            lines.append(english.sentence(line))
            budget -= len(lines[-1]) + 1
            if budget < 0:
                lines[-1] = _TOO_LONG
                break
    except (TooLongError, RecursionError):
        lines.append(_TOO_LONG)
    return Derived(tuple(lines), tuple(work.unworded))


def _opening(work: Work, thing: Definition) -> Context:
    context = Context(work, {ir.YOU: english.YOU})
    context.slots[ir.THIS] = abilities.this(context, thing)
    return context


def ability_text(program: Program, thing: Definition, one: Ability) -> str:
    """One ability's line of the derived text, or "" if it has none."""
    try:
        line = abilities.ability(_opening(new_work(program, thing), thing), one)
    except (TooLongError, RecursionError):
        return ""
    return line and english.sentence(line)


def _lines(work: Work, thing: Definition) -> Iterator[str]:
    context = _opening(work, thing)
    yield abilities.kinds(context, thing.kind) if work.is_for_players else ""
    # A named rule that a whole kind shares belongs in the rule book, not on each card.
    told = [one for one in thing.abilities if not (one.rules and isinstance(one.home, Kind))]
    yield from _settings(context, thing, derived=False)
    yield from (abilities.ability(context, one) for one in told if isinstance(one.home, Kind))
    yield from _settings(context, thing, derived=True)
    yield from (abilities.ability(context, one) for one in told if not isinstance(one.home, Kind))


def _settings(context: Context, thing: Definition, *, derived: bool) -> Iterator[str]:
    for field in context.work.program.fields_of(thing.kind):
        formula = thing.formula(field) if field.derived == derived else None
        if formula and formula is not field.default:
            yield abilities.setting(context, field, formula.expr, field in thing.settings)


def written_text(program: Program, thing: Definition) -> str:
    """The thing's `text`, or "" if it has none."""
    formula = thing.formula(program.fields.first("text"))
    return formula.expr.template.source if formula and isinstance(formula.expr, ir.Text) else ""


def derived_text(program: Program, thing: Definition) -> str:
    return derive(program, thing).text


def card_text(program: Program, thing: Definition) -> str:
    """What a card says: its `text` as written, or else English made from its rules."""
    is_written = thing.formula(program.fields.first("text")) is not None
    return written_text(program, thing) if is_written else derived_text(program, thing)
