"""`cardwright check`: explain every mistake before play."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

from interpreter.authoring.trial import Trial, try_out
from interpreter.authoring.warnings import rule_warnings
from interpreter.errors import RulesError
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic, distinct
from interpreter.translation.coverage import Coverage
from interpreter.translation.review import review
from repl import terminal
from repl.arguments import add_format_argument
from repl.commands.translate import code_argument
from repl.printing.layout.review import face_problems
from repl.status import FINE, PROBLEMS
from repl.table.language import interface_sheets
from repl.targets import Target, add_path_arguments, targets_from
from repl.watching import watch

_MOST_NAMED = 8


def add_arguments(parser: ArgumentParser) -> None:
    add_path_arguments(parser)
    add_format_argument(parser)
    summary = "list every text that is not translated into this language"
    parser.add_argument(
        "--lang", type=code_argument, action="append", default=[], metavar="CODE", help=summary
    )


def run(args: Namespace) -> int:
    return watch(args, _check, quiet=args.format == "json") if args.watch else _check(args)


def _check(args: Namespace) -> int:
    targets, found = targets_from(args)
    unplayed: list[str] = []
    for target in targets:
        found += (diagnostics := diagnose(target, args.lang))
        if not _has_error(diagnostics):
            trial = _try_out(target)
            found += trial.failures
            unplayed += [] if trial.failures else [card.name for card in trial.unplayed]
    diagnostics = distinct(found)
    if args.format == "json":
        terminal.show_json({"diagnostics": [one.to_dict() for one in diagnostics]})
    else:
        _show_unplayed(unplayed)
        explain(diagnostics)
    return PROBLEMS if _has_error(diagnostics) else FINE


def _try_out(target: Target) -> Trial:
    """The rules are loaded again, as for play: test files can have rules and cards of their own."""
    try:
        return try_out(Rules.from_bundle(target.read()), target.covers)
    except RulesError as error:
        return Trial(list(error.diagnostics), 0, [])


def _has_error(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(one.severity == "error" for one in diagnostics)


def diagnose(target: Target, languages: Sequence[str] = ()) -> list[Diagnostic]:
    """All that can be found without playing."""
    try:
        rules = Rules.from_bundle(target.read(), tests=True)
        found = [*rules.warnings, *rule_warnings(rules), *face_problems(rules)]
    except RulesError as error:
        return list(error.diagnostics)
    coverage = Coverage(rules.bundle, rules.program, interface_sheets())
    return [*found, *review(coverage, languages)]


def _show_unplayed(names: list[str]) -> None:
    if names:
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        listed = ", ".join(names[:_MOST_NAMED]) + more
        terminal.show(f"Not played in the trial games, so worth a test: {listed}.", "faint")


def explain(diagnostics: list[Diagnostic]) -> None:
    terminal.show_diagnostics(diagnostics)
    severities = [one.severity for one in diagnostics]
    counts = [terminal.counted(severities.count(sort), sort) for sort in sorted(set(severities))]
    if counts:
        terminal.show(f"Found {' and '.join(counts)}.", "strong")
    else:
        terminal.show("No mistakes found.", "good")
