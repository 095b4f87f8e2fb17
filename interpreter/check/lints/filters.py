"""Tests that look for something which the game never has in that place."""

from collections import defaultdict
from functools import cache

from interpreter.check.lints.analysis import Analysis, equality, possible_values, report_absent
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Field, Modifier
from interpreter.program.operators import Operator
from interpreter.program.types import TEXT, Enum, Kind, describe, fits, item_of


def check(analysis: Analysis, report: Report) -> None:
    _check_fields(analysis, report)
    _check_kinds(analysis, report)


def _check_fields(analysis: Analysis, report: Report) -> None:
    """A word or text that nothing ever puts in the field."""
    program = analysis.program
    given: dict[Field, list[ir.Expr]] = defaultdict(list)
    for assignment in analysis.every(ir.SetField):
        given[assignment.field].append(assignment.value)
    for modifier in program.abilities:
        if isinstance(modifier, Modifier):
            given[modifier.field].append(modifier.amount)

    @cache
    def held(field: Field) -> set[object] | None:
        if field is program.fields.first("name"):
            return {definition.name for definition in program.definitions}
        return possible_values([*given[field], *(one.expr for one in analysis.formulas[field])])

    for read, constant, value in filter(None, map(equality, analysis.every(ir.Op))):
        is_word = read.type is TEXT or isinstance(read.type, Enum)
        if not (isinstance(read, ir.Read) and is_word and value and analysis.is_whole(read.span)):
            continue
        if (
            read.subject
            and read.subject.type is program.builtin_kind("player")
            and read.field.is_kept_by_runtime
        ):
            continue
        if (possible := held(read.field)) is not None and value not in possible:
            message = f'nothing ever has {constant.span.text} as its "{read.field.name}"'
            report_absent(report, "never-matches", constant, message, possible)


def _check_kinds(analysis: Analysis, report: Report) -> None:
    """A kind or a name looked for among things of a sibling kind, with no `recast` to join them."""
    if (reached := analysis.recast_kinds) is None:
        return
    for test in analysis.every(ir.Op):
        if test.name not in (Operator.IS, Operator.IS_NAMED, Operator.HOLDS_NAMED):
            continue
        subject, sought = test.arguments
        among = item_of(subject.type)
        if not (isinstance(sought, ir.Const) and isinstance(among, Kind)) or among in reached:
            continue
        names = sought.value if isinstance(sought.value, frozenset) else ()
        kinds = [sought.value] if isinstance(sought.value, Kind) else [one.kind for one in names]
        if analysis.is_whole(test.span) and not any(
            fits(kind, among) or (kind in reached and not names) for kind in kinds
        ):
            message = f"{describe(among)} is never {sought.span.text}"
            if not names:
                message = f"{describe(among)} is never {describe(kinds[0])}"
            hint = f"Only {describe(among)} can be found here. Look somewhere else."
            report.warning("never-matches", test.span, message, hint)
